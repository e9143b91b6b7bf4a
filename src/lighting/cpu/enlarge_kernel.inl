// The inner loop of enlarge.cpp.

/// Writes two pixels for each of `count` texels, from two rows and one more texel at each end. It is a plain
/// loop because compilers find the best way to interleave the two by themselves.
inline void blend_doubled(const float* __restrict own, const float* __restrict other, std::ptrdiff_t count,
                          float* __restrict out) {
  const auto column = [&](std::ptrdiff_t x) { return (3 * own[x] + other[x]) * (1.0F / 16); };
  for (std::ptrdiff_t x = 0; x < count; ++x) {
    out[2 * x] = 3 * column(x) + column(x - 1);
    out[2 * x + 1] = 3 * column(x) + column(x + 1);
  }
}
