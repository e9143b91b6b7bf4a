// Zones of ambient on a canvas. There the fade is never narrower than a pixel, which smooths the edge.
#pragma once

#include "lighting/field/zones.hpp"
#include "lighting/math/tile_image.hpp"

namespace sightline::detail::lighting {

/// Keeps its picture for as long as the zones in view, the ambient and the canvas stay the same.
struct ZonePainter {
  /// What the zones add to the scene's ambient, which may be negative. Null if none touches the canvas.
  const TileImage<float>* paint(const Zones& all, Color ambient, const Canvas& on);

  /// An edge near the present row of tiles.
  struct Edge {
    Vec from;  ///< In the world.
    Vec to;
    Interval columns;            ///< The pixels' columns that it may be near.
    float crossings[tile_side];  ///< Where it crosses each row of pixels, or far to the right.
  };

  // The kernel reads and writes these.
  std::vector<std::size_t> found;
  std::uint64_t key = 0;
  Canvas canvas;
  TileImage<float> image;
  std::vector<Edge> edges;
};

}  // namespace sightline::detail::lighting
