// What is inside a solid.
#pragma once

#include "visibility/world/world_data.hpp"

namespace sightline::detail {

/// A point moved a vanishing distance along `ray`, and a far smaller one to its left (1) or right (-1).
/// It lies on no wall, so it is either inside a solid or outside.
struct Nudged {
  Vec point;
  Vec ray;
  int side;

  int x_sign() const { return ray.x != 0 ? sign_of(ray.x) : -side * sign_of(ray.y); }
  int y_sign() const { return ray.y != 0 ? sign_of(ray.y) : side * sign_of(ray.x); }
};

/// By the even-odd rule.
bool is_inside(const WorldData& world, ShapeId solid, const Nudged& at);

/// Whether the shape is a solid or a grid with the point inside it or on its outline.
bool covers(const WorldData& world, ShapeId id, Vec point);

/// Whether the nudge takes a point on the coordinate limit out of the world.
inline bool leaves_world(const Nudged& at) {
  return at.point.x * at.x_sign() == coordinate_limit || at.point.y * at.y_sign() == coordinate_limit;
}

}  // namespace sightline::detail
