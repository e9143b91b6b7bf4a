// The inner loop of NearWalls::cull.

/// `walls` is `cull_block` values each of x and y of the first ends, then of the second. A wall's bit is
/// clear if it is wholly above the first two planes, wholly below both, or wholly below the third.
inline std::uint32_t cull(const float* walls, const CullPlanes& planes) {
  std::uint32_t kept = 0;
  for (std::size_t i = 0; i < cull_block; i += lanes) {
    Floats lowest = all(1e30F);
    Floats highest = all(-1e30F);
    Floats third = all(-1e30F);
    for (std::size_t end = 0; end < 2; ++end) {
      const Floats x = load(walls + cull_block * 2 * end + i);
      const Floats y = load(walls + cull_block * (2 * end + 1) + i);
      const Floats first = height_over(planes.planes[0], x, y);
      const Floats second = height_over(planes.planes[1], x, y);
      lowest = lesser(lowest, lesser(first, second));
      highest = greater(highest, greater(first, second));
      third = greater(third, height_over(planes.planes[2], x, y));
    }
    kept |= bits(greater(lowest, -lesser(highest, third)) <= planes.slack) << i;
  }
  return kept;
}
