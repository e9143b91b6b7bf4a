// The inner loops of shine.cpp.

/// Multiplies each of `shares` by the lamp's falloff and cone, at a place so far `ahead` and `aside`.
inline void fade_places(const Shading& lamp, const float* ahead, const float* aside, int count,
                        float* shares) {
  for (int i = 0; i < count; i += lanes)
    store(shares + i, load(shares + i) * strength(lamp, load(ahead + i), load(aside + i)));
}

/// A bit for each of a cell's points that has any light.
inline Bits64 lit_points(const float* light, int count) {
  Bits64 lit = 0;
  for (int i = 0; i < count; i += lanes) lit |= Bits64{bits(load(light + i) > 0)} << i;
  return lit & first_bits(count);
}

/// Multiplies a cell's light by what has passed, or by 0 for the points that are not among the `lit`.
inline void multiply_lit(const float* passed, Bits64 lit, int count, float* light) {
  for (int i = 0; i < count; i += lanes) {
    const auto is_lit = lanes_in(static_cast<std::uint32_t>(lit >> i));
    store(light + i, is_lit ? load(light + i) * load(passed + i) : all(0));
  }
}
