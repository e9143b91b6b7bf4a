// What glow keeps from frame to frame, what that costs, and its limits.
#include <gtest/gtest.h>

#include <cmath>

#include "lighting/glow/glow_counter.hpp"
#include "lighting/glow/glow_reference.hpp"
#include "lighting/height_reference.hpp"
#include "lighting/two_threads.hpp"
#include "support/dice.hpp"

namespace sightline::testing {
namespace {

using detail::lighting::GlowReading;
using detail::lighting::GlowWork;

Picture next_picture(LightMap& map, const Stage& stage) {
  map.draw(stage.world, stage.frame(), stage.size).value();
  return {stage.size, {map.pixels().begin(), map.pixels().end()}};
}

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

TEST(GlowUpkeep, OnlyFormFactorsThatSeeAChangeAreWorkedOutAgain) {
  Stage stage = glow_rooms(3, 2);
  stage.settings.glow_quality = GlowQuality::low;
  const ShapeId door = stage.add_box({0, -120}, {3, 28});
  const ShapeId body = stage.world.add_box({8, 8}, {.material = ShapeMaterial::body}).value();
  GlowCounter counter;
  const std::size_t all = counter.work_of(stage).eyes;

  stage.lights[0].position.x += 5;
  stage.settings.bounce = 0.45F;
  stage.world.set_transform(body, {{100, 100}}).value();
  stage.world.set_color(door, {1, 0, 0}).value();
  EXPECT_EQ(counter.work_of(stage).eyes, 0U);

  stage.world.set_transform(door, {{0, -120}, 0.2F}).value();
  const std::size_t some = counter.work_of(stage).eyes;
  EXPECT_GT(some, 0U);
  EXPECT_LT(some, all / 2);
}

TEST(GlowUpkeep, ASignThatBlinksCostsNoFormFactors) {
  Stage stage = glow_rooms(2, 2);
  stage.settings.glow_quality = GlowQuality::low;
  const ShapeId sign = stage.add_box({0, -120}, {3, 28});
  GlowCounter counter;
  const auto built_with = [&](float red) {
    stage.world.set_emission(sign, {red, 0, 0}).value();
    return counter.work_of(stage).eyes;
  };
  EXPECT_GT(built_with(0), 0U);
  EXPECT_GT(built_with(2), 0U);
  for (const float red : {0.0F, 1.0F, 0.5F}) built_with(red);
  for (const float red : {2.0F, 0.0F, 0.7F, 1.6F, 0.0F, 0.4F}) EXPECT_EQ(built_with(red), 0U);
}

TEST(GlowUpkeep, ABodyThatWandersOffChangesNothing) {
  Stage stage = glow_rooms(2, 2);
  stage.settings.glow_range = 200;
  stage.settings.glow_quality = GlowQuality::low;
  const ShapeId body = stage.world.add_box({8, 8}, {.material = ShapeMaterial::body}).value();
  GlowCounter counter;
  EXPECT_GT(counter.work_of(stage).eyes, 0U);
  stage.world.set_transform(body, {{1e5F, 0}}).value();
  EXPECT_EQ(counter.work_of(stage).eyes, 0U);
}

TEST(GlowUpkeep, WorkFollowsTheView) {
  for (const float range : {160.0F, unlimited_range}) {
    const auto work_in = [&](int side) {
      Stage stage = glow_rooms(side, side);
      stage.settings.glow_range = range;
      stage.settings.glow_quality = GlowQuality::low;
      GlowCounter counter;
      const GlowWork first = counter.work_of(stage);
      EXPECT_LT(counter.work_of(stage, {-300, -240}).eyes, first.eyes / 10);
      // The two views of a split screen each keep their form factors, and their light.
      counter.work_of(stage, {0, 0});
      EXPECT_EQ(counter.work_of(stage, {-300, -240}).sums, 0U);
      return first;
    };
    const GlowWork small = work_in(range < unlimited_range ? 8 : 20);
    const GlowWork large = work_in(30);
    EXPECT_GT(small.sums, 0U);
    // With no range, a few eyes look down a whole row of doorways.
    const std::size_t glimpses = range < unlimited_range ? 0 : 20;
    EXPECT_LE(large.eyes, small.eyes + glimpses);
    EXPECT_LE(large.sums, small.sums + 20 * glimpses);
  }
}

TEST(GlowUpkeep, WhatIsLeftBehindIsDropped) {
  Stage stage = glow_rooms(60, 3);
  stage.settings.glow_quality = GlowQuality::low;
  stage.settings.glow_range = 200;
  const ShapeId door = stage.add_box({0, 0}, {3, 28});
  GlowCounter kept;
  std::array<std::size_t, 2> most_bytes{};
  for (int step = 0; step < 120; ++step) {
    const glm::vec2 corner(150 * step - 9500, -240);
    stage.world.set_transform(door, {corner + glm::vec2(100, 130), static_cast<float>(step)}).value();
    kept.work_of(stage, corner);
    most_bytes[step / 60] = std::max(most_bytes[step / 60], kept.bytes());
    if (step % 8 != 7) continue;
    GlowCounter fresh;
    fresh.start(stage);
    for (const glm::vec2 offset : {glm::vec2(20, 200), {310, 370}, {600, 90}}) {
      for (const GlowReading reading : {GlowReading::as_drawn, GlowReading::exact})
        ASSERT_EQ(kept.at(corner + offset, reading), fresh.at(corner + offset, reading)) << step;
    }
  }
  EXPECT_LT(most_bytes[1], most_bytes[0] + most_bytes[0] / 4);
}

TEST(GlowUpkeep, ASceneWithNoneDoesNoWork) {
  Stage stage = glow_rooms(3, 2);
  stage.settings.bounce = 0;
  const GlowWork work = GlowCounter().work_of(stage);
  EXPECT_EQ(work.eyes + work.sums, 0U);
}

TEST(GlowUpkeep, AViewIsRefusedOnlyIfItAloneNeedsTooMuch) {
  Stage stage = glow_rooms(20, 2);
  stage.settings.glow_range = 200;
  stage.settings.glow_quality = GlowQuality::low;
  GlowCounter roomy;
  roomy.work_of(stage);
  GlowCounter tight(roomy.bytes() * 3 / 2);
  for (const float x : {-320.0F, 1280.0F, -1920.0F, -320.0F}) EXPECT_TRUE(tight.place(stage, {x, -240}));
  EXPECT_EQ(tight.at({62, 191}, GlowReading::as_drawn), roomy.at({62, 191}, GlowReading::as_drawn));

  GlowCounter cramped(roomy.bytes() / 2);
  const Result<void> refused = cramped.place(stage, {-320, -240});
  ASSERT_FALSE(refused);
  EXPECT_EQ(refused.error().code, ErrorCode::too_large);
  EXPECT_NE(refused.error().message.find("glow_range"), std::string::npos);
  EXPECT_TRUE(cramped.place(stage, {0, 5000}));
}

TEST(GlowUpkeep, AFewSmallWallsFarApartTakeLittleWork) {
  Stage stage{.size = {640, 480}, .camera = {.zoom = 0.25F}};
  stage.world.add_line({102, 102}, {122, 102}, {.emission = Color(2)}).value();
  stage.add_box({2400, 1800}, {4, 4});
  EXPECT_LT(GlowCounter().work_of(stage, {0, 0}).eyes, 20000U);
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
