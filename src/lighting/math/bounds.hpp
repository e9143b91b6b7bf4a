// Intervals and boxes in doubles.
#pragma once

#include "lighting/math/vectors.hpp"

namespace sightline::detail::lighting {

/// A stretch of a parameter.
struct Interval {
  double low = 0;
  double high = 1;

  bool empty() const { return !(low < high); }
  double size() const { return high - low; }
  double at(double share) const { return low + (high - low) * share; }

  /// Keeps the part where a linear function, given by its values at 0 and 1, is not negative.
  void keep_positive(double at_0, double at_1) {
    if (at_1 > at_0) low = std::max(low, at_0 / (at_0 - at_1));
    if (at_1 < at_0) high = std::min(high, at_0 / (at_0 - at_1));
    if (at_1 == at_0 && at_0 < 0) high = low;
  }
  friend bool operator==(const Interval&, const Interval&) = default;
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

/// From the origin to the nearest point of a segment.
inline Vec nearest_on(Vec a, Vec b) {
  return a == b ? a : a + (b - a) * saturate(-dot(a, b - a) / dot(b - a, b - a));
}

struct Bounds {
  Vec min{0x1p1000, 0x1p1000};
  Vec max{-0x1p1000, -0x1p1000};

  void add(Vec point) { enclose({point, point}); }
  void enclose(const Bounds& other) {
    min = {std::min(min.x, other.min.x), std::min(min.y, other.min.y)};
    max = {std::max(max.x, other.max.x), std::max(max.y, other.max.y)};
  }
  Vec size() const { return max - min; }
  Vec centre() const { return mix(min, max, 0.5); }
  double radius() const { return length(size()) / 2; }
  bool holds(Vec point) const { return touches({point, point}); }
  Bounds moved(Vec by) const { return {min + by, max + by}; }
  Bounds grown(double by) const { return {min - Vec{by, by}, max + Vec{by, by}}; }
  bool touches(const Bounds& other) const {
    return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y && other.min.y <= max.y;
  }
  /// A float rectangle that holds all of it that lies in the world.
  Rect rect() const {
    constexpr double edge = 2.0 * coordinate_limit;
    const auto fit = [=](double x, double outward) {
      return static_cast<float>(std::clamp(x + outward * (std::abs(x) * 0x1p-22 + 0x1p-27), -edge, edge));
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

  friend bool operator==(const Bounds&, const Bounds&) = default;
};

inline Bounds bounds_of(const Rect& rect) { return {widen(rect.min), widen(rect.max)}; }
inline Bounds bounds_of(std::span<const Vec> points) {
  Bounds box;
  for (Vec point : points) box.add(point);
  return box;
}
inline Bounds between(Vec a, Vec b) { return bounds_of(std::array{a, b}); }
inline Bounds bounds_of(const Segment& wall) { return between(widen(wall.from), widen(wall.to)); }
inline Bounds cropped(const Bounds& box, const Bounds& to) {
  return {clamp_between(box.min, to.min, to.max), clamp_between(box.max, to.min, to.max)};
}
/// Above 0 if they do not touch. It has no branch, for loops in which none could be predicted.
inline double gap_between(const Bounds& a, const Bounds& b) {
  return std::max(std::max(a.min.x - b.max.x, b.min.x - a.max.x),
                  std::max(a.min.y - b.max.y, b.min.y - a.max.y));
}
/// With the inside on their left.
inline std::array<Vec, 4> corners_of(const Bounds& box) {
  return {box.min, Vec{box.max.x, box.min.y}, box.max, Vec{box.min.x, box.max.y}};
}
inline Bounds joined(Bounds box, const Bounds& other) { return box.enclose(other), box; }
inline bool touches_any(const Bounds& box, std::span<const Bounds> others) {
  return std::any_of(others.rbegin(), others.rend(), [&](const Bounds& other) { return box.touches(other); });
}
inline Bounds around(Vec point, double reach) { return Bounds{point, point}.grown(reach); }

}  // namespace sightline::detail::lighting
