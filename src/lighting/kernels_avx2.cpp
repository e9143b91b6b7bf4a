#include <cstring>
#include <utility>

#include "geometry/simd.hpp"
#include "lighting/kernels.hpp"

#ifdef SIGHTLINE_AVX2

// Only the functions defined here get these instructions: inline ones from the headers above stay plain.
#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2,fma"))), apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx2,fma")
#endif

namespace sightline::detail::lighting::avx2 {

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

#include "lighting/kernels.inl"

}  // namespace sightline::detail::lighting::avx2

#if defined(__clang__)
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif

const sightline::detail::lighting::Kernels& sightline::detail::lighting::best_kernels() {
  return has_avx2() && __builtin_cpu_supports("fma") ? avx2::kernels : baseline_kernels();
}
#else
const sightline::detail::lighting::Kernels& sightline::detail::lighting::best_kernels() {
  return baseline_kernels();
}
#endif
