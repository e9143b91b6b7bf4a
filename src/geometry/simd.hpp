// Which vector instructions there are. AVX2 is chosen at run time, and whatever uses it has a plain
// counterpart.
//
// Vector code is written in intrinsics alone. MSVC has no operators, casts or subscripts for their types.
#pragma once

#include <cstdint>
#include <cstdlib>

#include "geometry/hints.hpp"

#if defined(__SSE2__) || (defined(_M_X64) && !defined(_M_ARM64EC)) || (defined(_M_IX86_FP) && _M_IX86_FP == 2)
#define SIGHTLINE_SSE2
#include <immintrin.h>
#endif

// GCC for Windows does not align the stack for 32-byte vectors, so its assembler must be told not to count on
// that.
#if defined(SIGHTLINE_SSE2) && (defined(__x86_64__) || defined(_M_X64)) && \
    !(defined(_WIN32) && defined(__GNUC__) && !defined(__clang__) && !defined(SIGHTLINE_UNALIGNED_MOVES))
#define SIGHTLINE_AVX2

#ifdef _WIN32
#include <intrin.h>
#endif
#if defined(_MSC_VER) && defined(__clang__)
// Before version 19, clang-cl leaves these out unless the whole program is for AVX2. Each needs the one
// before.
// clang-format off
#include <smmintrin.h>
#include <avxintrin.h>
#include <avx2intrin.h>
#include <fmaintrin.h>
// clang-format on
#endif

// Functions that are defined between these two may be called only if `has_avx2()`. Inline ones from other
// headers stay plain. MSVC allows any intrinsic anywhere.
#if defined(SIGHTLINE_GNU) && defined(__clang__)
#define SIGHTLINE_BEGIN_AVX2 \
  _Pragma("clang attribute push(__attribute__((target(\"avx2,fma\"))), apply_to = function)")
#define SIGHTLINE_END_AVX2 _Pragma("clang attribute pop")
#elif defined(SIGHTLINE_GNU)
#define SIGHTLINE_BEGIN_AVX2 _Pragma("GCC push_options") _Pragma("GCC target(\"avx2,fma\")")
#define SIGHTLINE_END_AVX2 _Pragma("GCC pop_options")
#else
#define SIGHTLINE_BEGIN_AVX2
#define SIGHTLINE_END_AVX2
#endif
#endif

namespace sightline::detail {

#ifdef SIGHTLINE_AVX2
#if defined(__AVX2__) && defined(__FMA__)
inline bool processor_has_avx2() { return true; }
#elif defined(_WIN32)
#ifdef SIGHTLINE_GNU
[[gnu::target("xsave")]]
#endif
inline bool
processor_has_avx2() {
  constexpr int fma_xsave_avx = 1 << 12 | 1 << 27 | 1 << 28;
  int words[4] = {};
  __cpuid(words, 1);
  // The system must save the wide registers too.
  if ((words[2] & fma_xsave_avx) != fma_xsave_avx || (_xgetbv(0) & 6) != 6) return false;
  __cpuidex(words, 7, 0);
  return (words[1] & 1 << 5) != 0;
}
#else
inline bool processor_has_avx2() { return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"); }
#endif

/// With fused multiply-adds. False also if the environment variable SIGHTLINE_NO_AVX2 is set, so that the
/// plain code can be tested on any machine.
inline bool has_avx2() {
  static const bool has = std::getenv("SIGHTLINE_NO_AVX2") == nullptr && processor_has_avx2();
  return has;
}
#endif

/// Starts loading what lies so many bytes on, which need not exist.
SIGHTLINE_INLINE void prefetch(const void* from, std::size_t bytes) {
  [[maybe_unused]] const auto* place =
      // NOLINTNEXTLINE(performance-no-int-to-ptr): a pointer may not be moved past its array
      reinterpret_cast<const char*>(reinterpret_cast<std::uintptr_t>(from) + bytes);
#if defined(SIGHTLINE_SSE2)
  _mm_prefetch(place, _MM_HINT_T0);
#elif defined(SIGHTLINE_GNU)
  __builtin_prefetch(place);
#endif
}

}  // namespace sightline::detail
