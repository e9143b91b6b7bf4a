// The pass `add_lights`. Most lights go straight into the sums. Any that needs more than adding is first
// drawn by itself, so that the loops which all of them run stay short.
#include "lighting/cpu/cover_kernels.inl"
#include "lighting/cpu/shade_kernels.inl"

/// Returns the columns that it may have changed, as the x of a box.
inline PixelBox add_light(const PlacedLight& light, bool exact_sides, Band band) {
  const bool needs_cover = !light.open || light.mask == nullptr;
  band.low = band.width + 1;
  if (needs_cover) cover(light, exact_sides, band);
  if (band.low < band.high || !needs_cover) shade(light, band);
  const PixelBox tiles = tiles_of(needs_cover ? PixelBox{band.low, 0, band.high, 1} : light.lamp.box);
  return {tiles.x0 * tile_side, 0, tiles.x1 * tile_side, 1};
}

/// Takes a light from the band's `spare`, and brings it into the sums by its ramp and the frame's blend.
inline void merge_light(const PreparedFrame& frame, const PlacedLight& light, PixelBox columns,
                        const Band band) {
  const PlacedLamp& lamp = light.lamp;
  const bool is_brightest = frame.settings.blend == LightBlend::brightest;
  const Canvas& canvas = frame.layout.canvas;
  const Vec origin{lamp.origin_x, lamp.origin_y};
  // The way to the light: to the screen's right, and up it.
  const Plane right = canvas.plane(frame.layout.axes.right * -1, light.position, origin);
  const Plane up = canvas.plane(frame.layout.axes.front, light.position, origin);
  const auto height = static_cast<float>(light.height);
  for (int row = 0; row < band_rows; row += lanes) {
    const Floats y = lane_numbers() + (static_cast<float>(band.y0 + row) + 0.5F - lamp.origin_y);
    for (int column = columns.x0; column < columns.x1; ++column) {
      const Floats x = all(static_cast<float>(column) + 0.5F - lamp.origin_x);
      Floats own[3] = {1, 1, 1};
      if (!light.ramp.empty()) {
        const Floats ahead = height_over(lamp.ahead, x, y);
        const Floats aside = height_over(lamp.aside, x, y);
        ramp_at(light.ramp, root(ahead * ahead + aside * aside), lamp.shading.range, own);
      }
      const std::ptrdiff_t at = band.sum(column) - band.sums + row;
      for (std::ptrdiff_t c = 0, i = at; c < 3; ++c, i += band_rows) {
        own[c] *= load(band.spare + i);
        store(band.spare + i, all(0));
        store(band.sums + i,
              is_brightest ? greater(load(band.sums + i), own[c]) : load(band.sums + i) + own[c]);
      }
      if (!frame.layout.wanted.direction) continue;
      const Floats way[3] = {height_over(right, x, y), height_over(up, x, y), all(height)};
      const Floats weight =
          (own[0] + own[1] + own[2]) / root(way[0] * way[0] + way[1] * way[1] + (height * height + 1e-30F));
      for (std::ptrdiff_t c = 0, i = at; c < 3; ++c, i += band_rows)
        store(band.extra + i, multiply_add(way[c], weight, load(band.extra + i)));
    }
  }
}

inline void add_lights(const PreparedFrame& frame, std::span<const PlacedLight* const> lights,
                       const Band& band) {
  const bool exact_sides = has_exact_sides(frame.layout.texels, frame.layout.canvas);
  const bool only_adds = frame.settings.blend == LightBlend::add && !frame.layout.wanted.direction;
  for (const PlacedLight* light : lights) {
    const bool is_apart = !only_adds || !light->ramp.empty();
    const PixelBox columns = add_light(*light, exact_sides, is_apart ? band.into(band.spare) : band);
    if (is_apart) merge_light(frame, *light, columns, band);
  }
}

/// Replaces the light with the colours of its direction, from the ways in the band's `extra`, which it
/// clears.
inline void show_directions(Color ambient, const Band band) {
  for (int column = 0; column < Band::columns_for(band.width); ++column) {
    for (int row = 0; row < band_rows; row += lanes) {
      Floats way[3];
      Floats brightness = all(ambient.x + ambient.y + ambient.z);
      for (int c = 0; c < 3; ++c) {
        float* const extra = band.into(band.extra).sum(column, c) + row;
        way[c] = load(extra);
        store(extra, all(0));
        brightness += load(band.sum(column, c) + row);
      }
      // Lights that the brightest hides still have their ways in the sum.
      const Floats scale =
          0.5F /
          greater(greater(brightness, root(way[0] * way[0] + way[1] * way[1] + way[2] * way[2])), 1e-6F);
      for (int c = 0; c < 3; ++c)
        store(band.sum(column, c) + row, multiply_add(way[c], scale, 0.5F - ambient[c]));
    }
  }
}
