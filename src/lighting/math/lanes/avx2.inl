// Eight lanes, with AVX2 and fused multiply-adds. See sse2.inl.

constexpr int lanes = 8;
using RawFloats = __m256;
using RawInts = __m256i;
using RawMask = __m256;
SIGHTLINE_INLINE RawFloats in_every_lane(float value) { return _mm256_set1_ps(value); }
SIGHTLINE_INLINE RawInts in_every_lane(std::int32_t value) { return _mm256_set1_epi32(value); }
#include "lighting/math/lanes/types.inl"

SIGHTLINE_BINARY(Floats, operator+, Floats, _mm256_add_ps)
SIGHTLINE_BINARY(Floats, operator-, Floats, _mm256_sub_ps)
SIGHTLINE_BINARY(Floats, operator*, Floats, _mm256_mul_ps)
SIGHTLINE_BINARY(Floats, operator/, Floats, _mm256_div_ps)
SIGHTLINE_BINARY(Floats, lesser, Floats, _mm256_min_ps)
SIGHTLINE_BINARY(Floats, greater, Floats, _mm256_max_ps)
SIGHTLINE_UNARY(Floats, root, Floats, _mm256_sqrt_ps)
SIGHTLINE_UNARY(Floats, rough_inverse_root, Floats, _mm256_rsqrt_ps)
SIGHTLINE_INLINE Floats operator-(Floats a) { return Floats(_mm256_xor_ps(a.raw, _mm256_set1_ps(-0.0F))); }
SIGHTLINE_INLINE Floats magnitude(Floats a) { return Floats(_mm256_andnot_ps(_mm256_set1_ps(-0.0F), a.raw)); }
SIGHTLINE_INLINE Floats multiply_add(Floats a, Floats b, Floats c) {
  return Floats(_mm256_fmadd_ps(a.raw, b.raw, c.raw));
}

SIGHTLINE_INLINE Mask operator<(Floats a, Floats b) { return Mask(_mm256_cmp_ps(a.raw, b.raw, _CMP_LT_OQ)); }
SIGHTLINE_INLINE Mask operator<=(Floats a, Floats b) { return Mask(_mm256_cmp_ps(a.raw, b.raw, _CMP_LE_OQ)); }
SIGHTLINE_INLINE Mask operator==(Floats a, Floats b) { return Mask(_mm256_cmp_ps(a.raw, b.raw, _CMP_EQ_OQ)); }
SIGHTLINE_INLINE Mask operator!=(Floats a, Floats b) {
  return Mask(_mm256_cmp_ps(a.raw, b.raw, _CMP_NEQ_UQ));
}
SIGHTLINE_BINARY(Mask, operator&, Mask, _mm256_and_ps)
SIGHTLINE_BINARY(Mask, operator|, Mask, _mm256_or_ps)
SIGHTLINE_INLINE std::uint32_t bits(Mask mask) { return _mm256_movemask_ps(mask.raw); }
SIGHTLINE_INLINE Floats masked(Mask mask, Floats a) { return Floats(_mm256_and_ps(mask.raw, a.raw)); }
SIGHTLINE_INLINE Floats select(Mask mask, Floats if_true, Floats if_false) {
  return Floats(_mm256_blendv_ps(if_false.raw, if_true.raw, mask.raw));
}

SIGHTLINE_BINARY(Ints, operator+, Ints, _mm256_add_epi32)
SIGHTLINE_BINARY(Ints, operator*, Ints, _mm256_mullo_epi32)
SIGHTLINE_BINARY(Ints, operator&, Ints, _mm256_and_si256)
SIGHTLINE_BINARY(Ints, operator|, Ints, _mm256_or_si256)
SIGHTLINE_INLINE Ints without_bits(Ints a, Ints b) { return Ints(_mm256_andnot_si256(b.raw, a.raw)); }
SIGHTLINE_INLINE Ints operator<<(Ints a, int count) { return Ints(_mm256_slli_epi32(a.raw, count)); }
SIGHTLINE_INLINE Ints operator>>(Ints a, int count) { return Ints(_mm256_srai_epi32(a.raw, count)); }
SIGHTLINE_INLINE Mask operator==(Ints a, Ints b) {
  return Mask(_mm256_castsi256_ps(_mm256_cmpeq_epi32(a.raw, b.raw)));
}

SIGHTLINE_UNARY(Ints, truncate, Floats, _mm256_cvttps_epi32)
SIGHTLINE_UNARY(Floats, to_floats, Ints, _mm256_cvtepi32_ps)
SIGHTLINE_INLINE Floats whole_part(Floats a) { return to_floats(truncate(a)); }
SIGHTLINE_UNARY(Ints, as_ints, Floats, _mm256_castps_si256)
SIGHTLINE_UNARY(Floats, as_floats, Ints, _mm256_castsi256_ps)
SIGHTLINE_INLINE Ints ints_of(int a, int b, int c, int d, int e, int f, int g, int h) {
  return Ints(_mm256_setr_epi32(a, b, c, d, e, f, g, h));
}

SIGHTLINE_INLINE Floats load(const float* from) { return Floats(_mm256_loadu_ps(from)); }
SIGHTLINE_INLINE void store(float* to, Floats a) { _mm256_storeu_ps(to, a.raw); }
SIGHTLINE_INLINE Ints load_ints(const void* from) {
  return Ints(_mm256_loadu_si256(static_cast<const __m256i*>(from)));
}
SIGHTLINE_INLINE void store(void* to, Ints a) { _mm256_storeu_si256(static_cast<__m256i*>(to), a.raw); }
SIGHTLINE_INLINE Floats load_bytes(const std::uint8_t* from) {
  return to_floats(Ints(_mm256_cvtepu8_epi32(_mm_loadl_epi64(reinterpret_cast<const __m128i*>(from)))));
}
SIGHTLINE_INLINE void store_bytes(std::uint8_t* to, const Ints* four) {
  const __m256i mixed = _mm256_packus_epi16(_mm256_packs_epi32(four[0].raw, four[1].raw),
                                            _mm256_packs_epi32(four[2].raw, four[3].raw));
  store(to, Ints(_mm256_permutevar8x32_epi32(mixed, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7))));
}
SIGHTLINE_INLINE void load_halves(const void* low, const void* high, Ints* out) {
  *out = Ints(_mm256_loadu2_m128i(static_cast<const __m128i*>(high), static_cast<const __m128i*>(low)));
}
/// This takes the place of the one in derived.inl.
SIGHTLINE_INLINE Floats gather_near(const float* cells, Ints numbers) {
  const std::int32_t first = _mm_extract_epi32(_mm256_castsi256_si128(numbers.raw), 3) - 3;
  return Floats(_mm256_permutevar8x32_ps(_mm256_loadu_ps(cells + first), (numbers + -first).raw));
}

SIGHTLINE_INLINE float least_lane(Floats a) {
  __m128 least = _mm_min_ps(_mm256_castps256_ps128(a.raw), _mm256_extractf128_ps(a.raw, 1));
  least = _mm_min_ps(least, _mm_movehl_ps(least, least));
  return _mm_cvtss_f32(_mm_min_ss(least, _mm_movehdup_ps(least)));
}

SIGHTLINE_INLINE void transpose(Floats* square) {
  __m256 halves[8];  // Each half of four of these is a square of four by four.
  for (int i = 0; i < 4; ++i) {
    halves[i] = _mm256_permute2f128_ps(square[i].raw, square[i + 4].raw, 0x20);
    halves[i + 4] = _mm256_permute2f128_ps(square[i].raw, square[i + 4].raw, 0x31);
  }
  for (int i = 0; i < 8; i += 4) {
    const __m256 mixed[4] = {
        _mm256_unpacklo_ps(halves[i], halves[i + 2]), _mm256_unpacklo_ps(halves[i + 1], halves[i + 3]),
        _mm256_unpackhi_ps(halves[i], halves[i + 2]), _mm256_unpackhi_ps(halves[i + 1], halves[i + 3])};
    square[i].raw = _mm256_unpacklo_ps(mixed[0], mixed[1]);
    square[i + 1].raw = _mm256_unpackhi_ps(mixed[0], mixed[1]);
    square[i + 2].raw = _mm256_unpacklo_ps(mixed[2], mixed[3]);
    square[i + 3].raw = _mm256_unpackhi_ps(mixed[2], mixed[3]);
  }
}
