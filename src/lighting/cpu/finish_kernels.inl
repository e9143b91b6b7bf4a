// The pass `finish`: from a band's columns of light to rows of pixels.

#include "lighting/cpu/tone.inl"

enum class Writing : std::uint8_t {
  light,
  color,  ///< As `light`, but each pixel keeps its alpha.
  product,
  excess
};

/// What is added to each channel of each pixel of a tile, in steps of 1/255, before it is rounded to the
/// nearest.
using Offsets = float[3][tile_area];

/// Adding this to a small number leaves the nearest whole number in a float's lowest two bytes.
inline constexpr float rounder = 0x1.8p23F;

/// Writes the square of `lanes` pixels that starts at (x, row) of the band to `pixels`. Returns all of their
/// colours' bits. For plain light, the offsets hold the ambient.
template <Writing writing, std::size_t... i>
SIGHTLINE_INLINE Ints write_square(const Band& band, int x, int row, const Floats* ambient,
                                   const Offsets& offsets, const Output& output, std::uint32_t* pixels,
                                   std::size_t stride, std::index_sequence<i...> /*lanes*/) {
  // Whole pixels are moved as if they were floats.
  Floats square[] = {writing == Writing::product || writing == Writing::color
                         ? load(reinterpret_cast<float*>(pixels + i * stride))
                         : all(0)...};
  if constexpr (writing == Writing::product || writing == Writing::color) transpose(square);
  float* const sums[3] = {band.sum(x, output.blue_lowest ? 2 : 0) + row, band.sum(x, 1) + row,
                          band.sum(x, output.blue_lowest ? 0 : 2) + row};
  const float* const offset = offsets[0] + (x & (tile_side - 1)) * band_rows + row;
  Ints any{};
  const auto convert = [&](std::ptrdiff_t column) {
    const Ints old = as_ints(square[column]);
    const auto channel = [&](std::ptrdiff_t c) {
      float* const sum = sums[c] + 3 * column * band_rows;
      Floats light = load(sum);
      if constexpr (writing >= Writing::product) light += ambient[c];
      if constexpr (writing == Writing::excess) light = root(greater(light, all(1))) - 1;
      if constexpr (writing != Writing::excess) store(sum, all(0));
      if constexpr (writing == Writing::product) light = lesser(light, all(output.most));
      const Floats scale = writing == Writing::product ? to_floats(old >> 8 * c & 0xff) : all(255);
      const Floats level = multiply_add(light, scale, load(offset + c * tile_area + column * band_rows));
      return as_ints(lesser(level, 255) + rounder) << 8 * c;
    };
    const Ints color = (channel(0) & 0xff) | channel(1) | channel(2);
    any |= color;
    square[column] =
        as_floats(writing == Writing::light ? color | ~0xffffff : (color & 0xffffff) | (old & ~0xffffff));
  };
  (convert(i), ...);
  transpose(square);
  (store(reinterpret_cast<float*>(pixels + i * stride), square[i]), ...);
  return any & 0xffffff;
}

/// Returns whether any pixel is not black.
template <Writing writing>
SIGHTLINE_FLATTEN inline bool write_pixels(const Band band, int rows, Color base, const float* thresholds,
                                           const Output output) {
  std::uint32_t* const pixels =
      (writing == Writing::excess ? output.excess : output.pixels) + band.y0 * output.stride;
  const Floats ambient[3] = {all(output.blue_lowest ? base.z : base.x), all(base.y),
                             all(output.blue_lowest ? base.x : base.z)};
  Offsets offsets;
  for (int i = 0; i < 3 * tile_area; i += lanes) {
    const Floats own = writing == Writing::light ? ambient[i / tile_area] * 255 : all(0);
    store(offsets[i / tile_area] + i % tile_area, load(thresholds + i % tile_area) + own);
  }
  Ints any{};
  const auto write = [&](int x, int row, std::uint32_t* to, std::size_t stride) {
    any |= write_square<writing>(band, x, row, ambient, offsets, output, to, stride,
                                 std::make_index_sequence<lanes>());
  };
  const int whole_width = rows == band_rows ? band.width / lanes * lanes : 0;
  for (int x = 0; x < whole_width; x += lanes) {
    // Each square fetches a different row's memory.
    prefetch(pixels + x / tile_side % band_rows * output.stride + x, 512);
    for (int row = 0; row < band_rows; row += lanes)
      write(x, row, pixels + row * output.stride + x, output.stride);
  }
  std::uint32_t spare[lanes][lanes] = {};  // Stands in for a square that the picture's edge cuts.
  for (int x = whole_width; x < band.width; x += lanes) {
    for (int row = 0; row < rows; row += lanes) {
      std::uint32_t* const first = pixels + row * output.stride + x;
      const int width = std::min(band.width - x, lanes);
      const int height = std::min(rows - row, lanes);
      for (int i = 0; i < height; ++i) std::copy_n(first + i * output.stride, width, spare[i]);
      write(x, row, spare[0], lanes);
      for (int i = 0; i < height; ++i) std::copy_n(spare[i], width, first + i * output.stride);
    }
  }
  return writing == Writing::excess && bits(any) != 0;
}

/// Turns the sums into finished colours, for a picture that needs more than the light or one product.
inline void work_out_colors(const PreparedFrame& frame, const Band band, int rows, const Output output) {
  const LightingSettings& settings = frame.settings;
  const bool has_light = frame.layout.wanted.light;
  const ToneMapping tones = output.tones && has_light ? settings.tone_mapping : ToneMapping::none;
  const bool adds_air = frame.has_air() && output.air == nullptr;
  const Color ambient = settings.ambient;
  const float exposure = settings.exposure;
  for (int row = 0; row < band_rows; row += lanes) {
    const Ints starts =
        truncate(lesser(lane_numbers() + static_cast<float>(row), static_cast<float>(rows - 1))) *
        static_cast<int>(output.stride);
    for (int x = 0; x < band.width; ++x) {
      Floats color[3];
      for (int c = 0; c < 3; ++c)
        color[c] = has_light ? load(band.sum(x, c) + row) + ambient[c] : all(output.multiply ? 1 : 0);
      if (output.multiply) {
        const Ints scene = gather_words(output.pixels + band.y0 * output.stride + x, starts);
        for (int c = 0; c < 3; ++c)
          color[c] = lesser(color[c], output.most) *
                     to_floats(scene >> 8 * (output.blue_lowest ? 2 - c : c) & 0xff) * (1.0F / 255);
      }
      map_tones(tones, exposure, color);
      for (int c = 0; c < 3; ++c) {
        float* const air = band.into(band.extra).sum(x, c) + row;
        if (adds_air) color[c] += greater(load(air), all(0));
        if (adds_air) store(air, all(0));
        store(band.sum(x, c) + row, color[c]);
      }
    }
  }
}

/// Writes the band's rows and clears its sums. Returns whether there is any excess.
inline bool finish(const PreparedFrame& frame, const Band& band, const Output& output) {
  const int rows = std::min(band_rows, frame.layout.height - band.y0);
  const bool is_plain = frame.layout.wanted.light && (!frame.has_air() || output.air != nullptr) &&
                        (!output.tones || frame.settings.tone_mapping == ToneMapping::none);
  if (!is_plain) work_out_colors(frame, band, rows, output);
  const Color ambient = is_plain ? frame.settings.ambient : Color(0);
  // Bayer's 8 by 8 ordered dither, as in shaders/composite.frag. With none, halves are still to round up.
  float thresholds[tile_area];
  for (int i = 0; i < tile_area; ++i) {
    int rank = 0;
    for (int bit = 0; bit < 3; ++bit) rank = rank * 4 + ((i / band_rows ^ i) >> bit & 1) * 2 + (i >> bit & 1);
    thresholds[i] = frame.settings.dither ? (static_cast<float>(rank) + 0.5F) / 64 - 0.5F : 0x1p-15F;
  }
  const bool has_excess =
      output.excess != nullptr && write_pixels<Writing::excess>(band, rows, ambient, thresholds, output);
  for (int row = 0; row < rows && output.floats != nullptr; ++row) {
    float* out = output.floats + (band.y0 + row) * output.stride * 4;
    for (int x = 0; x < band.width; ++x) {
      for (int c = 0; c < 4; ++c) *out++ = c < 3 ? band.sum(x, c)[row] + ambient[c] : 1;
    }
  }
  if (output.multiply && is_plain) write_pixels<Writing::product>(band, rows, ambient, thresholds, output);
  if (output.multiply && !is_plain) write_pixels<Writing::color>(band, rows, ambient, thresholds, output);
  if (!output.multiply && output.floats == nullptr)
    write_pixels<Writing::light>(band, rows, ambient, thresholds, output);
  const int cleared = output.floats == nullptr && rows == band_rows ? band.width : 0;
  std::fill(band.sum(cleared), band.sum(Band::columns_for(band.width)), 0.0F);
  if (!frame.has_air()) return has_excess;
  const Band air = band.into(band.extra);
  if (output.air != nullptr)
    write_pixels<Writing::light>(air, rows, Color(0), thresholds,
                                 {output.air, output.stride, output.blue_lowest});
  std::fill(air.sum(cleared), air.sum(Band::columns_for(band.width)), 0.0F);
  return has_excess;
}
