// The one shape that light is drawn with. A light's `share` at a point is the sum of its slivers there: a
// fan of value 1 for its polygon, and signed ones that spread from each corner that casts a penumbra.
#pragma once

#include "lighting/shadows/outline.hpp"

namespace sightline::detail::lighting {

/// The widest that a sliver may open, in radians.
inline constexpr double widest_sliver = 0.95;

/// A polynomial in a direction's *lean*, which runs from -1 on a sliver's first side to 1 on its second. With
/// `a` and `b` a point's distances from the two sides, its lean is `(a - b) / (a + b)`.
struct Quintic {
  std::array<float, 6> terms;  ///< The constant comes first.

  template <class... Terms>
  static Quintic of(Terms... terms) {
    return {{static_cast<float>(terms)...}};
  }
  double operator()(double lean) const {
    const double squared = lean * lean;
    return (terms[0] + lean * terms[1]) +
           squared * ((terms[2] + lean * terms[3]) + squared * (terms[4] + lean * terms[5]));
  }
};

/// A triangle whose value depends only on the direction from its apex.
struct Sliver {
  Vec apex;
  Vec first;   ///< The direction of one side, of unit length.
  Vec second;  ///< Of the other, turned from it toward +y.
  double first_length;
  double second_length;
  Quintic value;
  float step = 0;  ///< Added to the value wherever the lean is above `step_lean`.
  float step_lean = 0;
  bool out_of_range = false;  ///< Whether no wall ends it, so that its end lies past the light's range.

  /// Where the step is. It is a little shorter than 1.
  Vec step_direction() const { return mix(first, second, (1.0 + step_lean) / 2); }
};

/// Calls `visit(first, second, corner, other)` for each triangle from the eye of one outline, or of none: the
/// directions of its sides, and the ways to their ends.
template <class Visit>
void for_each_in_fan(std::span<const OutlinePoint> outline, const Visit& visit) {
  if (outline.empty()) return;
  const auto ring = outline.subspan(1);
  const Vec eye = widen(outline[0].point);
  const auto offset = [&](std::size_t i) { return widen(ring[i].point) - eye; };
  // Both ends of a shadow edge take the direction of the nearer, which is a wall's own corner and has not
  // been rounded. The triangles on either side then meet with no seam.
  const auto direction = [&](std::size_t end, std::size_t edge, std::size_t neighbour) {
    const Vec own = offset(end);
    if (!ring[edge].shadow_follows) return own;
    const Vec other = offset(neighbour);
    return dot(other, own) > 0 && dot(other, other) < dot(own, own) ? other : own;
  };
  for (std::size_t i = 0; i < ring.size(); ++i) {
    if (ring[i].shadow_follows) continue;
    const std::size_t before = (i == 0 ? ring.size() : i) - 1;
    const std::size_t next = i + 1 == ring.size() ? 0 : i + 1;
    const Vec first = direction(i, before, before);
    const Vec second = direction(next, next, next + 1 == ring.size() ? 0 : next + 1);
    if (perp_dot(first, second) > 0) visit(first, second, offset(i), offset(next));
  }
}

/// Appends one outline, or none, as a fan of slivers of value 1.
void add_fan(std::span<const OutlinePoint> outline, std::vector<Sliver>& out);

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

/// A sliver on a canvas. Each plane is a distance in pixels, positive inside.
struct PlacedSliver {
  PlacedSliver() {}  // NOLINT(modernize-use-equals-default): a vector would first fill it with zeros, slowly

  Plane first;
  Plane second;
  std::array<float, 2> columns_per_height;  ///< One over the x of each of those, but never infinite.
  float origin_x;  ///< The point of the canvas nearest to the apex. Never a pixel's centre.
  float origin_y;
  Quintic value;
  float step;
  /// The distance past the step is the first of these times `first`, less the second times `second`.
  std::array<float, 2> step_mix;
  PixelBox box;  ///< The pixels that it touches.
  /// Whether the origin is the apex itself, and the pixels around it need care. With a step they do not, as
  /// the two halves cancel there.
  bool has_apex;
  bool out_of_range;
  Plane end;  ///< The side across from the apex.
  PixelCut end_cut;
  Plane along;  ///< From the apex along the longer side.
  /// Before this much of `along`, `end` does not count: a wall that is nearly edge-on would dim all its line.
  float clear;
  float limit;  ///< Nothing is drawn past this much of `along`, so a sharp tip cannot reach through a wall.
};

/// Appends the sliver, unless it misses `box`.
void place(const Sliver& sliver, const Canvas& canvas, const PixelBox& box, std::vector<PlacedSliver>& out);

}  // namespace sightline::detail::lighting
