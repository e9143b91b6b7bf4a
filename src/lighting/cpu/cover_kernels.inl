// The kernel that adds a shadow's edges and slivers to the steps of a band. See band.hpp.

inline Floats part_covered(const PixelCut& cut, Floats height) {
  const Floats within = clamped(height, -cut.reach, cut.reach);
  const Floats over = within - clamped(within, -cut.straight, cut.straight);
  return multiply_add(over * -cut.bend, magnitude(over), multiply_add(within, all(cut.slope), all(0.5F)));
}

/// The pixels of a sliver that need more than its two sides, from the least care to the most.
enum class Care : std::uint8_t { sides, step, end, apex, exact };

/// Draws `lanes` rows from y, in the columns from `from` up to `to`.
template <Care care>
inline void cover_columns(const PlacedSliver& sliver, int y, int from, int to, float* steps) {
  const Floats zero = all(0);
  const Floats half = all(0.5F);
  const Floats rows = lane_numbers() + static_cast<float>(y);
  const Floats dy = rows + (0.5F - sliver.origin_y);
  const auto base_of = [dy](const Plane& of) { return multiply_add(dy, all(of.y), all(of.at_origin)); };
  const Floats first_base = base_of(sliver.first);
  const Floats second_base = base_of(sliver.second);
  const Floats end_base = base_of(sliver.end);
  const Floats clear_base = sliver.clear - base_of(sliver.along);
  // Nothing is drawn past the limit, nor in the rows outside the box.
  const auto shown = (rows >= static_cast<float>(sliver.box.y0)) & (rows < static_cast<float>(sliver.box.y1));
  const Floats least_clear = select(shown, sliver.clear - sliver.limit, 1e30F);
  const float slopes[4] = {sliver.first.x, sliver.second.x, sliver.end.x, -sliver.along.x};
  const std::array<float, 6> terms = sliver.value.terms;
  const std::array<float, 2> mix = sliver.step_mix;
  const float step = sliver.step;
  const PixelCut cut = sliver.end_cut;
  const Floats least_distance = greater(magnitude(dy), all(sliver.has_apex ? 0 : 1));

  Floats dx = all(static_cast<float>(from) + 0.5F - sliver.origin_x);
  Floats before = zero;
  float* out = steps + std::ptrdiff_t{from} * band_rows;
  const float* const last = steps + std::ptrdiff_t{to} * band_rows;
  do {
    Floats first = multiply_add(dx, all(slopes[0]), first_base);
    Floats second = multiply_add(dx, all(slopes[1]), second_base);
    if constexpr (care >= Care::apex) {
      // Within a pixel of the apex the sides sharpen, so that a whole fan still adds up to 1.
      const Floats nearness = 1 / lesser(greater(magnitude(dx), least_distance), all(1));
      first *= nearness;
      second *= nearness;
    }
    // This is the lean of the middle of what is covered.
    Floats lean = (greater(first, half) - greater(second, half)) / greater(first + second, all(1e-2F));
    const Floats past_step = multiply_add(first, all(mix[0]), second * -mix[1]);
    Floats covered = lesser(first, half) + lesser(second, half);
    Floats stepped = lesser(past_step, half) + lesser(second, half);
    if constexpr (care == Care::exact) {
      const Plane& a = sliver.first;
      const Plane& b = sliver.second;
      const Floats past_second = 1 - part_covered(pixel_cut(b.x, b.y), second);
      covered = part_covered(pixel_cut(a.x, a.y), first) - past_second;
      stepped = part_covered(pixel_cut(a.x * mix[0] - b.x * mix[1], a.y * mix[0] - b.y * mix[1]), past_step) -
                past_second;
      lean = clamped(lean, -1, 1);
    }
    const Floats squared = lean * lean;
    const auto pair = [&](int i) { return multiply_add(lean, all(terms[i + 1]), all(terms[i])); };
    Floats value =
        greater(covered, zero) * multiply_add(multiply_add(pair(4), squared, pair(2)), squared, pair(0));
    if constexpr (care >= Care::step) value = multiply_add(greater(stepped, zero), all(step), value);
    if constexpr (care >= Care::end) {
      const Floats end = multiply_add(dx, all(slopes[2]), end_base);
      const Floats clear = multiply_add(dx, all(slopes[3]), clear_base);
      value =
          masked((end > -cut.reach) & (clear > least_clear), value * part_covered(cut, greater(end, clear)));
    }
    store(out, (load(out) - before) + value);
    before = value;
    dx += 1;
    out += band_rows;
  } while (out != last);
  store(out, load(out) - before);
}

inline void cover_sliver(const PlacedSliver& sliver, bool exact_sides, Band& band) {
  using scalar::greater;
  using scalar::lesser;
  // The centres of the first and the last row that it has in the band, from its origin.
  const float to_row = 0.5F - sliver.origin_y;
  const float top = static_cast<float>(std::max(sliver.box.y0, band.y0)) + to_row;
  const float bottom = static_cast<float>(std::min(sliver.box.y1, band.y0 + band_rows) - 1) + to_row;
  const auto furthest_in = [&](const Plane& side) {
    return greater(side.y * top, side.y * bottom) + side.at_origin;
  };
  // Each side bounds the columns on the left or on the right, where it is as far out as it is smoothed.
  float low = -1e6F;
  float high = 1e6F;
  for (int i = 0; i < 2; ++i) {
    const float scale = sliver.columns_per_height[i];
    const float bound =
        (furthest_in(i == 0 ? sliver.first : sliver.second) + (exact_sides ? 0.71F : 0.5F)) * -scale;
    low = greater(low, lesser(bound, scale * 1e30F));
    high = lesser(high, greater(bound, scale * 1e30F));
  }
  const float to_column = sliver.origin_x + 0.5F;
  const int from = std::max(static_cast<int>(lesser(low, 1e6F) + to_column), sliver.box.x0);
  const int to = std::min(static_cast<int>(greater(high, -1e6F) + to_column), sliver.box.x1);
  if (from >= to) return;
  band.low = std::min(band.low, from);
  band.high = std::max(band.high, to + 1);

  // The loop draws all of the band's rows, so any of them may meet the end.
  const float above = static_cast<float>(band.y0) + to_row;
  const Plane& end = sliver.end;
  const glm::vec2 columns = (glm::vec2(from + 1, to) - to_column) * end.x;
  const float least = lesser(columns.x, columns.y) + lesser(end.y * above, end.y * (above + (band_rows - 1)));
  const bool near_end = !sliver.out_of_range && end.at_origin + least < sliver.end_cut.reach;
  const bool near_apex = sliver.has_apex && above < 1 && above > -band_rows;
  for (int row = 0; row < band_rows; row += lanes) {
    const auto draw = exact_sides        ? cover_columns<Care::exact>
                      : near_apex        ? cover_columns<Care::apex>
                      : near_end         ? cover_columns<Care::end>
                      : sliver.step != 0 ? cover_columns<Care::step>
                                         : cover_columns<Care::sides>;
    draw(sliver, band.y0 + row, from, to, band.steps + row);
  }
}

template <Smoothing smoothing>
inline void cover_edges(const PlacedEdge* edges, const std::uint64_t* words, Band& band) {
  for (std::uint64_t left = words[static_cast<int>(smoothing)]; left != 0; left &= left - 1) {
    const auto [first, last] = cover_edge<smoothing>(edges[std::countr_zero(left)], band.y0, band.steps);
    band.low = std::min(band.low, first);
    band.high = std::max(band.high, last + 1);
  }
}

inline void cover(const PlacedLight& light, bool exact_sides, Band& out) {
  Band band = out;
  const std::span<const PlacedEdge> edges = light.edges;
  const std::span<const PlacedSliver> slivers = light.slivers;
  const std::uint64_t* words = light.crossings + (band.y0 / 8 - light.lamp.box.y0 / 8) * light.words_in_row();
  for (std::size_t first = 0; first < edges.size(); first += 64, words += 3) {
    cover_edges<Smoothing::upright>(&edges[first], words, band);
    cover_edges<Smoothing::exact>(&edges[first], words, band);
    cover_edges<Smoothing::ramp>(&edges[first], words, band);
  }
  for (std::size_t first = 0; first < slivers.size(); first += 64, ++words) {
    for (std::uint64_t left = *words; left != 0; left &= left - 1)
      cover_sliver(slivers[first + std::countr_zero(left)], exact_sides, band);
  }
  out = band;
}
