// Four lanes in WebAssembly. See sse2.inl.

constexpr int lanes = 4;
using RawFloats = v128_t;
using RawInts = v128_t;
using RawMask = v128_t;
SIGHTLINE_INLINE RawFloats in_every_lane(float value) { return wasm_f32x4_splat(value); }
SIGHTLINE_INLINE RawInts in_every_lane(std::int32_t value) { return wasm_i32x4_splat(value); }
#include "lighting/math/lanes/types.inl"

SIGHTLINE_BINARY(Floats, operator+, Floats, wasm_f32x4_add)
SIGHTLINE_BINARY(Floats, operator-, Floats, wasm_f32x4_sub)
SIGHTLINE_BINARY(Floats, operator*, Floats, wasm_f32x4_mul)
SIGHTLINE_BINARY(Floats, operator/, Floats, wasm_f32x4_div)
SIGHTLINE_UNARY(Floats, operator-, Floats, wasm_f32x4_neg)
SIGHTLINE_UNARY(Floats, magnitude, Floats, wasm_f32x4_abs)
SIGHTLINE_UNARY(Floats, root, Floats, wasm_f32x4_sqrt)
SIGHTLINE_INLINE Floats lesser(Floats a, Floats b) { return Floats(wasm_f32x4_pmin(b.raw, a.raw)); }
SIGHTLINE_INLINE Floats greater(Floats a, Floats b) { return Floats(wasm_f32x4_pmax(b.raw, a.raw)); }
SIGHTLINE_INLINE Floats rough_inverse_root(Floats a) { return 1 / root(a); }
SIGHTLINE_INLINE Floats multiply_add(Floats a, Floats b, Floats c) { return a * b + c; }

SIGHTLINE_BINARY(Mask, operator<, Floats, wasm_f32x4_lt)
SIGHTLINE_BINARY(Mask, operator<=, Floats, wasm_f32x4_le)
SIGHTLINE_BINARY(Mask, operator==, Floats, wasm_f32x4_eq)
SIGHTLINE_BINARY(Mask, operator!=, Floats, wasm_f32x4_ne)
SIGHTLINE_BINARY(Mask, operator&, Mask, wasm_v128_and)
SIGHTLINE_BINARY(Mask, operator|, Mask, wasm_v128_or)
SIGHTLINE_INLINE std::uint32_t bits(Mask mask) { return wasm_i32x4_bitmask(mask.raw); }
SIGHTLINE_INLINE Floats masked(Mask mask, Floats a) { return Floats(wasm_v128_and(mask.raw, a.raw)); }
SIGHTLINE_INLINE Floats select(Mask mask, Floats if_true, Floats if_false) {
  return Floats(wasm_v128_bitselect(if_true.raw, if_false.raw, mask.raw));
}

SIGHTLINE_BINARY(Ints, operator+, Ints, wasm_i32x4_add)
SIGHTLINE_BINARY(Ints, operator*, Ints, wasm_i32x4_mul)
SIGHTLINE_BINARY(Ints, operator&, Ints, wasm_v128_and)
SIGHTLINE_BINARY(Ints, operator|, Ints, wasm_v128_or)
SIGHTLINE_BINARY(Ints, without_bits, Ints, wasm_v128_andnot)
SIGHTLINE_BINARY(Mask, operator==, Ints, wasm_i32x4_eq)
SIGHTLINE_INLINE Ints operator<<(Ints a, int count) { return Ints(wasm_i32x4_shl(a.raw, count)); }
SIGHTLINE_INLINE Ints operator>>(Ints a, int count) { return Ints(wasm_i32x4_shr(a.raw, count)); }

/// WebAssembly's own conversion takes many instructions on x86. Past 2^23, a float's low bits count in ones.
SIGHTLINE_INLINE Ints truncate(Floats a) {
  const v128_t shift = wasm_f32x4_splat(0x1.8p23F);
  return Ints(wasm_i32x4_sub(wasm_f32x4_add(wasm_f32x4_trunc(a.raw), shift), shift));
}
SIGHTLINE_UNARY(Floats, to_floats, Ints, wasm_f32x4_convert_i32x4)
SIGHTLINE_UNARY(Floats, whole_part, Floats, wasm_f32x4_trunc)
SIGHTLINE_INLINE Ints as_ints(Floats a) { return Ints(a.raw); }
SIGHTLINE_INLINE Floats as_floats(Ints a) { return Floats(a.raw); }
SIGHTLINE_INLINE Ints ints_of(int a, int b, int c, int d) { return Ints(wasm_i32x4_make(a, b, c, d)); }

SIGHTLINE_INLINE Floats load(const float* from) { return Floats(wasm_v128_load(from)); }
SIGHTLINE_INLINE void store(float* to, Floats a) { wasm_v128_store(to, a.raw); }
SIGHTLINE_INLINE Ints load_ints(const void* from) { return Ints(wasm_v128_load(from)); }
SIGHTLINE_INLINE void store(void* to, Ints a) { wasm_v128_store(to, a.raw); }
SIGHTLINE_INLINE Floats load_bytes(const std::uint8_t* from) {
  return to_floats(
      Ints(wasm_u32x4_extend_low_u16x8(wasm_u16x8_extend_low_u8x16(wasm_v128_load32_zero(from)))));
}
SIGHTLINE_INLINE void store_bytes(std::uint8_t* to, const Ints* four) {
  wasm_v128_store(to, wasm_u8x16_narrow_i16x8(wasm_i16x8_narrow_i32x4(four[0].raw, four[1].raw),
                                              wasm_i16x8_narrow_i32x4(four[2].raw, four[3].raw)));
}

/// This takes the place of the one in derived.inl.
SIGHTLINE_INLINE Floats gather_near(const float* cells, Ints numbers) {
  const v128_t pairs = wasm_i32x4_min(numbers.raw, wasm_i32x4_shuffle(numbers.raw, numbers.raw, 1, 0, 3, 2));
  const v128_t least = wasm_i32x4_min(pairs, wasm_i32x4_shuffle(pairs, pairs, 2, 3, 0, 1));
  const Ints bytes = Ints(wasm_i32x4_sub(numbers.raw, least)) * 0x04040404 + 0x03020100;
  return Floats(wasm_i8x16_swizzle(wasm_v128_load(cells + wasm_i32x4_extract_lane(least, 0)), bytes.raw));
}

SIGHTLINE_INLINE Floats zip_low(Floats a, Floats b) {
  return Floats(wasm_i32x4_shuffle(a.raw, b.raw, 0, 4, 1, 5));
}
SIGHTLINE_INLINE Floats zip_high(Floats a, Floats b) {
  return Floats(wasm_i32x4_shuffle(a.raw, b.raw, 2, 6, 3, 7));
}
#include "lighting/math/lanes/four.inl"
