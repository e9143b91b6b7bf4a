// Air, against its definition.
#include <gtest/gtest.h>

#include <glm/common.hpp>

#include "lighting/height_reference.hpp"
#include "support/dice.hpp"

namespace sightline::testing {
namespace {

/// The mean of a few points of each of about 300 pixels, where the shapes are.
ErrorTally compare_air(const Stage& stage) {
  const glm::ivec2 shown = glm::min(stage.size, glm::ivec2(glm::vec2(160, 96) * stage.camera.zoom));
  const Picture picture = light_map_of(stage, MapKind::air);
  const HeightReference reference(stage, stage.settings.haze_height == 0 ? 150 : 64);
  const int points = stage.settings.haze_height == 0 ? 6 : 2;
  ErrorTally errors;
  for (int i = 0; i < 20 * 15; ++i) {
    const glm::ivec2 pixel =
        (glm::ivec2(i % 20, i / 20) * 2 + 1) * shown / glm::ivec2(40, 30) + (stage.size - shown) / 2;
    Color sum(0);
    for (int part = 0; part < points * points; ++part) {
      const glm::vec2 within = (glm::vec2(part % points, part / points) + 0.5F) / static_cast<float>(points);
      sum += reference.air_at(stage.camera.to_world(glm::vec2(pixel) + within), 24);
    }
    errors.add(Color(picture.at(pixel.x, pixel.y)) / 255.0F, sum / static_cast<float>(points * points));
  }
  return errors;
}

TEST(Air, FollowsTheDefinition) {
  WorstErrors worst;
  for (int seed = 0; seed < seeds_to_run(8); ++seed) {
    const Stage stage = storey_stage(seed, seed / 2 % 2 == 1);
    EXPECT_TRUE(worst.are_soft(compare_air(stage))) << stage.name;
  }
  worst.print();
}

// Air is worked out more coarsely in a larger view.
TEST(Air, FollowsTheDefinitionInALargeView) {
  WorstErrors worst;
  for (int seed = 0; seed < seeds_to_run(4); ++seed) {
    Stage stage = storey_stage(seed, seed / 2 % 2 == 1);
    stage.size = {1280, 720};
    stage.camera.offset = {640, 360};
    stage.camera.zoom = seed % 3 == 0 ? 8 : seed % 3 == 1 ? 4 : 2;
    EXPECT_TRUE(worst.are_soft(compare_air(stage))) << stage.name;
  }
  worst.print();
}

TEST(Air, TheMeterFollowsTheDefinition) {
  WorstErrors worst;
  for (int seed = 0; seed < seeds_to_run(8); ++seed) {
    const Stage stage = storey_stage(seed, seed / 2 % 2 == 1);
    const HeightReference reference(stage, stage.settings.haze_height == 0 ? 600 : 24);
    LightField field;
    field.update(stage.world, stage.frame()).value();
    Dice dice(seed);
    ErrorTally errors;
    for (int i = 0; i < 100; ++i) {
      const glm::vec2 point = glm::vec2{dice.fraction(), dice.fraction()} * glm::vec2(128, 96);
      errors.add(field.air_at(point).value(), reference.air_at(point));
    }
    EXPECT_TRUE(worst.are_soft(errors)) << stage.name;
  }
  worst.print();
}

TEST(Air, ShowsOnlyInSight) {
  for (const float depth : {0.0F, 20.0F}) {
    Stage stage{.settings = {.remembered = Color(1),
                             .unexplored = Color(1),
                             .haze = Color(0.5F),
                             .haze_height = depth},
                .viewers = {{.eye = {20, 60}}},
                .suns = {{.elevation = full_turn / 4}}};
    stage.world.add_line({80, -500}, {80, 500}).value();
    const Picture air = light_map_of(stage, MapKind::air);
    EXPECT_NEAR(air.at(60, 60).x, 128, 1);
    for (int x = 81; x < 160; ++x) ASSERT_EQ(air.at(x, 60).x, 0) << x;
  }
}

TEST(Air, OverUnseenGroundGivesNoLampAway) {
  for (const float thickness : {0.0F, 8.0F}) {
    Stage stage{.lights = {{.position = {80, 85}, .range = 40, .height = 20}},
                .settings = {.haze = Color(1), .haze_height = 40},
                .viewers = {{.eye = {80, 20}}}};
    for (const float y : {60.0F, 60 + thickness}) stage.world.add_line({-500, y}, {500, y}).value();
    const Picture dark{stage.size, std::vector<std::uint8_t>(std::size_t{4} * 160 * 120)};
    EXPECT_EQ(difference(light_map_of(stage, MapKind::air), dark), 0);
    stage.viewers.push_back({.eye = {80, 100}});
    EXPECT_GT(light_map_of(stage, MapKind::air).at(80, 55).x, 80);
  }
}

TEST(Air, IsWholeAcrossWallsThatStopNoLight) {
  Stage stage{.lights = {{.position = {20, 60}, .range = 300, .height = 20, .mask = 1}},
              .settings = {.haze = Color(1), .haze_height = 40}};
  const Picture bare = light_map_of(stage, MapKind::air);
  stage.world.add_box({0.5F, 50}, {.transform = {{80, 60}}, .layers = 2}).value();
  EXPECT_EQ(difference(light_map_of(stage, MapKind::air), bare), 0);
}

}  // namespace
}  // namespace sightline::testing
