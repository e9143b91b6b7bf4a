// Four lanes on any x86-64 processor. The comments here hold for the other sets of instructions too.

constexpr int lanes = 4;
using RawFloats = __m128;
using RawInts = __m128i;
using RawMask = __m128;
SIGHTLINE_INLINE RawFloats in_every_lane(float value) { return _mm_set1_ps(value); }
SIGHTLINE_INLINE RawInts in_every_lane(std::int32_t value) { return _mm_set1_epi32(value); }
#include "lighting/math/lanes/types.inl"

SIGHTLINE_BINARY(Floats, operator+, Floats, _mm_add_ps)
SIGHTLINE_BINARY(Floats, operator-, Floats, _mm_sub_ps)
SIGHTLINE_BINARY(Floats, operator*, Floats, _mm_mul_ps)
SIGHTLINE_BINARY(Floats, operator/, Floats, _mm_div_ps)
SIGHTLINE_BINARY(Floats, lesser, Floats, _mm_min_ps)
SIGHTLINE_BINARY(Floats, greater, Floats, _mm_max_ps)
SIGHTLINE_UNARY(Floats, root, Floats, _mm_sqrt_ps)
/// Within a part in 2,500.
SIGHTLINE_UNARY(Floats, rough_inverse_root, Floats, _mm_rsqrt_ps)
SIGHTLINE_INLINE Floats operator-(Floats a) { return Floats(_mm_xor_ps(a.raw, _mm_set1_ps(-0.0F))); }
SIGHTLINE_INLINE Floats magnitude(Floats a) { return Floats(_mm_andnot_ps(_mm_set1_ps(-0.0F), a.raw)); }
SIGHTLINE_INLINE Floats multiply_add(Floats a, Floats b, Floats c) { return a * b + c; }

SIGHTLINE_BINARY(Mask, operator<, Floats, _mm_cmplt_ps)
SIGHTLINE_BINARY(Mask, operator<=, Floats, _mm_cmple_ps)
SIGHTLINE_BINARY(Mask, operator==, Floats, _mm_cmpeq_ps)
SIGHTLINE_BINARY(Mask, operator!=, Floats, _mm_cmpneq_ps)
SIGHTLINE_BINARY(Mask, operator&, Mask, _mm_and_ps)
SIGHTLINE_BINARY(Mask, operator|, Mask, _mm_or_ps)
/// A bit for each lane.
SIGHTLINE_INLINE std::uint32_t bits(Mask mask) { return _mm_movemask_ps(mask.raw); }
/// 0 where the mask is false.
SIGHTLINE_INLINE Floats masked(Mask mask, Floats a) { return Floats(_mm_and_ps(mask.raw, a.raw)); }
SIGHTLINE_INLINE Floats select(Mask mask, Floats if_true, Floats if_false) {
  return Floats(_mm_or_ps(_mm_and_ps(mask.raw, if_true.raw), _mm_andnot_ps(mask.raw, if_false.raw)));
}

SIGHTLINE_BINARY(Ints, operator+, Ints, _mm_add_epi32)
SIGHTLINE_BINARY(Ints, operator&, Ints, _mm_and_si128)
SIGHTLINE_BINARY(Ints, operator|, Ints, _mm_or_si128)
SIGHTLINE_INLINE Ints without_bits(Ints a, Ints b) { return Ints(_mm_andnot_si128(b.raw, a.raw)); }
SIGHTLINE_INLINE Ints operator<<(Ints a, int count) { return Ints(_mm_slli_epi32(a.raw, count)); }
SIGHTLINE_INLINE Ints operator>>(Ints a, int count) { return Ints(_mm_srai_epi32(a.raw, count)); }
SIGHTLINE_INLINE Mask operator==(Ints a, Ints b) {
  return Mask(_mm_castsi128_ps(_mm_cmpeq_epi32(a.raw, b.raw)));
}
SIGHTLINE_INLINE Ints operator*(Ints a, Ints b) {
  const __m128i even = _mm_mul_epu32(a.raw, b.raw);
  const __m128i odd = _mm_mul_epu32(_mm_srli_epi64(a.raw, 32), _mm_srli_epi64(b.raw, 32));
  return Ints(_mm_unpacklo_epi32(_mm_shuffle_epi32(even, 8), _mm_shuffle_epi32(odd, 8)));
}

/// Toward 0, for numbers within 2^22 of that.
SIGHTLINE_UNARY(Ints, truncate, Floats, _mm_cvttps_epi32)
SIGHTLINE_UNARY(Floats, to_floats, Ints, _mm_cvtepi32_ps)
SIGHTLINE_INLINE Floats whole_part(Floats a) { return to_floats(truncate(a)); }
/// These two keep the bits.
SIGHTLINE_UNARY(Ints, as_ints, Floats, _mm_castps_si128)
SIGHTLINE_UNARY(Floats, as_floats, Ints, _mm_castsi128_ps)
SIGHTLINE_INLINE Ints ints_of(int a, int b, int c, int d) { return Ints(_mm_setr_epi32(a, b, c, d)); }

SIGHTLINE_INLINE Floats load(const float* from) { return Floats(_mm_loadu_ps(from)); }
SIGHTLINE_INLINE void store(float* to, Floats a) { _mm_storeu_ps(to, a.raw); }
SIGHTLINE_INLINE Ints load_ints(const void* from) {
  return Ints(_mm_loadu_si128(static_cast<const __m128i*>(from)));
}
SIGHTLINE_INLINE void store(void* to, Ints a) { _mm_storeu_si128(static_cast<__m128i*>(to), a.raw); }
SIGHTLINE_INLINE Floats load_bytes(const std::uint8_t* from) {
  std::int32_t four = 0;
  std::memcpy(&four, from, sizeof four);
  const __m128i zero = _mm_setzero_si128();
  return to_floats(Ints(_mm_unpacklo_epi16(_mm_unpacklo_epi8(_mm_cvtsi32_si128(four), zero), zero)));
}
/// Writes four vectors of numbers from 0 to 255, one after another.
SIGHTLINE_INLINE void store_bytes(std::uint8_t* to, const Ints* four) {
  store(to, Ints(_mm_packus_epi16(_mm_packs_epi32(four[0].raw, four[1].raw),
                                  _mm_packs_epi32(four[2].raw, four[3].raw))));
}

/// The first two lanes of each, and the last two, in turn.
SIGHTLINE_BINARY(Floats, zip_low, Floats, _mm_unpacklo_ps)
SIGHTLINE_BINARY(Floats, zip_high, Floats, _mm_unpackhi_ps)
#include "lighting/math/lanes/four.inl"
