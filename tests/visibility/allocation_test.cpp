// A program of its own, because it replaces operator new.
#include <gtest/gtest.h>

#include "support/allocations.hpp"
#include "support/large_scenes.hpp"
#include "visibility/rooms.hpp"

namespace sightline::testing {
namespace {

TEST(Cost, WarmedUpQueriesAllocateNothing) {
  World world = town_with_movers();
  const ShapeId first = all_walls(world)[0].shape;
  world.set_heights(first, 0, 2).value();
  world.set_material(first, ShapeMaterial::body).value();
  std::vector<RayHit> hits;
  std::vector<Wall> walls;
  std::vector<glm::vec2> eyes = random_points(60, town_size(4000));
  eyes.push_back(all_walls(world)[0].segment.from);
  VisibilityPolygon seen;
  const auto count_round = [&] {
    const std::size_t before = allocation_count();
    for (const glm::vec2 eye : eyes) {
      world.visibility({.eye = eye}, seen).value();
      world
          .visibility({.eye = eye, .range = 40, .direction = eye.x, .cone = 2, .ignore = {first, first}},
                      seen)
          .value();
      world.raycast({eye, {1, 2}}).value();
      world.line_of_sight(eye, eyes[0]);
      world.raycast_all({eye, {1, 2}}, hits).value();
      world.circle_cast({eye, {1, 2}}, 1).value();
      world.line_of_sight_3d({eye, 3}, {eyes[0], 0});
      world.is_seen(first, seen);
      world.walls_in({eye, eye + 50.0F}, walls);
      world.solid_at(eye);
      seen.circle_exposure(eyes[0], 3);
    }
    return allocation_count() - before;
  };
  EXPECT_GT(count_round(), 0U);
  EXPECT_EQ(count_round(), 0U);
}

}  // namespace
}  // namespace sightline::testing
