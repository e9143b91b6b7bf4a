// The pass `add_glow`. A pixel belongs to a triangle if its centre is inside, or on a side that is to
// the right or above. Two triangles work out a side that they share alike, so no pixel is missed or doubled.

enum class Drawing : std::uint8_t { set, lower, clear };

/// Sets the band's sums to the triangles' glow, lowers them to it, or clears them there.
template <Drawing drawing>
inline void draw_glow(std::span<const GlowTriangle* const> triangles, const Band band) {
  const auto slope = [](const glm::vec2& from, const glm::vec2& to) {
    return (to.x - from.x) / (to.y - from.y > 1e-12F ? to.y - from.y : 1e-12F);
  };
  const auto column_at = [&](Floats x) {
    return whole_part(clamped(x + 0.5F, 0, static_cast<float>(band.width)));
  };
  for (const GlowTriangle* triangle : triangles) {
    const auto& [top, middle, bottom] = triangle->corners;
    const float slopes[3] = {slope(top, bottom), slope(top, middle), slope(middle, bottom)};
    const auto [ax, ay] = std::pair(middle.x - top.x, middle.y - top.y);
    const auto [bx, by] = std::pair(bottom.x - top.x, bottom.y - top.y);
    const float area = ax * by - ay * bx;
    // Across a hair of a triangle, rounding would make the blend wild.
    const float scale = area * area > 1e-5F * (ax * ax + bx * bx + by * by) ? 1 / area : 0;

    for (int row = 0; row < band_rows; row += lanes) {
      const Floats y = lane_numbers() + (static_cast<float>(band.y0 + row) + 0.5F);
      const Floats whole_side = multiply_add(y - top.y, all(slopes[0]), all(top.x));
      const Floats bent_side = select(y < middle.y, multiply_add(y - top.y, slopes[1], top.x),
                                      multiply_add(y - middle.y, slopes[2], middle.x));
      const auto crossed = (y >= top.y) & (y < bottom.y);
      const Floats first =
          select(crossed, column_at(lesser(whole_side, bent_side)), static_cast<float>(band.width));
      const Floats end = masked(crossed, column_at(greater(whole_side, bent_side)));
      Floats base[3];
      Floats across[3];
      for (int c = 0; c < 3; ++c) {
        const float at_top = triangle->colors[0][c];
        const float a = (triangle->colors[1][c] - at_top) * scale;
        const float b = (triangle->colors[2][c] - at_top) * scale;
        across[c] = all(a * by - b * ay);
        base[c] = multiply_add(y - top.y, all(b * ax - a * bx), all(at_top));
      }

      const float least = least_lane(first);
      float* sums = band.sums + static_cast<std::ptrdiff_t>(least) * 3 * band_rows + row;
      const float* const stop = band.sums + static_cast<std::ptrdiff_t>(-least_lane(-end)) * 3 * band_rows;
      for (Floats column = all(least); sums < stop; sums += std::ptrdiff_t{3} * band_rows, column += 1) {
        const auto inside = (column >= first) & (column < end);
        const Floats x = column + (0.5F - top.x);
        for (std::ptrdiff_t c = 0; c < 3; ++c) {
          const Floats glow = multiply_add(x, across[c], base[c]);
          const Floats old = load(sums + c * band_rows);
          const Floats drawn = drawing == Drawing::lower ? lesser(old, greater(glow, all(0)))
                               : drawing == Drawing::set ? glow
                                                         : all(0);
          store(sums + c * band_rows, select(inside, drawn, old));
        }
      }
    }
  }
}
