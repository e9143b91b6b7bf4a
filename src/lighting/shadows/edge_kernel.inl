// Adds an edge to the steps of a row of tiles. Those go column by column, so a vector holds all or part of a
// column.

/// The tiles start at the row y. Returns the first and the last column that it has changed.
template <Smoothing smoothing>
SIGHTLINE_INLINE std::pair<int, int> cover_edge(const PlacedEdge edge, int y, float* steps) {
  const auto x_at = [&](int row) {
    return scalar::clamped(edge.x + (static_cast<float>(row) - edge.top) * edge.slope, edge.left, edge.right);
  };
  const float least = scalar::lesser(x_at(y), x_at(y + tile_side));
  const float most = scalar::greater(x_at(y), x_at(y + tile_side));
  for (int row = 0; row < tile_side; row += lanes) {
    const Floats rows = lane_numbers() + static_cast<float>(y + row);
    const Floats top = clamped(rows, edge.top, edge.bottom);
    const Floats bottom = clamped(rows + 1, edge.top, edge.bottom);
    const Floats height = (bottom - top) * edge.step;
    if constexpr (smoothing == Smoothing::upright) {
      // An edge that is only taken as upright stands as far out from the polygon as it reaches.
      const float x = scalar::clamped(edge.step * -1e6F, least, most);
      float* const out = steps + static_cast<std::ptrdiff_t>(x) * tile_side + row;
      const Floats after = height * (x - scalar::whole_part(x));
      store(out, load(out) + (height - after));
      store(out + tile_side, load(out + tile_side) + after);
      continue;
    }
    const Floats at_top = clamped((top - edge.top) * edge.slope + edge.x, least, most);
    const Floats at_bottom = clamped((bottom - edge.top) * edge.slope + edge.x, least, most);
    const Floats width = greater(magnitude(at_top - at_bottom), all(1e-6F));
    const Floats per_width = 1 / width;
    const Floats ramp_slope = rough_inverse_root(all(1 + edge.slope * edge.slope));
    const Floats ramp_start = 0.5F - (width * 0.5F + 0.5F) * ramp_slope;
    // From the edge's left end in each row to the right side of the column.
    Floats reach = (scalar::whole_part(least) + 1) - lesser(at_top, at_bottom);
    Floats passed = all(0);  // How much of the width lay before this column.
    Floats before = all(0);  // What was covered of the column before.
    float* out = steps + static_cast<std::ptrdiff_t>(least) * tile_side + row;
    for (const float* const end = steps + (static_cast<std::ptrdiff_t>(most) + 1) * tile_side; out < end;
         out += tile_side) {
      const Floats now = lesser(greater(reach, all(0)), width);
      Floats covered = ((now - passed) * (reach - (now + passed) * 0.5F) + passed) * per_width;
      if constexpr (smoothing == Smoothing::ramp)
        covered = select(bottom - top == 1, clamped(reach * ramp_slope + ramp_start, 0, 1), covered);
      store(out, (covered - before) * height + load(out));
      passed = now;
      before = covered;
      reach += 1;
    }
    store(out, (1 - before) * height + load(out));
  }
  return {static_cast<int>(least), static_cast<int>(most) + 1};
}
