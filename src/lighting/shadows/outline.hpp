// Polygons as lists of points, and as edges on a grid of pixels.
//
// The CPU fills them as a font rasteriser fills a glyph: each edge adds to each row how the covered area
// changes from one pixel to the next, and a running sum along the row gives the exact coverage.
#pragma once

#include "lighting/math/lanes.hpp"
#include "lighting/math/tile_image.hpp"
#include "sightline/polygon.hpp"

namespace sightline::detail::lighting {

struct OutlinePoint {
  glm::vec2 point;
  bool shadow_follows = false;  ///< Whether the edge to the next vertex is in line with the eye.
  bool arc_follows = false;     ///< Whether it is a chord where the polygon's range ends.
  bool wall_follows = false;    ///< Whether it is a part of a wall.
  bool is_minor = false;        ///< For the explored map: see OutlineCutter::Corner.
};

/// Appends the eye, and then the vertices.
void append_outline(const VisibilityPolygon& polygon, std::vector<OutlinePoint>& out);

/// How an edge is smoothed.
enum class Smoothing : std::uint8_t {
  upright,  ///< It is upright, or out of the light's range and so may as well be.
  exact,    ///< By the exact area that it covers of each pixel.
  /// With a ramp a pixel wide. Where penumbras start from an edge, it must be smoothed as their slivers'
  /// sides are, or it would show through as a dotted line.
  ramp,
};

struct PlacedEdge {
  float x;  ///< At its top.
  float top;
  float bottom;
  float slope;  ///< Of x against y.
  float left;
  float right;
  float step;  ///< What it adds to the pixels on its right.
  Smoothing smoothing;
};

/// Appends an edge, pressed into the bounds. `step` is its own if it runs down.
void add_edge(Vec from, Vec to, float step, Smoothing smoothing, const Bounds& bounds,
              std::vector<PlacedEdge>& out);
/// Replaces `out` with the edges of one outline, or of none, pressed into a box of the canvas that is a
/// little larger than `box`. Those in line with the eye are smoothed as `shadows` says.
void place(std::span<const OutlinePoint> outline, const Canvas& canvas, const PixelBox& box,
           Smoothing shadows, std::vector<PlacedEdge>& out);

}  // namespace sightline::detail::lighting

#define SIGHTLINE_KERNELS "lighting/shadows/edge_kernel.inl"
#include "lighting/math/compile_kernels.inl"
