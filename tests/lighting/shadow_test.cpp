#include <gtest/gtest.h>

#include "lighting/height_reference.hpp"
#include "lighting/reference.hpp"

namespace sightline::testing {
namespace {

TEST(SoftShadows, LightAtFollowsTheDefinition) {
  for (const Stage& stage : soft_stages()) {
    const Errors errors = compare_light_at(stage, 5);
    EXPECT_GT(errors.penumbra_pixels, 80) << stage.name;
    EXPECT_LE(errors.worst, 8) << stage.name;
    EXPECT_LE(errors.mean, 1) << stage.name;
  }
}

TEST(SoftShadows, LightAtFollowsTheDefinitionAmongRandomWalls) {
  for (int seed = 0; seed < seeds_to_run(60); ++seed) {
    const Stage stage = random_stage(seed);
    const Errors errors = compare_light_at(stage, 5);
    EXPECT_LE(errors.penumbra_99th, 8) << stage.name;
    EXPECT_LE(errors.mean, 1) << stage.name;
  }
}

TEST(SoftShadows, TheReferenceTellsThemFromHardOnes) {
  Stage stage = soft_stages()[0];
  stage.settings.shadow_quality = ShadowQuality::hard;
  EXPECT_GT(compare_light_at(stage, 5).penumbra_99th, 80);
}

TEST(SoftShadows, HigherQualityIsCloser) {
  Stage stage = soft_stages()[7];
  const Reference reference(stage, 16384);
  const auto total_error = [&](ShadowQuality quality) {
    stage.settings.shadow_quality = quality;
    LightMeter meter;
    float total = 0;
    for (int i = 0; i < 150; ++i) {
      const glm::vec2 point{static_cast<float>(i) + 0.3F, 8.7F};
      total +=
          std::abs(meter.light_at(stage.world, stage.frame(), point).value().x - reference.at(point).light.x);
    }
    return total;
  };
  EXPECT_LT(total_error(ShadowQuality::high), total_error(ShadowQuality::low));
}

TEST(SoftShadows, AWidePenumbraHasNoBands) {
  Stage stage{.size = {600, 16}, .lights = {{.position = {300, -900}, .range = 1e6F, .source_radius = 30}}};
  stage.world.add_line({300, -800}, {-1000, -800}).value();
  const Picture picture = light_map_of(stage);
  EXPECT_EQ(picture.at(0, 8).x, 0);
  EXPECT_EQ(picture.at(599, 8).x, 255);
  for (int x = 1; x < 600; ++x) {
    const int step = picture.at(x, 8).x - picture.at(x - 1, 8).x;
    EXPECT_TRUE(step == 0 || step == 1) << "a step of " << step << " at " << x;
  }
}

TEST(HardShadows, EdgesShowTheCoveredPartOfEachPixel) {
  Stage stage{.size = {40, 40}, .lights = {{.position = {5, 20}, .range = 1e3F, .falloff = Falloff::none}}};
  stage.world.add_line({10.25F, 15}, {10.25F, 20}).value();
  const Picture picture = light_map_of(stage);
  EXPECT_EQ(picture.at(9, 17).x, 255);
  EXPECT_EQ(picture.at(10, 17).x, 64);
  EXPECT_EQ(picture.at(11, 17).x, 0);
}

TEST(Shadows, MasksCarriersAndOneWayWallsLetLightThrough) {
  for (float radius : {0.0F, 2.0F}) {
    Stage stage{.lights = {{.range = 100, .source_radius = radius, .falloff = Falloff::none}}};
    const ShapeId glass = stage.world.add_line({10, -9}, {10, 9}, {.layers = 2}).value();
    stage.world.add_line({-10, -9}, {-10, 9}, {.one_way = true}).value();
    stage.world.add_line({9, 10}, {-9, 10}, {.one_way = true}).value();
    const auto at = [&](float x, float y) { return light_at(stage.world, stage.frame(), {x, y}).value().x; };
    EXPECT_EQ(at(20, 1), 0);
    EXPECT_EQ(at(-20, 1), 0);
    EXPECT_NEAR(at(1, 20), 1, 1e-5);
    stage.lights[0].mask = 1;
    EXPECT_NEAR(at(20, 1), 1, 1e-5);
    stage.lights[0].mask = all_layers;
    stage.lights[0].ignore = glass;
    EXPECT_NEAR(at(20, 1), 1, 1e-5);
  }
}

}  // namespace
}  // namespace sightline::testing
