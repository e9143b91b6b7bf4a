#include "lighting/cpu/band.hpp"

#include <bit>

#include "geometry/assert.hpp"
#include "lighting/math/tasks.hpp"

namespace sightline::detail::lighting {

namespace {

/// Among many small lights, waiting for each one's data would take as long as drawing it. GCC would drop a
/// call to this, as it has no result.
[[gnu::always_inline]] inline void fetch_ahead(const Crossings& next, const Crossings& after_next) {
  using scalar::prefetch;
  for (int ahead : {0, 16, 32, 48}) prefetch(after_next.light, ahead);
  prefetch(after_next.bits, 0);
  const PlacedLight& light = *next.light;
  if (light.edges.empty() || light.edges.size() > 64 || light.slivers.empty()) return;
  for (std::uint64_t left = next.bits[0] | next.bits[1] | next.bits[2]; left != 0; left &= left - 1)
    prefetch(&light.edges[std::countr_zero(left)], 0);
  for (std::uint64_t left = next.bits[3]; left != 0; left &= left - 1) {
    for (int ahead : {0, 16, 32}) prefetch(&light.slivers[std::countr_zero(left)], ahead);
  }
}

}  // namespace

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

void Band::draw_lights(const Kernels& kernels, Color ambient, const BandIndex& lights, int y0) {
  const std::span<const Crossings> chosen = lights.find(y0, chosen_);
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    if (i + 2 < chosen.size()) fetch_ahead(chosen[i + 1], chosen[i + 2]);
    add_light(kernels, chosen[i], lights.exact_sides(), y0);
  }
  const float channels[3] = {ambient.x, ambient.y, ambient.z};
  kernels.write_light(columns(y0), channels, stride_, light());
}

/// A viewer whose sight does not fade is just its outline, so all of those share one sum of steps.
void Band::draw_sight(const Kernels& kernels, const BandIndex& viewers, int y0) {
  const std::span<const Crossings> chosen = viewers.find(y0, chosen_);
  const auto fades = [](const Crossings& viewer) { return !viewer.light->lamp.shading.falls(Falloff::none); };
  bool any_fades = false;
  for (const Crossings& viewer : chosen) {
    if (!fades(viewer)) continue;
    add_light(kernels, viewer, false, y0);
    any_fades = true;
  }
  Columns band = columns(y0);
  for (const Crossings& viewer : chosen) {
    if (!fades(viewer)) kernels.cover(viewer, false, band);
  }
  kernels.write_sight(band, any_fades, stride_, sight());
}

void Band::add_light(const Kernels& kernels, const Crossings& light, bool exact_sides, int y0) {
  Columns band = columns(y0);
  if (light.light->open && light.light->mask != nullptr) return kernels.shade(*light.light, band);
  kernels.cover(light, exact_sides, band);
  SIGHTLINE_ASSERT(band.low >= 0 && band.high <= stride_);
  if (band.low < band.high) kernels.shade(*light.light, band);
}

}  // namespace sightline::detail::lighting
