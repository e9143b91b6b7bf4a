// What glow keeps from frame to frame, what that costs, and its limits.
#include <gtest/gtest.h>

#include <cmath>

#include "lighting/glow/glow.hpp"
#include "lighting/glow_reference.hpp"
#include "lighting/height_reference.hpp"
#include "lighting/two_threads.hpp"
#include "support/dice.hpp"

namespace sightline::testing {
namespace {

using detail::lighting::GlowWork;

Picture next_picture(LightMap& map, const Stage& stage) {
  map.draw(stage.world, stage.frame(), stage.size).value();
  return {stage.size, {map.pixels().begin(), map.pixels().end()}};
}

/// The glow step alone, over a part of the world.
class GlowCounter {
 public:
  GlowWork work_of(const Stage& stage, glm::vec2 corner = {-320, -240}) {
    namespace inner = detail::lighting;
    shadows_.match(stage.lights.size(), [&](std::size_t i) {
      return inner::shadow_key(stage.lights[i], stage.settings.shadow_quality, false);
    });
    const inner::Canvas canvas(640, 480, {.from = detail::widen(corner)});
    glow_.place(stage.world, stage.frame(), shadows_, canvas, {}).value();
    return glow_.work();
  }

 private:
  detail::lighting::ShadowCache shadows_;
  detail::lighting::Glow glow_;
};

void edit_at_random(Stage& stage, std::vector<ShapeId>& shapes, ShapeId grid, Dice& dice) {
  World& world = stage.world;
  const auto place = [&] { return glm::vec2{dice.fraction(), dice.fraction()} * 200.0F - 20.0F; };
  const ShapeId shape = shapes[dice.between(0, static_cast<int>(shapes.size()) - 1)];
  const glm::ivec2 cell{dice.between(0, 9), dice.between(0, 3)};
  // An edit through the handle of a shape that has been removed fails, and that is fine.
  switch (dice.between(0, 13)) {
    case 0:
      shapes.push_back(world.add_line({place(), place()}, {.emission = {0, 0.3F, 0}}).value());
      break;
    case 1:
      shapes.push_back(world.add_box({9, 5}, {.transform = {place()}}).value());
      break;
    case 2:
      world.remove(shape);
      break;
    case 3:
    case 4:
      world.set_transform(shape, {place(), dice.fraction()});
      break;
    case 5:
      world.set_enabled(shape, dice.one_in(2));
      break;
    case 6:
      world.set_emission(shape, {dice.fraction(), 0, 0});
      break;
    case 7:
      world.set_material(shape, static_cast<ShapeMaterial>(dice.between(0, 2)));
      break;
    case 8:
    case 9:
      world.set_tile(grid, cell, !world.tile(grid, cell)).value();
      break;
    case 10:
      stage.lights[0].position = place();
      break;
    case 11:
      stage.lights[1].intensity = dice.fraction();
      break;
    case 12:
      world.set_heights(shape, dice.one_in(3) ? 5 : 0, 5 + 40 * dice.fraction());
      break;
    default:
      stage.settings.bounce = dice.one_in(4) ? 0 : 0.8F * dice.fraction();
  }
  if (dice.one_in(2)) stage.camera.target += glm::vec2{dice.between(-20, 20), dice.between(-20, 20)};
  if (dice.one_in(8)) stage.camera = {place(), {48, 36}, 0.6F + dice.fraction(), dice.fraction()};
  if (dice.one_in(12)) world.optimize();
}

TEST(GlowUpkeep, AFrameEqualsThatOfAFreshLightMap) {
  TwoThreads threads;
  for (int seed = 0; seed < seeds_to_run(3); ++seed) {
    Dice dice(seed);
    Stage stage{.size = {96, 72},
                .lights = {{{30, 30}, 150}, {.position = {120, 70}, .range = 90, .source_radius = 3}}};
    stage.settings = {.bounce = 0.5F, .glow_quality = GlowQuality::low};
    if (seed % 3 != 0) stage.settings.glow_range = 70;
    if (seed % 3 == 1) stage.world.add_line({-900, 5}, {900, 12}, {.emission = {0, 0, 0.5F}}).value();
    if (seed % 2 == 1) stage.settings.sky = SkyLight{Color(0.3F), 1, 3};
    if (seed % 4 == 2) stage.suns = {{1, 0.5F, Color(0.3F)}};
    const std::vector<std::uint8_t> tiles(40, 1);
    const ShapeId grid = stage.world.add_grid({10, 4, {12, 12}}, tiles, {.transform = {{10, 80}}}).value();
    std::vector shapes{stage.add_box({60, 40}, {10, 10}), stage.add_box({0, 50}, {3, 60})};
    LightMap kept(seed == 1 ? threads.hook() : ParallelFor());
    LightMeter meter;
    for (int step = 0; step < 20; ++step) {
      for (int edits = dice.between(1, 3); edits > 0; --edits) edit_at_random(stage, shapes, grid, dice);
      ASSERT_EQ(difference(next_picture(kept, stage), light_map_of(stage)), 0) << seed << " " << step;
      const glm::vec2 point = stage.camera.target;
      ASSERT_EQ(meter.light_at(stage.world, stage.frame(), point).value(),
                light_at(stage.world, stage.frame(), point).value())
          << seed << " " << step;
    }
  }
}

TEST(GlowUpkeep, APointKeepsItsGlowUnderAnyCamera) {
  for (const float range : {unlimited_range, 150.0F}) {
    Stage stage = glow_rooms(5, 2);
    stage.size = {101, 75};
    stage.settings.glow_range = range;
    stage.settings.glow_quality = GlowQuality::low;
    for (Light& light : stage.lights) light.intensity = 3;
    // Only glow reaches this corner, which lies behind a pillar.
    const glm::vec2 point{62, 191};
    stage.camera = {point, {50.5F, 37.5F}};
    LightMap map;
    const glm::ivec3 first = next_picture(map, stage).at(50, 37);
    EXPECT_GT(first.x, 40);
    for (int step = 0; step < 12; ++step) {
      const glm::ivec2 pixel{step * 9, 74 - step * 6};
      stage.camera = {point, glm::vec2(pixel) + 0.5F, 0.3F * std::pow(1.9F, static_cast<float>(step)),
                      static_cast<float>(step), step % 2 == 0};
      EXPECT_LE(difference(next_picture(map, stage).at(pixel.x, pixel.y), first), 1) << range << " " << step;
    }
  }
}

TEST(GlowUpkeep, OnlyWeightsThatSeeAChangeAreWorkedOutAgain) {
  Stage stage = glow_rooms(3, 2);
  stage.settings.glow_quality = GlowQuality::low;
  const ShapeId door = stage.add_box({0, -120}, {3, 28});
  const ShapeId body = stage.world.add_box({8, 8}, {.material = ShapeMaterial::body}).value();
  GlowCounter counter;
  const std::size_t all = counter.work_of(stage).outlooks_built;

  stage.lights[0].position.x += 5;
  stage.settings.bounce = 0.6F;
  stage.world.set_transform(body, {{100, 100}}).value();
  stage.world.set_color(door, {1, 0, 0}).value();
  EXPECT_EQ(counter.work_of(stage).outlooks_built, 0U);

  stage.world.set_transform(door, {{0, -120}, 0.2F}).value();
  const std::size_t some = counter.work_of(stage).outlooks_built;
  EXPECT_GT(some, 0U);
  EXPECT_LT(some, all / 2);
}

TEST(GlowUpkeep, ASignThatBlinksCostsNoWeights) {
  Stage stage = glow_rooms(2, 2);
  stage.settings.glow_quality = GlowQuality::low;
  const ShapeId sign = stage.add_box({0, -120}, {3, 28});
  GlowCounter counter;
  const auto built_with = [&](float red) {
    stage.world.set_emission(sign, {red, 0, 0}).value();
    return counter.work_of(stage).outlooks_built;
  };
  // A world with emission has a finer floor than one without, and each is made once.
  EXPECT_GT(built_with(1), 0U);
  EXPECT_GT(built_with(0), 0U);
  for (const float red : {0.5F, 2.0F, 0.0F, 1.0F}) EXPECT_EQ(built_with(red), 0U);
}

TEST(GlowUpkeep, ABodyThatWandersOffChangesNothing) {
  Stage stage = glow_rooms(2, 2);
  stage.settings.glow_range = 200;
  stage.settings.glow_quality = GlowQuality::low;
  const ShapeId body = stage.world.add_box({8, 8}, {.material = ShapeMaterial::body}).value();
  GlowCounter counter;
  EXPECT_GT(counter.work_of(stage).outlooks_built, 0U);
  stage.world.set_transform(body, {{1e5F, 0}}).value();
  EXPECT_EQ(counter.work_of(stage).outlooks_built, 0U);
}

TEST(GlowUpkeep, WithARangeWorkFollowsTheView) {
  const auto work_in = [](int side) {
    Stage stage = glow_rooms(side, side);
    stage.settings.glow_range = 160;
    stage.settings.glow_quality = GlowQuality::low;
    GlowCounter counter;
    const GlowWork first = counter.work_of(stage);
    EXPECT_LT(counter.work_of(stage, {-300, -240}).outlooks_built, first.outlooks_built / 10);
    // The two views of a split screen each keep their weights.
    counter.work_of(stage, {0, 0});
    EXPECT_EQ(counter.work_of(stage, {-300, -240}).outlooks_built, 0U);
    return first;
  };
  const GlowWork small = work_in(8);
  const GlowWork large = work_in(30);
  EXPECT_GT(small.weights_used, 0U);
  EXPECT_EQ(large.outlooks_built, small.outlooks_built);
  EXPECT_EQ(large.weights_used, small.weights_used);
  EXPECT_EQ(large.shadows_built, small.shadows_built);
}

TEST(GlowUpkeep, ASceneWithNoneDoesNoWork) {
  Stage stage = glow_rooms(3, 2);
  stage.settings.bounce = 0;
  const GlowWork work = GlowCounter().work_of(stage);
  EXPECT_EQ(work.outlooks_built + work.shadows_built + work.weights_used, 0U);
}

TEST(GlowUpkeep, AWorldTooLargeIsRefusedByName) {
  Stage stage{.settings = {.bounce = 0.5F}};
  for (int y = 0; y < 92; ++y) {
    for (int x = 0; x < 92; ++x) stage.add_box(glm::vec2(x, y) * 60.0F, {8, 8});
  }
  LightMap map;
  const auto expect_refused = [](const auto& result) {
    ASSERT_FALSE(result);
    EXPECT_EQ(result.error().code, ErrorCode::too_large);
    EXPECT_NE(result.error().message.find("glow_range"), std::string::npos);
  };
  expect_refused(map.draw(stage.world, stage.frame(), stage.size));
  expect_refused(light_at(stage.world, stage.frame(), {30, 30}));
  const glm::vec3 point(30, 30, 0);
  LightSample sample;
  expect_refused(LightMeter().sample(stage.world, stage.frame(), {&point, 1}, {&sample, 1}));
  stage.settings.glow_range = 100;
  EXPECT_TRUE(map.draw(stage.world, stage.frame(), stage.size));
  stage.camera.zoom = 1e-4F;
  expect_refused(map.draw(stage.world, stage.frame(), stage.size));
  stage.camera.zoom = 1;
  EXPECT_TRUE(map.draw(stage.world, stage.frame(), stage.size));
}

TEST(GlowUpkeep, AFewSmallWallsFarApartTakeLittleWork) {
  Stage stage{.size = {640, 480}, .camera = {.zoom = 0.25F}};
  stage.world.add_line({102, 102}, {122, 102}, {.emission = Color(2)}).value();
  stage.add_box({2400, 1800}, {4, 4});
  EXPECT_LT(GlowCounter().work_of(stage, {0, 0}).outlooks_built, 20000U);
  // From the middle of this pixel, the line fills an eighth of the view.
  EXPECT_NEAR(light_map_of(stage).at(25, 30).x, 2 * 255 / 8.0, 2);
}

TEST(GlowUpkeep, TheSkyIsEvenAtAnyScale) {
  for (const float zoom : {0x1p-12F, 1.0F, 0x1p20F}) {
    for (const float far : {0.0F, 1e6F}) {
      Stage stage{.camera = {{far, far}, {80, 60}, zoom, 0.3F}, .settings = {.sky = SkyLight{Color(0.4F)}}};
      const Picture picture = light_map_of(stage);
      for (int i = 0; i < 160 * 120; ++i)
        ASSERT_EQ(picture.at(i % 160, i / 160).x, 102) << zoom << " " << far;
    }
  }
}

}  // namespace
}  // namespace sightline::testing
