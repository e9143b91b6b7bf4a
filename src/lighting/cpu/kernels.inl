// The kernels that kernels.hpp describes, in the operations of math/lanes.hpp.

#include "lighting/cpu/cover_kernels.inl"
#include "lighting/cpu/shade_kernels.inl"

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

inline constexpr Kernels kernels{cover, cover_edges, shade, write_light, write_sight, add_tiles, hide, resample, pack, pack_excess, multiply};
