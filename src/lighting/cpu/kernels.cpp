#include "lighting/cpu/kernels.hpp"

#include <bit>
#include <utility>

#define SIGHTLINE_KERNELS "lighting/cpu/kernels.inl"
#include "lighting/math/compile_kernels.inl"

namespace sightline::detail::lighting {

const Kernels& baseline_kernels() { return baseline::kernels; }
const Kernels& best_kernels() { return SIGHTLINE_FASTEST(kernels); }

}  // namespace sightline::detail::lighting
