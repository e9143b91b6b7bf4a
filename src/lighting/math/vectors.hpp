// Directions, angles and lines, plainly rounded. Nothing here decides what is seen.
// Nearly every file of the lighting includes this, so it also brings the standard headers that they share.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <numeric>
#include <optional>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "geometry/trig.hpp"

namespace sightline::detail::lighting {

using detail::pi;

/// The cross product, plainly rounded.
inline double perp_dot(Vec a, Vec b) { return a.x * b.y - a.y * b.x; }
inline Vec unit(Vec a) { return a * (1 / length(a)); }
inline Vec mix(Vec a, Vec b, double t) { return a * (1 - t) + b * t; }
inline Vec heading(double angle) { return std::isfinite(angle) ? unit_at(angle) : Vec{angle, angle}; }
/// How far `a` goes along the axis, and to its left.
inline Vec in_axes_of(Vec axis, Vec a) { return {dot(axis, a), perp_dot(axis, a)}; }
/// From -pi to pi.
inline double angle_between(Vec from, Vec to) { return std::atan2(perp_dot(from, to), dot(from, to)); }
/// `atan(r)` is r times this polynomial in r squared, highest term first, to within 2e-5 for r up to 1.
/// It is 4.4.47 of Abramowitz and Stegun.
inline constexpr float arctangent_terms[] = {0.0208351F, -0.0851330F, 0.1801410F, -0.3302995F, 0.9998660F};
/// `atan2(y, x)` for a y that is not negative.
inline double quick_angle(double x, double y) {
  const double ratio = std::min(y, std::abs(x)) / std::max({y, std::abs(x), 1e-300});
  double sum = 0;
  for (double term : arctangent_terms) sum = sum * (ratio * ratio) + term;
  const double acute = pi / 4 + std::copysign(pi / 4 - sum * ratio, y - std::abs(x));
  return pi / 2 - std::copysign(pi / 2 - acute, x);
}
/// One of `count` points that a sunflower's spiral spreads evenly over the unit disc.
inline Vec sunflower(int number, int count) {
  return heading(number * pi * (3 - std::sqrt(5.0))) * std::sqrt((number + 0.5) / count);
}
inline Vec kept_in_world(Vec point) {
  return clamp_between(point, {-coordinate_limit, -coordinate_limit}, {coordinate_limit, coordinate_limit});
}
inline double saturate(double value) { return std::clamp(value, 0.0, 1.0); }
inline double smoothstep(double t) { return t * t * (3 - 2 * t); }

/// A linear function of a pixel's place: `x * dx + y * dy + at_origin`.
struct Plane {
  float x;
  float y;
  float at_origin;
};
inline Plane plane_of(Vec slope, double at_origin) {
  return {static_cast<float>(slope.x), static_cast<float>(slope.y), static_cast<float>(at_origin)};
}

}  // namespace sightline::detail::lighting
