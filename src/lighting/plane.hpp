// Small pieces of inexact plane geometry that the lighting code shares.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include "geometry/vec.hpp"

namespace sightline::detail::lighting {

inline constexpr double pi = std::numbers::pi;

/// The cross product, plainly rounded.
inline double perp_dot(Vec a, Vec b) { return a.x * b.y - a.y * b.x; }
inline Vec unit(Vec a) { return a * (1 / length(a)); }
inline Vec mix(Vec a, Vec b, double t) { return a * (1 - t) + b * t; }
inline Vec heading(double angle) { return {std::cos(angle), std::sin(angle)}; }
/// Turns `a` by the angle whose cosine and sine are `by`.
inline Vec rotated(Vec a, Vec by) { return {a.x * by.x - a.y * by.y, a.x * by.y + a.y * by.x}; }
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
inline double saturate(double value) { return std::clamp(value, 0.0, 1.0); }
inline double smoothstep(double t) { return t * t * (3 - 2 * t); }

/// A stretch of a parameter.
struct Interval {
  double low = 0;
  double high = 1;

  bool empty() const { return !(low < high); }
  double at(double share) const { return low + (high - low) * share; }

  /// Keeps the part where a linear function, given by its values at 0 and 1, is not negative.
  void keep_positive(double at_0, double at_1) {
    if (at_1 > at_0) {
      low = std::max(low, at_0 / (at_0 - at_1));
    } else if (at_1 < at_0) {
      high = std::min(high, at_0 / (at_0 - at_1));
    } else if (at_0 < 0) {
      high = low;
    }
  }
};

inline Interval overlap(Interval a, Interval b) { return {std::max(a.low, b.low), std::min(a.high, b.high)}; }

/// The part of the segment from `a` (0) to `b` (1) within `radius` of the origin. It must have a length.
inline Interval within_circle(Vec a, Vec b, double radius) {
  const Vec step = b - a;
  const double squared = dot(step, step);
  const double off = perp_dot(a, step);
  const double room = radius * radius * squared - off * off;
  if (room <= 0) return {0, 0};
  const double nearest = -dot(a, step);
  const double half = std::sqrt(room);
  return {std::max(0.0, (nearest - half) / squared), std::min(1.0, (nearest + half) / squared)};
}

struct Bounds {
  Vec min{0x1p1000, 0x1p1000};
  Vec max{-0x1p1000, -0x1p1000};

  void add(Vec point) {
    min = {std::min(min.x, point.x), std::min(min.y, point.y)};
    max = {std::max(max.x, point.x), std::max(max.y, point.y)};
  }
  Bounds grown(double by) const { return {min - Vec{by, by}, max + Vec{by, by}}; }
  bool touches(const Bounds& other) const {
    return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y && other.min.y <= max.y;
  }
  /// A float rectangle that holds all of it that lies in the world.
  Rect rect() const {
    const auto fit = [](double value, double outward) {
      constexpr double edge = 2.0 * coordinate_limit;
      return static_cast<float>(
          std::clamp(value + outward * (std::abs(value) * 0x1p-22 + 0x1p-27), -edge, edge));
    };
    return {{fit(min.x, -1), fit(min.y, -1)}, {fit(max.x, 1), fit(max.y, 1)}};
  }
  /// The part of the segment from `a` (0) to `b` (1) inside.
  Interval clip(Vec a, Vec b) const {
    Interval part;
    part.keep_positive(a.x - min.x, b.x - min.x);
    part.keep_positive(max.x - a.x, max.x - b.x);
    part.keep_positive(a.y - min.y, b.y - min.y);
    part.keep_positive(max.y - a.y, max.y - b.y);
    return part;
  }
};

inline Bounds around(Vec point, double reach) { return Bounds{point, point}.grown(reach); }

/// Takes `p` to `to + x * (p.x - from.x) + y * (p.y - from.y)`. Naming both points keeps it precise far from
/// the origin.
struct Affine {
  Vec x{1, 0};
  Vec y{0, 1};
  Vec from{0, 0};
  Vec to{0, 0};

  Vec vector(Vec v) const { return x * v.x + y * v.y; }
  Vec operator()(Vec point) const { return to + vector(point - from); }
  Affine inverse() const {
    const double scale = 1 / perp_dot(x, y);
    return {Vec{y.y, -x.y} * scale, Vec{-y.x, x.x} * scale, to, from};
  }
  /// This, followed by `next`.
  Affine then(const Affine& next) const { return {next.vector(x), next.vector(y), from, next(to)}; }
  Bounds operator()(const Bounds& box) const {
    Bounds image;
    for (Vec corner : {box.min, box.max, Vec{box.min.x, box.max.y}, Vec{box.max.x, box.min.y}}) {
      image.add((*this)(corner));
    }
    return image;
  }
};

/// A linear function of a pixel's place: `x * dx + y * dy + at_origin`.
struct Plane {
  float x;
  float y;
  float at_origin;
};

/// How the part of a pixel in which a plane is positive follows the plane's value at its centre: in a
/// straight line, and then in a parabola at each end.
struct PixelCut {
  float reach;     ///< Past this, the plane's line misses the pixel.
  float straight;  ///< Past this, it cuts off only a corner.
  float slope;
  float bend;
};

/// For a plane that changes so much from one column, and from one row, to the next.
inline PixelCut pixel_cut(float x, float y) {
  const float more = std::max({std::abs(x), std::abs(y), 1e-4F});
  const float less = std::max(std::min(std::abs(x), std::abs(y)), 1e-4F);
  return {(more + less) / 2, (more - less) / 2, 1 / more, 0.5F / (more * less)};
}

/// Where a plane turns positive along each row: at `slope * dy + at_origin`.
struct RowBound {
  float slope;
  float at_origin;
  float side;  ///< Huge: positive if the plane is positive to the right, and negative if to the left.
};

inline RowBound bound_of(const Plane& plane, float bias) {
  const float scale = -1 / std::copysign(std::max(std::abs(plane.x), 1e-7F), plane.x);
  return {plane.y * scale, (plane.at_origin + bias) * scale, std::copysign(1e30F, plane.x)};
}

}  // namespace sightline::detail::lighting
