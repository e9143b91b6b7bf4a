// What is the same for every vector of four lanes.

SIGHTLINE_INLINE float least_lane(Floats a) {
  const Floats pairs = lesser(zip_low(a, a), zip_high(a, a));
  float each[lanes];
  store(each, lesser(pairs, zip_high(pairs, pairs)));
  return each[0];
}

/// Swaps the rows and columns of `lanes` vectors.
SIGHTLINE_INLINE void transpose(Floats* square) {
  const Floats mixed[4] = {zip_low(square[0], square[2]), zip_low(square[1], square[3]),
                           zip_high(square[0], square[2]), zip_high(square[1], square[3])};
  square[0] = zip_low(mixed[0], mixed[1]);
  square[1] = zip_high(mixed[0], mixed[1]);
  square[2] = zip_low(mixed[2], mixed[3]);
  square[3] = zip_high(mixed[2], mixed[3]);
}

/// Fills 32 bytes of vectors from two blocks of 16.
SIGHTLINE_INLINE void load_halves(const void* low, const void* high, Ints* out) {
  out[0] = load_ints(low);
  out[1] = load_ints(high);
}
