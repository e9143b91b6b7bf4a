#include <gtest/gtest.h>

#include <cmath>

#include "lighting/face_reference.hpp"

namespace sightline::testing {
namespace {

Picture at_half(Stage stage) {
  stage.settings.resolution = LightResolution::half;
  return light_map_of(stage);
}

TEST(HalfResolution, IsCloseToFull) {
  std::vector<Stage> stages = soft_stages();
  stages.push_back(hard_stage());
  stages.push_back(busy_stage());
  for (const Stage& stage : stages) {
    const Picture full = light_map_of(stage);
    const Picture half = at_half(stage);
    ASSERT_EQ(half.size, full.size);
    double total = 0;
    for (int y = 0; y < stage.size.y; ++y) {
      for (int x = 0; x < stage.size.x; ++x) total += difference(full.at(x, y), half.at(x, y));
    }
    EXPECT_GT(total, 0) << stage.name;
    EXPECT_LT(total / (stage.size.x * stage.size.y), 3) << stage.name;
  }
}

TEST(HalfResolution, LightsEachPixelUpToAThinWallAndNoneBehindIt) {
  for (int turn = 0; turn < 40; ++turn) {
    const float angle = static_cast<float>(turn) * full_turn / 40;
    const glm::vec2 toward{std::cos(angle), std::sin(angle)};
    const glm::vec2 middle{20 + static_cast<float>(turn) * 0.13F, 20};
    Stage stage{.size = {41, 39},
                .lights = {{.position = middle + 9.0F * toward, .range = 500, .falloff = Falloff::none}}};
    const glm::vec2 along{-100 * toward.y, 100 * toward.x};
    stage.world.add_line(middle - along, middle + along).value();
    const Picture picture = at_half(stage);
    for (int y = 0; y < stage.size.y; ++y) {
      for (int x = 0; x < stage.size.x; ++x) {
        const glm::vec2 offset = glm::vec2(x, y) + 0.5F - middle;
        const float before = offset.x * toward.x + offset.y * toward.y;
        if (std::abs(before) < 0.01F) continue;
        ASSERT_EQ(picture.at(x, y).x, before > 0 ? 255 : 0) << turn << ": " << x << ", " << y;
      }
    }
  }
}

TEST(HalfResolution, LetsNoLightAndNoSightIntoASealedRoom) {
  int checked = 0;
  const int count = sealed_room_count(300);
  for (int seed = 0; seed < count; ++seed) {
    SealedRoom room(seed);
    room.stage.settings.texel_size = 0;
    EXPECT_EQ(room.leaks_in(at_half(room.stage), checked), 0) << room.stage.name;
  }
  EXPECT_GT(checked, 500 * count);
}

TEST(HalfResolution, KeepsTheLidOfAThinFenceAndLeavesASealedSlitDark) {
  Stage stage{.size = {40, 40}, .lights = {{.position = {5, 20}, .range = 500, .falloff = Falloff::none}}};
  const ShapeId fence = stage.add_box({12, 20}, {1, 50});
  stage.world.set_heights(fence, 0, 1).value();
  stage.world.add_loop({{25.1F, 5}, {27.1F, 5}, {27.1F, 35}, {25.1F, 35}}).value();
  const Picture picture = at_half(stage);
  EXPECT_GT(picture.at(11, 20).x, 200);
  EXPECT_EQ(picture.at(24, 20).x, 255);
  EXPECT_EQ(picture.at(25, 20).x, 0);
}

TEST(HalfResolution, FollowsAWallThatMovesUnderAStillCamera) {
  Stage stage{.lights = {{.position = {20, 60}, .range = 200}},
              .settings = {.resolution = LightResolution::half}};
  const ShapeId box = stage.add_box({80, 60}, {9, 9});
  LightMap map;
  for (float turn : {0.0F, 0.0F, 0.4F}) {
    if (turn > 0) stage.world.set_transform(box, {{70, 50}, turn}).value();
    map.draw(stage.world, stage.frame(), stage.size).value();
    EXPECT_EQ(difference({map.size(), {map.pixels().begin(), map.pixels().end()}}, light_map_of(stage)), 0);
  }
}

TEST(HalfResolution, TakesEveryExtremeThatIsValid) {
  for (int seed = 0; seed < 200; ++seed) {
    ExploredMap explored;
    const Stage stage = extreme_stage(seed, explored);
    const Picture picture = at_half(stage);
    for (int y = 0; y < stage.size.y; ++y) {
      for (int x = 0; x < stage.size.x; ++x) ASSERT_GE(picture.at(x, y).x, 0x40) << stage.name;
    }
  }
}

}  // namespace
}  // namespace sightline::testing
