// The inner loops of TileLists, in the operations of math/lanes.hpp.

inline constexpr int tile_vectors = tile_area / lanes;
inline constexpr float tile_middle = tile_side / 2.0F;
inline constexpr float tile_reach = tile_middle - 0.5F;  // From its middle to its outermost pixels.

inline Floats width_of(const PieceBound& bound, Floats spread_x, Floats spread_y) {
  const float blur = bound.blur_x * bound.blur_x + bound.blur_y * bound.blur_y + 1e-30F;
  return root(multiply_add(spread_x, spread_x, multiply_add(spread_y, spread_y, all(blur))));
}

inline void list_piece(const PieceList& list, std::uint32_t number, TileLists& lists) {
  const Piece& piece = list.pieces()[number];
  const PieceBound* const bounds = list.bounds_of(piece);
  const int count = piece.count;
  const PixelBox live = lists.live;

  // Past its slack either way, a bound's value at a tile's middle settles the whole tile.
  float slacks[32];
  RowBound limits[32];
  for (int i = 0; i < count; ++i) {
    const PieceBound& bound = bounds[i];
    slacks[i] = tile_reach * (std::abs(bound.value.x) + std::abs(bound.value.y)) +
                (bound.fans ? 1.4143F * tile_reach * bound.growth : 1);
    float widest = 0;
    if (bound.fans) {
      const auto most = [&](const Plane& plane) {
        const float middle =
            plane.x * static_cast<float>(live.x0 + live.x1) + plane.y * static_cast<float>(live.y0 + live.y1);
        const float swing = std::abs(plane.x) * static_cast<float>(live.x1 - live.x0) +
                            std::abs(plane.y) * static_cast<float>(live.y1 - live.y0);
        return std::abs(middle * tile_middle + plane.at_origin) + swing * tile_middle;
      };
      const float x = most(bound.spread_x);
      const float y = most(bound.spread_y);
      widest = std::sqrt(x * x + y * y + bound.blur_x * bound.blur_x + bound.blur_y * bound.blur_y);
    }
    limits[i] = bound_of(bound.value, slacks[i] + widest);
  }

  for (int first_row = live.y0; first_row < live.y1; first_row += lanes) {
    const Floats rows = lane_numbers() + static_cast<float>(first_row);
    const Floats middles = multiply_add(rows, all(tile_side), all(tile_middle));
    Floats low = all(-1e6F);
    Floats high = all(1e6F);
    for (int i = 0; i < count; ++i) keep_inside(limits[i], middles, low, high);
    const auto to_tiles = [&](Floats x) {
      return to_floats(truncate(clamped(multiply_add(x, all(1.0F / tile_side), all(0.5F)),
                                        static_cast<float>(live.x0), static_cast<float>(live.x1))));
    };
    float starts[lanes];
    float ends[lanes];
    store(starts, to_tiles(low));
    store(ends, to_tiles(high));
    for (std::uint32_t left = bits((load(starts) < load(ends)) & (rows < static_cast<float>(live.y1)));
         left != 0; left &= left - 1) {
      const int lane = std::countr_zero(left);
      const int row = first_row + lane;
      const Floats y = all(static_cast<float>(row) * tile_side + tile_middle);
      for (int first = static_cast<int>(starts[lane]); static_cast<float>(first) < ends[lane];
           first += lanes) {
        const Floats columns = lane_numbers() + static_cast<float>(first);
        const Floats x = multiply_add(columns, all(tile_side), all(tile_middle));
        std::uint32_t touched = bits(columns < ends[lane]);
        Ints crossing{};
        for (int i = 0; i < count; ++i) {
          const PieceBound& bound = bounds[i];
          const Floats value = height_over(bound.value, x, y);
          Floats slack = all(slacks[i]);
          if (bound.fans) {
            slack += width_of(bound, height_over(bound.spread_x, x, y), height_over(bound.spread_y, x, y));
            touched &= bits(value > -slack);
          }
          crossing |= value < slack ? Ints{} + static_cast<std::int32_t>(1U << i) : Ints{};
        }
        std::uint32_t crossings[lanes];
        std::memcpy(crossings, &crossing, sizeof crossing);
        std::uint32_t* const heads = &lists.head(first, row);
        for (; touched != 0; touched &= touched - 1) {
          const int i = std::countr_zero(touched);
          if (heads[i] == TileLists::dark || heads[i] == TileLists::unwanted) continue;
          if (piece.kind == PieceKind::flat && heads[i] == TileLists::clear) continue;
          if (crossings[i] == 0 && piece.kind != PieceKind::tints &&
              (piece.spared == nullptr || !piece.spared->holds(first + i, row))) {
            heads[i] = TileLists::dark;
          } else {
            lists.entries.push_back(
                {std::exchange(heads[i], static_cast<std::uint32_t>(lists.entries.size())), number,
                 crossings[i]});
          }
        }
      }
    }
  }
}

/// A plane's values at the pixels of a tile, a vector at a time.
class TilePlane {
 public:
  TilePlane(const Plane& plane, int x, int y)
      : first_(height_over(plane, lane_numbers() + (static_cast<float>(x) * tile_side + 0.5F),
                           all(static_cast<float>(y) * tile_side + 0.5F))),
        across_(plane.x),
        down_(plane.y) {}

  Floats operator[](int vector) const {
    const int row = vector * lanes / tile_side;
    const Floats start = multiply_add(all(static_cast<float>(row)), all(down_), first_);
    if constexpr (lanes == tile_side) return start;
    return start + static_cast<float>(vector * lanes % tile_side) * across_;
  }

 private:
  Floats first_;
  float across_;
  float down_;
};

/// The body's footprint in this tile, or null if the piece spares nothing here.
inline const std::uint8_t* spared_in(const Piece& piece, int x, int y) {
  if (piece.spared == nullptr || !piece.spared->holds(x, y)) return nullptr;
  return piece.spared->block(piece.spared->code(x, y));
}

/// What is hidden of each pixel of a tile from a light of no size: a mask of 32 points in the pixel.
struct HardCover {
  void clear() {
    for (Ints& mask : masks) mask = Ints{};
  }

  void add(const PieceList& list, const TileEntry& entry, int x, int y) {
    const Piece& piece = list.pieces()[entry.piece];
    const PieceBound* const bounds = list.bounds_of(piece);
    Ints hidden[tile_vectors];
    const std::uint8_t* const spared = spared_in(piece, x, y);
    for (int v = 0; v < tile_vectors; ++v)
      hidden[v] = spared == nullptr ? ~Ints{} : load_bytes(spared + v * lanes) > 127 ? Ints{} : ~Ints{};
    for (std::uint32_t left = entry.crossing; left != 0; left &= left - 1) {
      const PieceBound& bound = bounds[std::countr_zero(left)];
      constexpr float half = (DiscMasks::small_row - 2) / 2.0F;
      const TilePlane column(
          {bound.value.x * half, bound.value.y * half, bound.value.at_origin * half + half + 1}, x, y);
      const std::int32_t* const row =
          &table->small_masks[static_cast<std::size_t>(bound.angle) * DiscMasks::small_row];
      for (int v = 0; v < tile_vectors; ++v)
        hidden[v] &= one_of_sixteen(row, truncate(clamped(column[v], 0, DiscMasks::small_row - 1)));
    }
    for (int v = 0; v < tile_vectors; ++v) masks[v] |= hidden[v];
  }

  /// Starts from nothing hidden but the points of the disc that do not shine. Each mask that is added will be
  /// drawn in by `trim` radii.
  void start(const TileLists& /*lists*/, float /*trim*/) { clear(); }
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

  Ints masks[tile_vectors];
  const DiscMasks* table = &DiscMasks::get();
};

/// The same for a light with a disc: a mask of the disc for each pixel.
struct SoftCover {
  void clear() {
    for (DiscMask& mask : masks) mask = DiscMask{};
  }

  /// Sets each pixel's place in the table of masks.
  void look_up(const PieceBound& bound, int x, int y, std::int32_t* numbers) const {
    const TilePlane value(bound.value, x, y);
    if (!bound.fans) {
      for (int v = 0; v < tile_vectors; ++v) {
        const Ints number = disc_mask_number(all(bound.angle), value[v] - trim);
        std::memcpy(numbers + v * lanes, &number, sizeof number);
      }
      return;
    }
    const TilePlane spread_x(bound.spread_x, x, y);
    const TilePlane spread_y(bound.spread_y, x, y);
    for (int v = 0; v < tile_vectors; ++v) {
      const Ints number = disc_mask_number(disc_angle(spread_x[v] + bound.blur_x, spread_y[v] + bound.blur_y),
                                           value[v] / width_of(bound, spread_x[v], spread_y[v]) - trim);
      std::memcpy(numbers + v * lanes, &number, sizeof number);
    }
  }

  void add(const PieceList& list, const TileEntry& entry, int x, int y) {
    const Piece& piece = list.pieces()[entry.piece];
    const PieceBound* const bounds = list.bounds_of(piece);
    const DiscMask* const table = DiscMasks::get().masks.data();
    const std::uint8_t* const spared = spared_in(piece, x, y);
    std::int32_t first[tile_area];
    std::int32_t second[tile_area];
    std::uint32_t left = entry.crossing;
    const auto next = [&](std::int32_t* numbers) {
      look_up(bounds[std::countr_zero(left)], x, y, numbers);
      left &= left - 1;
    };
    const int count = std::popcount(left);
    if (count == 1 && spared == nullptr) {
      next(first);
      for (int i = 0; i < tile_area; ++i) masks[i] = masks[i] | table[first[i]];
      return;
    }
    if (count == 2 && spared == nullptr) {
      next(first);
      next(second);
      for (int i = 0; i < tile_area; ++i) masks[i] = masks[i] | (table[first[i]] & table[second[i]]);
      return;
    }
    DiscMask hidden[tile_area];
    for (int i = 0; i < tile_area; ++i)
      hidden[i] = spared != nullptr && spared[i] > 127 ? DiscMask{} : ~DiscMask{};
    while (left != 0) {
      next(first);
      for (int i = 0; i < tile_area; ++i) hidden[i] = hidden[i] & table[first[i]];
    }
    for (int i = 0; i < tile_area; ++i) masks[i] = masks[i] | hidden[i];
  }

  void start(const TileLists& lists, float new_trim) {
    trim = new_trim;
    for (DiscMask& mask : masks) mask = ~lists.usable;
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
  float trim = DiscMasks::mean_spill;
};

using TileFloats = float[3][tile_area];

/// Tints the light that `cover` leaves open, of which there is `open`. It keeps the light that no glass has
/// touched apart from the rest, so panes side by side join with no seam, and one behind another multiply.
template <class Cover>
inline void tint_tile(const PieceList& list, const TileLists& lists, std::uint32_t entry, int x, int y,
                      const Cover& cover, const float* open, TileFloats& passed) {
  float untouched[tile_area];
  float beside[tile_area];
  float still_untouched[tile_area];
  std::copy_n(open, tile_area, untouched);
  for (float* channel : passed) std::fill_n(channel, tile_area, 0.0F);
  Cover all_glass = cover;
  Cover pane;
  const auto piece_at = [&](std::uint32_t at) -> const Piece& {
    return list.pieces()[lists.entries[at].piece];
  };
  while (entry != TileLists::clear && piece_at(entry).kind == PieceKind::tints) {
    const Caster* const shape = piece_at(entry).shape;
    pane.clear();
    for (; entry != TileLists::clear && piece_at(entry).shape == shape; entry = lists.entries[entry].next)
      pane.add(list, lists.entries[entry], x, y);
    cover.count_open(&pane, beside);
    all_glass.merge(pane);
    all_glass.count_open(nullptr, still_untouched);
    for (int i = 0; i < tile_area; i += lanes) {
      const Floats fresh = load(untouched + i) - load(still_untouched + i);
      const Floats tinted = load(open + i) - load(untouched + i);
      const Floats again =
          clamped((load(open + i) - load(beside + i) - fresh) / greater(tinted, all(1e-6F)), 0, 1);
      for (int c = 0; c < 3; ++c)
        store(passed[c] + i,
              load(passed[c] + i) * (1 - again * (1 - shape->color[c])) + fresh * shape->color[c]);
      store(untouched + i, load(still_untouched + i));
    }
  }
  for (float* channel : passed) {
    for (int i = 0; i < tile_area; i += lanes) store(channel + i, load(channel + i) + load(untouched + i));
  }
}

/// Masks that are trimmed are right on average, but may leave a few points out where pieces meet. So a pixel
/// that is nearly dark is made quite dark if the untrimmed masks, which leave none out, hide all of the disc.
inline void seal_tile(const PieceList& list, const TileLists& lists, int x, int y, bool colored,
                      TileFloats& passed) {
  std::uint32_t doubtful = 0;
  for (int i = 0; i < tile_area; i += lanes) {
    const Floats most = colored
                            ? greater(load(passed[0] + i), greater(load(passed[1] + i), load(passed[2] + i)))
                            : load(passed[0] + i);
    doubtful |= bits((most > 0) & (most < 10.0F / disc_points));
  }
  if (doubtful == 0) return;
  SoftCover cover;
  cover.start(lists, 0);
  for (std::uint32_t entry = lists.head(x, y); entry != TileLists::clear; entry = lists.entries[entry].next) {
    if (list.pieces()[lists.entries[entry].piece].kind != PieceKind::tints)
      cover.add(list, lists.entries[entry], x, y);
  }
  float open[tile_area];
  cover.count_open(nullptr, open);
  for (int c = 0; c < (colored ? 3 : 1); ++c) {
    for (int i = 0; i < tile_area; i += lanes)
      store(passed[c] + i, load(open + i) > 0 ? load(passed[c] + i) : all(0));
  }
}

/// Sets the part of the light that reaches each pixel. Returns whether it is in three channels, and not one.
template <class Cover>
inline bool work_out_tile(const PieceList& list, TileLists& lists, int x, int y, TileFloats& passed) {
  ++lists.tiles_worked;
  const auto kind_at = [&](std::uint32_t at) { return list.pieces()[lists.entries[at].piece].kind; };
  Cover cover;
  cover.start(lists, DiscMasks::mean_spill);
  std::uint32_t entry = lists.head(x, y);
  const DiscMask unusable = ~lists.usable;
  const bool is_partial = kind_at(entry) == PieceKind::flat || (unusable[0] | unusable[1]) != 0;
  for (; kind_at(entry) == PieceKind::flat; entry = lists.entries[entry].next)
    cover.add(list, lists.entries[entry], x, y);
  float whole[tile_area] = {};
  if (is_partial) cover.count_open(nullptr, whole);

  const std::uint32_t first_glass = entry;
  const bool colored = kind_at(entry) == PieceKind::tints;
  for (; entry != TileLists::clear; entry = lists.entries[entry].next) {
    if (kind_at(entry) == PieceKind::stops) cover.add(list, lists.entries[entry], x, y);
  }
  if (colored) {
    float open[tile_area];
    cover.count_open(nullptr, open);
    tint_tile(list, lists, first_glass, x, y, cover, open, passed);
  } else {
    cover.count_open(nullptr, passed[0]);
  }
  if constexpr (std::is_same_v<Cover, SoftCover>) {
    if (lists.entries[lists.head(x, y)].next != TileLists::clear)
      seal_tile(list, lists, x, y, colored, passed);
  }
  for (int c = 0; is_partial && c < (colored ? 3 : 1); ++c) {
    for (int i = 0; i < tile_area; i += lanes)
      store(passed[c] + i, load(passed[c] + i) / greater(load(whole + i), all(1e-6F)));
  }
  return colored;
}

inline bool work_out(const PieceList& list, TileLists& lists, int x, int y, TileFloats& passed) {
  return list.soft() ? work_out_tile<SoftCover>(list, lists, x, y, passed)
                     : work_out_tile<HardCover>(list, lists, x, y, passed);
}

inline bool is_all_dark(const float* passed) {
  Floats most = all(0);
  for (int i = 0; i < tile_area; i += lanes) most = greater(most, load(passed + i));
  return bits(most > 1e-3F) == 0;
}

inline void find_dark_tiles(const PieceList& list, TileLists& lists) {
  PixelBox live{lists.box.x1, lists.box.y1, 0, 0};
  TileFloats passed;
  for (int y = lists.live.y0; y < lists.live.y1; ++y) {
    for (int x = lists.live.x0; x < lists.live.x1; ++x) {
      std::uint32_t& head = lists.head(x, y);
      if (head > TileLists::unwanted && !work_out(list, lists, x, y, passed) && is_all_dark(passed[0]))
        head = TileLists::dark;
      if (head != TileLists::dark && head != TileLists::unwanted) live.add(x, y);
    }
  }
  lists.live = live;
}

/// Whether the shadows in a tile can be taken to have sharp edges there: they are hard, or cast from close
/// by.
inline bool are_sharp(const PieceList& list, const TileLists& lists, int x, int y) {
  if (!list.soft()) return true;
  const Vec centre = list.canvas().to_world(Vec{x + 0.5, y + 0.5} * tile_side);
  for (std::uint32_t at = lists.head(x, y); at > TileLists::unwanted; at = lists.entries[at].next) {
    const Caster& shape = *list.pieces()[lists.entries[at].piece].shape;
    if (!shape.lid || !shape.bounds.grown(tile_side * list.canvas().pixel).holds(centre)) return false;
  }
  return true;
}

inline void subtract_tiles(const PieceList& list, TileLists& lists, const ByteTiles* weight, bool is_floor,
                           ByteTiles& image) {
  TileFloats passed;
  for (int y = lists.box.y0; y < lists.box.y1; ++y) {
    for (int x = lists.box.x0; x < lists.box.x1; ++x) {
      const std::uint32_t head = lists.head(x, y);
      if (head == TileLists::clear || head == TileLists::unwanted) continue;
      const std::uint32_t share = weight != nullptr ? weight->code(x, y) : ByteTiles::full;
      const std::uint32_t old = image.code(x, y);
      if (share == ByteTiles::zero || old == ByteTiles::zero) continue;
      const bool colored = head != TileLists::dark && work_out(list, lists, x, y, passed);
      if (share == ByteTiles::full && (head == TileLists::dark || (!colored && is_all_dark(passed[0])))) {
        image.code(x, y) = ByteTiles::zero;
        continue;
      }
      if (head == TileLists::dark) std::fill_n(passed[0], tile_area, 0.0F);
      const std::uint32_t code = image.code(x, y) = image.add(colored || old % 2 == 1);
      const std::uint8_t* const shares =
          weight != nullptr ? weight->block(share) : image.block(ByteTiles::full);
      // Where a lid cuts a pixel of the floor, a sharp shadow that starts under the lid fills that part
      // first.
      const bool under_first =
          is_floor && share != ByteTiles::full && !colored && are_sharp(list, lists, x, y);
      for (std::uint32_t c = 0; c <= code % 2 * 2; ++c) {
        const std::uint8_t* const from = image.block(old, c);
        std::uint8_t* const to = image.block(code, c);
        const float* const part = passed[colored ? c : 0];
        for (int i = 0; i < tile_area; i += lanes) {
          const Floats shown = load_bytes(shares + i);
          const Floats lit = under_first ? lesser(load(part + i) * 255, shown) : load(part + i) * shown;
          const Floats left = load_bytes(from + i) - shown + lit;
          store_bytes(to + i, truncate(clamped(left + 0.5F, 0, 255)));
        }
      }
    }
  }
}
