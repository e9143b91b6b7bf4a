// The kernel of glow_pass.hpp. A pixel belongs to a triangle if its centre is inside, or on a side that is to
// the right or above. Two triangles work out a side that they share alike, so no pixel is missed or doubled.

/// Where a triangle crosses each row of a band.
struct GlowSpans {
  std::int32_t place[band_rows];
  float start[band_rows];
  float width[band_rows];
};

/// Returns a bit for each row that has any pixels.
inline std::uint32_t find_glow_spans(const GlowTriangle& triangle, int y0, int width, int stride,
                                     GlowSpans& spans) {
  const auto& [top, middle, bottom] = triangle.corners;
  const auto slope = [](const glm::vec2& from, const glm::vec2& to) {
    return (to.x - from.x) / (to.y - from.y > 1e-12F ? to.y - from.y : 1e-12F);
  };
  const float slopes[3] = {slope(top, bottom), slope(top, middle), slope(middle, bottom)};
  std::uint32_t filled = 0;
  for (int row = 0; row < band_rows; row += lanes) {
    const Floats rows = lane_numbers() + static_cast<float>(row);
    const Floats y = rows + (static_cast<float>(y0) + 0.5F);
    const Floats whole_side = multiply_add(y - top.y, all(slopes[0]), all(top.x));
    const Floats bent_side = y < middle.y ? multiply_add(y - top.y, all(slopes[1]), all(top.x))
                                          : multiply_add(y - middle.y, all(slopes[2]), all(middle.x));
    const Ints first = truncate(clamped(lesser(whole_side, bent_side) + 0.5F, 0, static_cast<float>(width)));
    const Ints end = truncate(clamped(greater(whole_side, bent_side) + 0.5F, 0, static_cast<float>(width)));
    const Ints place = truncate(rows) * stride + first;
    std::memcpy(spans.place + row, &place, sizeof place);
    store(spans.start + row, to_floats(first) + (0.5F - top.x));
    store(spans.width + row, to_floats(end - first));
    filled |= bits((y >= top.y) & (y < bottom.y) & (first < end)) << row;
  }
  return filled;
}

inline void add_glow_triangles(std::span<const GlowTriangle* const> triangles, int y0, int width,
                               const Channels& light, int stride) {
  float* const planes[3] = {light.red, light.green, light.blue};
  for (const GlowTriangle* triangle : triangles) {
    GlowSpans spans;
    std::uint32_t rows = find_glow_spans(*triangle, y0, width, stride, spans);
    if (rows == 0) continue;

    const auto& [top, middle, bottom] = triangle->corners;
    const float ax = middle.x - top.x;
    const float ay = middle.y - top.y;
    const float bx = bottom.x - top.x;
    const float by = bottom.y - top.y;
    const float area = ax * by - ay * bx;
    // Across a hair of a triangle, rounding would make the blend wild.
    const float scale = area * area > 1e-5F * (ax * ax + bx * bx + by * by) ? 1 / area : 0;
    Floats base[3];
    Floats across[3];
    Floats down[3];
    for (int c = 0; c < 3; ++c) {
      const float first = triangle->colors[0][c];
      const float a = (triangle->colors[1][c] - first) * scale;
      const float b = (triangle->colors[2][c] - first) * scale;
      base[c] = all(first);
      across[c] = all(a * by - b * ay);
      down[c] = all(b * ax - a * bx);
    }

    // One vector of each row, and then the next of those that are longer: so few branches are mispredicted.
    const float first_y = static_cast<float>(y0) + 0.5F - top.y;
    for (int column = 0; rows != 0;) {
      const Floats steps = lane_numbers() + static_cast<float>(column);
      for (std::uint32_t left = rows; left != 0; left &= left - 1) {
        const int row = std::countr_zero(left);
        const Floats x = steps + spans.start[row];
        const Floats y = all(first_y + static_cast<float>(row));
        const auto inside = steps < spans.width[row];
        const int place = spans.place[row] + column;
        const auto add = [&](int c) {
          const Floats glow = multiply_add(x, across[c], multiply_add(y, down[c], base[c]));
          store(planes[c] + place, load(planes[c] + place) + (inside ? greater(glow, all(0)) : all(0)));
        };
        add(0);
        add(1);
        add(2);
      }
      column += lanes;
      std::uint32_t longer = 0;
      for (int row = 0; row < band_rows; row += lanes)
        longer |= bits(load(spans.width + row) > static_cast<float>(column)) << row;
      rows &= longer;
    }
  }
}
