// Vectors of floats, so that a loop over pixels is written once and built for each kind of processor.
//
// Three namespaces offer the same names: `lanes`, `Floats`, `Ints` and operations on them. `scalar` has one
// lane, `baseline` the four that any processor offers (SSE2, NEON or WebAssembly's), and `avx2` eight. See
// compile_kernels.inl for how kernels are built. `lesser` and `greater` give their second argument for a NaN.
#pragma once

#include "geometry/simd.hpp"
#include "lighting/math/vectors.hpp"

#if defined(__SSE2__)
#include <emmintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

#ifdef SIGHTLINE_AVX2
// Only functions that are defined between these two get AVX2: inline ones from other headers stay plain.
#if defined(__clang__)
#define SIGHTLINE_BEGIN_AVX2 \
  _Pragma("clang attribute push(__attribute__((target(\"avx2,fma\"))), apply_to = function)")
#define SIGHTLINE_END_AVX2 _Pragma("clang attribute pop")
#else
#define SIGHTLINE_BEGIN_AVX2 _Pragma("GCC push_options") _Pragma("GCC target(\"avx2,fma\")")
#define SIGHTLINE_END_AVX2 _Pragma("GCC pop_options")
#endif
/// The fastest build of a kernel that this processor can run.
#define SIGHTLINE_FASTEST(name) (has_avx2() && __builtin_cpu_supports("fma") ? avx2::name : baseline::name)
#else
#define SIGHTLINE_FASTEST(name) (baseline::name)
#endif

namespace sightline::detail::lighting {

/// Rows of floats have this many to spare at their ends, and kernels may use them.
inline constexpr int most_lanes = 8;
inline int whole_lanes(int count) { return (count + most_lanes - 1) / most_lanes * most_lanes; }

/// The first float that a whole vector can be loaded from quickly. Leave `most_lanes` to spare.
inline float* aligned(std::vector<float>& floats) {
  return floats.data() + (0 - reinterpret_cast<std::uintptr_t>(floats.data()) / sizeof(float)) % most_lanes;
}

namespace scalar {
constexpr int lanes = 1;
using Floats = float;
using Ints = std::int32_t;
inline Ints truncate(Floats a) { return static_cast<Ints>(a); }
inline Floats to_floats(Ints a) { return static_cast<Floats>(a); }
inline Floats root(Floats a) { return std::sqrt(a); }
/// Within a part in 2,500.
inline Floats rough_inverse_root(Floats a) { return 1 / std::sqrt(a); }
inline std::uint32_t bits(Ints mask) { return mask & 1; }
inline float least_lane(Floats a) { return a; }
/// Swaps the rows and columns of `lanes` vectors.
inline void transpose(Floats* /*square*/) {}
inline Floats load_bytes(const std::uint8_t* from) { return *from; }
/// Neighbouring numbers differ by 1 at most. It may read `most_lanes` floats to each side of them.
inline Floats gather_near(const float* table, Ints numbers) { return table[numbers]; }
/// Writes four vectors of numbers from 0 to 255, one after another.
inline void store_bytes(std::uint8_t* to, const Ints* four) { std::copy_n(four, 4, to); }
/// Fills 32 bytes of vectors from two blocks of 16.
inline void load_halves(const void* low, const void* high, Ints* out) {
  std::memcpy(out, low, 16);
  std::memcpy(out + 4, high, 16);
}
inline Floats lesser(Floats a, Floats b) { return a < b ? a : b; }
inline Floats greater(Floats a, Floats b) { return a > b ? a : b; }
inline Floats multiply_add(Floats a, Floats b, Floats c) { return a * b + c; }

#include "lighting/math/lane_operations.inl"
}  // namespace scalar

namespace baseline {
#if defined(__GNUC__)
constexpr int lanes = 4;
using Floats = float __attribute__((vector_size(16)));
using Ints = std::int32_t __attribute__((vector_size(16)));
inline Ints truncate(Floats a) { return __builtin_convertvector(a, Ints); }
inline Floats to_floats(Ints a) { return __builtin_convertvector(a, Floats); }
// Compilers make single instructions of the other operations, but not of these.
#if defined(__SSE2__)
inline Floats root(Floats a) { return _mm_sqrt_ps(a); }
inline Floats rough_inverse_root(Floats a) { return _mm_rsqrt_ps(a); }
inline std::uint32_t bits(Ints mask) { return _mm_movemask_ps(reinterpret_cast<Floats>(mask)); }
inline Floats lesser(Floats a, Floats b) { return _mm_min_ps(a, b); }
inline Floats greater(Floats a, Floats b) { return _mm_max_ps(a, b); }
#elif defined(__wasm_simd128__)
inline Floats root(Floats a) { return Floats(wasm_f32x4_sqrt(v128_t(a))); }
inline std::uint32_t bits(Ints mask) { return wasm_i32x4_bitmask(mask); }
inline Floats lesser(Floats a, Floats b) { return Floats(wasm_f32x4_pmin(v128_t(b), v128_t(a))); }
inline Floats greater(Floats a, Floats b) { return Floats(wasm_f32x4_pmax(v128_t(b), v128_t(a))); }
#else
#if defined(__aarch64__)
inline Floats root(Floats a) { return vsqrtq_f32(a); }
inline std::uint32_t bits(Ints mask) { return vaddvq_s32(mask & Ints{1, 2, 4, 8}); }
#else
inline Floats root(Floats a) {
  return Floats{std::sqrt(a[0]), std::sqrt(a[1]), std::sqrt(a[2]), std::sqrt(a[3])};
}
inline std::uint32_t bits(Ints mask) { return (mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8); }
#endif
inline Floats lesser(Floats a, Floats b) { return a < b ? a : b; }
inline Floats greater(Floats a, Floats b) { return a > b ? a : b; }
#endif
#if !defined(__SSE2__)
inline Floats rough_inverse_root(Floats a) { return 1 / root(a); }
#endif
inline float least_lane(Floats a) { return std::min(std::min(a[0], a[1]), std::min(a[2], a[3])); }
inline void transpose(Floats* square) {
  const auto low = [](Floats a, Floats b) { return Floats{a[0], b[0], a[1], b[1]}; };
  const auto high = [](Floats a, Floats b) { return Floats{a[2], b[2], a[3], b[3]}; };
  const Floats mixed[4] = {low(square[0], square[2]), low(square[1], square[3]), high(square[0], square[2]),
                           high(square[1], square[3])};
  square[0] = low(mixed[0], mixed[1]);
  square[1] = high(mixed[0], mixed[1]);
  square[2] = low(mixed[2], mixed[3]);
  square[3] = high(mixed[2], mixed[3]);
}
inline Floats load_bytes(const std::uint8_t* at) { return to_floats(Ints{at[0], at[1], at[2], at[3]}); }
inline Floats gather_near(const float* of, Ints i) { return Floats{of[i[0]], of[i[1]], of[i[2]], of[i[3]]}; }
inline void load_halves(const void* low, const void* high, Ints* out) {
  std::memcpy(out, low, 16);
  std::memcpy(out + 1, high, 16);
}
inline void store_bytes(std::uint8_t* to, const Ints* four) {
#if defined(__SSE2__)
  const auto at = [&](int i) { return reinterpret_cast<__m128i>(four[i]); };
  _mm_storeu_si128(reinterpret_cast<__m128i*>(to),
                   _mm_packus_epi16(_mm_packs_epi32(at(0), at(1)), _mm_packs_epi32(at(2), at(3))));
#else
  for (int i = 0; i < 4 * lanes; ++i) to[i] = static_cast<std::uint8_t>(four[i / lanes][i % lanes]);
#endif
}
inline Floats multiply_add(Floats a, Floats b, Floats c) { return a * b + c; }

#include "lighting/math/lane_operations.inl"
#else
using namespace scalar;
#endif
}  // namespace baseline

#ifdef SIGHTLINE_AVX2
SIGHTLINE_BEGIN_AVX2
namespace avx2 {
constexpr int lanes = 8;
using Floats = float __attribute__((vector_size(32)));
using Ints = std::int32_t __attribute__((vector_size(32)));
inline Ints truncate(Floats a) { return __builtin_convertvector(a, Ints); }
inline Floats to_floats(Ints a) { return __builtin_convertvector(a, Floats); }
inline Floats root(Floats a) { return _mm256_sqrt_ps(a); }
inline Floats rough_inverse_root(Floats a) { return _mm256_rsqrt_ps(a); }
inline std::uint32_t bits(Ints mask) { return _mm256_movemask_ps(reinterpret_cast<Floats>(mask)); }
inline Floats lesser(Floats a, Floats b) { return _mm256_min_ps(a, b); }
inline Floats greater(Floats a, Floats b) { return _mm256_max_ps(a, b); }
inline Floats multiply_add(Floats a, Floats b, Floats c) { return _mm256_fmadd_ps(a, b, c); }
inline float least_lane(Floats a) {
  __m128 least = _mm_min_ps(_mm256_castps256_ps128(a), _mm256_extractf128_ps(a, 1));
  least = _mm_min_ps(least, _mm_movehl_ps(least, least));
  return _mm_cvtss_f32(_mm_min_ss(least, _mm_movehdup_ps(least)));
}
inline void transpose(Floats* square) {
  Floats halves[8];  // Each half of four of these is a square of four by four.
  for (int i = 0; i < 4; ++i) {
    halves[i] = _mm256_permute2f128_ps(square[i], square[i + 4], 0x20);
    halves[i + 4] = _mm256_permute2f128_ps(square[i], square[i + 4], 0x31);
  }
  for (int i = 0; i < 8; i += 4) {
    const Floats mixed[4] = {
        _mm256_unpacklo_ps(halves[i], halves[i + 2]), _mm256_unpacklo_ps(halves[i + 1], halves[i + 3]),
        _mm256_unpackhi_ps(halves[i], halves[i + 2]), _mm256_unpackhi_ps(halves[i + 1], halves[i + 3])};
    square[i] = _mm256_unpacklo_ps(mixed[0], mixed[1]);
    square[i + 1] = _mm256_unpackhi_ps(mixed[0], mixed[1]);
    square[i + 2] = _mm256_unpacklo_ps(mixed[2], mixed[3]);
    square[i + 3] = _mm256_unpackhi_ps(mixed[2], mixed[3]);
  }
}
inline Floats load_bytes(const std::uint8_t* from) {
  return _mm256_cvtepi32_ps(_mm256_cvtepu8_epi32(_mm_loadl_epi64(reinterpret_cast<const __m128i*>(from))));
}
inline Floats gather_near(const float* table, Ints numbers) {
  const std::int32_t first = numbers[3] - 3;
  return _mm256_permutevar8x32_ps(_mm256_loadu_ps(table + first), reinterpret_cast<__m256i>(numbers - first));
}
inline void load_halves(const void* low, const void* high, Ints* out) {
  *out = reinterpret_cast<Ints>(
      _mm256_loadu2_m128i(static_cast<const __m128i*>(high), static_cast<const __m128i*>(low)));
}
inline void store_bytes(std::uint8_t* to, const Ints* four) {
  const __m256i low = _mm256_packs_epi32(__m256i(four[0]), __m256i(four[1]));
  const __m256i mixed = _mm256_packus_epi16(low, _mm256_packs_epi32(__m256i(four[2]), __m256i(four[3])));
  _mm256_storeu_si256(reinterpret_cast<__m256i*>(to),
                      _mm256_permutevar8x32_epi32(mixed, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7)));
}

#include "lighting/math/lane_operations.inl"
}  // namespace avx2
SIGHTLINE_END_AVX2
#endif

}  // namespace sightline::detail::lighting
