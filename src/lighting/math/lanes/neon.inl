// Four lanes on ARM64. See sse2.inl.

constexpr int lanes = 4;
using RawFloats = float32x4_t;
using RawInts = int32x4_t;
using RawMask = uint32x4_t;
SIGHTLINE_INLINE RawFloats in_every_lane(float value) { return vdupq_n_f32(value); }
SIGHTLINE_INLINE RawInts in_every_lane(std::int32_t value) { return vdupq_n_s32(value); }
#include "lighting/math/lanes/types.inl"

SIGHTLINE_BINARY(Floats, operator+, Floats, vaddq_f32)
SIGHTLINE_BINARY(Floats, operator-, Floats, vsubq_f32)
SIGHTLINE_BINARY(Floats, operator*, Floats, vmulq_f32)
SIGHTLINE_BINARY(Floats, operator/, Floats, vdivq_f32)
SIGHTLINE_UNARY(Floats, operator-, Floats, vnegq_f32)
SIGHTLINE_UNARY(Floats, magnitude, Floats, vabsq_f32)
SIGHTLINE_UNARY(Floats, root, Floats, vsqrtq_f32)
SIGHTLINE_INLINE Floats rough_inverse_root(Floats a) { return 1 / root(a); }
SIGHTLINE_INLINE Floats multiply_add(Floats a, Floats b, Floats c) {
  return Floats(vfmaq_f32(c.raw, a.raw, b.raw));
}

SIGHTLINE_BINARY(Mask, operator<, Floats, vcltq_f32)
SIGHTLINE_BINARY(Mask, operator<=, Floats, vcleq_f32)
SIGHTLINE_BINARY(Mask, operator==, Floats, vceqq_f32)
SIGHTLINE_INLINE Mask operator!=(Floats a, Floats b) { return Mask(vmvnq_u32(vceqq_f32(a.raw, b.raw))); }
SIGHTLINE_BINARY(Mask, operator&, Mask, vandq_u32)
SIGHTLINE_BINARY(Mask, operator|, Mask, vorrq_u32)
SIGHTLINE_INLINE std::uint32_t bits(Mask mask) {
  static constexpr std::uint32_t powers[] = {1, 2, 4, 8};
  return vaddvq_u32(vandq_u32(mask.raw, vld1q_u32(powers)));
}
SIGHTLINE_INLINE Floats select(Mask mask, Floats if_true, Floats if_false) {
  return Floats(vbslq_f32(mask.raw, if_true.raw, if_false.raw));
}
SIGHTLINE_INLINE Floats masked(Mask mask, Floats a) { return select(mask, a, 0); }
// NEON's own treat a NaN in another way.
SIGHTLINE_INLINE Floats lesser(Floats a, Floats b) { return select(a < b, a, b); }
SIGHTLINE_INLINE Floats greater(Floats a, Floats b) { return select(b < a, a, b); }

SIGHTLINE_BINARY(Ints, operator+, Ints, vaddq_s32)
SIGHTLINE_BINARY(Ints, operator*, Ints, vmulq_s32)
SIGHTLINE_BINARY(Ints, operator&, Ints, vandq_s32)
SIGHTLINE_BINARY(Ints, operator|, Ints, vorrq_s32)
SIGHTLINE_BINARY(Ints, without_bits, Ints, vbicq_s32)
SIGHTLINE_BINARY(Mask, operator==, Ints, vceqq_s32)
SIGHTLINE_INLINE Ints operator<<(Ints a, int count) { return Ints(vshlq_s32(a.raw, vdupq_n_s32(count))); }
SIGHTLINE_INLINE Ints operator>>(Ints a, int count) { return a << -count; }

SIGHTLINE_UNARY(Ints, truncate, Floats, vcvtq_s32_f32)
SIGHTLINE_UNARY(Floats, to_floats, Ints, vcvtq_f32_s32)
SIGHTLINE_UNARY(Floats, whole_part, Floats, vrndq_f32)
SIGHTLINE_UNARY(Ints, as_ints, Floats, vreinterpretq_s32_f32)
SIGHTLINE_UNARY(Floats, as_floats, Ints, vreinterpretq_f32_s32)
SIGHTLINE_INLINE Ints ints_of(int a, int b, int c, int d) {
  return Ints(vsetq_lane_s32(d, vsetq_lane_s32(c, vsetq_lane_s32(b, vdupq_n_s32(a), 1), 2), 3));
}

SIGHTLINE_INLINE Ints load_ints(const void* from) {
  return Ints(vreinterpretq_s32_u8(vld1q_u8(static_cast<const std::uint8_t*>(from))));
}
SIGHTLINE_INLINE void store(void* to, Ints a) {
  vst1q_u8(static_cast<std::uint8_t*>(to), vreinterpretq_u8_s32(a.raw));
}
SIGHTLINE_INLINE Floats load(const float* from) { return Floats(vld1q_f32(from)); }
SIGHTLINE_INLINE void store(float* to, Floats a) { vst1q_f32(to, a.raw); }
SIGHTLINE_INLINE Floats load_bytes(const std::uint8_t* from) {
  std::uint32_t four = 0;
  std::memcpy(&four, from, sizeof four);
  return Floats(vcvtq_f32_u32(vmovl_u16(vget_low_u16(vmovl_u8(vreinterpret_u8_u32(vdup_n_u32(four)))))));
}
SIGHTLINE_INLINE void store_bytes(std::uint8_t* to, const Ints* four) {
  const int16x8_t low = vcombine_s16(vmovn_s32(four[0].raw), vmovn_s32(four[1].raw));
  const int16x8_t high = vcombine_s16(vmovn_s32(four[2].raw), vmovn_s32(four[3].raw));
  vst1q_u8(to, vcombine_u8(vqmovun_s16(low), vqmovun_s16(high)));
}

SIGHTLINE_BINARY(Floats, zip_low, Floats, vzip1q_f32)
SIGHTLINE_BINARY(Floats, zip_high, Floats, vzip2q_f32)
#include "lighting/math/lanes/four.inl"
