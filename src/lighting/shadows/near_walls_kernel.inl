// The inner loop of NearWalls::cull.

/// Lists those of the walls from `first` up to `end` that may touch a sector, but for the two `skipped`, and
/// returns where the list ends. A wall is left out if it is wholly above the first two planes, wholly below
/// both, or wholly below the third. For each `most_lanes` walls, `walls` has the x and the y of the first
/// ends, and then of the second. `first` is a multiple of `cull_block`.
inline std::uint32_t* cull(const float* walls, std::size_t first, std::size_t end, const CullPlanes planes,
                           std::array<std::uint32_t, 2> skipped, std::uint32_t* out) {
  for (; first < end; first += 64) {
    const std::size_t count = std::min<std::size_t>(end - first, 64);
    std::uint64_t kept = 0;
    for (std::size_t i = 0; i < count; i += lanes) {
      const float* const block = walls + (first + i / most_lanes * most_lanes) * 4 + i % most_lanes;
      Floats heights[3][2];
      for (std::size_t side = 0; side < 2; ++side) {
        const Floats x = load(block + 2 * side * most_lanes);
        const Floats y = load(block + (2 * side + 1) * most_lanes);
        for (int j = 0; j < 3; ++j) heights[j][side] = height_over(planes.planes[j], x, y);
      }
      const auto& [one, other, last] = heights;
      const Floats lowest = lesser(lesser(one[0], one[1]), lesser(other[0], other[1]));
      const Floats highest = greater(greater(one[0], one[1]), greater(other[0], other[1]));
      const Floats third = greater(last[0], last[1]);
      kept |= std::uint64_t{bits(greater(lowest, -lesser(highest, third)) <= planes.slack)} << i;
    }
    kept &= ~std::uint64_t{0} >> (64 - count);
    for (std::uint32_t wall : skipped) kept &= ~(std::uint64_t{wall - first < 64} << wall % 64);
    for (; kept != 0; kept &= kept - 1) *out++ = static_cast<std::uint32_t>(first) + std::countr_zero(kept);
  }
  return out;
}
