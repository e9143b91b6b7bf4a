// The passes of frame/prepared_frame.hpp on one band, in the operations of math/lanes.hpp.
#include "lighting/cpu/face_kernel.inl"
#include "lighting/cpu/finish_kernels.inl"
#include "lighting/cpu/glow_kernel.inl"
#include "lighting/cpu/grid_kernels.inl"
#include "lighting/cpu/light_kernels.inl"
#include "lighting/cpu/zone_kernels.inl"
// This needs those.
#include "lighting/cpu/air_kernels.inl"

/// A viewer whose sight fades is drawn as a lamp. The rest are just outlines, and share one sum of steps.
inline void add_viewers(std::span<const PlacedLight* const> viewers, Band band) {
  const auto fades = [](const PlacedLight* viewer) { return !viewer->lamp.shading.falls(Falloff::none); };
  const bool any_fades = std::any_of(viewers.begin(), viewers.end(), fades);
  for (const PlacedLight* viewer : viewers) fades(viewer) ? void(add_light(*viewer, false, band)) : void();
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

/// The passes up to `dim_zones`. Level air is left in the band's `extra`.
inline void draw_lights(const PreparedFrame& frame, const FrameIndex& index, const Band& band) {
  const auto draw_all_glow = [&](const Band& into) {
    draw_glow<Drawing::set>(index.glow_floor.in(band), into);
    draw_glow<Drawing::lower>(index.glow_edges.in(band), into);
  };
  // Glow needs sums to itself.
  if (!frame.keeps_lights_apart()) draw_all_glow(band);
  add_lights(frame, index.lights.in(band), band);
  if (frame.has_level_air) take_level_air(frame, band);
  if (frame.keeps_lights_apart() && !index.glow_floor.in(band).empty()) {
    draw_all_glow(band.into(band.spare));
    for (std::ptrdiff_t i = 0; i < band.sum_count(); i += lanes) {
      store(band.sums + i, load(band.sums + i) + load(band.spare + i));
      store(band.spare + i, all(0));
    }
  }
  if (const TileImage<float>* zones = frame.zones_of(ZoneField::light)) {
    multiply_by_zones(*zones, Color(1), band);
    if (frame.has_level_air || frame.layout.wanted.direction)
      multiply_by_zones(*zones, Color(1), band.into(band.extra));
  }
}

/// All but `finish`.
inline void draw_band(const PreparedFrame& frame, const FrameIndex& index, const Band& band) {
  // Sight needs the sums to itself.
  if (frame.has_viewers) add_viewers(index.viewers.in(band), band);
  draw_lights(frame, index, band);
  light_faces(frame.faces, index.faces.in(band), band);
  if (const TileImage<float>* zones = frame.zones_of(ZoneField::ambient)) add_zones(*zones, band);
  draw_glow<Drawing::set>(index.wall_pixels.in(band), band);
  for (const PlacedLight* sight : index.night_sights.in(band))
    see_in_dark(*sight, frame.settings.ambient, band);
  if (frame.has_viewers) hide_unseen(frame, band);
  draw_glow<Drawing::set>(index.wall_texels.in(band), band);
  if (frame.faces.has_memory) std::fill_n(band.known, Band::columns_for(band.width) * band_rows, 0.0F);

  if (!frame.air.box.empty()) read_air(frame, band);
  if (frame.has_viewers && (frame.has_air() || frame.layout.wanted.direction)) {
    keep_to_sight(band.into(band.extra));
    for (const auto* strips : {&index.wall_pixels, &index.wall_texels})
      draw_glow<Drawing::clear>(strips->in(band), band.into(band.extra));
  }
  if (frame.layout.wanted.direction) show_directions(frame.settings.ambient, band);
}
