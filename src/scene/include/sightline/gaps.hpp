// The leak finder: walls that nearly meet.
#pragma once

#include <cstddef>
#include <glm/vec2.hpp>
#include <vector>

#include "sightline/scene_data.hpp"

namespace sightline {

/// Light can slip between `end` and `nearest`, which are places in the world.
struct Gap {
  std::size_t wall = 0;        ///< The index in Scene::walls of the shape that stops short.
  glm::vec2 end{0, 0};         ///< The end or corner where it does.
  std::size_t other_wall = 0;  ///< The shape that it nearly meets, which may be the same one.
  glm::vec2 nearest{0, 0};     ///< The nearest point of that shape.
  float distance = 0;          ///< More than 0.
};

/// A distance under which a gap is probably a slip of the hand, judged by the size of the scene's walls.
float default_gap_distance(const Scene& scene);

/// Lists the ends and corners that come within `distance` of a wall which they are not joined to there,
/// in the order of Scene::walls. Doors and windows count as shut. A distance that takes in hundreds of walls
/// around most corners may be refused as `too_large`.
Result<std::vector<Gap>> find_gaps(const Scene& scene, float distance);

/// Closes every gap that `find_gaps` would list, and says how many it closed. No corner moves: a line grows
/// a piece, or a short line is added at the end of Scene::walls. On an error nothing changes.
Result<std::size_t> weld(Scene& scene, float distance);

}  // namespace sightline
