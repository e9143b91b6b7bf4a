// Raised shapes and suns where they are hardest: large and tangled solids, far from the origin, in huge
// worlds and under a sinking sun. Cost is counted, and never timed.
#include <gtest/gtest.h>

#include <cmath>

#include "lighting/frame/back_end.hpp"
#include "lighting/height_reference.hpp"
#include "support/dice.hpp"

namespace sightline::testing {
namespace {

constexpr float a_degree = full_turn / 360;

std::size_t mask_work_of(const Stage& stage) {
  LightField field;
  field.update(stage.world, stage.frame()).value();
  detail::lighting::FramePreparer preparer(detail::lighting::ShadowForm::edges, {});
  const auto layout = detail::lighting::lay_out(stage.frame(), stage.size, {1, 1}).value();
  return preparer.prepare(field, layout).value()->mask_work;
}

std::vector<glm::vec2> regular_polygon(int corners, float radius) {
  std::vector<glm::vec2> points;
  for (int i = 0; i < corners; ++i) {
    const float angle = full_turn * static_cast<float>(i) / static_cast<float>(corners);
    points.emplace_back(radius * std::cos(angle), radius * std::sin(angle));
  }
  return points;
}

/// The lights of a height_stage over one solid of too many walls to be cut whole.
Stage large_solid_stage(int seed, bool soft) {
  Stage stage = height_stage(seed, soft);
  stage.world = World();
  Dice dice(seed);
  ShapeOptions options{.transform = {{64, 48}, seed % 3 == 0 ? 0 : dice.fraction()},
                       .color = {0.3F, 0.9F, 0.6F}};
  options.bottom = seed / 2 % 2 == 0 ? 0.0F : 5.0F;
  options.top = options.bottom + 2 + 8 * dice.fraction();
  options.material = seed / 4 % 3 == 2 ? ShapeMaterial::glass : ShapeMaterial::opaque;
  if (seed / 12 % 2 == 0) {
    std::vector<std::uint8_t> tiles(std::size_t{14} * 12);
    for (std::uint8_t& tile : tiles) tile = dice.one_in(3) ? 1 : 0;
    options.transform.position = {-3, -20};
    stage.world.add_grid({14, 12, {13, 13}}, tiles, options).value();
  } else {
    // A ring whose hole is off centre, so that the two outlines cross.
    std::vector<glm::vec2> hole = regular_polygon(50, 30);
    for (glm::vec2& point : hole) point.x += 17;
    stage.world.add_solid_with_holes(regular_polygon(70, 40), std::vector(1, hole), options).value();
  }
  return stage;
}

TEST(Heights, LargeAndTangledSolidsFollowTheDefinition) {
  for (int seed = 0; seed < seeds_to_run(24); ++seed) {
    const Stage hard = large_solid_stage(seed, false);
    EXPECT_LE(compare_heights(hard, light_map_of(hard), 3).within(1), 2) << hard.name;
    const Stage soft = large_solid_stage(seed, true);
    const ErrorTally errors = compare_heights(soft, light_map_of(soft), 6);
    EXPECT_LE(errors.mean(), 1.5) << soft.name;
    EXPECT_LE(errors.within(0.99), 16) << soft.name;
  }
}

TEST(Heights, ASealedTowerStaysDarkFarFromTheOrigin) {
  for (int variant = 0; variant < 24; ++variant) {
    const glm::vec2 middle = glm::vec2(1, -1) * std::array{0.0F, 3e5F, 2e6F}[variant % 3];
    const int corners = variant / 3 % 2 == 0 ? 5 : 400;
    const float size = variant / 6 % 2 == 0 ? 0 : 1;
    Stage stage{.size = {120, 120}, .camera = {.target = middle, .offset = {60, 60}}};
    stage.world
        .add_solid_with_holes(regular_polygon(corners, corners == 5 ? 36 : 41),
                              std::vector(1, regular_polygon(corners, 35)),
                              {.transform = {middle}, .top = 300})
        .value();
    if (variant < 12) {
      stage.lights = {
          {.position = middle + glm::vec2(50, 20), .range = 150, .source_radius = 4 * size, .height = 25}};
    } else {
      stage.suns = {{.direction = 2, .elevation = 0.7F, .source_angle = 0.03F * size}};
    }
    const Picture picture = light_map_of(stage);
    EXPECT_GT(picture.at(115, 50).x, 100) << variant;
    for (int i = 0; i < 36 * 36; ++i) ASSERT_EQ(picture.at(42 + i % 36, 42 + i / 36).x, 0) << variant;
    EXPECT_EQ(light_at(stage.world, stage.frame(), middle + glm::vec2(3, 9)).value(), Color(0)) << variant;
  }
}

TEST(Heights, ASolidWithNoAreaIsStillAWall) {
  const std::vector<glm::vec2> outlines[] = {{{60, 20}, {60, 100}},
                                             {{60, 20}, {60, 50}, {60, 100}},
                                             {{50, 20}, {60, 90}, {65, 100}, {55, 100}, {60, 90}}};
  for (int variant = 0; variant < 12; ++variant) {
    const float size = variant / 3 % 2 == 0 ? 0 : 1;
    Stage stage{.lights = {{.position = {40, 60}, .range = 150, .source_radius = 4 * size, .height = 10}},
                .suns = {{.elevation = 0.3F, .source_angle = 0.03F * size}}};
    variant < 6 ? stage.lights.clear() : stage.suns.clear();
    stage.world.add_solid(outlines[variant % 3], {.top = 30}).value();
    const Picture picture = light_map_of(stage);
    EXPECT_GT(picture.at(45, 60).x, 200) << variant;
    EXPECT_EQ(picture.at(70, 60).x, 0) << variant;
    EXPECT_EQ(light_at(stage.world, stage.frame(), {70, 60}).value(), Color(0)) << variant;
  }
}

TEST(Heights, ARoomStaysSealedWhenLittleOfALampsDiscShines) {
  for (int seed = 0; seed < 60; ++seed) {
    Dice dice(seed);
    Stage stage{.size = {90, 74}, .camera = {.offset = {45, 37}}};
    const float top = seed % 2 == 0 ? 30 : unlimited_height;
    stage.world.add_loop({{-24, -16}, {24, -16}, {24, 16}, {-24, 16}}, {.top = top}).value();
    const glm::vec2 lamp = glm::vec2(-23.5F, -15.5F) + 2.0F * glm::vec2(dice.fraction(), dice.fraction());
    stage.world.add_box({2, 2}, {.transform = {lamp + glm::vec2(3, 3 * dice.fraction())}, .top = 20}).value();
    const float radius = std::array{8.0F, 20.0F, 100.0F}[seed % 3];
    stage.lights = {{.position = lamp, .range = 100, .source_radius = radius, .height = 10}};
    const Picture picture = light_map_of(stage);
    EXPECT_GT(picture.at(21, 22).x, 0) << seed;
    for (int y = 0; y < 74; ++y) {
      for (int x = 0; x < 90; ++x) {
        if (std::abs(x - 44.5) < 25 && std::abs(y - 36.5) < 17) continue;
        ASSERT_EQ(picture.at(x, y).x, 0) << seed << ": " << x << ", " << y;
      }
    }
  }
}

TEST(Heights, ZonesThatTouchLeaveNoSeam) {
  const Stage stage{
      .settings = {.ambient = Color(1)},
      .zones = {{.points = {{10, 10}, {70.3F, 10}, {90.3F, 110}, {10, 110}}, .ambient = Color(0)},
                {.points = {{70.3F, 10}, {150, 10}, {150, 110}, {90.3F, 110}}, .ambient = Color(0)}}};
  const Picture picture = light_map_of(stage);
  for (int y = 10; y < 110; ++y) {
    for (int x = 9; x <= 150; ++x)
      ASSERT_NEAR(picture.at(x, y).x, x == 9 || x == 150 ? 255 : 0, 1) << x << ", " << y;
  }
}

TEST(Heights, TheFloorUnderABodyIsLitAsIfItWereNotThere) {
  for (int variant = 0; variant < 8; ++variant) {
    Stage empty{.suns = {{.elevation = 0.5F, .source_angle = variant % 2 == 0 ? 0 : 0.02F}}};
    empty.world.add_line({40, 0}, {40, 60.5F}, {.top = 35}).value();
    Stage stage = empty;
    const ShapeOptions body{.transform = {{70, 60}},
                            .bottom = variant / 2 % 2 == 0 ? 0.0F : 3.0F,
                            .top = 45,
                            .material = ShapeMaterial::body};
    if (variant < 4) stage.world.add_box({9, 9}, body).value();
    if (variant >= 4) stage.world.add_solid({{-9, -9}, {20, -9}, {9, 0}, {20, 9}, {-9, 9}}, body).value();
    const Picture without = light_map_of(empty);
    const Picture with = light_map_of(stage);
    EXPECT_EQ(with.at(70, 54).x, 0) << variant;
    EXPECT_EQ(with.at(70, 66).x, 255) << variant;
    EXPECT_EQ(with.at(100, 66).x, 0) << variant;
    for (int i = 0; i < 14 * 14; ++i) {
      const glm::ivec2 at{63 + i % 14, 53 + i / 14};
      ASSERT_LE(difference(with.at(at.x, at.y), without.at(at.x, at.y)), 3) << variant;
    }
    EXPECT_EQ(light_at(stage.world, stage.frame(), {70, 54}).value(), Color(0)) << variant;
  }
}

TEST(Heights, ALampOnALidOrUnderItLightsNoFloor) {
  for (int variant = 0; variant < 8; ++variant) {
    Stage stage{.size = {80, 80},
                .lights = {{.position = {40, 40},
                            .range = variant % 2 == 0 ? 60.0F : 5000.0F,
                            .source_radius = variant / 2 % 2 == 0 ? 0.0F : 2.0F,
                            .height = variant < 4 ? 12.0F : 6.0F}}};
    stage.world.add_box({10, 10}, {.transform = {{40.5F, 40.5F}}, .top = 12}).value();
    const Picture picture = light_map_of(stage);
    EXPECT_EQ(picture.at(60, 60).x, 0) << variant;
    EXPECT_EQ(light_at(stage.world, stage.frame(), {60, 60}).value(), Color(0)) << variant;
    // The outline runs through the middle of this pixel.
    EXPECT_LE(picture.at(40, 50).x, variant < 4 ? 128 : 0) << variant;
  }
}

TEST(Heights, AThinSolidsDarkSideHasNoBrightEdge) {
  Stage stage{.lights = {{.position = {10, 20}, .range = 200, .height = 6}}};
  stage.world.add_solid({{20, 30.5F}, {100, 30.5F}, {100, 32.5F}, {20, 32.5F}}, {.top = 12}).value();
  const Picture picture = light_map_of(stage);
  for (int x = 22; x < 100; ++x) ASSERT_EQ(picture.at(x, 32).x, 0) << x;
}

TEST(Heights, ATorchOnAWallWithATopCastsTrueShadowsOfFlatOnes) {
  for (float range : {100.0F, 1000.0F}) {
    Stage stage{.size = {128, 96},
                .lights = {{.position = {20, 69.5F}, .range = range, .source_radius = 4, .height = 10}}};
    stage.world.add_solid({{-50, 70}, {150, 70}, {150, 80}, {-50, 80}}, {.top = 20}).value();
    stage.world.add_line({50, 62}, {50, 30}).value();
    const ErrorTally errors = compare_heights(stage, light_map_of(stage), 4);
    EXPECT_LE(errors.mean(), 1.5) << range;
    EXPECT_LE(errors.within(0.99), 16) << range;
    EXPECT_NEAR(light_at(stage.world, stage.frame(), {80, 53}).value().x,
                HeightReference(stage).at({80, 53}).x, 0.02);
  }
}

TEST(Heights, AKeptMapFollowsAFloatingWallThroughALampsDisc) {
  Stage stage{.lights = {{.position = {60, 60}, .range = 50, .source_radius = 6, .height = 10}}};
  for (float x : {30.0F, 95.0F}) stage.world.add_box({3, 3}, {.transform = {{x, 85}}, .top = 4}).value();
  const ShapeId sign = stage.world.add_line({0, 50}, {0, 70}, {.bottom = 4, .top = 20}).value();
  LightMap map;
  for (float x : {90.0F, 85.0F, 62.0F, 63.0F, 90.0F}) {
    stage.world.set_transform(sign, {{x, 0}}).value();
    map.draw(stage.world, stage.frame(), stage.size).value();
    EXPECT_EQ(difference({stage.size, {map.pixels().begin(), map.pixels().end()}}, light_map_of(stage)), 0)
        << x;
  }
}

TEST(Heights, AnUnlimitedRangeDoesNotBlurAConeAtPoints) {
  const Light lamp{
      .range = unlimited_range, .source_radius = 2, .cone = full_turn / 4, .falloff = Falloff::none};
  EXPECT_EQ(light_at(World(), {.lights = {&lamp, 1}}, {20, 19}).value(), Color(1));
  EXPECT_EQ(light_at(World(), {.lights = {&lamp, 1}}, {20, 21}).value(), Color(0));
}

TEST(Suns, StopLookingOnceTheViewIsDark) {
  for (float source_angle : {0.0F, 2 * a_degree}) {
    const std::size_t small = mask_work_of(maze_stage(12, source_angle));
    EXPECT_GT(small, 100);
    EXPECT_LT(mask_work_of(maze_stage(100, source_angle)), small * 3 / 2) << source_angle;
  }
}

TEST(Suns, CostLittleUnderground) {
  const auto work_under = [](int depth) {
    Dice dice(3);
    std::vector<std::uint8_t> tiles(std::size_t{60} * depth);
    for (std::uint8_t& tile : tiles) tile = dice.one_in(8) ? 0 : 1;
    Stage stage{.camera = {.target = {400, depth * 16 - 200}},
                .suns = {{.direction = full_turn / 4, .source_angle = 2 * a_degree}}};
    stage.world.add_grid({60, depth, {16, 16}}, tiles).value();
    return mask_work_of(stage);
  };
  EXPECT_LT(work_under(2000), 2 * work_under(60));
}

TEST(Suns, LookAtNoLowShapeThatIsTooFarToCast) {
  const auto work_within = [](int side) {
    Stage stage{.suns = {{.direction = 4, .elevation = 0.6F, .source_angle = 2 * a_degree}}};
    for (int i = 0; i < side * side; ++i)
      stage.world.add_box({4, 4}, {.transform = {glm::vec2(i % side, i / side) * 30.0F}, .top = 12}).value();
    stage.world.add_line({-50, -50}, {-50, 400}).value();
    return mask_work_of(stage);
  };
  EXPECT_EQ(work_within(150), work_within(30));
}

TEST(Suns, DoNotCostByTheLengthOfTheirShadows) {
  Stage stage{.camera = {.target = {4000, 4000}},
              .suns = {{.direction = 0.8F, .source_angle = 2 * a_degree}}};
  Dice dice(7);
  for (int i = 0; i < 20000; ++i) {
    const float x = 4300 * dice.fraction();
    stage.world.add_box({5, 5}, {.transform = {{x, 4300 * dice.fraction()}, x}, .top = 30}).value();
  }
  const auto work_at = [&](float degrees) {
    stage.suns[0].elevation = degrees * a_degree;
    return mask_work_of(stage);
  };
  // The shadows are 860 long, and then ten times that.
  EXPECT_LT(work_at(0.2F), 2 * work_at(2));
}

TEST(Heights, LidsOfManyHeightsCostLittleMoreThanLidsOfOne) {
  const auto work_among = [](int boxes) {
    Stage stage{.size = {boxes, 200}, .suns = {{.direction = 0.4F, .elevation = 0.7F}}};
    Dice dice(2);
    for (int i = 0; i < boxes; ++i) {
      const glm::vec2 part{static_cast<float>(i) / static_cast<float>(boxes), dice.fraction()};
      stage.world
          .add_box({4, 4}, {.transform = {part * glm::vec2(stage.size)}, .top = 5 + 20 * dice.fraction()})
          .value();
    }
    return mask_work_of(stage);
  };
  EXPECT_LT(work_among(2000), 12 * work_among(200));
}

TEST(Heights, AHillCostsByItsSlabsAndNotByTheirPairs) {
  const auto work_for = [](int slabs) {
    Stage stage{.size = {400, 400}, .suns = {{.direction = 0.4F, .elevation = 0.25F}}};
    for (int i = 0; i < slabs; ++i) {
      const float share = static_cast<float>(i) / static_cast<float>(slabs);
      stage.world.add_circle(190 - 180 * share, {.transform = {{200, 200}}, .top = 1 + 60 * share}).value();
    }
    return mask_work_of(stage);
  };
  // Four times the slabs make sixteen times the pairs.
  EXPECT_LT(work_for(80), 8 * work_for(20));
}

}  // namespace
}  // namespace sightline::testing
