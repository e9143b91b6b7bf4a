// A light's polygon, kept as a list of points.
//
// The CPU fills it as a font rasteriser fills a glyph: each edge of the polygon adds to each row how
// the covered area changes from one pixel to the next, and a running sum along the row gives the exact
// coverage.
#pragma once

#include <span>
#include <vector>

#include "lighting/math/canvas.hpp"
#include "sightline/polygon.hpp"

namespace sightline::detail::lighting {

struct OutlinePoint {
  glm::vec2 point;
  bool shadow_follows = false;  ///< Whether the edge to the next vertex is in line with the eye.
  bool arc_follows = false;     ///< Whether it is a chord where the polygon's range ends.
};

/// An edge on a canvas.
struct PlacedEdge {
  float x;  ///< At its top.
  float top;
  float bottom;
  float slope;  ///< Of x against y.
  float left;
  float right;
  float steepness;   ///< Its height over its length.
  std::int8_t sign;  ///< 1 if the polygon is to its right, -1 if to its left.
  bool shadow;       ///< Whether it is in line with the eye.
  bool arc;          ///< Whether it is a chord, which lies wholly out of the light's range.
};

/// Appends the eye, and then the vertices.
void append_outline(const VisibilityPolygon& polygon, std::vector<OutlinePoint>& out);

/// Replaces `out` with the edges of one outline, or of none, pressed into a box of the canvas
/// that is a little larger than `box`.
void place(std::span<const OutlinePoint> outline, const Canvas& canvas, const PixelBox& box,
           std::vector<PlacedEdge>& out);

}  // namespace sightline::detail::lighting
