// What a tile's pieces hide from each of its pixels, as masks. In the operations of math/lanes.hpp.

inline constexpr int tile_vectors = tile_area / lanes;

inline Floats width_of(const PieceBound& bound, Floats spread_x, Floats spread_y) {
  const float blur = bound.blur_x * bound.blur_x + bound.blur_y * bound.blur_y + 1e-30F;
  return root(multiply_add(spread_x, spread_x, multiply_add(spread_y, spread_y, all(blur))));
}

/// A plane's values at the pixels of a tile, a vector at a time.
class TilePlane {
 public:
  TilePlane(const Plane& plane, const PieceBound& bound, int x, int y)
      : plane_(plane),
        dx_(lane_numbers() + (static_cast<float>(x) * tile_side + 0.5F - bound.origin_x)),
        dy_(all(static_cast<float>(y) * tile_side + 0.5F - bound.origin_y)) {}

  Floats operator[](int vector) const {
    const int row = vector * lanes / tile_side;
    const Floats dx = lanes == tile_side ? dx_ : dx_ + static_cast<float>(vector * lanes % tile_side);
    return multiply_add(dy_ + static_cast<float>(row), all(plane_.y),
                        multiply_add(dx, all(plane_.x), all(plane_.at_origin)));
  }

 private:
  Plane plane_;
  Floats dx_;
  Floats dy_;
};

/// The body's footprint in this tile, or null if the piece spares nothing here.
inline const std::uint8_t* spared_in(const Piece& piece, int x, int y) {
  const ByteTiles* const footprint = piece.spared;
  return footprint != nullptr && footprint->holds(x, y) ? footprint->block(footprint->code(x, y)) : nullptr;
}

/// What is hidden of each pixel of a tile from a light of no size: a mask of 32 points in the pixel.
struct HardCover {
  /// The most of a pixel that the masks of two pieces share where the pieces only touch.
  static constexpr float spill = 5.0F / 32;

  explicit HardCover(TileLists& /*lists*/) {}

  void add(const PieceList& list, const TileEntry& entry, int x, int y) {
    const Piece& piece = list.pieces()[entry.piece];
    const PieceBound* const bounds = list.bounds_of(piece);
    Ints hidden[tile_vectors];
    const std::uint8_t* const spared = spared_in(piece, x, y);
    for (int v = 0; v < tile_vectors; ++v)
      hidden[v] = spared == nullptr ? ~Ints{} : load_bytes(spared + v * lanes) > 0 ? Ints{} : ~Ints{};
    for (std::uint32_t left = entry.crossing; left != 0; left &= left - 1) {
      const PieceBound& bound = bounds[std::countr_zero(left)];
      constexpr float half = (DiscMasks::small_row - 2) / 2.0F;
      const TilePlane column(
          {bound.value.x * half, bound.value.y * half, bound.value.at_origin * half + half + 1}, bound, x, y);
      const std::int32_t* const row =
          &table->small_masks[static_cast<std::size_t>(bound.angle) * DiscMasks::small_row];
      for (int v = 0; v < tile_vectors; ++v)
        hidden[v] &= one_of_sixteen(row, truncate(clamped(column[v], 0, DiscMasks::small_row - 1)));
    }
    for (int v = 0; v < tile_vectors; ++v) masks[v] |= hidden[v];
  }

  /// These masks are not trimmed, so they leave no gaps.
  void seal(int /*x*/, int /*y*/, float* /*open*/) {}
  /// Writes the part that neither this nor `other` hides.
  void count_open(const HardCover* other, float* out) const {
    for (int v = 0; v < tile_vectors; ++v) {
      const Ints hidden = other != nullptr ? masks[v] | other->masks[v] : masks[v];
      Ints count = (hidden & 0x11111111) + (hidden >> 1 & 0x11111111) + (hidden >> 2 & 0x11111111) +
                   (hidden >> 3 & 0x11111111);
      count = (count + (count >> 4)) & 0x0f0f0f0f;
      count += count >> 8;
      count = (count + (count >> 16)) & 0xff;
      store(out + v * lanes, multiply_add(to_floats(count), all(-1.0F / 32), all(1)));
    }
  }
  void merge(const HardCover& other) {
    for (int v = 0; v < tile_vectors; ++v) masks[v] |= other.masks[v];
  }

  Ints masks[tile_vectors] = {};
  const DiscMasks* table = &DiscMasks::get();
};

/// The same for a light with a disc: a mask of the disc for each pixel. The masks are trimmed by their mean
/// spill, so that they are right on average.
struct SoftCover {
  static constexpr float spill = 0;

  /// It starts with nothing hidden but the points of the disc that do not shine.
  explicit SoftCover(TileLists& scratch) : lists(&scratch) {
    const DiscMask unusable = ~scratch.usable;
    for (DiscMask& mask : masks) mask = unusable;
    scratch.added.clear();
  }

  /// Sets each pixel's place in the table of masks.
  static void look_up(const PieceBound& bound, int x, int y, std::int32_t* numbers) {
    const TilePlane value(bound.value, bound, x, y);
    if (!bound.fans) {
      const Floats angle = all(bound.angle);
      for (int v = 0; v < tile_vectors; ++v) {
        const Ints number = disc_mask_number(angle, value[v] - DiscMasks::mean_spill);
        std::memcpy(numbers + v * lanes, &number, sizeof number);
      }
      return;
    }
    const PieceBound fan = bound;  // A copy, which the stores cannot change.
    const TilePlane spread_x(fan.spread_x, fan, x, y);
    const TilePlane spread_y(fan.spread_y, fan, x, y);
    for (int v = 0; v < tile_vectors; ++v) {
      const Ints number =
          disc_mask_number(disc_angle(spread_x[v] + fan.blur_x, spread_y[v] + fan.blur_y),
                           value[v] / width_of(fan, spread_x[v], spread_y[v]) - DiscMasks::mean_spill);
      std::memcpy(numbers + v * lanes, &number, sizeof number);
    }
  }

  void add(const PieceList& list, const TileEntry& entry, int x, int y) {
    const Piece& piece = list.pieces()[entry.piece];
    const PieceBound* const bounds = list.bounds_of(piece);
    grow(lists->mask_numbers, used + 33);
    auto* const first = &lists->mask_numbers[used];
    auto* end = first;
    for (std::uint32_t left = entry.crossing; left != 0; left &= left - 1)
      look_up(bounds[std::countr_zero(left)], x, y, end++->data());
    // A footprint is one more bound, whose masks are empty or full.
    const std::uint8_t* const spared = spared_in(piece, x, y);
    if (spared != nullptr || end == first) {
      for (int i = 0; i < tile_area; ++i)
        (*end)[i] = spared != nullptr && spared[i] > 0 ? 0 : DiscMasks::columns - 1;
      ++end;
    }
    used += end - first;
    lists->added.push_back({bounds, entry.crossing, static_cast<int>(end - first)});

    // A row's masks stay in registers from one bound to the next.
    const DiscMask* const known = table;
    for (int row = 0; row < tile_area; row += tile_side) {
      DiscMask hidden[tile_side];
      for (int i = 0; i < tile_side; ++i) hidden[i] = known[(*first)[row + i]];
      for (const auto* numbers = first + 1; numbers != end; ++numbers) {
        for (int i = 0; i < tile_side; ++i) hidden[i] = hidden[i] & known[(*numbers)[row + i]];
      }
      for (int i = 0; i < tile_side; ++i) masks[row + i] = masks[row + i] | hidden[i];
    }
  }

  /// Masks that are trimmed, and widened by the pixel, may leave a few points out where pieces meet. So a
  /// pixel that is nearly dark is made quite dark if its centre is in the umbra of those pieces together.
  void seal(int x, int y, float* open) {
    std::uint64_t doubtful = 0;
    for (int i = 0; i < tile_area; i += lanes)
      doubtful |= std::uint64_t{bits((load(open + i) > 0) & (load(open + i) < 10.0F / disc_points))} << i;
    for (; doubtful != 0; doubtful &= doubtful - 1) {
      const int i = std::countr_zero(doubtful);
      if (!is_in_umbra(x * tile_side + i % tile_side, y * tile_side + i / tile_side, i)) continue;
      masks[i] = ~DiscMask{};
      open[i] = 0;
    }
  }

  /// This takes the masks as they are, and the pixel as a point.
  bool is_in_umbra(int column, int row, int pixel) const {
    const auto* numbers = lists->mask_numbers.data();
    DiscMask any = masks[pixel];
    for (const AddedPiece& piece : lists->added) {
      numbers += piece.masks;
      DiscMask hidden = piece.masks > std::popcount(piece.crossing) ? table[numbers[-1][pixel]] : ~DiscMask{};
      for (std::uint32_t left = piece.crossing; left != 0; left &= left - 1) {
        const PieceBound& bound = piece.bounds[std::countr_zero(left)];
        const float dx = static_cast<float>(column) + 0.5F - bound.origin_x;
        const float dy = static_cast<float>(row) + 0.5F - bound.origin_y;
        const float value = scalar::height_over(bound.value, dx, dy);
        if (!bound.fans) {
          hidden = hidden & table[scalar::disc_mask_number(bound.angle, value * bound.sharpen)];
          continue;
        }
        const float spread_x = scalar::height_over(bound.spread_x, dx, dy);
        const float spread_y = scalar::height_over(bound.spread_y, dx, dy);
        const float width = std::sqrt(spread_x * spread_x + spread_y * spread_y + 1e-30F);
        hidden =
            hidden & table[scalar::disc_mask_number(scalar::disc_angle(spread_x, spread_y), value / width)];
      }
      any = any | hidden;
    }
    return ~(any[0] & any[1]) == 0;
  }

  void count_open(const SoftCover* other, float* out) const {
    std::int32_t counts[tile_area];
    for (int i = 0; i < tile_area; ++i) {
      const DiscMask hidden = other != nullptr ? masks[i] | other->masks[i] : masks[i];
      counts[i] = std::popcount(hidden[0]) + std::popcount(hidden[1]);
    }
    for (int i = 0; i < tile_area; i += lanes) {
      Ints count;
      std::memcpy(&count, counts + i, sizeof count);
      store(out + i, multiply_add(to_floats(count), all(-1.0F / disc_points), all(1)));
    }
  }
  void merge(const SoftCover& other) {
    for (int i = 0; i < tile_area; ++i) masks[i] = masks[i] | other.masks[i];
  }

  DiscMask masks[tile_area];
  TileLists* lists;
  std::size_t used = 0;  // Of the lists' mask numbers.
  const DiscMask* table = DiscMasks::get().masks.data();
};
