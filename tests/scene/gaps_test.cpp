#include <cmath>

#include "scene/scene_support.hpp"

namespace sightline::scene_test {
namespace {

SceneWall line(Points points) { return {.points = std::move(points)}; }
SceneWall block(glm::vec2 low, glm::vec2 high) {
  return {.kind = WallKind::solid, .points = {low, {high.x, low.y}, high, {low.x, high.y}}};
}
std::vector<Gap> gaps_in(std::vector<SceneWall> walls, float distance = 0.5F) {
  return find_gaps({.walls = std::move(walls)}, distance).value();
}

bool sealed(const Scene& scene, glm::vec2 eye) {
  VisibilityPolygon seen;
  build_world(scene).value().world.visibility({.eye = eye}, seen).value();
  return std::all_of(seen.vertices().begin(), seen.vertices().end(), [&](glm::vec2 corner) {
    return std::abs(corner.x - eye.x) + std::abs(corner.y - eye.y) < 1000;
  });
}

TEST(Gaps, AnEndThatStopsShortOfAWall) {
  const std::vector<Gap> gaps = gaps_in({line({{0, 0}, {10, 0}}), line({{4, 9}, {4, 0.25F}})});
  ASSERT_EQ(gaps.size(), 1U);
  EXPECT_EQ(gaps[0].wall, 1U);
  EXPECT_EQ(gaps[0].end, glm::vec2(4, 0.25F));
  EXPECT_EQ(gaps[0].other_wall, 0U);
  EXPECT_EQ(gaps[0].nearest, glm::vec2(4, 0));
  EXPECT_EQ(gaps[0].distance, 0.25F);
  EXPECT_EQ(gaps_in({line({{0, 0}, {10, 0}}), line({{4, 9}, {4, 0.25F}})}, 0.24F).size(), 0U);
}

TEST(Gaps, EachKindOfLeakIsFound) {
  EXPECT_EQ(gaps_in({line({{0, 0}, {5, 0}}), line({{5.25F, 0}, {9, 0}})}).size(), 1U) << "facing ends, once";
  EXPECT_EQ(gaps_in({line({{0, 0}, {9, 0}, {9, 9}, {0, 9}, {0, 0.1F}})}).size(), 1U) << "a room left open";
  EXPECT_EQ(gaps_in({block({0, 0}, {5, 9}), block({5.1F, 2}, {9, 4})}).size(), 2U) << "a slit between solids";
  EXPECT_EQ(gaps_in({line({{0, 0}, {9, 0}}), line({{0, 5}, {4, 0.1F}, {9, 5}})}).size(), 1U) << "a corner";
  const SceneWall grid{.kind = WallKind::grid, .size = {1, 3}, .tiles = {1, 1, 1}, .position = {5, -1}};
  EXPECT_EQ(gaps_in({line({{0, 0}, {4.9F, 0}}), grid}).size(), 1U) << "a tile grid";
}

TEST(Gaps, JoinedWallsAreNotLeaks) {
  const SceneWall floor = line({{0, 0}, {10, 0}});
  EXPECT_TRUE(gaps_in({floor, line({{4, 9}, {4, 0}})}).empty()) << "a T";
  EXPECT_TRUE(gaps_in({floor, line({{4, 9}, {4, -0.1F}})}).empty()) << "an overshoot";
  EXPECT_TRUE(gaps_in({floor, line({{10, 0}, {10.1F, 0}}), line({{10.1F, 0}, {20, 0}})}).empty())
      << "a short link";
  EXPECT_TRUE(gaps_in({floor, line({{0, 0}, {9, 0.1F}})}).empty()) << "a sliver";
  EXPECT_TRUE(gaps_in({line({{0, 0}, {0.1F, 0}, {0.2F, 0.1F}, {0.3F, 0.3F}})}).empty()) << "a fine curve";
  EXPECT_TRUE(gaps_in({block({0, 0}, {9, 9}), block({0.1F, 2}, {3, 3})}).empty()) << "buried";
  const SceneWall room{.kind = WallKind::loop, .points = {{0, 0}, {9, 0}, {0, 9}}};
  EXPECT_TRUE(gaps_in({room, {.kind = WallKind::loop, .points = {{0.1F, 1}, {2, 1}, {2, 2}}}}).empty())
      << "two loops";
  const SceneWall door{.points = {{10, 0}, {10.2F, 0}}, .role = WallRole::door, .open = true};
  EXPECT_TRUE(gaps_in({floor, door, line({{10.2F, 0}, {20, 0}})}).empty()) << "an open door";
}

TEST(Gaps, AGapOfOneFloatStepIsFoundAndWelded) {
  Scene scene{.walls = {line({{0, 0}, {9, 0}, {9, 7}, {0, 7}}),
                        block({-5, -5}, {std::nextafter(0.0F, -1.0F) - 0x1p-28F, 12})}};
  ASSERT_FALSE(sealed(scene, {3, 0}));
  EXPECT_EQ(weld(scene, 0.01F).value(), 2U);
  EXPECT_TRUE(sealed(scene, {3, 0.5F}));
}

TEST(Gaps, WeldingSealsCarelesslyDrawnRooms) {
  std::mt19937 random(3);
  const auto jitter = [&] { return static_cast<float>(random() % 2001) / 10000 - 0.1F; };
  int leaky = 0;
  for (int round = 0; round < 200; ++round) {
    const glm::vec2 centre(static_cast<float>(round % 4) * 3000, 0);
    const int sides = 3 + round % 6;
    Scene scene;
    for (int side = 0; side < sides; ++side) {
      SceneWall& wall = scene.walls.emplace_back();
      for (int end = 0; end < 2; ++end) {
        const float angle = full_turn * static_cast<float>(side + end) / static_cast<float>(sides);
        wall.points.push_back({10 * std::cos(angle) + jitter(), 10 * std::sin(angle) + jitter()});
        if (side % 3 != 0) wall.points.back() += centre;
      }
      if (side % 3 == 0) wall.position = centre;
    }
    leaky += sealed(scene, centre) ? 0 : 1;
    ASSERT_TRUE(weld(scene, 0.3F)) << round;
    ASSERT_TRUE(sealed(scene, centre)) << round;
    ASSERT_TRUE(find_gaps(scene, 0.3F).value().empty()) << round;
  }
  EXPECT_GT(leaky, 100);
}

TEST(Gaps, WeldingExtendsALineButLeavesADoorAsItIs) {
  const SceneWall door{.points = {{7, 0.25F}, {7, 3}}, .role = WallRole::door};
  Scene scene{.walls = {line({{0, 0}, {10, 0}}), line({{4, 0.25F}, {4, 9}}), door}};
  EXPECT_EQ(weld(scene, 0.5F).value(), 2U);
  EXPECT_EQ(scene.walls.at(1).points, (Points{{4, 0}, {4, 0.25F}, {4, 9}}));
  EXPECT_EQ(scene.walls.at(2), door);
  EXPECT_EQ(scene.walls.at(3).points, (Points{{7, 0.25F}, {7, 0}}));
}

TEST(Gaps, TheDefaultDistanceFollowsTheScale) {
  for (float scale : {1.0F, 64.0F}) {
    const Scene scene{
        .walls = {
            line({{0, 0}, {10 * scale, 0}, {10 * scale, 10 * scale}, {0, 10 * scale}, {0, 0.05F * scale}})}};
    EXPECT_GT(default_gap_distance(scene), 0.05F * scale);
    EXPECT_LT(default_gap_distance(scene), 0.5F * scale);
  }
}

TEST(Gaps, WeldingLeavesTheDefaultDistanceAsItWas) {
  Scene scene;
  for (float x : {0.0F, 10.25F, 20.5F, 500.0F}) scene.walls.push_back(block({x, 0}, {x + 10, 10}));
  scene.walls.push_back(block({0, 10.25F}, {10, 20.25F}));
  const float before = default_gap_distance(scene);
  ASSERT_GT(weld(scene, 0.3F).value(), 5U);
  EXPECT_EQ(default_gap_distance(scene), before);
}

TEST(Gaps, TheDefaultDistanceIsSmallBesideProps) {
  Scene scene{.walls = {{.kind = WallKind::loop, .points = {{0, 0}, {1280, 0}, {1280, 720}, {0, 720}}}}};
  for (float x : {100.0F, 125.0F, 150.0F}) scene.walls.push_back(block({x, 5}, {x + 20, 25}));
  EXPECT_TRUE(find_gaps(scene, default_gap_distance(scene)).value().empty());
}

TEST(Gaps, ADistanceThatTakesInEverythingIsRefused) {
  SceneWall zigzag;
  for (int i = 0; i < 2000; ++i) zigzag.points.emplace_back(i, i % 2);
  EXPECT_TRUE(refused(find_gaps({.walls = {zigzag}}, 5000), {"try a smaller one"}));
}

TEST(Gaps, BadInputIsRefused) {
  Scene scene{.walls = {line({{0, 0}})}};
  EXPECT_TRUE(refused(find_gaps({}, -1), {"distance"}));
  EXPECT_TRUE(refused(weld(scene, NAN), {"distance"}));
  EXPECT_TRUE(refused(weld(scene, 1), {"walls[0]"}));
}

}  // namespace
}  // namespace sightline::scene_test
