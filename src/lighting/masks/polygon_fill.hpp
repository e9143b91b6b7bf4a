// Adds up polygons on a grid of pixels, by the exact area that each covers of each. Tiles that no edge
// crosses cost next to nothing.
#pragma once

#include "lighting/math/tasks.hpp"
#include "lighting/shadows/outline.hpp"

namespace sightline::detail::lighting {

/// Scratch memory for one thread. The kernel reads and writes its fields.
struct PolygonFill {
  /// Starts again, for some tiles of a canvas.
  void start(const Canvas& canvas, const PixelBox& tiles);
  /// Adds `value` within a polygon of the world, whose inside is on its left.
  void add(std::span<const Vec> polygon, float value);
  /// Sets each pixel to `ground` plus the polygons, kept from 0 to 1. The image
  /// has just the tiles that were started, and those that are already zero stay so.
  void fill(float ground, ByteTiles& image);

  Affine to_tiles;  ///< From the world to pixels, counted from the first tile's.
  Vec size{};
  std::vector<PlacedEdge> edges;
  std::vector<std::uint32_t> firsts;  ///< For each row of tiles, the last edge to start in it, from 1.
  std::vector<std::uint32_t> nexts;   ///< For each edge, the one before that starts in the same row, or 0.
  std::vector<PlacedEdge> active;     ///< Those that cross the present row.
  std::vector<float> steps;           ///< For one row of tiles, column by column. All 0 between calls.
  std::vector<std::uint8_t> touched;  ///< For each of those tiles, whether it has any steps.
};

}  // namespace sightline::detail::lighting
