// Segments, and the points where they cross, held exactly.
#pragma once

#include "geometry/exact.hpp"

namespace sightline::detail {

/// A segment in exact coordinates.
struct Piece {
  Vec a;
  Vec b;

  Vec along() const { return b - a; }
  /// 1 for a point to its left, -1 to its right, 0 on its line.
  int side(Vec point) const { return turn(a, b, point); }
};

/// The exact point where two segments' lines meet.
struct Crossing {
  Piece first;
  Piece second;

  /// The point is `direction() / scale()`, and the scale is positive if `second` turns left from `first`.
  template <class Number>
  Pair<Number> direction() const {
    const Pair<Number> p(first.along());
    const Pair<Number> q(second.along());
    const Number p_offset = cross(Pair<Number>(first.a), p);
    const Number q_offset = cross(Pair<Number>(second.a), q);
    return {q_offset * p.x - p_offset * q.x, q_offset * p.y - p_offset * q.y};
  }
  template <class Number>
  Number scale() const {
    return cross(Pair<Number>(first.along()), Pair<Number>(second.along()));
  }
};

/// For a ray from the origin and two segments that cross it from its right to its left: the exact sign of
/// the distance to the first less the distance to the second.
inline int compare_depths(Vec ray, const Piece& first, const Piece& second) {
  return exact_sign([&]<class Number>() {
    const Pair<Number> p(first.along());
    const Pair<Number> q(second.along());
    return cross(Pair<Number>(first.a), p) * cross(Pair<Number>(ray), q) -
           cross(Pair<Number>(second.a), q) * cross(Pair<Number>(ray), p);
  });
}

}  // namespace sightline::detail
