// The questions that a World answers, as option structs.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "sightline/shape.hpp"

namespace sightline {

/// A range that only the coordinate limit ends. In a query, anything larger means the same.
inline constexpr float unlimited_range = 4 * coordinate_limit;
inline constexpr float full_turn = 6.28318530717958647692F;

/// Which shapes count. Disabled ones never do.
struct Filter {
  std::uint32_t mask = all_layers;  ///< Only shapes on one of these layers.
  ShapeSet ignore{};                ///< Never these. A stale handle here matches nothing.
  float height = 0;                 ///< Only shapes with `bottom <= height < top`. 0 to `coordinate_limit`.
};

struct VisibilityQuery {
  glm::vec2 eye{0, 0};
  float range = unlimited_range;  ///< 0 or more.
  float direction = 0;            ///< The middle of the cone, in radians from +x toward +y.
  float cone = full_turn;         ///< The full opening in radians, 0 or more. A full turn or more is no cone.
  std::uint32_t mask = all_layers;  ///< As in Filter.
  ShapeSet ignore{};                ///< As in Filter.
  float arc_tolerance = 0.001F;     ///< How far chords may stray from an arc, over `range`: 1e-6 to 0.25.
  float height = 0;                 ///< As in Filter.
  /// For a viewer in a Frame, 0 to 1: the outer part of the range over which sight fades. The polygon is the
  /// same.
  float range_softness = 0;
  float taller_than = 0;  ///< 0 or more. Only shapes whose `top` is above this too, or unlimited, count.
  bool bodies = true;     ///< Whether shapes of ShapeMaterial::body count.
  /// For a viewer in a Frame: in what it sees within `night_range`, each channel of light is at least this.
  glm::vec3 night_vision{0, 0, 0};
  float night_range = unlimited_range;  ///< 0 or more.
  /// Whether to count all that stops a path: glass, a body that the eye is in, and the back of a one-way
  /// wall. Not for a viewer in a Frame.
  bool for_paths = false;
  bool moved = true;  ///< Whether shapes count that have moved since they were added. Likewise.

  friend bool operator==(const VisibilityQuery&, const VisibilityQuery&) = default;
};

struct RayQuery {
  glm::vec2 eye{0, 0};
  glm::vec2 direction{1, 0};        ///< Of any finite length but zero.
  float range = unlimited_range;    ///< 0 or more. A wall exactly this far away is hit.
  std::uint32_t mask = all_layers;  ///< As in Filter.
  ShapeSet ignore{};                ///< As in Filter.
  float height = 0;                 ///< As in Filter.
};

/// Where a ray ended. `if (hit.shape)` asks whether a wall stopped it.
struct RayHit {
  ShapeId shape{};  ///< What it hit. None if it reached its range or the coordinate limit.
  std::uint32_t wall = 0;
  glm::vec2 point{0, 0};
  glm::vec2 normal{0, 0};  ///< Of unit length and facing the ray; zero if nothing was hit.
  float distance = 0;
  glm::ivec2 cell{-1, -1};  ///< The solid tile that was hit, if `shape` is a tile grid.
  /// `point` is rounded, and may lie just behind the wall. This one is beside it, on the ray's side: start a
  /// ricochet or put a lamp here. For World::circle_cast it is where the centre stops.
  glm::vec2 clear_point{0, 0};
};

}  // namespace sightline
