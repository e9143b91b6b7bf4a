#include "lighting/cpu/band.hpp"

#include "geometry/assert.hpp"
#include "lighting/math/tasks.hpp"

namespace sightline::detail::lighting {

void Band::resize(int width) {
  stride_ = stride_for(width);
  grow(floats_, static_cast<std::size_t>(stride_) * band_rows * 5 + most_lanes);
  grow(steps_, static_cast<std::size_t>(stride_) * band_rows + most_lanes);
  grow(sums_, static_cast<std::size_t>(stride_) * band_rows * 3 + most_lanes);
  SIGHTLINE_ASSERT(columns_are_clear());
}

bool Band::columns_are_clear() const {
  const auto is_zero = [](float value) { return value == 0; };
  return std::all_of(steps_.begin(), steps_.end(), is_zero) &&
         std::all_of(sums_.begin(), sums_.end(), is_zero);
}

/// The numbers of those that touch the band. Each is written and some are kept, as no branch could tell
/// which.
std::span<const std::uint32_t> Band::choose(const BandIndex* indexes, std::size_t count, int y0) {
  grow(chosen_, count);
  std::size_t kept = 0;
  for (std::uint32_t i = 0; i < count; ++i) {
    chosen_[kept] = i;
    kept += static_cast<std::size_t>(indexes[i].touches(y0, y0 + band_rows));
  }
  return {chosen_.data(), kept};
}

void Band::draw_lights(const Kernels& kernels, Color ambient, std::span<const PlacedLight> lights,
                       const BandIndex* indexes, int y0) {
  for (std::uint32_t i : choose(indexes, lights.size(), y0)) add_light(kernels, lights[i], indexes[i], y0);
  const float channels[3] = {ambient.x, ambient.y, ambient.z};
  kernels.write_light(columns(y0), channels, stride_, light());
}

/// A viewer whose sight does not fade is just its outline, so all of those share one sum of steps.
void Band::draw_sight(const Kernels& kernels, std::span<const PlacedLight> viewers, const BandIndex* indexes,
                      int y0) {
  const std::span<const std::uint32_t> chosen = choose(indexes, viewers.size(), y0);
  const auto fades = [&](std::uint32_t i) { return !viewers[i].lamp.shading.falls(Falloff::none); };
  bool any_fades = false;
  for (std::uint32_t i : chosen) {
    if (!fades(i)) continue;
    add_light(kernels, viewers[i], indexes[i], y0);
    any_fades = true;
  }
  Columns band = columns(y0);
  for (std::uint32_t i : chosen) {
    if (!fades(i)) kernels.cover_edges(indexes[i].edges(), band);
  }
  kernels.write_sight(band, any_fades, stride_, sight());
}

void Band::add_light(const Kernels& kernels, const PlacedLight& light, const BandIndex& index, int y0) {
  Columns band = columns(y0);
  kernels.cover_edges(index.edges(), band);
  if (!index.slivers().empty())
    kernels.cover(index.slivers(), light.slivers.data(), index.exact_sides(), band);
  SIGHTLINE_ASSERT(band.low >= 0 && band.high <= stride_);
  if (band.low < band.high) kernels.shade(light, band);
}

}  // namespace sightline::detail::lighting
