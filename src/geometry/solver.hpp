// The line solver, `Ax + By = C`, inline for the hot loops. The public functions wrap it.
#pragma once

#include "geometry/vec.hpp"

namespace sightline::detail {

inline Line line_of(Vec from, Vec to) {
  // A*x1 + B*y1 is the cross product of the two points, which is compensated where it cancels.
  return {to.y - from.y, from.x - to.x, cross(from, to)};
}

inline double determinant_of(const Line& first, const Line& second) {
  return cross({first.a, first.b}, {second.a, second.b});
}

/// Where two lines meet. They must not be parallel.
inline Vec solve(const Line& first, const Line& second) {
  const double det = determinant_of(first, second);
  return {cross({second.b, first.b}, {second.c, first.c}) / det,
          cross({first.a, second.a}, {first.c, second.c}) / det};
}

/// The solver with the eye as the origin. The ray's C is then 0, which leaves `direction` times this.
inline double solve_along(Vec direction, const Line& wall) {
  return wall.c / determinant_of(wall, {-direction.y, direction.x, 0});
}

/// Where a ray from the origin meets the wall from a to b. It must meet it, in one point.
inline Vec ray_hit(Vec direction, Vec a, Vec b) {
  return clamp_between(direction * solve_along(direction, line_of(a, b)), a, b);
}

/// Where the segment from a to b crosses the one from c to d, to within 2^-33 of its distance from the
/// origin.
Vec crossing_point(Vec a, Vec b, Vec c, Vec d);

}  // namespace sightline::detail
