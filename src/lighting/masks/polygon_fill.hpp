// Adds up polygons on a grid of pixels, by the exact area that each covers of each.
//
// It works as a font rasteriser does. Each edge notes how the covered area changes from one pixel of a row to
// the next, and a running sum gives the area. Tiles that no edge crosses cost next to nothing.
#pragma once

#include "lighting/casters/prisms.hpp"
#include "lighting/math/tile_image.hpp"

namespace sightline::detail::lighting {

/// Counted from the first pixel of the tiles that are being filled, and within those.
struct FillEdge {
  float x;  ///< At its top.
  float top;
  float bottom;
  float slope;         ///< Of x against y.
  float step;          ///< What it adds to the pixels on its right.
  std::uint32_t next;  ///< The one before that starts in the same row of tiles, or 0.
};

/// Scratch memory for one thread. The kernel reads and writes its fields.
struct PolygonFill {
  /// Starts again, for some tiles of a canvas that must last until they have been filled.
  void start(const Canvas& on, const PixelBox& tiles);
  /// Adds `value` within a polygon of the world, whose inside is on its left.
  void add(Ring polygon, float value);
  /// Sets each pixel to `ground` plus the polygons, kept from 0 to 1. The image has just the tiles that were
  /// started, and those that are already zero stay so.
  void fill(float ground, ByteTiles& image);

  const Canvas* canvas = nullptr;
  Vec corner{};  ///< The first tile's, on the canvas.
  Vec size{};
  std::vector<FillEdge> edges;
  std::vector<std::uint32_t>
      firsts;                    ///< For each row of tiles, the latest edge to start in it, counted from 1.
  std::vector<FillEdge> active;  ///< Those that cross the present row.
  std::vector<float> steps;      ///< For one row of tiles, column by column. All 0 between calls.
  std::vector<std::uint8_t> touched;  ///< For each of those tiles, whether it has any steps.
};

}  // namespace sightline::detail::lighting
