// The shapes that take part in glow: those that are opaque and stand on the floor.
#pragma once

#include <optional>
#include <vector>

#include "lighting/math/bounds.hpp"
#include "sightline/world.hpp"

namespace sightline::detail::lighting {

/// Replaces `out` with the standing walls whose boxes touch `area`, in the order they were added.
void standing_walls_in(const World& world, const Bounds& area, std::vector<Wall>& out);

/// The standing solids of one area, for many questions about points there.
class StandingSolids {
 public:
  void find(const World& world, const Bounds& area);
  bool cover(const World& world, glm::vec2 point) const;

 private:
  std::vector<ShapeId> solids_;
};

/// Tells whether there is a standing wall near a point. It first tries the wall that it found last.
class NearbyWalls {
 public:
  /// Call this when the world may have changed.
  void forget() { last_.reset(); }
  /// A search widens from `first_reach`, so that it seldom meets many walls.
  bool any_within(const World& world, Vec point, double reach, double first_reach);

 private:
  std::optional<Segment> last_;
  std::vector<Wall> walls_;
};

inline double squared_distance_to(Vec point, Vec from, Vec to) {
  const Vec step = to - from;
  const double along = dot(point - from, step);
  const double squared = dot(step, step);
  const Vec gap = point - (along <= 0 ? from : along >= squared ? to : from + step * (along / squared));
  return dot(gap, gap);
}

inline Bounds box_of(const Segment& segment) {
  Bounds box;
  box.add(widen(segment.from));
  box.add(widen(segment.to));
  return box;
}

inline bool box_holds(const Bounds& outer, const Bounds& inner) {
  return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && inner.max.x <= outer.max.x &&
         inner.max.y <= outer.max.y;
}

/// The least box around this one whose sides are on multiples of `step`.
inline Bounds snapped_out(const Bounds& box, double step) {
  return {Vec{std::floor(box.min.x / step), std::floor(box.min.y / step)} * step,
          Vec{std::ceil(box.max.x / step), std::ceil(box.max.y / step)} * step};
}

inline double distance_to_box(Vec point, const Bounds& box) {
  return length(point - clamp_between(point, box.min, box.max));
}

/// No less than the gap between two floats near the point: how far rounding may move a polygon's vertex.
inline double float_step_at(Vec point) {
  return std::max(std::max(std::abs(point.x), std::abs(point.y)) * 0x1p-23, 0x1p-28);
}

}  // namespace sightline::detail::lighting
