// The shapes that take part in glow: those that are opaque and stand on the floor.
#pragma once

#include "lighting/shadows/near_walls.hpp"

namespace sightline::detail::lighting {

/// Replaces `out` with the standing walls whose boxes touch `area`, in the order they were added. Those of
/// glass and mist count too if it is `with_tints`.
void standing_walls_in(const World& world, const Bounds& area, float floor, bool with_tints,
                       std::vector<Wall>& out);

/// The highest of these solids that stands and covers the point, and of those the first. None in the open.
ShapeId highest_standing(const World& world, std::span<const ShapeId> solids, glm::vec2 point, float floor);

/// Adds a box to a list of edited places, or widens one that it touches. An edit mostly gives several boxes
/// in one place, and each box costs every eye a test.
void add_joined(std::vector<Bounds>& boxes, const Bounds& box);

inline Vec step_of(const Segment& segment) { return widen(segment.to) - widen(segment.from); }
inline double length_of(const Segment& segment) { return length(step_of(segment)); }

inline double squared_distance_to(Vec point, const Segment& segment) {
  const Vec gap = nearest_on(widen(segment.from) - point, widen(segment.to) - point);
  return dot(gap, gap);
}

/// No less than the gap between two floats near the point: how far rounding may move a polygon's vertex.
inline double float_step_at(Vec point) {
  return std::max(std::max(std::abs(point.x), std::abs(point.y)) * 0x1p-23, 0x1p-28);
}
inline double float_step_in(const Bounds& box) {
  return std::max(float_step_at(box.min), float_step_at(box.max));
}

}  // namespace sightline::detail::lighting
