// The inner loops of sill_light.cpp.

/// A bit for each of eight triangles, clear if `height(x, y, at_origin)` is negative for one of its sides.
template <class Height>
inline std::uint32_t not_outside(const TriangleSides& sides, const Height& height) {
  std::uint32_t found = 0;
  for (int lane = 0; lane < most_lanes; lane += lanes) {
    Floats least = all(1);
    for (int i = 0; i < 3; ++i)
      least = lesser(
          least, height(load(sides.x[i] + lane), load(sides.y[i] + lane), load(sides.at_origin[i] + lane)));
    found |= bits(least >= 0) << lane;
  }
  return found;
}

/// Lists the blocks with a triangle that may touch the box, and returns how many there are.
inline std::size_t find_reaching(std::span<const TriangleSides> blocks, glm::vec2 low, glm::vec2 high,
                                 std::uint32_t* out) {
  const auto height = [&](Floats x, Floats y, Floats at_origin) {
    return greater(x * low.x, x * high.x) + greater(y * low.y, y * high.y) + at_origin;
  };
  std::size_t count = 0;
  for (std::uint32_t i = 0; i < blocks.size(); ++i) {
    out[count] = i;
    count += not_outside(blocks[i], height) != 0 ? 1 : 0;
  }
  return count;
}

/// Lists the triangles of the chosen blocks that the segment from `a` to `b` may cross, and returns how many
/// there are.
inline std::size_t find_crossed(std::span<const TriangleSides> blocks, std::span<const std::uint32_t> chosen,
                                glm::vec2 a, glm::vec2 b, std::uint32_t* out) {
  const auto height = [&](Floats x, Floats y, Floats at_origin) {
    return greater(multiply_add(x, all(a.x), multiply_add(y, all(a.y), at_origin)),
                   multiply_add(x, all(b.x), multiply_add(y, all(b.y), at_origin)));
  };
  std::size_t count = 0;
  for (std::size_t first = 0; first < chosen.size(); first += 8) {
    std::uint64_t found = 0;
    for (std::size_t i = first; i < std::min(first + 8, chosen.size()); ++i)
      found |= std::uint64_t{not_outside(blocks[chosen[i]], height)} << (i - first) * most_lanes;
    for (; found != 0; found &= found - 1) {
      const int bit = std::countr_zero(found);
      out[count++] = chosen[first + bit / most_lanes] * most_lanes + bit % most_lanes;
    }
  }
  return count;
}

/// Clamps each share and multiplies it by the lamp's strength at `start + i * step`, in the lamp's own
/// coordinates. There must be `most_lanes` floats past the end, which it leaves as they are.
inline void shade_cells(const Shading& lamp, glm::vec2 start, glm::vec2 step, int count, float* shares) {
  for (int i = 0; i < count; i += lanes) {
    const Floats cells = lane_numbers() + static_cast<float>(i);
    const Floats old = load(shares + i);
    const Floats lit =
        clamped(old, 0, 1) * strength(lamp, cells * step.x + start.x, cells * step.y + start.y);
    store(shares + i, cells < static_cast<float>(count) ? lit : old);
  }
}
