// Handles, edits, tile grids and push_out.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "support/large_scenes.hpp"
#include "support/random_scene.hpp"
#include "visibility/rooms.hpp"

namespace sightline::testing {
namespace {

TEST(Shapes, AStaleHandleGetsAnErrorEvenWhenItsSlotIsUsedAgain) {
  World world;
  const ShapeId old = world.add_circle(1, {.user_data = 7}).value();
  EXPECT_EQ(world.options(old).value().user_data, 7U);
  world.remove(old).value();
  const ShapeId young = world.add_box({1, 1}).value();
  EXPECT_EQ(young.index, old.index);
  for (const ShapeId stale : {old, ShapeId{}, ShapeId{99, 1}}) {
    EXPECT_FALSE(world.contains(stale));
    for (const Result<void>& result :
         {world.remove(stale), world.set_transform(stale, {}), world.set_enabled(stale, false),
          world.set_layers(stale, 0), world.set_user_data(stale, 1), world.set_tile(stale, {0, 0}, true)}) {
      EXPECT_EQ(result.error().code, ErrorCode::stale_shape);
    }
    EXPECT_EQ(world.options(stale).error().code, ErrorCode::stale_shape);
  }
  EXPECT_EQ(world.solid_at({0, 0}, {.ignore = old}), young);
}

TEST(Shapes, BadInputLeavesTheWorldAsItWas) {
  World world;
  const ShapeId box = world.add_box({4, 4}).value();
  const Revision before = world.revision();
  const float nan = std::nanf("");
  const Result<ShapeId> refused = world.add_loop({{0, 0}, {1, 1}, {nan, 0}});
  EXPECT_EQ(refused.error().code, ErrorCode::bad_coordinate);
  EXPECT_NE(refused.error().message.find("point 2"), std::string::npos);
  EXPECT_FALSE(world.add_line({glm::vec2(0, 0)}));
  EXPECT_FALSE(world.add_box({-1, 1}));
  EXPECT_FALSE(world.add_box({1, 1}, {.one_way = true}));
  EXPECT_FALSE(world.add_circle(nan));
  EXPECT_FALSE(world.add_circle(1, {}, 2));
  EXPECT_FALSE(world.add_grid({2, 2}, std::vector<std::uint8_t>(3)));
  EXPECT_FALSE(world.add_grid({2, 2, {0, 1}}, {}));
  EXPECT_FALSE(world.add_grid({2, 2, {nan, 1}}, {}));
  EXPECT_FALSE(world.add_grid({2, 2}, {}, {.transform = {{1e7F, 0}}}));
  EXPECT_EQ(world.add_grid({30000, 30000}, {}).error().code, ErrorCode::too_large);
  EXPECT_FALSE(world.set_transform(box, {{coordinate_limit - 2, 0}}));
  EXPECT_FALSE(world.set_transform(box, {{0, 0}, nan}));
  EXPECT_FALSE(world.set_tile(box, {0, 0}, true));
  EXPECT_EQ(world.revision(), before);
  EXPECT_EQ(look(world, {}).area(), 64);
}

TEST(Shapes, ATransformIsAbsoluteAndRotatesFirst) {
  World world;
  const ShapeId door = world.add_line({1, 0}, {100, 0}).value();
  world.set_transform(door, {{9, 9}, 1}).value();
  EXPECT_FLOAT_EQ(all_walls(world)[0].segment.to.x, 9 + 100 * std::cos(1.0F));
  EXPECT_FLOAT_EQ(all_walls(world)[0].segment.to.y, 9 + 100 * std::sin(1.0F));
  world.set_transform(door, {{2, 3}, full_turn / 4}).value();
  EXPECT_EQ(all_walls(world)[0].segment.from, glm::vec2(2, 4));
  EXPECT_EQ(all_walls(world)[0].segment.to, glm::vec2(2, 103));
}

TEST(Shapes, WallsAreListedAsTheyWereGiven) {
  World world;
  const std::vector<glm::vec2> points = random_points(11, 50);
  const ShapeId loop = world.add_loop(points, {.one_way = true}).value();
  const ShapeId circle = world.add_circle(2, {.transform = {{80, 0}}, .layers = 2}, 4).value();
  world.optimize();
  std::vector<Wall> walls = all_walls(world);
  ASSERT_EQ(walls.size(), 15U);
  for (std::uint32_t i = 0; i < 11; ++i) {
    EXPECT_TRUE(walls[i].shape == loop && walls[i].wall == i && walls[i].one_way && !walls[i].solid);
    EXPECT_EQ(walls[i].segment.to, points[(i + 1) % 11]);
  }
  EXPECT_TRUE(walls[11].shape == circle && walls[11].solid);
  EXPECT_EQ(walls[11].segment.to, glm::vec2(80, 2));
  world.walls_in({{82, 0}, {90, 9}}, walls);
  EXPECT_EQ(walls.size(), 2U);
  world.walls_in({{82, 0}, {90, 9}}, walls, {.mask = 1});
  EXPECT_TRUE(walls.empty());
}

TEST(Shapes, CopiesAreIndependentAndAMovedWorldIsEmpty) {
  World world = make_room();
  const ShapeId wall = world.add_line({5, 0}, {5, 10}).value();
  world.optimize();
  World copy = world;
  copy.remove(wall).value();
  EXPECT_EQ(look(copy, {.eye = {1, 1}}).area(), 100);
  const VisibilityPolygon seen = look(world, {.eye = {1, 1}});
  copy = std::move(world);
  EXPECT_TRUE(all_walls(world).empty());  // NOLINT(bugprone-use-after-move): that is the promise
  EXPECT_TRUE(copy.contains(wall));
  copy = {};
  EXPECT_FALSE(VisibilityPolygon(seen).contains({6, 1}));
  EXPECT_TRUE(VisibilityPolygon(seen).contains({5, 1}));
}

TEST(Grids, TilesMergeIntoRunsAndHitsNameTheCell) {
  World world;
  const std::vector<std::uint8_t> tiles{1, 1, 1, 1, 0, 0, 0, 1};
  const ShapeId grid = world.add_grid({4, 2, {2, 3}}, tiles, {.transform = {{10, 0}}}).value();
  EXPECT_EQ(all_walls(world).size(), 6U);
  EXPECT_EQ(look(world, {.eye = {17, 1}}).area(), 30);
  EXPECT_EQ(world.raycast({{15, -5}, {0, 1}}).value().cell, glm::ivec2(2, 0));
  EXPECT_EQ(world.raycast({{13, 9}, {0, -1}}).value().cell, glm::ivec2(1, 0));
  EXPECT_EQ(world.raycast({{30, 5}, {-1, 0}}).value().cell, glm::ivec2(3, 1));
  EXPECT_EQ(world.raycast({{0, 5}, {1, 0}}).value().wall, 4U * 7 + 3);
  world.set_tile(grid, {1, 0}, false).value();
  EXPECT_FALSE(world.tile(grid, {1, 0}));
  EXPECT_TRUE(world.line_of_sight({13, -5}, {13, 9}));
  EXPECT_FALSE(world.set_tile(grid, {4, 0}, true));
}

TEST(Grids, ARayStopsAtTheFirstSolidCellWhereverTheGridIsTurned) {
  World world;
  const ShapeId grid = add_random_grid(world, 24, 5);
  world.optimize();
  Dice dice(8);
  for (const float angle : {0.0F, 0.6F}) {
    world.set_transform(grid, {{0, 0}, angle}).value();
    const glm::vec2 x_axis(std::cos(angle), std::sin(angle));
    for (int i = 0; i < 300; ++i) {
      world.set_tile(grid, {dice.between(0, 23), dice.between(0, 23)}, dice.one_in(5)).value();
      glm::ivec2 cell{dice.between(0, 23), dice.between(0, 23)};
      const auto turned = [&](glm::vec2 v) { return v.x * x_axis + v.y * glm::vec2(-x_axis.y, x_axis.x); };
      const glm::vec2 eye = turned(glm::vec2(cell) + 0.5F);
      ASSERT_EQ(static_cast<bool>(world.solid_at(eye)), world.tile(grid, cell));
      if (world.solid_at(eye)) continue;
      const glm::ivec2 step = glm::ivec2(i % 2, 1 - i % 2) * (i % 4 < 2 ? 1 : -1);
      while (std::min(cell.x, cell.y) >= 0 && std::max(cell.x, cell.y) < 24 && !world.tile(grid, cell))
        cell += step;
      ASSERT_EQ(world.raycast({eye, turned(step)}).value().cell,
                world.tile(grid, cell) ? cell : glm::ivec2(-1, -1));
    }
  }
}

TEST(PushOut, FindsTheNearestClearPoint) {
  World world = make_room();
  world.add_box({1, 1}, {.transform = {{5, 5}}}).value();
  EXPECT_EQ(world.push_out({1, 1}, 0.5F).value(), glm::vec2(1, 1));
  EXPECT_EQ(world.push_out({5.75F, 5}, 0.5F).value(), glm::vec2(6.5F, 5));
  EXPECT_NEAR(glm::distance(world.push_out({6.1F, 6.1F}, 0.5F).value(), {6, 6}), 0.5, 1e-5);
  EXPECT_FALSE(world.solid_at(world.push_out({6, 5}, 0).value()));
  // Not out through the seam between two boxes.
  const ShapeId neighbour = world.add_box({1, 1}, {.transform = {{7, 5}}}).value();
  EXPECT_EQ(world.push_out({5.875F, 5.25F}, 0.5F).value(), glm::vec2(5.875F, 6.5F));
  EXPECT_EQ(world.push_out({5.875F, 5.25F}, 0.5F, {.ignore = neighbour}).value(), glm::vec2(6.5F, 5.25F));
}

TEST(PushOut, BeatsEveryClearPointOfAFineLattice) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Dice dice(seed);
    SceneDice scene(dice, seed % 2 == 0 ? Terrain::lattice : Terrain::soup);
    World world;
    for (int i = 0; i < 14; ++i) scene.shape().add_to(world).value();
    const std::vector<Wall> walls = all_walls(world);
    const float margin = static_cast<float>(dice.between(0, 3)) * 0.25F;
    const auto is_clear = [&](glm::dvec2 point) {
      return std::all_of(walls.begin(), walls.end(),
                         [&](const Wall& wall) {
                           const glm::dvec2 from = wall.segment.from;
                           const glm::dvec2 along = glm::dvec2(wall.segment.to) - from;
                           const double share =
                               std::clamp(glm::dot(point - from, along) / glm::dot(along, along), 0.0, 1.0);
                           return !wall.solid || glm::distance(point, from + share * along) >= margin - 1e-9;
                         }) &&
             !world.solid_at(point);
    };
    const glm::vec2 start = scene.eye();
    const glm::vec2 pushed = world.push_out(start, margin).value();
    ASSERT_TRUE(is_clear(pushed)) << "seed " << seed;
    const float moved = glm::distance(start, pushed);
    for (const glm::vec2 unit : random_points(moved > 1e-3F ? 1500 : 0, 2)) {
      const glm::vec2 rival = start + (unit - 1.0F) * moved;
      ASSERT_FALSE(glm::distance(start, rival) < moved - 1e-4F && is_clear(rival)) << "seed " << seed;
    }
  }
}

}  // namespace
}  // namespace sightline::testing
