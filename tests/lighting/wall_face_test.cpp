#include <gtest/gtest.h>

#include <cmath>

#include "lighting/stage.hpp"

namespace sightline::testing {
namespace {

Stage evenly_lit(glm::vec2 position, float wall_depth) {
  return {.lights = {{.position = position, .range = 1000, .falloff = Falloff::none}},
          .settings = {.wall_depth = wall_depth}};
}

TEST(WallFaces, FadeToTheSetDepthWhateverTheAngle) {
  Stage stage = evenly_lit({10, 55}, 10);
  stage.add_box({80, 90}, {200, 30});
  const Picture picture = light_map_of(stage);
  for (int x : {10, 80, 150}) {
    EXPECT_GT(picture.at(x, 60).x, 250);
    EXPECT_NEAR(picture.at(x, 64).x, 147, 2);
    EXPECT_EQ(picture.at(x, 70).x, 0);
  }
  stage.settings.wall_depth = 0;
  EXPECT_EQ(light_map_of(stage).at(80, 60).x, 0);
}

TEST(WallFaces, HaveNoNotchesHoweverTheRoomIsBuilt) {
  // The floor is 40 to 120 by 40 to 80.
  Stage tiles = evenly_lit({70, 55}, 12);
  Stage boxes = tiles;
  Stage slabs = tiles;
  std::vector<std::uint8_t> cells(8 * 6);
  for (int y = 0; y < 6; ++y) {
    for (int x = 0; x < 8; ++x) {
      cells[y * 8 + x] = x < 2 || x > 5 || y < 2 || y > 3;
      if (cells[y * 8 + x] != 0) boxes.add_box(glm::vec2(x, y) * 20.0F + 10.0F, {10, 10});
    }
  }
  tiles.world.add_grid({8, 6, {20, 20}}, cells).value();
  for (float y : {30.0F, 90.0F}) slabs.add_box({80, y}, {55, 10});
  for (float x : {30.0F, 130.0F}) slabs.add_box({x, 60}, {10, 35});

  for (const Stage* stage : {&tiles, &boxes, &slabs}) {
    const Picture picture = light_map_of(*stage);
    for (int y = 0; y < 120; ++y) {
      for (int x = 0; x < 160; ++x) {
        const double depth =
            std::hypot(std::max(std::abs(x - 79.5) - 40, 0.0), std::max(std::abs(y - 59.5) - 20, 0.0));
        const double left = std::max(1 - depth / 12, 0.0);
        ASSERT_NEAR(picture.at(x, y).x, 255 * left * left * (3 - 2 * left), 2) << x << ", " << y;
      }
    }
  }
}

TEST(WallFaces, StopWhereTheSolidFirstEnds) {
  Stage stage = evenly_lit({20, 60}, 30);
  stage.add_box({52, 60}, {2, 100});
  stage.add_box({62, 60}, {4, 100});
  const Picture picture = light_map_of(stage);
  EXPECT_GT(picture.at(53, 60).x, 200);
  for (int x = 54; x < 90; ++x) EXPECT_EQ(picture.at(x, 60).x, 0) << x;
}

TEST(WallFaces, AreLitByFloorThatIsOffScreen) {
  Stage stage = evenly_lit({-50, 60}, 12);
  stage.add_box({45, 60}, {50, 100});
  EXPECT_NEAR(light_map_of(stage).at(0, 60).x, 143, 2);
}

TEST(WallFaces, FollowEditsAndAgreeWithLightAt) {
  Stage stage = evenly_lit({20, 60}, 8);
  stage.lights[0].falloff = Falloff::smooth;
  const ShapeId crate = stage.add_box({60, 60}, {15, 15});
  LightMap map;
  LightMeter meter;
  for (float x : {60.0F, 90.0F}) {
    stage.world.set_transform(crate, {{x, 60}}).value();
    map.draw(stage.world, stage.frame(), stage.size).value();
    const Picture picture{map.size(), {map.pixels().begin(), map.pixels().end()}};
    EXPECT_GT(picture.at(static_cast<int>(x) - 13, 60).x, 150);
    for (int column = 25; column < 130; ++column) {
      const Color light = meter.light_at(stage.world, stage.frame(), glm::vec2(column, 60) + 0.5F).value();
      EXPECT_LE(difference(to_bytes(light), picture.at(column, 60)), 2) << column;
    }
  }
}

TEST(WallFaces, ShowOnlyOnTheSideThatIsSeen) {
  Stage stage = evenly_lit({120, 60}, 20);
  stage.add_box({80, 60}, {4, 100});
  stage.viewers = {{.eye = {30, 60}}};
  EXPECT_EQ(light_map_of(stage).at(77, 60).x, 0);
  stage.lights[0].position = {20, 60};
  EXPECT_GT(light_map_of(stage).at(77, 60).x, 240);
}

}  // namespace
}  // namespace sightline::testing
