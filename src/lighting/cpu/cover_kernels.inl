// The kernels that add a shadow's edges and slivers to the steps of a band. See Columns in kernels.hpp.
//
// Each takes its items 64 at a time. It first finds, a vector of them at once, which cross the band, in which
// columns, and which of three loops each needs. Then it runs each loop for all of its items in turn, which
// leaves the processor few branches to guess.

inline constexpr std::size_t group_blocks = 64 / most_lanes;

/// Where up to 64 items cross a band.
struct Crossings {
  float least[64];
  float most[64];
  std::uint64_t of_kind[3];

  /// For the items from `first` on, in the lanes of `crosses`. Those of neither mask are of kind 0.
  void set(std::size_t first, Floats from, Floats to, std::uint32_t crosses, std::uint32_t kind_1,
           std::uint32_t kind_2) {
    store(least + first, from);
    store(most + first, to);
    of_kind[0] |= std::uint64_t{crosses & ~kind_1 & ~kind_2} << first;
    of_kind[1] |= std::uint64_t{crosses & kind_1 & ~kind_2} << first;
    of_kind[2] |= std::uint64_t{crosses & kind_2} << first;
  }
  template <class Visit>
  void for_each(int kind, const Visit& visit) const {
    for (std::uint64_t left = of_kind[kind]; left != 0; left &= left - 1) {
      const auto item = static_cast<std::size_t>(std::countr_zero(left));
      for (int row = 0; row < band_rows; row += lanes) visit(item, row);
    }
  }
};

/// The columns that all of a light's items have touched so far.
struct Touched {
  Floats low;
  Floats high;

  static Touched none() { return {all(1e6F), all(-1e6F)}; }
  template <class Mask>
  void add(Mask crosses, Floats from, Floats to) {
    low = lesser(low, crosses ? from : low);
    high = greater(high, crosses ? to : high);
  }
  /// An item writes its last step up to `after` columns past its own.
  void widen(Columns& band, int after) const {
    band.low = std::min(band.low, static_cast<int>(least_lane(low)));
    band.high = std::max(band.high, static_cast<int>(-least_lane(-high)) + after);
  }
};

inline Floats part_covered(const PixelCut& cut, Floats height) {
  const Floats within = clamped(height, -cut.reach, cut.reach);
  const Floats over = within - clamped(within, -cut.straight, cut.straight);
  return multiply_add(over * -cut.bend, magnitude(over), multiply_add(within, all(cut.slope), all(0.5F)));
}

/// Draws `lanes` rows from y, in the columns from `from` up to `to`.
template <bool near_apex, bool near_end, bool exact_sides = false>
inline void cover_columns(const PlacedSliver& sliver, int y, float from, float to, float* steps) {
  const Floats zero = all(0);
  const Floats rows = lane_numbers() + static_cast<float>(y);
  const Floats dy = rows + (0.5F - sliver.origin_y);
  const auto base_of = [dy](const Plane& plane) {
    return multiply_add(dy, all(plane.y), all(plane.at_origin));
  };
  const Floats first_base = base_of(sliver.first);
  const Floats second_base = base_of(sliver.second);
  const Floats end_base = base_of(sliver.end);
  const Floats clear_base = sliver.clear - base_of(sliver.along);
  // Nothing is drawn past the limit, nor in the rows outside the box.
  const auto in_box =
      (rows >= static_cast<float>(sliver.box.y0)) & (rows < static_cast<float>(sliver.box.y1));
  const Floats least_clear = in_box ? all(sliver.clear - sliver.limit) : all(1e30F);
  const float slopes[4] = {sliver.first.x, sliver.second.x, sliver.end.x, -sliver.along.x};
  const std::array<float, 4> terms = sliver.value;
  const PixelCut cut = sliver.end_cut;

  Floats x = all(from);
  const Floats to_column = all(sliver.origin_x - 0.5F);
  Floats before = zero;
  float* out = steps + static_cast<std::ptrdiff_t>(from) * band_rows;
  const float* const last = steps + static_cast<std::ptrdiff_t>(to) * band_rows;
  do {
    const Floats dx = x - to_column;
    Floats first = multiply_add(dx, all(slopes[0]), first_base);
    Floats second = multiply_add(dx, all(slopes[1]), second_base);
    if constexpr (near_apex) {
      // Within a pixel of the apex the sides sharpen, so that a whole fan still adds up to 1.
      const Floats nearness = 1 / lesser(greater(magnitude(dx), magnitude(dy)), all(1));
      first *= nearness;
      second *= nearness;
    }
    const Floats first_part = lesser(first, all(0.5F));
    const Floats second_part = lesser(second, all(0.5F));
    Floats covered = greater(first_part + second_part, zero);
    Floats lean = ((first - first_part) - (second - second_part)) / greater(first + second, all(1e-3F));
    if constexpr (exact_sides) {
      covered = greater(part_covered(pixel_cut(sliver.first.x, sliver.first.y), first) +
                            part_covered(pixel_cut(sliver.second.x, sliver.second.y), second) - 1,
                        zero);
      lean = clamped(lean, -1, 1);
    }
    const Floats t = multiply_add(lean, all(0.5F), all(0.5F));
    if constexpr (near_end) {
      const Floats end = multiply_add(dx, all(slopes[2]), end_base);
      const Floats clear = multiply_add(dx, all(slopes[3]), clear_base);
      covered = (end > -cut.reach) & (clear > least_clear) ? covered * part_covered(cut, greater(end, clear))
                                                           : zero;
    }
    const Floats value =
        covered * multiply_add(multiply_add(multiply_add(t, all(terms[3]), all(terms[2])), t, all(terms[1])),
                               t, all(terms[0]));
    store(out, load(out) + (value - before));
    before = value;
    x += 1;
    out += band_rows;
  } while (out != last);
  store(out, load(out) - before);
}

/// Kind 1 is for slivers whose end is in the band, and kind 2 for those whose apex is.
inline void find_slivers(const SliverBlock& block, std::size_t lane, float y0, std::size_t first,
                         Crossings& found, Touched& touched) {
  const auto get = [lane](const float* field) { return load(field + lane); };
  const Floats top = greater(get(block.top), all(y0));
  const Floats bottom = lesser(get(block.bottom), all(y0 + band_rows));
  const Floats origin_y = get(block.origin_y);
  const Floats first_row = top + 0.5F - origin_y;
  const Floats last_row = bottom - 0.5F - origin_y;
  Floats low = all(-1e6F);
  Floats high = all(1e6F);
  for (int i = 0; i < 2; ++i) {
    const Floats enters = multiply_add(first_row, get(block.slope[i]), get(block.at_origin[i]));
    const Floats leaves = multiply_add(last_row, get(block.slope[i]), get(block.at_origin[i]));
    low = greater(low, lesser(lesser(enters, leaves), get(block.side[i])));
    high = lesser(high, greater(greater(enters, leaves), get(block.side[i])));
  }
  const Floats to_column = get(block.origin_x) + 0.5F;
  const auto column = [&](Floats x) {
    return whole_part(lesser(greater(x + to_column, get(block.left)), get(block.right)));
  };
  const Floats from = column(low);
  const Floats to = column(high);
  const auto crosses = (top < bottom) & (from < to);
  touched.add(crosses, from, to);

  // The loop draws all of the band's rows, so any of them may meet the end.
  const Floats end_x = get(block.end_x);
  const Floats end_y = get(block.end_y);
  const Floats above = y0 + 0.5F - origin_y;
  const Floats least_end = get(block.end_at_origin) +
                           lesser(end_x * (from + 1 - to_column), end_x * (to - to_column)) +
                           lesser(end_y * above, end_y * (above + (band_rows - 1)));
  const Floats from_apex = magnitude(get(block.apex_y) - (y0 + 0.5F * band_rows));
  found.set(first, from, to, bits(crosses), bits(least_end < 0), bits(from_apex < 0.5F * band_rows + 0.5F));
}

inline void cover(std::span<const SliverBlock> blocks, const PlacedSliver* slivers, bool exact_sides,
                  Columns& band) {
  const int y0 = band.y0;
  float* const steps = band.steps;
  Touched touched = Touched::none();
  for (std::size_t done = 0; done < blocks.size(); done += group_blocks) {
    Crossings found;
    std::fill_n(found.of_kind, 3, 0);
    for (std::size_t i = 0; i < std::min(group_blocks, blocks.size() - done) * most_lanes; i += lanes)
      find_slivers(blocks[done + i / most_lanes], i % most_lanes, static_cast<float>(y0), i, found, touched);
    const PlacedSliver* const group = slivers + done * most_lanes;
    if (exact_sides) {
      found.of_kind[0] |= found.of_kind[1] | found.of_kind[2];
      found.for_each(0, [&](std::size_t i, int row) {
        cover_columns<true, true, true>(group[i], y0 + row, found.least[i], found.most[i], steps + row);
      });
      continue;
    }
    found.for_each(0, [&](std::size_t i, int row) {
      cover_columns<false, false>(group[i], y0 + row, found.least[i], found.most[i], steps + row);
    });
    found.for_each(1, [&](std::size_t i, int row) {
      cover_columns<false, true>(group[i], y0 + row, found.least[i], found.most[i], steps + row);
    });
    found.for_each(2, [&](std::size_t i, int row) {
      cover_columns<true, true>(group[i], y0 + row, found.least[i], found.most[i], steps + row);
    });
  }
  touched.widen(band, 1);
}

/// The part of each of `lanes` rows that an edge spans.
struct EdgeRows {
  Floats top;
  Floats bottom;
  Floats height;  // Signed.

  EdgeRows(const EdgeBlock& block, std::size_t lane, int y)
      : top(clamped(lane_numbers() + static_cast<float>(y), block.top[lane], block.bottom[lane])),
        bottom(clamped(lane_numbers() + static_cast<float>(y + 1), block.top[lane], block.bottom[lane])),
        height((bottom - top) * block.sign[lane]) {}
};

inline void cover_upright(const EdgeBlock& block, std::size_t lane, int y, float x, float* steps) {
  const Floats height = EdgeRows(block, lane, y).height;
  const int column = static_cast<int>(x);
  float* const out = steps + std::ptrdiff_t{column} * band_rows;
  const Floats after = height * (x - static_cast<float>(column));
  store(out, load(out) + (height - after));
  store(out + band_rows, load(out + band_rows) + after);
}

/// In the band, the edge's x goes from `least` to `most`.
template <bool ramp>
inline void cover_slanted(const EdgeBlock& block, std::size_t lane, int y, float least, float most,
                          float* steps) {
  const EdgeRows rows(block, lane, y);
  const float slope = block.slope[lane];
  const auto x_at = [&](Floats at) {
    return clamped(multiply_add(at - block.top[lane], all(slope), all(block.x[lane])), least, most);
  };
  const Floats at_top = x_at(rows.top);
  const Floats at_bottom = x_at(rows.bottom);
  const Floats width = greater(magnitude(at_top - at_bottom), all(1e-6F));
  const Floats per_width = 1 / width;
  const Floats ramp_slope = all(ramp ? 1 / std::sqrt(1 + slope * slope) : 0);
  const Floats ramp_start = 0.5F - (width * 0.5F + 0.5F) * ramp_slope;
  const int first = static_cast<int>(least);
  float* out = steps + std::ptrdiff_t{first} * band_rows;
  const float* const last = steps + (static_cast<std::ptrdiff_t>(most) + 1) * band_rows;
  // From the edge's left end in each row to the right side of the column.
  Floats reach = static_cast<float>(first + 1) - lesser(at_top, at_bottom);
  Floats passed = all(0);  // How much of the width lay before this column.
  Floats before = all(0);  // What was covered of the column before.
  do {
    const Floats now_passed = lesser(greater(reach, all(0)), width);
    Floats covered =
        multiply_add(now_passed - passed, multiply_add(now_passed + passed, all(-0.5F), reach), passed) *
        per_width;
    if constexpr (ramp)
      covered =
          rows.bottom - rows.top == 1 ? clamped(multiply_add(reach, ramp_slope, ramp_start), 0, 1) : covered;
    store(out, multiply_add(covered - before, rows.height, load(out)));
    passed = now_passed;
    before = covered;
    reach += 1;
    out += band_rows;
  } while (out != last);
  store(out, multiply_add(1 - before, rows.height, load(out)));
}

/// The kinds are those of edge_kind.
inline void find_edges(const EdgeBlock& block, std::size_t lane, float y0, std::size_t first,
                       Crossings& found, Touched& touched) {
  const auto get = [lane](const float* field) { return load(field + lane); };
  const Floats top = greater(get(block.top), all(y0));
  const Floats bottom = lesser(get(block.bottom), all(y0 + band_rows));
  const Floats enters = multiply_add(top - get(block.top), get(block.slope), get(block.x));
  const Floats leaves = multiply_add(bottom - get(block.top), get(block.slope), get(block.x));
  const auto within_ends = [&](Floats x) { return lesser(greater(x, get(block.left)), get(block.right)); };
  const Floats least = within_ends(lesser(enters, leaves));
  const Floats most = within_ends(greater(enters, leaves));
  touched.add(top < bottom, least, most);
  // An edge that is only taken as upright stands as far out from the polygon as it reaches.
  const Floats kind = get(block.kind);
  const Floats start = (kind == edge_kind::upright) & (get(block.sign) < 0) ? most : least;
  found.set(first, start, most, bits(top < bottom), bits(kind == edge_kind::exact),
            bits(kind == edge_kind::ramp));
}

inline void cover_edges(std::span<const EdgeBlock> blocks, Columns& band) {
  const int y0 = band.y0;
  float* const steps = band.steps;
  Touched touched = Touched::none();
  for (std::size_t done = 0; done < blocks.size(); done += group_blocks) {
    Crossings found;
    std::fill_n(found.of_kind, 3, 0);
    const EdgeBlock* const group = &blocks[done];
    for (std::size_t i = 0; i < std::min(group_blocks, blocks.size() - done) * most_lanes; i += lanes)
      find_edges(group[i / most_lanes], i % most_lanes, static_cast<float>(y0), i, found, touched);
    found.for_each(0, [&](std::size_t i, int row) {
      cover_upright(group[i / most_lanes], i % most_lanes, y0 + row, found.least[i], steps + row);
    });
    found.for_each(1, [&](std::size_t i, int row) {
      cover_slanted<false>(group[i / most_lanes], i % most_lanes, y0 + row, found.least[i], found.most[i],
                           steps + row);
    });
    found.for_each(2, [&](std::size_t i, int row) {
      cover_slanted<true>(group[i / most_lanes], i % most_lanes, y0 + row, found.least[i], found.most[i],
                          steps + row);
    });
  }
  touched.widen(band, 2);
}
