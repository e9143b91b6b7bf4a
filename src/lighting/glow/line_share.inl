// The kernel of line_share.hpp.

/// Adds up the triangles along each of `count` lines.
inline void share_along_lines(std::span<const LineShareTriangle> triangles, const float* ends,
                              std::size_t count, float* out) {
  for (std::size_t line = 0; line < count; line += lanes) {
    const float* const block = ends + line / most_lanes * most_lanes * 4 + line % most_lanes;
    const Floats from_x = load(block);
    const Floats from_y = load(block + most_lanes);
    const Floats to_x = load(block + 2 * most_lanes);
    const Floats to_y = load(block + 3 * most_lanes);
    Floats sum = all(0);
    for (const LineShareTriangle& triangle : triangles) {
      const Floats from[3] = {height_over(triangle.first, from_x, from_y),
                              height_over(triangle.second, from_x, from_y),
                              height_over(triangle.end, from_x, from_y)};
      const Floats to[3] = {height_over(triangle.first, to_x, to_y), height_over(triangle.second, to_x, to_y),
                            height_over(triangle.end, to_x, to_y)};
      const Floats inside =
          lesser(lesser(greater(from[0], to[0]), greater(from[1], to[1])), greater(from[2], to[2]));
      if (bits(inside > 0) == 0) continue;
      Floats low = all(0);
      Floats high = all(1);
      for (int side = 0; side < 3; ++side) {
        const Floats crossing =
            magnitude(from[side]) / greater(magnitude(from[side] - to[side]), all(1e-20F));
        low = from[side] < 0 ? greater(low, lesser(crossing, all(1))) : low;
        high = to[side] < 0 ? lesser(high, crossing) : high;
      }
      // Gauss's rule of two points.
      Floats value = all(0);
      for (const float part : {0.21132487F, 0.78867513F}) {
        const Floats at = blend(low, high, all(part));
        const Floats first = blend(from[0], to[0], at);
        const Floats t = clamped(first / greater(first + blend(from[1], to[1], at), all(1e-20F)), 0, 1);
        const std::array<float, 4>& terms = triangle.value;
        value += multiply_add(multiply_add(multiply_add(t, all(terms[3]), all(terms[2])), t, all(terms[1])),
                              t, all(terms[0]));
      }
      sum += inside > 0 ? greater(high - low, all(0)) * value * 0.5F : all(0);
    }
    store(out + line, clamped(sum, 0, 1));
  }
}
