#include <cstring>
#include <utility>

#include "lighting/kernels.hpp"

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

namespace sightline::detail::lighting {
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
#else
constexpr int lanes = 1;
using Floats = float;
using Ints = std::int32_t;
inline Ints truncate(Floats a) { return static_cast<Ints>(a); }
inline Floats to_floats(Ints a) { return static_cast<Floats>(a); }
inline Floats root(Floats a) { return std::sqrt(a); }
inline std::uint32_t bits(Ints mask) { return mask & 1; }
inline Floats running_sums(Floats a) { return a; }
inline Floats last_lane(Floats a) { return a; }
#endif

inline Floats lesser(Floats a, Floats b) { return a < b ? a : b; }
inline Floats greater(Floats a, Floats b) { return a > b ? a : b; }
inline Floats multiply_add(Floats a, Floats b, Floats c) { return a * b + c; }

#include "lighting/kernels.inl"

}  // namespace baseline

const Kernels& baseline_kernels() { return baseline::kernels; }

}  // namespace sightline::detail::lighting
