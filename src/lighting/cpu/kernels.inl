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
    right = u - whole_part(u);
    down = v - whole_part(v);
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

/// Reads the explored map along a row of pixels.
class ExploredRow {
 public:
  ExploredRow(const ExploredWindow& explored, const RowPath& path) : explored_(explored), path_(path) {
    const float v = path.start_y - 0.5F;
    if (path.step_y == 0 && path.step_x > 0 && path.step_x * (lanes - 1) < 5.9F && v >= 0 &&
        v < static_cast<float>(explored.height - 1)) {
      cells_ = explored.cells.data() + static_cast<std::ptrdiff_t>(v) * explored.width;
    }
  }

  /// How well the pixels from x on are known.
  Floats at(int x) const {
    if (explored_.width == 0) return all(0);
    // Away from the border of what is explored, the eight cells above and the eight below are all alike.
    const float u = static_cast<float>(x) * path_.step_x + (path_.start_x - 0.5F);
    if (cells_ != nullptr && u >= 0 && u < static_cast<float>(explored_.width - 8)) {
      std::uint64_t above = 0;
      std::uint64_t below = 0;
      std::memcpy(&above, cells_ + static_cast<int>(u), sizeof above);
      std::memcpy(&below, cells_ + static_cast<int>(u) + explored_.width, sizeof below);
      static_assert(explored_gain == 2);
      constexpr std::uint64_t over_half = 0x8080808080808080;
      if ((above | below) == 0) return all(0);
      if ((above & below & over_half) == over_half) return all(1);
    }
    const Taps taps = taps_along(path_, x, 0.5F, explored_.width, explored_.width - 2, explored_.height - 2);
    return lesser(taps.linear(explored_.cells.data(), explored_.width) * (explored_gain / 255), all(1));
  }

 private:
  const ExploredWindow& explored_;
  RowPath path_;
  const std::uint8_t* cells_ = nullptr;  // The row above, if the pixels run along it.
};

inline void hide(const Channels& row, const float* sight, const float* in_faces, int count,
                 const ExploredWindow& explored, const RowPath& path, const float* unexplored,
                 const float* remembered) {
  float* const channels[3] = {row.red, row.green, row.blue};
  const ExploredRow memory_of(explored, path);
  const Floats never[3] = {all(unexplored[0]), all(unexplored[1]), all(unexplored[2])};
  const Floats once[3] = {all(remembered[0]), all(remembered[1]), all(remembered[2])};
  for (int x = 0; x < count; x += lanes) {
    const Floats seen = lesser(load(sight + x), all(1));
    if (bits(seen < 0.9999F) == 0) continue;
    Floats known = memory_of.at(x);
    if (in_faces != nullptr) {
      // Within a face, its own memory takes over from the explored cells that reach into the wall.
      const Floats face = load(in_faces + x);
      known = greater(known * greater(1 - 8 * face, all(0)),
                      clamped((face - seen) / greater(1 - seen, all(1e-4F)), 0, 1));
    }
    for (int c = 0; c < 3; ++c) {
      const Floats memory = blend(never[c], once[c], known);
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

/// Replaces each pixel by three channels from `channel(light, old byte, threshold)`, with `alpha`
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
    Ints packed = truncate(lesser(channel(load(row.red + x), old, threshold), all(255)));
    packed |= truncate(lesser(channel(load(row.green + x), old >> 8, threshold), all(255))) << 8;
    packed |= truncate(lesser(channel(load(row.blue + x), old >> 16, threshold), all(255))) << 16;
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
  Floats operator()(Floats light, Ints /*old*/, Floats threshold) const {
    return multiply_add(light, all(255), threshold);
  }
};
struct ExcessChannel {
  static constexpr bool reads_pixels = false;
  Floats operator()(Floats light, Ints /*old*/, Floats threshold) const {
    return multiply_add(root(greater(light, all(1))) - 1, all(255), threshold);
  }
};
struct ProductChannel {
  static constexpr bool reads_pixels = true;
  float most;
  Floats operator()(Floats light, Ints old, Floats threshold) const {
    return multiply_add(lesser(light, all(most)), to_floats(old & 0xff), threshold);
  }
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

inline constexpr Kernels kernels{cover, cover_edges, shade, write_light, write_sight, add_tiles,
                                 hide,  resample,    pack,  pack_excess, multiply};
