// The kernels that add a shadow's edges and slivers to the steps of a band. See Columns in kernels.hpp.

inline Floats part_covered(const PixelCut& cut, Floats height) {
  const Floats within = clamped(height, -cut.reach, cut.reach);
  const Floats over = within - clamped(within, -cut.straight, cut.straight);
  return multiply_add(over * -cut.bend, magnitude(over), multiply_add(within, all(cut.slope), all(0.5F)));
}

/// Where a sliver crosses `lanes` rows.
struct SliverRows {
  Floats dy;     // From the sliver's origin.
  Floats start;  // The first column of each row, and the one after its last.
  Floats end;
  int first_column;  // Of them all.
  int end_column;
};

template <bool near_apex, bool near_end>
inline void cover_columns(const PlacedSliver& sliver, const SliverRows& rows, float* steps) {
  const float to_column = sliver.origin_x - 0.5F;
  const Floats zero = all(0);
  const Floats first_base = height_over(sliver.first, zero, rows.dy);
  const Floats second_base = height_over(sliver.second, zero, rows.dy);
  const Floats end_base = height_over(sliver.end, zero, rows.dy);
  const Floats clear_base = sliver.clear - height_over(sliver.along, zero, rows.dy);
  const float slopes[4] = {sliver.first.x, sliver.second.x, sliver.end.x, -sliver.along.x};
  const std::array<float, 4> terms = sliver.value;
  const PixelCut cut = sliver.end_cut;
  const Floats middle = (rows.start + rows.end - 1) * 0.5F;
  const Floats half_width = (rows.end - rows.start) * 0.5F;

  Floats x = all(static_cast<float>(rows.first_column));
  Floats before = zero;
  float* out = steps + std::ptrdiff_t{rows.first_column} * band_rows;
  for (int count = rows.end_column - rows.first_column; count > 0; --count, x += 1, out += band_rows) {
    const Floats dx = x - to_column;
    Floats first = multiply_add(dx, all(slopes[0]), first_base);
    Floats second = multiply_add(dx, all(slopes[1]), second_base);
    if constexpr (near_apex) {
      // Within a pixel of the apex the sides sharpen, so that a whole fan still adds up to 1.
      const Floats nearness = 1 / lesser(greater(magnitude(dx), magnitude(rows.dy)), all(1));
      first *= nearness;
      second *= nearness;
    }
    const Floats first_part = lesser(first, all(0.5F));
    const Floats second_part = lesser(second, all(0.5F));
    Floats covered = greater(first_part + second_part, zero);
    const Floats lean = ((first - first_part) - (second - second_part)) / greater(first + second, all(1e-6F));
    const Floats t = multiply_add(lean, all(0.5F), all(0.5F));
    if constexpr (near_end) {
      covered *= part_covered(cut, greater(multiply_add(dx, all(slopes[2]), end_base),
                                           multiply_add(dx, all(slopes[3]), clear_base)));
    }
    const Floats cubic = multiply_add(multiply_add(t, all(terms[3]), all(terms[2])), t * t,
                                      multiply_add(t, all(terms[1]), all(terms[0])));
    const Floats value = magnitude(x - middle) < half_width ? covered * cubic : zero;
    store(out, load(out) + (value - before));
    before = value;
  }
  store(out, load(out) - before);
}

inline void find_rows(const PlacedSliver& sliver, const PixelBox& box, int y, SliverRows& rows) {
  const Floats numbers = lane_numbers() + static_cast<float>(y);
  rows.dy = numbers + (0.5F - sliver.origin_y);
  Floats low = all(-1e6F);
  Floats high = all(1e6F);
  for (const RowBound& bound : sliver.bounds) keep_inside(bound, rows.dy, low, high);
  const auto left = static_cast<float>(box.x0);
  const auto right = static_cast<float>(box.x1);
  const Floats start = to_floats(truncate(clamped(low + (sliver.origin_x + 0.5F), left, right)));
  const Floats end = to_floats(truncate(clamped(high + (sliver.origin_x + 0.5F), left, right)));
  const auto any =
      (start < end) & (numbers >= static_cast<float>(sliver.y0)) & (numbers < static_cast<float>(sliver.y1));
  rows.start = any ? start : all(1e6F);
  rows.end = any ? end : all(0);
  rows.first_column = static_cast<int>(least_lane(rows.start));
  rows.end_column = -static_cast<int>(least_lane(-rows.end));
}

inline void cover(std::span<const PlacedSliver> slivers, std::span<const std::uint32_t> chosen,
                  const PixelBox& box, Columns& band) {
  // Finding the rows is a long chain of steps. Done for several slivers first, the chains overlap.
  constexpr std::size_t batch = 16;
  SliverRows found[batch];
  for (int row = 0; row < band_rows; row += lanes) {
    const int y = band.y0 + row;
    for (std::size_t done = 0; done < chosen.size(); done += batch) {
      const std::size_t count = std::min(batch, chosen.size() - done);
      for (std::size_t i = 0; i < count; ++i) find_rows(slivers[chosen[done + i]], box, y, found[i]);
      for (std::size_t i = 0; i < count; ++i) {
        const PlacedSliver& sliver = slivers[chosen[done + i]];
        const SliverRows& rows = found[i];
        if (rows.first_column >= rows.end_column) continue;
        band.low = std::min(band.low, rows.first_column);
        band.high = std::max(band.high, rows.end_column + 1);
        const Floats farthest = (sliver.end.x > 0 ? rows.start : rows.end) - (sliver.origin_x - 0.5F);
        const auto meets_end = height_over(sliver.end, farthest, rows.dy) < sliver.end_cut.reach;
        if (sliver.has_apex && bits(magnitude(rows.dy) < 1) != 0) {
          cover_columns<true, true>(sliver, rows, band.steps + row);
        } else if (bits(meets_end & (rows.start < rows.end)) != 0) {
          cover_columns<false, true>(sliver, rows, band.steps + row);
        } else {
          cover_columns<false, false>(sliver, rows, band.steps + row);
        }
      }
    }
  }
}

/// Where penumbras start from the edge, it must be smoothed as their slivers' sides are, with a ramp a pixel
/// wide, or it would show through as a dotted line. Any other edge is smoothed by its exact area.
template <bool ramp>
inline void cover_edge(const PlacedEdge& edge, int row, Columns& band) {
  const auto y = static_cast<float>(band.y0 + row);
  const Floats top = clamped(lane_numbers() + y, edge.top, edge.bottom);
  const Floats bottom = clamped(lane_numbers() + (y + 1), edge.top, edge.bottom);
  const Floats height = (bottom - top) * edge.sign;
  const float enters = edge.x + std::max(y - edge.top, 0.0F) * edge.slope;
  const float leaves = edge.x + (std::min(y + lanes, edge.bottom) - edge.top) * edge.slope;
  const float least = std::min(std::max(std::min(enters, leaves), edge.left), edge.right);
  const float most = std::min(std::max(std::max(enters, leaves), edge.left), edge.right);
  const int first = static_cast<int>(least);
  const int end = static_cast<int>(most) + 2;
  band.low = std::min(band.low, first);
  band.high = std::max(band.high, end);
  float* out = band.steps + std::ptrdiff_t{first} * band_rows + row;
  if (edge.slope == 0) {
    const Floats after = height * (least - static_cast<float>(first));
    store(out, load(out) + (height - after));
    return store(out + band_rows, load(out + band_rows) + after);
  }

  const Floats at_top = clamped(multiply_add(top - edge.top, all(edge.slope), all(edge.x)), least, most);
  const Floats at_bottom =
      clamped(multiply_add(bottom - edge.top, all(edge.slope), all(edge.x)), least, most);
  const Floats width = greater(magnitude(at_top - at_bottom), all(1e-6F));
  const Floats per_width = 1 / width;
  const Floats ramp_slope = all(ramp ? 1 / std::sqrt(1 + edge.slope * edge.slope) : 0);
  const Floats ramp_start = 0.5F - (width * 0.5F + 0.5F) * ramp_slope;
  // From the edge's left end in each row to the right side of the column.
  Floats reach = static_cast<float>(first + 1) - lesser(at_top, at_bottom);
  Floats passed = all(0);  // How much of the width lay before this column.
  Floats before = all(0);  // What was covered of the column before.
  for (int count = end - first - 1; count > 0; --count, reach += 1, out += band_rows) {
    const Floats now_passed = lesser(greater(reach, all(0)), width);
    Floats covered =
        multiply_add(now_passed - passed, multiply_add(now_passed + passed, all(-0.5F), reach), passed) *
        per_width;
    if constexpr (ramp) {
      covered = bottom - top == 1 ? clamped(multiply_add(reach, ramp_slope, ramp_start), 0, 1) : covered;
    }
    store(out, multiply_add(covered - before, height, load(out)));
    passed = now_passed;
    before = covered;
  }
  store(out, multiply_add(1 - before, height, load(out)));
}

inline void cover_edges(std::span<const PlacedEdge> edges, std::span<const std::uint32_t> chosen, bool soft,
                        Columns& band) {
  Columns own = band;  // A copy can stay in registers.
  for (std::uint32_t number : chosen) {
    const PlacedEdge edge = edges[number];
    for (int row = 0; row < band_rows; row += lanes)
      soft&& edge.shadow ? cover_edge<true>(edge, row, own) : cover_edge<false>(edge, row, own);
  }
  band = own;
}
