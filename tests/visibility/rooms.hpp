// The room that the tests by example take place in.
#pragma once

#include <sightline/visibility.hpp>

namespace sightline::testing {

/// A loop from (0, 0) to (10, 10).
inline World make_room() {
  World world;
  world.add_loop({{0, 0}, {10, 0}, {10, 10}, {0, 10}}).value();
  return world;
}

inline VisibilityPolygon look(const World& world, const VisibilityQuery& query) {
  VisibilityPolygon seen;
  world.visibility(query, seen).value();
  return seen;
}

inline std::vector<Wall> all_walls(const World& world) {
  std::vector<Wall> walls;
  world.walls_in({glm::vec2(-coordinate_limit), glm::vec2(coordinate_limit)}, walls);
  return walls;
}

}  // namespace sightline::testing
