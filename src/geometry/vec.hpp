// The vector that exact arithmetic runs on, and the exact predicates of degree two.
//
// Coordinates are multiples of 2^-28 within ±2^24, so a difference of two is exact in a double. glm is kept
// out of this arithmetic: a game's own copies of its inline functions, built with other flags, can win at
// link time.
#pragma once

#include <algorithm>
#include <cmath>
#include <glm/vec2.hpp>

#include "geometry/hints.hpp"
#include "sightline/geometry.hpp"

namespace sightline::detail {

struct Vec {
  double x;
  double y;

  friend bool operator==(const Vec&, const Vec&) = default;
};

inline Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
inline Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
inline Vec operator*(Vec a, double scale) { return {a.x * scale, a.y * scale}; }
inline double dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y; }
inline double length(Vec a) { return std::sqrt(dot(a, a)); }
/// A quarter turn from +x toward +y.
inline Vec left_of(Vec a) { return {-a.y, a.x}; }

inline Vec widen(glm::vec2 point) { return {point.x, point.y}; }
inline glm::vec2 narrow(Vec point) { return {static_cast<float>(point.x), static_cast<float>(point.y)}; }

inline int sign_of(double value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); }

/// False for NaN.
inline bool is_finite(double value) { return value >= -0x1p1023 && value <= 0x1p1023; }

/// False for NaN.
inline bool in_world(Vec point) {
  return std::abs(point.x) <= coordinate_limit && std::abs(point.y) <= coordinate_limit;
}

/// Rounds once, to the nearest float that is a multiple of 2^-28.
inline float snap(double value) {
  constexpr double shift = 0x1.8p24;  // Its last bit is worth 2^-28.
  return static_cast<float>(std::abs(value) < 0x1p-5 ? (value + shift) - shift : value);
}
inline glm::vec2 snap(Vec point) { return {snap(point.x), snap(point.y)}; }

/// A caller's point as the library sees it.
inline Vec stored(glm::vec2 point) { return widen(snap(widen(point))); }

/// `a*b` less its rounded value, exactly (Dekker, 1971). Not every target has a trustworthy fma.
inline double product_error(double a, double b) {
  const auto split = [](double value) {
    const double scaled = value * (0x1p27 + 1);
    const double high = scaled - (scaled - value);
    return Vec{high, value - high};
  };
  const auto [a_high, a_low] = split(a);
  const auto [b_high, b_low] = split(b);
  return ((a_high * b_high - a * b) + a_high * b_low + a_low * b_high) + a_low * b_low;
}

/// What rounding took from `a.x*b.y - a.y*b.x` when it rounded the two products. It is seldom needed, but a
/// call would make the loops round it keep their values in memory.
SIGHTLINE_INLINE double cross_residue(Vec a, Vec b) {
  return product_error(a.x, b.y) - product_error(a.y, b.x);
}

/// The exact sign of the cross product. Rounding keeps order, so only a tie needs more work.
inline int cross_sign(Vec a, Vec b) {
  const double plus = a.x * b.y;
  const double minus = a.y * b.x;
  if (plus == minus) [[unlikely]]
    return sign_of(cross_residue(a, b));
  return plus > minus ? 1 : -1;
}

/// `cross_sign(a, b) > 0`, in the form that branches soonest.
inline bool turns_left(Vec a, Vec b) {
  const double plus = a.x * b.y;
  const double minus = a.y * b.x;
  if (plus > minus) return true;
  if (minus > plus) [[likely]]
    return false;
  return cross_residue(a, b) > 0;
}

/// The cross product, with its exact sign and a relative error below 2^-39.
inline double cross(Vec a, Vec b) {
  const double plus = a.x * b.y;
  const double rounded = plus - a.y * b.x;
  if (std::abs(rounded) < 0x1p-12 * std::abs(plus)) [[unlikely]]
    return rounded + cross_residue(a, b);
  return rounded;
}

inline int dot_sign(Vec a, Vec b) { return cross_sign(a, left_of(b)); }

/// 1 if a, b, c turn left (from +x toward +y), -1 if right, 0 in line.
inline int turn(Vec a, Vec b, Vec c) { return cross_sign(b - a, c - a); }

/// Whether the origin lies on the segment, ends included.
inline bool holds_origin(Vec a, Vec b) { return cross_sign(a, b) == 0 && dot_sign(a, b) <= 0; }

/// The point of the box with corners a and b that is nearest to `point`.
inline Vec clamp_between(Vec point, Vec a, Vec b) {
  return {std::min(std::max(point.x, std::min(a.x, b.x)), std::max(a.x, b.x)),
          std::min(std::max(point.y, std::min(a.y, b.y)), std::max(a.y, b.y))};
}

}  // namespace sightline::detail
