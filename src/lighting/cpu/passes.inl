// The passes of frame/prepared_frame.hpp on one band, in the operations of math/lanes.hpp.
#include "lighting/cpu/cover_kernels.inl"
#include "lighting/cpu/face_kernel.inl"
#include "lighting/cpu/finish_kernels.inl"
#include "lighting/cpu/glow_kernel.inl"
#include "lighting/cpu/grid_kernels.inl"
#include "lighting/cpu/shade_kernels.inl"

/// With `exact_sides`, no side of a penumbra is smoothed with a ramp. That is slower, and is for pixel art,
/// in which each texel is large enough to show the difference.
inline void add_light(const PlacedLight& light, bool exact_sides, Band band) {
  const bool needs_cover = !light.open || light.mask == nullptr;
  band.low = band.width + 1;
  if (needs_cover) cover(light, exact_sides, band);
  if (band.low < band.high || !needs_cover) shade(light, band);
}

/// A viewer whose sight fades is drawn as a lamp. The rest are just outlines, and share one sum of steps.
inline void add_viewers(std::span<const PlacedLight* const> viewers, Band band) {
  const auto fades = [](const PlacedLight* viewer) { return !viewer->lamp.shading.falls(Falloff::none); };
  const bool any_fades = std::any_of(viewers.begin(), viewers.end(), fades);
  for (const PlacedLight* viewer : viewers) fades(viewer) ? add_light(*viewer, false, band) : void();
  for (const PlacedLight* viewer : viewers) fades(viewer) ? void() : cover(*viewer, false, band);
  for (int row = 0; row < band_rows; row += lanes) {
    Floats share = all(8 * below_rounding);  // Many viewers' steps are in it.
    for (std::ptrdiff_t x = 0, at = row; x < Band::columns_for(band.width); ++x, at += band_rows) {
      share += load(band.steps + at);
      store(band.steps + at, all(0));
      store(band.sight + at, greater(share, all(0)) + (any_fades ? load(band.sum(x) + row) : all(0)));
    }
  }
  if (any_fades) std::fill(band.sum(0), band.sum(Band::columns_for(band.width)), 0.0F);
}

inline void add_zones(const TileImage<float>& zones, const Band band) {
  for (int x = 0; x < zones.box.x1; ++x) {
    const std::uint32_t code = zones.code(x, band.y0 / tile_side);
    for (int c = 0; c < 3 && code != TileImage<float>::zero; ++c) {
      const float* const from = zones.block(code, c);
      for (int i = 0; i < tile_area; i += lanes) {
        float* const to = band.sum(x * tile_side + i / tile_side, c) + i % tile_side;
        store(to, load(to) + load(from + i));
      }
    }
  }
}

/// What the outline covers of a pixel is taken to be among what is seen of it.
inline void see_in_dark(const PlacedLight& sight, Color ambient, Band band) {
  band.low = band.width + 1;
  cover(sight, false, band);
  for (int row = 0; row < band_rows; row += lanes) {
    Floats share = all(below_rounding);
    for (std::ptrdiff_t x = band.low, at = x * band_rows + row; x < band.high; ++x, at += band_rows) {
      share += load(band.steps + at);
      store(band.steps + at, all(0));
      const Floats part = clamped(share / clamped(load(band.sight + at), 1e-4F, 1), 0, 1);
      for (int c = 0; c < 3; ++c) {
        const Floats light = load(band.sum(x, c) + row);
        store(band.sum(x, c) + row,
              blend(light, greater(light, all(sight.lamp.color[c] - ambient[c])), part));
      }
    }
  }
}

/// All but `finish`.
inline void draw_band(const PreparedFrame& frame, const FrameIndex& index, const Band& band) {
  // Sight and glow each need the sums to themselves.
  if (frame.has_viewers) add_viewers(index.viewers.in(band), band);
  draw_glow<false>(index.glow_floor.in(band), band);
  draw_glow<true>(index.glow_edges.in(band), band);
  for (const PlacedLight* light : index.lights.in(band)) add_light(*light, frame.layout.texels, band);
  light_faces(frame.faces, index.faces.in(band), band);
  if (frame.zones != nullptr) add_zones(*frame.zones, band);
  draw_glow<false>(index.wall_pixels.in(band), band);
  for (const PlacedLight* sight : index.night_sights.in(band))
    see_in_dark(*sight, frame.settings.ambient, band);
  if (frame.has_viewers) hide_unseen(frame, band);
  draw_glow<false>(index.wall_texels.in(band), band);
  if (frame.faces.has_memory) std::fill_n(band.known, Band::columns_for(band.width) * band_rows, 0.0F);
}
