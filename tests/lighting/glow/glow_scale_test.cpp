// Glow in scenes that are crowded, wide or far away. Its cost and its detail follow the walls nearby.
#include <gtest/gtest.h>

#include "lighting/glow/glow_counter.hpp"
#include "lighting/glow/glow_reference.hpp"
#include "support/dice.hpp"

namespace sightline::testing {
namespace {

using Reading = GlowCounter::Reading;

/// Posts of so many sides, scattered over the counter's view, and a lamp.
Stage post_yard(int posts, int sides) {
  Stage stage{.lights = {{.position = {3, 7}, .range = 250}}, .settings = {.bounce = 0.5F}};
  Dice dice(41);
  for (int i = 0; i < posts; ++i) {
    const glm::vec2 place = glm::vec2{dice.fraction() * 640 - 320, dice.fraction() * 480 - 240};
    stage.world.add_circle(7, {.transform = {place, dice.fraction()}}, sides).value();
  }
  stage.world.optimize();
  return stage;
}

/// A sealed room with a crate, a lamp and a sign, and a closet that is sealed from it, in the stage's view.
Stage shop(glm::vec2 corner = {0, 0}, float unit = 1) {
  Stage stage{
      .lights = {{.position = corner + glm::vec2(30, 70) * unit, .range = 150 * unit, .intensity = 0.6F}},
      .camera = {.target = corner, .zoom = 1 / unit},
      .settings = {.bounce = 0.7F}};
  const auto at = [&](float x, float y) { return corner + glm::vec2(x, y) * unit; };
  stage.world.add_loop({at(0, 0), at(160, 0), at(160, 120), at(0, 120)}).value();
  stage.world.add_line(at(130, -8), at(130, 128)).value();
  stage.world.add_box(glm::vec2(8, 14) * unit, {.transform = {at(70, 64)}, .color = {1, 0.5F, 0.3F}}).value();
  stage.world.add_line(at(90, 16), at(114, 22), {.emission = {0, 0.8F, 0.4F}}).value();
  return stage;
}

TEST(GlowScale, AnEyeHoldsFewFormFactorsHoweverManyWallsItSees) {
  const auto held_among = [](int sides) {
    const Stage stage = post_yard(40, sides);
    GlowCounter counter;
    counter.start(stage);
    counter.at({11, -4}, Reading::exact);
    counter.take_work();
    EXPECT_GT(counter.at({11, -4}, Reading::exact).x, 0.01F);
    return counter.take_work().sums;
  };
  EXPECT_LT(held_among(16), 100U);
  EXPECT_LT(held_among(128), 100U);
}

TEST(GlowScale, RoundPostsAndASignFitInLittleMemory) {
  Stage stage = post_yard(25, 32);
  stage.world.add_line({-20, 30}, {20, 30}, {.emission = Color(1)}).value();
  GlowCounter counter;
  EXPECT_TRUE(counter.place(stage, {-320, -240}));
  EXPECT_LT(counter.bytes(), 24U << 20);
}

TEST(GlowScale, ASignMakesTheFloorFinerOnlyWhereItShines) {
  Stage stage = post_yard(40, 4);
  const std::size_t without = GlowCounter().work_of(stage).eyes;
  const ShapeId sign = stage.world.add_line({-10, 30}, {10, 30}, {.emission = Color(1)}).value();
  const std::size_t in_the_open = GlowCounter().work_of(stage).eyes;
  EXPECT_LT(in_the_open, 5 * without);
  stage.world.add_loop({{-25, 15}, {25, 15}, {25, 45}, {-25, 45}}).value();
  EXPECT_LT(GlowCounter().work_of(stage).eyes, in_the_open / 2);
  stage.world.set_transform(sign, {{9000, 0}}).value();
  EXPECT_LT(GlowCounter().work_of(stage).eyes, without + without / 4);
}

TEST(GlowScale, AnEmitterThatTakesNoPartDoesNotTurnItOn) {
  Stage stage = post_yard(5, 4);
  stage.settings.bounce = 0;
  const Color bright(2);
  const ShapeId sign = stage.world.add_box({4, 4}, {.enabled = false, .emission = bright}).value();
  stage.world.add_box({4, 4}, {.layers = 0, .emission = bright}).value();
  stage.world.add_box({4, 4}, {.bottom = 3, .top = 9, .emission = bright}).value();
  stage.world.add_box({4, 4}, {.top = 0, .emission = bright}).value();
  for (const ShapeMaterial material : {ShapeMaterial::body, ShapeMaterial::glass})
    stage.world.add_box({4, 4}, {.material = material, .emission = bright}).value();
  GlowCounter counter;
  EXPECT_EQ(counter.work_of(stage).eyes, 0U);
  stage.world.set_enabled(sign, true).value();
  EXPECT_GT(counter.work_of(stage).eyes, 0U);
}

TEST(GlowScale, WallsFarAwayChangeNothing) {
  for (const float range : {unlimited_range, 90.0F}) {
    Stage stage = shop();
    stage.settings.glow_range = range;
    const Picture alone = light_map_of(stage);
    stage.world.add_line({-3e5F, 500}, {3e5F, 520}).value();
    EXPECT_EQ(difference(light_map_of(stage), alone), 0);
    for (int i = 0; i < 300; ++i) stage.add_box(glm::vec2(900 + i % 20 * 9, i / 20 * 9), {1, 2});
    stage.world.add_box({5, 5}, {.transform = {{-800, 0}}, .emission = Color(9)}).value();
    EXPECT_EQ(difference(light_map_of(stage), alone), 0);
  }
}

TEST(GlowScale, ASceneLooksTheSameFarFromTheOrigin) {
  // Floats there are a quarter of a pixel apart, or less.
  for (const auto& [far, unit] :
       {std::pair(3e5F, 0.125F), {-2e6F, 1.0F}, {4096.0F, 0x1p-8F}, {1.6e7F, 8.0F}}) {
    const Stage stage = shop(glm::vec2(far), unit);
    const Picture here = light_map_of(shop({0, 0}, unit));
    const Picture there = light_map_of(stage);
    int sum = 0;
    for (int i = 0; i < 160 * 120; ++i)
      sum += difference(here.at(i % 160, i / 160), there.at(i % 160, i / 160));
    EXPECT_LT(sum, 160 * 120 * 3 / 2) << far;
    // Only glow reaches behind the crate, and nothing reaches the closet.
    EXPECT_GT(here.at(90, 64).x, 10);
    EXPECT_NEAR(light_at(stage.world, stage.frame(), far + glm::vec2(90.5F, 64.5F) * unit).value().x * 255,
                here.at(90, 64).x, 3);
    for (int y = 1; y < 119; ++y) ASSERT_EQ(there.at(131, y), glm::ivec3(0)) << far;
  }
}

TEST(GlowScale, PointsInViewReadTheFloorsProbes) {
  const Stage stage = glow_rooms(3, 2);
  GlowCounter counter;
  counter.work_of(stage);
  Color sum(0);
  for (int i = 0; i < 2000; ++i)
    sum += counter.at(glm::vec2(i * 37 % 640 - 320, i * 11 % 480 - 240), Reading::as_drawn);
  EXPECT_GT(sum.x, 100);
  const GlowCounter::Work work = counter.take_work();
  EXPECT_EQ(work.eyes + work.sums, 0U);
}

TEST(GlowScale, ScatteredPointsEachKeepTheirWork) {
  Stage stage = glow_rooms(20, 20);
  stage.settings.glow_range = 150;
  stage.settings.glow_quality = GlowQuality::low;
  constexpr int guards = 36;
  const auto post_of = [](int i) { return glm::vec2(i % 6 * 960 - 2700, i / 6 * 720 - 2020); };
  GlowCounter forward;
  GlowCounter backward;
  forward.start(stage);
  backward.start(stage);
  for (int i = 0; i < guards; ++i) {
    forward.at(post_of(i), Reading::exact);
    backward.at(post_of(guards - 1 - i), Reading::exact);
  }
  forward.take_work();
  forward.start(stage);
  for (int i = 0; i < guards; ++i)
    EXPECT_EQ(forward.at(post_of(i), Reading::exact), backward.at(post_of(i), Reading::exact));
  EXPECT_EQ(forward.take_work().eyes, std::size_t{guards});
}

}  // namespace
}  // namespace sightline::testing
