// The inner loops of ShadowReader.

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

/// Sets `out` to the sum of the chosen triangles at `most_lanes` points. Each stands for a pixel far too
/// small to see, which only settles what happens exactly on an edge.
inline void sum_triangles(const ShadowReader::Triangle* triangles, std::span<const std::uint32_t> chosen,
                          const double* xs, const double* ys, const float* sizes, float* out) {
  std::fill_n(out, most_lanes, 0.0F);
  for (std::uint32_t number : chosen) {
    const auto& [apex, first, second, corner, end, sliver] = triangles[number];
    const Vec step = sliver != nullptr ? sliver->step_direction() : first;
    const double to_end = perp_dot(end, corner);
    alignas(32) float heights[4][most_lanes];
    for (int i = 0; i < most_lanes; ++i) {
      const double x = xs[i] - apex.x;
      const double y = ys[i] - apex.y;
      heights[0][i] = static_cast<float>(first.x * y - first.y * x);
      heights[1][i] = static_cast<float>(second.y * x - second.x * y);
      heights[2][i] = static_cast<float>(end.x * y - end.y * x - to_end);
      heights[3][i] = static_cast<float>(step.x * y - step.y * x);
    }
    for (int i = 0; i < most_lanes; i += lanes) {
      const auto cover = [&](int side, Vec along) {
        const Floats width = load(sizes + i) * static_cast<float>(std::abs(along.x) + std::abs(along.y));
        return clamped(load(heights[side] + i) / width + 0.5F, 0, 1);
      };
      const Floats past_second = 1 - cover(1, second);
      Floats value = greater(cover(0, first) - past_second, all(0));
      if (sliver != nullptr) {
        const Floats a = load(heights[0] + i);
        const Floats b = load(heights[1] + i);
        const Floats lean = clamped((a - b) / greater(a + b, all(1e-30F)), -1, 1);
        Floats sum = all(0);
        for (int term = 5; term >= 0; --term) sum = multiply_add(sum, lean, all(sliver->value.terms[term]));
        value = multiply_add(greater(cover(3, step) - past_second, all(0)), all(sliver->step), value * sum);
      }
      store(out + i, multiply_add(value, cover(2, end), load(out + i)));
    }
  }
}
