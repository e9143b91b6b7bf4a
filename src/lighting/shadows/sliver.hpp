// The one shape that light is drawn with. A light's `share` at a point is the sum of its slivers there: a
// fan of value 1 for its polygon, and signed ones that spread from each corner that casts a penumbra.
#pragma once

#include <array>
#include <vector>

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
  Sliver() {}  // NOLINT(modernize-use-equals-default): a vector would first fill it with zeros, slowly

  Vec apex;
  Vec first;   ///< The direction of one side, of unit length.
  Vec second;  ///< Of the other, turned from it toward +y.
  double first_length;
  double second_length;
  Quintic value;
  float step;  ///< Added to the value wherever the lean is above `step_lean`.
  float step_lean;
  bool out_of_range;  ///< Whether no wall ends it, so that its end lies past the light's range.

  /// Where the step is. It is a little shorter than 1.
  Vec step_direction() const { return mix(first, second, (1.0 + step_lean) / 2); }
};

/// Appends one outline, or none, as a fan of slivers of value 1.
void add_fan(std::span<const OutlinePoint> outline, std::vector<Sliver>& out);

/// A few points, each the centre of a square pixel, and the sum of some slivers in each pixel.
///
/// A sliver counts by its value over the pixel, times the exact part of the pixel that it covers.
/// shaders/sliver.frag gives the same. The `cover` kernel comes close in fewer steps: it smooths each side
/// with a ramp a pixel wide, and multiplies by the part that is before the end.
class PixelGroup {
 public:
  bool full() const { return count_ == pixels_.size(); }
  /// Pixels are numbered from 0. The size is above 0.
  void add_pixel(Vec centre, double size);
  void add_sliver(const Sliver& sliver);
  /// Adds the fan of one outline, or of none.
  void add_outline(std::span<const OutlinePoint> outline);
  double sum(std::size_t pixel) const { return pixels_[pixel].sum; }

 private:
  struct Pixel {
    Vec centre;
    double size;
    double sum;
  };
  /// Whether any pixel may lie between two rays, which need not be of unit length.
  bool reaches_between(Vec apex, Vec first, Vec second) const;

  std::array<Pixel, 32> pixels_;
  std::size_t count_ = 0;
  Bounds bounds_;
};

/// A sliver on a canvas. Each plane is a distance in pixels, positive inside.
struct PlacedSliver {
  PlacedSliver() {}  // NOLINT(modernize-use-equals-default): as for Sliver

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
  /// Before this much of `along`, `end` does not count: a wall that is nearly edge-on would dim its whole
  /// line.
  float clear;
  float limit;  ///< Nothing is drawn past this much of `along`, so a sharp tip cannot reach through a wall.
};

/// Appends the sliver, unless it misses `box`.
void place(const Sliver& sliver, const Canvas& canvas, const PixelBox& box, std::vector<PlacedSliver>& out);

}  // namespace sightline::detail::lighting
