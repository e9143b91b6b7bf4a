// Where one span hands over to the next. The mesh and the tree may name one ray by different points on it, so
// each vertex is worked out from the two walls that meet there. That makes the output canonical.
#pragma once

#include "geometry/solver.hpp"
#include "visibility/spans/spans.hpp"

namespace sightline::detail {

struct Handover {
  enum class Kind : std::uint8_t {
    corner,    ///< The walls meet at an end of one of them.
    crossing,  ///< They cross.
    step,      ///< They are at different depths, or one of the spans has none.
  };

  Piece first;
  Piece second;
  Kind kind = Kind::step;
  Vec ray;                     ///< Exact; but for a crossing, the rounded point.
  bool first_ends = false;     ///< The first wall's own end is on the ray.
  bool second_starts = false;  ///< The second wall's own start is.

  Handover(const Span& before, const Span& after, Vec eye, const Crossings& crossings)
      : first(before.piece(eye)), second(after.piece(eye)), ray(after.ray.direction) {
    if (before.wall_side == after.wall_side) return;  // Cut in two by +x.
    first_ends = is_wall_side(before.wall_side) && crossings.turn(after.ray, {first.b}) == 0;
    second_starts = is_wall_side(after.wall_side) && crossings.turn(after.ray, {second.a}) == 0;
    if (first_ends || second_starts) ray = first_ends ? first.b : second.a;
    if (!is_wall_side(before.wall_side) || !is_wall_side(after.wall_side)) return;
    if (first_ends && second_starts) {
      if (first.b == second.a) kind = Kind::corner;
    } else if (first_ends || second_starts) {
      if ((first_ends ? second : first).side(ray) == 0) kind = Kind::corner;
    } else if (after.ray.crossing != none || walls_cross_on_ray()) {
      kind = Kind::crossing;
      ray = crossing_point(first.a, first.b, second.a, second.b);
    }
  }

  /// The last point of the span before, which must have a wall.
  Vec end() const { return kind != Kind::step ? ray : first_ends ? first.b : ray_hit(ray, first.a, first.b); }
  /// The first point of the span after, which must have a wall.
  Vec start() const {
    return kind != Kind::step ? ray : second_starts ? second.a : ray_hit(ray, second.a, second.b);
  }

 private:
  /// They do, unless both are out of range, where the mesh walk stops short.
  bool walls_cross_on_ray() const {
    return cross_sign(first.along(), second.along()) != 0 && compare_depths(ray, first, second) == 0;
  }
};

}  // namespace sightline::detail
