// Vectors of floats, so that a loop over pixels is written once and built for each kind of processor.
//
// Three namespaces offer the same names: `lanes`, `Floats`, `Ints` and operations on them. `scalar` has one
// lane. `baseline` has the four that any processor offers (SSE2, NEON or WebAssembly's), and `avx2` has
// eight. To build kernels from them, see compile_kernels.inl. `lesser` and `greater` return their second
// argument for a NaN.
#pragma once

#include <cstdint>
#include <cstring>

#include "geometry/simd.hpp"
#include "lighting/math/plane.hpp"
#include "lighting/math/vectors.hpp"

#if defined(__SSE2__)
#include <emmintrin.h>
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

namespace scalar {
constexpr int lanes = 1;
using Floats = float;
using Ints = std::int32_t;
inline Ints truncate(Floats a) { return static_cast<Ints>(a); }
inline Floats to_floats(Ints a) { return static_cast<Floats>(a); }
inline Floats root(Floats a) { return std::sqrt(a); }
inline std::uint32_t bits(Ints mask) { return mask & 1; }
inline Floats running_sums(Floats a) { return a; }
inline Floats last_lane(Floats a) { return a; }
inline Floats load_bytes(const std::uint8_t* from) { return *from; }
inline void store_bytes(std::uint8_t* to, Ints a) { *to = static_cast<std::uint8_t>(a); }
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
#if defined(__SSE2__)
inline Floats root(Floats a) { return _mm_sqrt_ps(a); }
#else
inline Floats root(Floats a) {
  return Floats{std::sqrt(a[0]), std::sqrt(a[1]), std::sqrt(a[2]), std::sqrt(a[3])};
}
#endif
inline std::uint32_t bits(Ints mask) { return (mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8); }
inline Floats running_sums(Floats a) {
  a += Floats{0, a[0], a[1], a[2]};
  return a + Floats{0, 0, a[0], a[1]};
}
inline Floats last_lane(Floats a) { return Floats{a[3], a[3], a[3], a[3]}; }
inline Floats load_bytes(const std::uint8_t* from) {
  return to_floats(Ints{from[0], from[1], from[2], from[3]});
}
inline void store_bytes(std::uint8_t* to, Ints a) {
  for (int lane = 0; lane < lanes; ++lane) to[lane] = static_cast<std::uint8_t>(a[lane]);
}
inline Floats lesser(Floats a, Floats b) { return a < b ? a : b; }
inline Floats greater(Floats a, Floats b) { return a > b ? a : b; }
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
inline std::uint32_t bits(Ints mask) { return _mm256_movemask_ps(reinterpret_cast<Floats>(mask)); }
inline Floats lesser(Floats a, Floats b) { return _mm256_min_ps(a, b); }
inline Floats greater(Floats a, Floats b) { return _mm256_max_ps(a, b); }
inline Floats multiply_add(Floats a, Floats b, Floats c) { return _mm256_fmadd_ps(a, b, c); }
inline Floats running_sums(Floats a) {
  a += reinterpret_cast<Floats>(_mm256_slli_si256(reinterpret_cast<__m256i>(a), 4));
  a += reinterpret_cast<Floats>(_mm256_slli_si256(reinterpret_cast<__m256i>(a), 8));
  return a + _mm256_insertf128_ps(_mm256_setzero_ps(), _mm_permute_ps(_mm256_castps256_ps128(a), 0xff), 1);
}
inline Floats last_lane(Floats a) { return _mm256_permutevar8x32_ps(a, _mm256_set1_epi32(7)); }
inline Floats load_bytes(const std::uint8_t* from) {
  return _mm256_cvtepi32_ps(_mm256_cvtepu8_epi32(_mm_loadl_epi64(reinterpret_cast<const __m128i*>(from))));
}
inline void store_bytes(std::uint8_t* to, Ints a) {
  const auto all_eight = reinterpret_cast<__m256i>(a);
  const __m128i words =
      _mm_packs_epi32(_mm256_castsi256_si128(all_eight), _mm256_extracti128_si256(all_eight, 1));
  _mm_storel_epi64(reinterpret_cast<__m128i*>(to), _mm_packus_epi16(words, words));
}

#include "lighting/math/lane_operations.inl"
}  // namespace avx2
SIGHTLINE_END_AVX2
#endif

}  // namespace sightline::detail::lighting
