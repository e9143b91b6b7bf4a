// The inner loops of sill_light.cpp.

/// Lists the triangles that the segment from `a` to `b` may cross, and returns how many there are.
inline std::size_t find_crossed(std::span<const TriangleSides> blocks, glm::vec2 a, glm::vec2 b,
                                std::uint32_t* out) {
  std::size_t count = 0;
  std::uint32_t first = 0;
  for (const TriangleSides& sides : blocks) {
    for (int lane = 0; lane < most_lanes; lane += lanes, first += lanes) {
      Floats least = all(1);
      for (int i = 0; i < 3; ++i) {
        const Floats x = load(sides.x[i] + lane);
        const Floats y = load(sides.y[i] + lane);
        const Floats at_origin = load(sides.at_origin[i] + lane);
        least = lesser(least, greater(multiply_add(x, all(a.x), multiply_add(y, all(a.y), at_origin)),
                                      multiply_add(x, all(b.x), multiply_add(y, all(b.y), at_origin))));
      }
      for (std::uint32_t found = bits(least >= 0); found != 0; found &= found - 1)
        out[count++] = first + std::countr_zero(found);
    }
  }
  return count;
}

/// Clamps each share and multiplies it by the lamp's strength at `start + i * step`, in the lamp's own
/// coordinates. It spoils up to `most_lanes` floats past the end.
inline void shade_cells(const Shading& lamp, glm::vec2 start, glm::vec2 step, int count, float* shares) {
  for (int i = 0; i < count; i += lanes) {
    const Floats cells = lane_numbers() + static_cast<float>(i);
    store(shares + i, clamped(load(shares + i), 0, 1) *
                          strength(lamp, cells * step.x + start.x, cells * step.y + start.y));
  }
}
