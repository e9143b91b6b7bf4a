#include "lighting/cpu/band.hpp"

#include "lighting/math/tasks.hpp"

namespace sightline::detail::lighting {

void Band::resize(int width) {
  stride_ = stride_for(width);
  grow(floats_, static_cast<std::size_t>(stride_) * band_rows * 5 + most_lanes);
  grow(steps_, static_cast<std::size_t>(stride_) * (band_rows + 1) + most_lanes);
  grow(values_, static_cast<std::size_t>(stride_) * (band_rows + 1) + most_lanes);
}

void Band::clear_light(const Kernels& kernels, Color ambient) {
  for (int channel = 0; channel < 3; ++channel)
    kernels.fill(plane(channel), stride_ * band_rows, ambient[channel]);
}

void Band::clear_sight() { std::fill_n(sight(), stride_ * band_rows, 0.0F); }

void Band::add(const Kernels& kernels, const PlacedLight& light, const BandIndex& index, int y0,
               const Channels& out) {
  const PixelBox& box = light.lamp.box;
  if (box.empty() || box.y1 <= y0 || box.y0 >= y0 + band_rows) return;
  ShareBand share{aligned(steps_), light.slivers.empty() ? nullptr : aligned(values_), stride_, y0, {}, {}};
  std::fill_n(share.low, band_rows, static_cast<float>(stride_));
  index.for_each(y0, [&](std::size_t i) {
    if (i < light.edges.size()) return kernels.cover_edge(light.edges[i], share);
    kernels.cover(light.slivers[i - light.edges.size()], box.x0, box.x1, share);
  });
  kernels.shade(light, share, out);
}

}  // namespace sightline::detail::lighting
