// Vectors of floats, so that a loop over pixels is written once and built for each kind of processor.
//
// Three namespaces offer the same names: `lanes`, `Floats`, `Ints`, `Mask` and operations on them. `scalar`
// has one lane, `baseline` the four that any processor offers, and `avx2` eight. Each file of lanes/ that is
// named for a set of instructions defines the same operations, which scalar.inl and sse2.inl describe. See
// compile_kernels.inl for how kernels are built.
#pragma once

#include "geometry/simd.hpp"
#include "lighting/math/vectors.hpp"

#if defined(__aarch64__) || defined(_M_ARM64)
#define SIGHTLINE_NEON
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

#ifdef SIGHTLINE_AVX2
/// The fastest build of a kernel that this processor can run.
#define SIGHTLINE_FASTEST(name) (has_avx2() ? avx2::name : baseline::name)
#else
#define SIGHTLINE_FASTEST(name) (baseline::name)
#endif

// These define an operation that is one intrinsic.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define SIGHTLINE_UNARY(Result, name, Operand, intrinsic) \
  SIGHTLINE_INLINE Result name(Operand a) { return Result(intrinsic(a.raw)); }
#define SIGHTLINE_BINARY(Result, name, Operand, intrinsic) \
  SIGHTLINE_INLINE Result name(Operand a, Operand b) { return Result(intrinsic(a.raw, b.raw)); }
// NOLINTEND(bugprone-macro-parentheses)

namespace sightline::detail::lighting {

/// Rows of floats have this many to spare at their ends, and kernels may use them.
inline constexpr int most_lanes = 8;
inline int whole_lanes(int count) { return (count + most_lanes - 1) / most_lanes * most_lanes; }

/// The first float that a whole vector can be loaded from quickly. Leave `most_lanes` to spare.
inline float* aligned(std::vector<float>& floats) {
  return floats.data() + (0 - reinterpret_cast<std::uintptr_t>(floats.data()) / sizeof(float)) % most_lanes;
}

namespace scalar {
#include "lighting/math/lanes/scalar.inl"
}  // namespace scalar

namespace baseline {
#if defined(SIGHTLINE_SSE2)
#include "lighting/math/lanes/sse2.inl"
#elif defined(SIGHTLINE_NEON)
#include "lighting/math/lanes/neon.inl"
#elif defined(__wasm_simd128__)
#include "lighting/math/lanes/wasm.inl"
#else
#include "lighting/math/lanes/plain.inl"
#endif
#include "lighting/math/lanes/derived.inl"
}  // namespace baseline

#ifdef SIGHTLINE_AVX2
SIGHTLINE_BEGIN_AVX2
namespace avx2 {
#include "lighting/math/lanes/avx2.inl"
#include "lighting/math/lanes/derived.inl"
}  // namespace avx2
SIGHTLINE_END_AVX2
#endif

}  // namespace sightline::detail::lighting

#undef SIGHTLINE_UNARY
#undef SIGHTLINE_BINARY
