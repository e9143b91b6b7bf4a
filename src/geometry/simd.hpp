// AVX2, chosen at run time. Whatever uses it has a plain counterpart.
#pragma once

// GCC for Windows cannot align the stack for 32-byte vectors.
#if defined(__x86_64__) && defined(__GNUC__) && !defined(_WIN32)
#include <immintrin.h>

#include <cstdlib>

/// Marks a function that may be called only if `has_avx2()`.
#define SIGHTLINE_AVX2 [[gnu::target("avx2")]]

namespace sightline::detail {

/// False also if the environment variable SIGHTLINE_NO_AVX2 is set, so that the plain code can be tested on
/// any machine.
inline bool has_avx2() {
  static const bool is_allowed = std::getenv("SIGHTLINE_NO_AVX2") == nullptr;
  return is_allowed && __builtin_cpu_supports("avx2");
}

}  // namespace sightline::detail
#endif
