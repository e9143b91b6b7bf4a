// Parts of a segment, by the parameter that runs along it.
#pragma once

#include "lighting/math/vectors.hpp"

namespace sightline::detail::lighting {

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

}  // namespace sightline::detail::lighting
