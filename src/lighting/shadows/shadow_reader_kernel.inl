// The inner loop of ShadowReader.

/// A bit for each triangle, clear if it misses a box that reaches `half` each way, while its middle slides.
inline std::uint32_t may_touch(const ShadowReader::Sides& sides, glm::vec2 middle, glm::vec2 half,
                               glm::vec2 slide) {
  std::uint32_t found = 0;
  for (int lane = 0; lane < most_lanes; lane += lanes) {
    Floats least = all(1);
    for (int i = 0; i < 3; ++i) {
      const Floats x = load(sides.x[i] + lane);
      const Floats y = load(sides.y[i] + lane);
      Floats height =
          multiply_add(x, all(middle.x), multiply_add(y, all(middle.y), load(sides.at_origin[i] + lane)));
      height += half == glm::vec2(0) ? magnitude(multiply_add(x, all(slide.x), y * slide.y))
                                     : multiply_add(magnitude(x), all(half.x), magnitude(y) * half.y);
      least = lesser(least, height);
    }
    found |= bits(least >= 0) << lane;
  }
  return found;
}

/// Lists the triangles of the chosen blocks that may touch such a box, and returns how many there are.
inline std::size_t sift_triangles(const ShadowReader::Sides* blocks, std::span<const std::uint32_t> chosen,
                                  glm::vec2 middle, glm::vec2 half, glm::vec2 slide, std::uint32_t* out) {
  std::size_t count = 0;
  for (std::size_t first = 0; first < chosen.size(); first += 8) {
    std::uint64_t found = 0;
    for (std::size_t i = first; i < std::min(first + 8, chosen.size()); ++i)
      found |= std::uint64_t{may_touch(blocks[chosen[i]], middle, half, slide)} << (i - first) * most_lanes;
    for (; found != 0; found &= found - 1) {
      const int bit = std::countr_zero(found);
      out[count++] = chosen[first + bit / most_lanes] * most_lanes + bit % most_lanes;
    }
  }
  return count;
}
