// The pass `finish`: from a band's columns of light to rows of pixels.

enum class Writing : std::uint8_t { light, product, excess };

/// Writes the square of `lanes` pixels that starts at (x, row) of the band to `pixels`. `thresholds` are a
/// tile's, from 0 to 1. Returns all of their colours' bits.
template <Writing writing, std::size_t... i>
inline Ints write_square(const Band& band, int x, int row, const Floats* ambient, const float* thresholds,
                         const Output& output, std::uint32_t* pixels, std::size_t stride,
                         std::index_sequence<i...> /*lanes*/) {
  // Whole pixels are moved as if they were floats.
  Floats square[] = {writing == Writing::product ? load(reinterpret_cast<float*>(pixels + i * stride))
                                                 : all(0)...};
  if constexpr (writing == Writing::product) transpose(square);
  float* const sums[3] = {band.sum(x, output.blue_lowest ? 2 : 0) + row, band.sum(x, 1) + row,
                          band.sum(x, output.blue_lowest ? 0 : 2) + row};
  Ints any{};
  const auto convert = [&](std::ptrdiff_t column) {
    const Ints old = as_ints(square[column]);
    const Floats threshold = load(thresholds + (x % tile_side + column) * band_rows + row);
    const auto channel = [&](int c) {
      float* const sum = sums[c] + 3 * column * band_rows;
      Floats light = load(sum) + ambient[c];
      if constexpr (writing == Writing::excess) light = root(greater(light, all(1))) - 1;
      if constexpr (writing != Writing::excess) store(sum, all(0));
      if constexpr (writing == Writing::product) light = lesser(light, all(output.most));
      const Floats scale = writing == Writing::product ? to_floats(old >> 8 * c & 0xff) : all(255);
      return truncate(lesser(multiply_add(light, scale, threshold), all(255))) << 8 * c;
    };
    const Ints color = channel(0) | channel(1) | channel(2);
    any |= color;
    square[column] = as_floats(color | ((old | (writing == Writing::light ? ~0 : 0)) & ~0xffffff));
  };
  (convert(i), ...);
  transpose(square);
  (store(reinterpret_cast<float*>(pixels + i * stride), square[i]), ...);
  return any;
}

/// Returns whether any pixel is not black.
template <Writing writing>
SIGHTLINE_FLATTEN inline bool write_pixels(const Band band, int rows, Color base, const float* thresholds,
                                           const Output output) {
  std::uint32_t* const pixels =
      (writing == Writing::excess ? output.excess : output.pixels) + band.y0 * output.stride;
  const Floats ambient[3] = {all(output.blue_lowest ? base.z : base.x), all(base.y),
                             all(output.blue_lowest ? base.x : base.z)};
  Ints any{};
  std::uint32_t spare[lanes][lanes] = {};  // Stands in for a square that the picture's edge cuts.
  for (int x = 0; x < band.width; x += lanes) {
    for (int row = 0; row < rows; row += lanes) {
      std::uint32_t* const first = pixels + row * output.stride + x;
      const int width = std::min(band.width - x, lanes);
      const int cut_rows = width < lanes || row + lanes > rows ? std::min(rows - row, lanes) : 0;
      for (int i = 0; i < cut_rows; ++i) std::copy_n(first + i * output.stride, width, spare[i]);
      // Each square fetches a different row's memory.
      prefetch(pixels + x / tile_side % band_rows * output.stride + x, 512);
      any |= write_square<writing>(band, x, row, ambient, thresholds, output, cut_rows > 0 ? spare[0] : first,
                                   cut_rows > 0 ? lanes : output.stride, std::make_index_sequence<lanes>());
      for (int i = 0; i < cut_rows; ++i) std::copy_n(spare[i], width, first + i * output.stride);
    }
  }
  return writing == Writing::excess && bits(any) != 0;
}

/// Writes the band's rows and clears its sums. Returns whether there is any excess.
inline bool finish(const PreparedFrame& frame, const Band& band, const Output& output) {
  const int rows = std::min(band_rows, frame.layout.height - band.y0);
  const Color ambient = frame.settings.ambient;
  // Bayer's 8 by 8 ordered dither, as in shaders/composite.frag.
  float thresholds[tile_area];
  for (int i = 0; i < tile_area; ++i) {
    int rank = 0;
    for (int bit = 0; bit < 3; ++bit) rank = rank * 4 + ((i / band_rows ^ i) >> bit & 1) * 2 + (i >> bit & 1);
    thresholds[i] = frame.settings.dither ? (static_cast<float>(rank) + 0.5F) / 64 : 0.5F;
  }
  const bool has_excess =
      output.excess != nullptr && write_pixels<Writing::excess>(band, rows, ambient, thresholds, output);
  for (int row = 0; row < rows && output.floats != nullptr; ++row) {
    float* out = output.floats + (band.y0 + row) * output.stride * 4;
    for (int x = 0; x < band.width; ++x) {
      for (int c = 0; c < 4; ++c) *out++ = c < 3 ? band.sum(x, c)[row] + ambient[c] : 1;
    }
  }
  if (output.multiply) write_pixels<Writing::product>(band, rows, ambient, thresholds, output);
  if (!output.multiply && output.floats == nullptr)
    write_pixels<Writing::light>(band, rows, ambient, thresholds, output);
  const int cleared = output.floats == nullptr && rows == band_rows ? band.width : 0;
  std::fill(band.sum(cleared), band.sum(Band::columns_for(band.width)), 0.0F);
  return has_excess;
}
