#include "lighting/masks/polygon_fill.hpp"

#define SIGHTLINE_KERNELS "lighting/masks/fill_kernel.inl"
#include "lighting/math/compile_kernels.inl"

namespace sightline::detail::lighting {

void PolygonFill::start(const Canvas& canvas, const PixelBox& tiles) {
  to_tiles = canvas.from_world;
  to_tiles.to = to_tiles.to - pixels_of(tiles).min;
  size = pixels_of(tiles).size();
  edges.clear();
}

void PolygonFill::add(std::span<const Vec> polygon, float value) {
  const float step = perp_dot(to_tiles.x, to_tiles.y) < 0 ? value : -value;
  Vec from = to_tiles(polygon.back());
  for (Vec point : polygon) {
    const Vec to = to_tiles(point);
    if (std::min(from.x, to.x) < size.x) add_edge(from, to, step, Smoothing::exact, {{0, 0}, size}, edges);
    from = to;
  }
}

void PolygonFill::fill(float ground, ByteTiles& image) {
  SIGHTLINE_FASTEST(fill_polygons)(*this, ground, image);
}

}  // namespace sightline::detail::lighting
