// The inner loop of ShadowReader.

/// Lists the triangles that may touch a box that reaches `half` each way, or a point that slides so far each
/// way. Returns where the list ends.
inline std::uint32_t* sift_triangles(std::span<const ShadowReader::Sides> blocks, glm::vec2 middle,
                                     glm::vec2 half, glm::vec2 slide, std::uint32_t* out) {
  for (std::size_t first = 0, count = blocks.size() * most_lanes; first < count; first += 64) {
    std::uint64_t found = 0;
    for (std::size_t at = first; at < std::min(first + 64, count); at += lanes) {
      const ShadowReader::Sides& sides = blocks[at / most_lanes];
      Floats least = all(1);
      for (int i = 0; i < 3; ++i) {
        const Floats x = load(sides.x[i] + at % most_lanes);
        const Floats y = load(sides.y[i] + at % most_lanes);
        const Floats height =
            multiply_add(x, all(middle.x), y * middle.y + load(sides.at_origin[i] + at % most_lanes));
        least =
            lesser(least, height + (half == glm::vec2(0) ? magnitude(x * slide.x + y * slide.y)
                                                         : magnitude(x) * half.x + magnitude(y) * half.y));
      }
      found |= std::uint64_t{bits(least >= 0)} << (at - first);
    }
    for (; found != 0; found &= found - 1) *out++ = first + std::countr_zero(found);
  }
  return out;
}
