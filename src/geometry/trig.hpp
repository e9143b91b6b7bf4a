// Trigonometry and powers from +, -, *, / and sqrt alone, because the C library's differs from platform to
// platform.
#pragma once

#include "geometry/vec.hpp"

namespace sightline::detail {

inline constexpr double pi = 3.14159265358979323846;

/// The cosine and sine of a finite angle. One that rounds to the same float as a quarter turn is that turn.
Vec unit_at(double angle);

/// The angle from +x, -pi to pi; 0 for the zero vector.
double angle_of(Vec direction);

/// For a base from 0 to 1 and an exponent of 0 or more, to about a part in 10^12.
double power_of(double base, double exponent);

/// `point` turned about the origin by the angle of `unit`.
inline Vec rotate(Vec point, Vec unit) {
  return {unit.x * point.x - unit.y * point.y, unit.y * point.x + unit.x * point.y};
}

}  // namespace sightline::detail
