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

/// Reads the explored map down a band, for the pixels of each row from `x` on.
class ExploredColumns {
 public:
  ExploredColumns(const ExploredWindow& explored, const RowPath* paths, int x)
      : explored_(explored), paths_(paths), x_(x) {
    const float first = static_cast<float>(x) * paths->step_x + (paths->start_x - 0.5F);
    square_ = paths->step_y == 0 && paths[1].start_x == paths->start_x && paths->step_x > 0 &&
              paths->step_x < 2 && first >= 0 &&
              first + paths->step_x * lanes < static_cast<float>(explored.width - 2);
    first_ = square_ ? static_cast<int>(first) : 0;
    across_ = lane_numbers() * paths->step_x + (first - static_cast<float>(first_));
  }

  /// How well those of a row are known.
  Floats at(int row) {
    if (explored_.width == 0) return all(0);
    const float v = paths_[row].start_y - 0.5F;
    if (!square_ || !(v >= 0 && v < static_cast<float>(explored_.height - 2))) {
      const Taps taps =
          taps_along(paths_[row], x_, 0.5F, explored_.width, explored_.width - 2, explored_.height - 2);
      return lesser(taps.linear(explored_.cells.data(), explored_.width) * (explored_gain / 255), all(1));
    }
    // With a camera that is not turned, a row of cells serves several rows of pixels.
    if (const int y = static_cast<int>(v); y != y_) {
      above_ = y == y_ + 1 ? below_ : read(y);
      below_ = read(y + 1);
      y_ = y;
    }
    return lesser(blend(above_, below_, all(v - static_cast<float>(y_))), all(1));
  }

 private:
  Floats read(int y) const {
    const std::uint8_t* const cells =
        &explored_.cells[static_cast<std::size_t>(y) * explored_.width + first_];
    std::int32_t table[16];
    for (int i = 0; i < 16; i += lanes) {
      const Ints some = truncate(load_bytes(cells + i));
      std::memcpy(table + i, &some, sizeof some);
    }
    const Ints left = truncate(across_);
    return blend(to_floats(one_of_sixteen(table, left)), to_floats(one_of_sixteen(table, left + 1)),
                 across_ - to_floats(left)) *
           (explored_gain / 255);
  }

  Floats across_{};  // In cells from the first.
  Floats above_{};
  Floats below_{};
  const ExploredWindow& explored_;
  const RowPath* paths_;
  int x_;
  int first_;
  int y_ = -2;
  bool square_;
};

inline void hide(const Channels& light, const float* sight, const float* in_faces, int stride, int count,
                 const ExploredWindow& explored, const RowPath* paths, const float* unexplored,
                 const float* remembered) {
  float* const channels[3] = {light.red, light.green, light.blue};
  const Floats never[3] = {all(unexplored[0]), all(unexplored[1]), all(unexplored[2])};
  const Floats once[3] = {all(remembered[0]), all(remembered[1]), all(remembered[2])};
  for (int x = 0; x < count; x += lanes) {
    Floats least = all(1);
    for (int at = x; at < band_rows * stride; at += stride) least = lesser(least, load(sight + at));
    if (bits(least < 0.9999F) == 0) continue;
    ExploredColumns memory_of(explored, paths, x);
    for (int row = 0, at = x; row < band_rows; ++row, at += stride) {
      const Floats seen = lesser(load(sight + at), all(1));
      Floats known = memory_of.at(row);
      if (in_faces != nullptr) {
        // Within a face, its own memory takes over from the explored cells that reach into the wall.
        const Floats face = load(in_faces + at);
        known = greater(known * greater(1 - 8 * face, all(0)),
                        clamped((face - seen) / greater(1 - seen, all(1e-4F)), 0, 1));
      }
      for (int c = 0; c < 3; ++c)
        store(channels[c] + at, blend(blend(never[c], once[c], known), load(channels[c] + at), seen));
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

inline constexpr Kernels kernels{cover, shade,    write_light, write_sight, add_tiles,
                                 hide,  resample, pack,        pack_excess, multiply};
