// The inner loops of TileLists, in the operations of math/lanes.hpp.

#include "lighting/heights/cover_kernels.inl"

inline constexpr float tile_middle = tile_side / 2.0F;
inline constexpr float tile_reach = tile_middle - 0.5F;  // From its middle to its outermost pixels.
/// A pixel's corners reach this far past its disc, in radii. A lamp's Shadow counts them, so where a piece
/// meets the shadow of a flat shape it must be listed for them too, or they would be a crack between the two.
inline constexpr float pixel_corner = 0.3F;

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
    const auto on_canvas = [&](Plane plane) {
      plane.at_origin -= plane.x * bound.origin_x + plane.y * bound.origin_y;
      return plane;
    };
    float widest = 0;
    if (bound.fans) {
      const auto most = [&](const Plane& plane) {
        const float middle =
            plane.x * static_cast<float>(live.x0 + live.x1) + plane.y * static_cast<float>(live.y0 + live.y1);
        const float swing = std::abs(plane.x) * static_cast<float>(live.x1 - live.x0) +
                            std::abs(plane.y) * static_cast<float>(live.y1 - live.y0);
        return std::abs(middle * tile_middle + plane.at_origin) + swing * tile_middle;
      };
      const float x = most(on_canvas(bound.spread_x));
      const float y = most(on_canvas(bound.spread_y));
      widest = std::sqrt(x * x + y * y + bound.blur_x * bound.blur_x + bound.blur_y * bound.blur_y);
    }
    limits[i] = bound_of(on_canvas(bound.value), slacks[i] + widest + pixel_corner);
  }

  for (int first_row = live.y0; first_row < live.y1; first_row += lanes) {
    const Floats rows = lane_numbers() + static_cast<float>(first_row);
    const Floats middles = multiply_add(rows, all(tile_side), all(tile_middle));
    Floats low = all(-1e6F);
    Floats high = all(1e6F);
    for (int i = 0; i < count; ++i) keep_inside(limits[i], middles, low, high);
    const auto to_tiles = [&](Floats x) {
      return whole_part(clamped(multiply_add(x, all(1.0F / tile_side), all(0.5F)),
                                static_cast<float>(live.x0), static_cast<float>(live.x1)));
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
          const Floats dx = x - bound.origin_x;
          const Floats dy = y - bound.origin_y;
          const Floats value = height_over(bound.value, dx, dy);
          Floats slack = all(slacks[i]);
          if (bound.fans) {
            const Floats width =
                width_of(bound, height_over(bound.spread_x, dx, dy), height_over(bound.spread_y, dx, dy));
            slack += width;
            touched &= bits(value > -slack - pixel_corner);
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
              spared_in(piece, first + i, row) == nullptr) {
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

using TileFloats = float[3][tile_area];

/// Tints the light that `cover` leaves open, of which there is `open`. It keeps the light that no glass has
/// touched apart from the rest, so panes side by side join with no seam, and one behind another multiply.
template <class Cover>
inline void tint_tile(const PieceList& list, TileLists& lists, std::uint32_t entry, int x, int y,
                      const Cover& cover, const float* open, TileFloats& passed) {
  float untouched[tile_area];
  float beside[tile_area];
  float still_untouched[tile_area];
  std::copy_n(open, tile_area, untouched);
  for (float* channel : passed) std::fill_n(channel, tile_area, 0.0F);
  Cover all_glass = cover;
  const auto piece_at = [&](std::uint32_t at) -> const Piece& {
    return list.pieces()[lists.entries[at].piece];
  };
  while (entry != TileLists::clear && piece_at(entry).kind == PieceKind::tints) {
    const Caster* const shape = piece_at(entry).shape;
    Cover pane(lists);
    for (; entry != TileLists::clear && piece_at(entry).shape == shape; entry = lists.entries[entry].next)
      pane.add(list, lists.entries[entry], x, y);
    cover.count_open(&pane, beside);
    all_glass.merge(pane);
    all_glass.count_open(nullptr, still_untouched);
    for (int i = 0; i < tile_area; i += lanes) {
      const Floats fresh = load(untouched + i) - load(still_untouched + i);
      const Floats tinted = load(open + i) - load(untouched + i);
      const Floats overlap = load(open + i) - load(beside + i) - fresh;
      const Floats again =
          clamped((overlap - Cover::spill) / greater(tinted - Cover::spill, all(1e-6F)), 0, 1);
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

/// Sets the part of the light that reaches each pixel. Returns whether it is in three channels, and not one.
template <class Cover>
inline bool work_out_tile(const PieceList& list, TileLists& lists, int x, int y, TileFloats& passed) {
  ++lists.tiles_worked;
  const auto kind_at = [&](std::uint32_t at) { return list.pieces()[lists.entries[at].piece].kind; };
  Cover cover(lists);
  std::uint32_t entry = lists.head(x, y);
  const DiscMask unusable = ~lists.usable;
  const bool is_partial = kind_at(entry) == PieceKind::flat || (unusable[0] | unusable[1]) != 0;
  for (; kind_at(entry) == PieceKind::flat; entry = lists.entries[entry].next)
    cover.add(list, lists.entries[entry], x, y);
  float* const whole = lists.open_if_flat.data();
  if (is_partial) cover.count_open(nullptr, whole);

  const std::uint32_t first_glass = entry;
  const bool colored = kind_at(entry) == PieceKind::tints;
  for (; entry != TileLists::clear; entry = lists.entries[entry].next) {
    if (kind_at(entry) == PieceKind::stops) cover.add(list, lists.entries[entry], x, y);
  }
  cover.count_open(nullptr, passed[0]);
  cover.seal(x, y, passed[0]);
  if (colored) {
    float open[tile_area];
    std::copy_n(passed[0], tile_area, open);
    tint_tile(list, lists, first_glass, x, y, cover, open, passed);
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
      for (std::uint32_t c = 0; c <= code % 2 * 2; ++c) {
        const std::uint8_t* const from = image.block(old, c);
        std::uint8_t* const to = image.block(code, c);
        const float* const part = passed[colored ? c : 0];
        for (int i = 0; i < tile_area; i += lanes) {
          const Floats shown = load_bytes(shares + i);
          // Where a lid cuts a pixel of the floor, a shadow is taken to fill the part under the lid first.
          // The shadows of shapes that touch start there, and would otherwise dot their lit sides.
          const Floats lit = is_floor ? lesser(load(part + i) * 255, shown) : load(part + i) * shown;
          const Floats left = load_bytes(from + i) - shown + lit;
          store_bytes(to + i, truncate(clamped(left + 0.5F, 0, 255)));
        }
      }
    }
  }
}
