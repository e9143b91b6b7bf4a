// The kernels that kernels.hpp describes, in the operations of math/lanes.hpp.

inline Floats part_covered(const PixelCut& cut, Floats height) {
  const Floats within = clamped(height, -cut.reach, cut.reach);
  const Floats over = within - clamped(within, -cut.straight, cut.straight);
  return multiply_add(over * -cut.bend, magnitude(over), multiply_add(within, all(cut.slope), all(0.5F)));
}

/// Where a sliver crosses each row of a band, and its planes at the first pixel of each.
struct RowSpans {
  std::int32_t place[band_rows];
  float width[band_rows];
  float dx[band_rows];  // From the sliver's origin.
  float first[band_rows];
  float second[band_rows];
  float end[band_rows];
  float clear[band_rows];
};

/// Covers one vector, `skipped` pixels along, in each of the `rows`, which has a bit for each.
template <bool near_apex, bool near_end>
inline void cover_rows(const PlacedSliver& sliver, const RowSpans& spans, std::uint32_t rows, float skipped,
                       const ShareBand& band) {
  float* const values = band.values + static_cast<int>(skipped);
  const Floats steps = lane_numbers() + skipped;
  const Floats first_steps = steps * sliver.first.x;
  const Floats second_steps = steps * sliver.second.x;
  const Floats end_steps = steps * sliver.end.x;
  const Floats along_steps = steps * sliver.along.x;
  const std::array<float, 4> terms = sliver.value;
  const PixelCut cut = sliver.end_cut;
  for (; rows != 0; rows &= rows - 1) {
    const std::size_t row = std::countr_zero(rows);
    Floats first = first_steps + spans.first[row];
    Floats second = second_steps + spans.second[row];
    if constexpr (near_apex) {
      // The sides sharpen, so that a whole fan still adds up to 1.
      const Floats dy = all(static_cast<float>(band.y0 + static_cast<int>(row)) + 0.5F - sliver.origin_y);
      const Floats nearness = 1 / lesser(greater(magnitude(steps + spans.dx[row]), magnitude(dy)), all(1));
      first *= nearness;
      second *= nearness;
    }
    // Within the row's span neither side is below -0.5.
    const Floats first_part = lesser(first, all(0.5F));
    const Floats second_part = lesser(second, all(0.5F));
    const Floats across = greater(first_part + second_part, all(0));
    const Floats end = greater(end_steps + spans.end[row], spans.clear[row] - along_steps);
    const Floats lean = ((first - first_part) - (second - second_part)) / greater(first + second, all(1e-6F));
    const Floats t = multiply_add(lean, all(0.5F), all(0.5F));
    const Floats value = multiply_add(
        multiply_add(multiply_add(t, all(terms[3]), all(terms[2])), t, all(terms[1])), t, all(terms[0]));
    float* const out = values + spans.place[row];
    store(out, load(out) + (steps < spans.width[row]
                                ? (near_end ? across * part_covered(cut, end) : across) * value
                                : all(0)));
  }
}

inline void cover(const PlacedSliver& sliver, int x0, int x1, ShareBand& band) {
  const auto first_row = static_cast<float>(sliver.y0 - band.y0);
  const auto last_row = static_cast<float>(sliver.y1 - band.y0);
  const float to_column = sliver.origin_x - 0.5F;
  RowSpans spans;
  std::uint32_t near_end = 0;
  for (int row = 0; row < band_rows; row += lanes) {
    const Floats rows = lane_numbers() + static_cast<float>(row);
    const Floats dy = rows + (static_cast<float>(band.y0) + 0.5F - sliver.origin_y);
    Floats low = all(-1e6F);
    Floats high = all(1e6F);
    for (const RowBound& bound : sliver.bounds) keep_inside(bound, dy, low, high);
    const auto left = static_cast<float>(x0);
    const auto right = static_cast<float>(x1);
    const Ints column = truncate(clamped(low + (to_column + 1), left, right));
    const Floats start = to_floats(column);
    Floats end = to_floats(truncate(clamped(high + (to_column + 1), left, right)));
    end = ((rows >= first_row) & (rows < last_row)) ? end : all(0);
    store(band.low + row, lesser(load(band.low + row), start < end ? start : all(1e6F)));
    store(band.high + row, greater(load(band.high + row), start < end ? end : all(0)));

    const Ints place = truncate(rows) * band.stride + column;
    std::memcpy(spans.place + row, &place, sizeof place);
    const Floats dx = start - to_column;
    store(spans.width + row, end - start);
    store(spans.dx + row, dx);
    store(spans.first + row, height_over(sliver.first, dx, dy));
    store(spans.second + row, height_over(sliver.second, dx, dy));
    const Floats to_end = height_over(sliver.end, dx, dy);
    near_end |=
        bits((start < end) & (to_end + lesser((end - start) * sliver.end.x, all(0)) < sliver.end_cut.reach));
    store(spans.end + row, to_end);
    store(spans.clear + row, sliver.clear - height_over(sliver.along, dx, dy));
  }

  // Only the two rows around the apex can have pixels within one of it.
  const int apex_row = static_cast<int>(sliver.origin_y + 2.5F) - 3 - band.y0;
  const std::uint32_t near_apex = sliver.has_apex ? 3U << std::clamp(apex_row + 2, 0, band_rows + 2) >> 2 : 0;
  for (int column = 0;; column += lanes) {
    const auto skipped = static_cast<float>(column);
    std::uint32_t rows = 0;
    for (int row = 0; row < band_rows; row += lanes) rows |= bits(load(spans.width + row) > skipped) << row;
    if (rows == 0) return;
    if (near_end != 0) {
      cover_rows<false, true>(sliver, spans, rows & ~near_apex, skipped, band);
    } else {
      cover_rows<false, false>(sliver, spans, rows & ~near_apex, skipped, band);
    }
    if ((rows & near_apex) != 0) cover_rows<true, true>(sliver, spans, rows & near_apex, skipped, band);
  }
}

/// Works down `lanes` rows at once, a column of each at a time. Where penumbras start from the edge, it must
/// be smoothed as their slivers' sides are, with a ramp a pixel wide, or it would show through as a dotted
/// line.
template <bool ramp>
inline void cover_edge_rows(const PlacedEdge& placed, ShareBand& band) {
  const PlacedEdge edge = placed;
  const int first_row = std::max(static_cast<int>(edge.top) - band.y0, 0);
  const int last_row = std::min(static_cast<int>(edge.bottom) - band.y0 + 1, band_rows);
  const int columns = static_cast<int>(std::min(std::abs(edge.slope), edge.right - edge.left)) + 3;
  float* const values = band.steps;
  const int stride = band.stride;
  for (int row = first_row / lanes * lanes; row < last_row; row += lanes) {
    const Floats rows = lane_numbers() + static_cast<float>(row);
    const Floats top = clamped(rows + static_cast<float>(band.y0), edge.top, edge.bottom);
    const Floats bottom = clamped(rows + static_cast<float>(band.y0 + 1), edge.top, edge.bottom);
    const Floats at_top =
        clamped(multiply_add(top - edge.top, all(edge.slope), all(edge.x)), edge.left, edge.right);
    const Floats at_bottom =
        clamped(multiply_add(bottom - edge.top, all(edge.slope), all(edge.x)), edge.left, edge.right);
    const Floats left = lesser(at_top, at_bottom);
    const Floats width = greater(magnitude(at_top - at_bottom), all(1e-6F));
    const Floats start = to_floats(truncate(left));
    store(band.low + row, lesser(load(band.low + row), top < bottom ? start : all(1e6F)));
    store(band.high + row, greater(load(band.high + row), top < bottom ? left + width + 2.01F : all(0)));

    std::int32_t places[lanes];
    const Ints place = truncate(rows) * stride + truncate(left);
    std::memcpy(places, &place, sizeof place);
    const Floats height = (bottom - top) * edge.sign;
    const Floats per_width = 1 / width;
    Floats reach = start + 1 - left;  // From its left end to the right side of the column.
    Floats passed = all(0);           // How much of the width lay before this column.
    Floats covered = all(0);          // Of the column before.
    const Floats ramp_slope = all(1 / std::sqrt(1 + edge.slope * edge.slope));
    const Floats ramp_start = 0.5F - (width * 0.5F + 0.5F) * ramp_slope;
    for (int column = 0; column < columns; ++column, reach += 1) {
      const Floats now_passed = lesser(reach, width);
      Floats cover = (passed + (now_passed - passed) * (reach - (now_passed + passed) * 0.5F)) * per_width;
      if constexpr (ramp) {
        cover = bottom - top == 1 ? clamped(multiply_add(reach, ramp_slope, ramp_start), 0, 1) : cover;
      }
      float steps[lanes];
      store(steps, (cover - covered) * height);
      for (int lane = 0; lane < lanes; ++lane) values[places[lane] + column] += steps[lane];
      passed = now_passed;
      covered = cover;
    }
  }
}

inline void cover_edge(const PlacedEdge& edge, ShareBand& band) {
  const bool ramp = edge.shadow && band.values != nullptr;
  ramp ? cover_edge_rows<true>(edge, band) : cover_edge_rows<false>(edge, band);
}

/// One row of pixels of a veil. Past its ends, the outermost tiles go on.
class VeilRow {
 public:
  VeilRow() = default;
  VeilRow(const ByteTiles& veil, int y)
      : codes_(&veil.codes[(std::clamp(y / tile_side, veil.box.y0, veil.box.y1 - 1) - veil.box.y0) *
                           veil.columns()]),
        values_(veil.values.data() + y % tile_side * tile_side),
        first_(veil.box.x0),
        last_(veil.columns() - 1) {}

  /// From 0 to 1. x is a multiple of `lanes`.
  Floats at(int x, std::uint32_t channel) const {
    const auto column = static_cast<std::uint32_t>(x);
    const std::uint32_t code = codes_[std::min(column / tile_side - first_, last_)];
    return load_bytes(values_ + (code / 2 + code % 2 * channel) * tile_area +
                      column % tile_side / lanes * lanes) *
           (1.0F / 255);
  }

 private:
  const std::uint32_t* codes_ = nullptr;
  const std::uint8_t* values_ = nullptr;
  std::uint32_t first_ = 0;
  std::uint32_t last_ = 0;
};

/// `plain` is the usual light: in colour, with smooth falloff and no cone to shade. `veil_channels` is 0, 1
/// or 3.
template <bool plain, bool slivers, int veil_channels>
inline void shade_rows(const PlacedLamp lamp, const ByteTiles* veil, ShareBand& band, const Channels out) {
  for (int row = 0; row < band_rows; ++row) {
    const int end = static_cast<int>(band.high[row]);
    int x = static_cast<int>(band.low[row]) / lanes * lanes;
    const float dy = static_cast<float>(band.y0 + row) + 0.5F - lamp.origin_y;
    const float ahead_base = lamp.ahead.y * dy + lamp.ahead.at_origin;
    const float aside_base = lamp.aside.y * dy + lamp.aside.at_origin;
    // One less the square of the distance in ranges, as a parabola along the row.
    const Floats curve = all(-lamp.ahead.x * lamp.ahead.x - lamp.aside.x * lamp.aside.x);
    const Floats slope = all(-2 * (lamp.ahead.x * ahead_base + lamp.aside.x * aside_base));
    const Floats left_base = all(1 - ahead_base * ahead_base - aside_base * aside_base);
    Floats dx = lane_numbers() + (static_cast<float>(x) + 0.5F - lamp.origin_x);
    const int stride = band.stride;
    float* const steps = band.steps;
    float* const values = band.values;
    const VeilRow veil_row = veil_channels > 0 && x < end ? VeilRow(*veil, band.y0 + row) : VeilRow();
    Floats carried = all(0);
    for (int at = row * band.stride + x; x < end; x += lanes, at += lanes, dx += lanes) {
      Floats amount;
      if constexpr (plain) {
        amount = smooth_falloff(multiply_add(multiply_add(dx, curve, slope), dx, left_base));
      } else {
        amount = strength(lamp.shading, multiply_add(dx, all(lamp.ahead.x), all(ahead_base)),
                          multiply_add(dx, all(lamp.aside.x), all(aside_base)));
      }
      if constexpr (plain) {
        for (const float* plane : {out.red, out.green, out.blue}) prefetch(plane + at, stride);
      }
      const Floats sums = running_sums(load(steps + at));
      store(steps + at, all(0));
      Floats share = sums + carried;
      carried += last_lane(sums);
      if constexpr (slivers) {
        share += load(values + at);
        store(values + at, all(0));
      }
      amount *= clamped(share, 0, 1);
      if constexpr (veil_channels == 1) amount *= veil_row.at(x, 0);
      const auto add = [&](float* plane, int c) {
        const Floats veiled = veil_channels == 3 ? amount * veil_row.at(x, c) : amount;
        store(plane + at, multiply_add(veiled, all(lamp.color[c]), load(plane + at)));
      };
      add(out.red, 0);
      if (!plain && out.green == nullptr) continue;
      add(out.green, 1);
      add(out.blue, 2);
    }
  }
}

template <int veil_channels>
inline void shade_veiled(const PlacedLight& light, ShareBand& band, const Channels& out) {
  const bool plain = light.lamp.shading.is_plain() && out.green != nullptr;
  const auto rows =
      band.values != nullptr
          ? (plain ? shade_rows<true, true, veil_channels> : shade_rows<false, true, veil_channels>)
          : (plain ? shade_rows<true, false, veil_channels> : shade_rows<false, false, veil_channels>);
  rows(light.lamp, light.veil, band, out);
}

inline void shade(const PlacedLight& light, ShareBand& band, const Channels& out) {
  (light.veil == nullptr ? shade_veiled<0>
   : light.veil->colored ? shade_veiled<3>
                         : shade_veiled<1>)(light, band, out);
}

inline void add_tiles(const TileImage<float>& image, int y0, int stride, const Channels& out) {
  float* const planes[3] = {out.red, out.green, out.blue};
  for (int y = y0 / tile_side; y < std::min((y0 + band_rows) / tile_side, image.box.y1); ++y) {
    for (int x = 0; x < image.box.x1; ++x) {
      const std::uint32_t code = image.code(x, y);
      for (int c = 0; c < 3 && code != TileImage<float>::zero; ++c) {
        for (int i = 0; i < tile_area; i += lanes) {
          float* const to =
              planes[c] + (y * tile_side - y0 + i / tile_side) * stride + x * tile_side + i % tile_side;
          store(to, load(to) + load(image.block(code, c) + i));
        }
      }
    }
  }
}

/// The cells that some pixels fall in, and how far across them.
struct Taps {
  std::int32_t index[lanes];
  Floats right;
  Floats down;

  Taps(Floats u, Floats v, int stride, int last_x, int last_y) {
    u = clamped(u, 0, static_cast<float>(last_x));
    v = clamped(v, 0, static_cast<float>(last_y));
    right = u - to_floats(truncate(u));
    down = v - to_floats(truncate(v));
    const Ints at = truncate(v) * stride + truncate(u);
    std::memcpy(index, &at, sizeof at);
  }

  template <class Cell>
  Floats nearest(const Cell* cells) const {
    return gather(cells, std::make_index_sequence<lanes>());
  }
  template <class Cell>
  Floats linear(const Cell* cells, int stride) const {
    return blend(blend(nearest(cells), nearest(cells + 1), right),
                 blend(nearest(cells + stride), nearest(cells + stride + 1), right), down);
  }

 private:
  template <std::size_t... lane>
  Floats gather(const float* cells, std::index_sequence<lane...>) const {
    return Floats{cells[index[lane]]...};
  }
  template <std::size_t... lane>
  Floats gather(const std::uint8_t* cells, std::index_sequence<lane...>) const {
    return to_floats(Ints{cells[index[lane]]...});
  }
};

inline Taps taps_along(const RowPath& path, int x, float shift, int stride, int last_x, int last_y) {
  const Floats steps = lane_numbers() + static_cast<float>(x);
  return {steps * path.step_x + (path.start_x - shift), steps * path.step_y + (path.start_y - shift), stride,
          last_x, last_y};
}

inline void hide(const Channels& row, const float* sight, const float* in_faces, int count,
                 const ExploredWindow& explored, const RowPath& path, const float* unexplored,
                 const float* remembered) {
  float* const channels[3] = {row.red, row.green, row.blue};
  for (int x = 0; x < count; x += lanes) {
    const Floats seen = lesser(load(sight + x), all(1));
    if (bits(seen < 0.9999F) == 0) continue;
    Floats known = all(0);
    if (explored.width > 0) {
      const Taps taps = taps_along(path, x, 0.5F, explored.width, explored.width - 2, explored.height - 2);
      known = lesser(taps.linear(explored.cells.data(), explored.width) * (explored_gain / 255), all(1));
    }
    if (in_faces != nullptr) {
      // Within a face, its own memory takes over from the explored cells that reach into the wall.
      const Floats face = load(in_faces + x);
      known = greater(known * greater(1 - 8 * face, all(0)),
                      clamped((face - seen) / greater(1 - seen, all(1e-4F)), 0, 1));
    }
    for (int c = 0; c < 3; ++c) {
      const Floats memory = blend(all(unexplored[c]), all(remembered[c]), known);
      store(channels[c] + x, blend(memory, load(channels[c] + x), seen));
    }
  }
}

inline void resample(const FloatGrid& texels, const RowPath& path, bool linear, int count,
                     const Channels& row) {
  const Channels& from = texels.channels;
  const int stride = texels.stride;
  for (int x = 0; x < count; x += lanes) {
    const Taps taps = taps_along(path, x, linear ? 0.5F : 0, stride, texels.width - 1, texels.height - 1);
    store(row.red + x, linear ? taps.linear(from.red, stride) : taps.nearest(from.red));
    store(row.green + x, linear ? taps.linear(from.green, stride) : taps.nearest(from.green));
    store(row.blue + x, linear ? taps.linear(from.blue, stride) : taps.nearest(from.blue));
  }
}

/// Replaces each pixel by three channels from `channel(light, old byte)`, with `alpha`
/// or the old value in its highest byte. Returns all the channels' bits.
template <class Channel>
inline Ints write_pixels(const Channels row, int count, const Packing packing, std::uint32_t* pixels,
                         std::int32_t alpha, const Channel& channel) {
  Ints any{};
  const auto convert = [&](int x, std::size_t bytes) {
    prefetch(pixels + x, 512);
    Ints old{};
    if constexpr (Channel::reads_pixels) std::memcpy(&old, pixels + x, bytes);
    const Floats threshold = load(packing.thresholds + x % most_lanes);
    Ints packed = truncate(lesser(channel(load(row.red + x), old) + threshold, all(255)));
    packed |= truncate(lesser(channel(load(row.green + x), old >> 8) + threshold, all(255))) << 8;
    packed |= truncate(lesser(channel(load(row.blue + x), old >> 16) + threshold, all(255))) << 16;
    any |= packed;
    packed |= (old & ~0xffffff) | alpha;
    std::memcpy(pixels + x, &packed, bytes);
  };
  int x = 0;
  for (; x + lanes <= count; x += lanes) convert(x, sizeof(Ints));
  if (x < count) convert(x, (count - x) * sizeof(std::uint32_t));
  return any;
}

struct LightChannel {
  static constexpr bool reads_pixels = false;
  Floats operator()(Floats light, Ints /*old*/) const { return light * 255; }
};
struct ExcessChannel {
  static constexpr bool reads_pixels = false;
  Floats operator()(Floats light, Ints /*old*/) const { return (root(greater(light, all(1))) - 1) * 255; }
};
struct ProductChannel {
  static constexpr bool reads_pixels = true;
  float most;
  Floats operator()(Floats light, Ints old) const { return lesser(light, all(most)) * to_floats(old & 0xff); }
};

inline void pack(const Channels& row, int count, const Packing& packing, std::uint32_t* out) {
  write_pixels(row, count, packing, out, ~0xffffff, LightChannel());
}
inline bool pack_excess(const Channels& row, int count, const Packing& packing, std::uint32_t* out) {
  return bits(write_pixels(row, count, packing, out, 0, ExcessChannel()) != 0) != 0;
}
inline void multiply(const Channels& row, int count, const Packing& packing, std::uint32_t* pixels) {
  write_pixels(row, count, packing, pixels, 0, ProductChannel{packing.most});
}

inline void fill(float* to, int count, float value) {
  for (int i = 0; i < count; i += lanes) store(to + i, all(value));
}

inline constexpr Kernels kernels{cover,    cover_edge, shade,       add_tiles, hide,
                                 resample, pack,       pack_excess, multiply,  fill};
