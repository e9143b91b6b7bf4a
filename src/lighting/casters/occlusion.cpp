#include "lighting/casters/occlusion.hpp"

#include "lighting/math/tasks.hpp"

#define SIGHTLINE_KERNELS "lighting/casters/shade_kernel.inl"
#include "lighting/math/compile_kernels.inl"

namespace sightline::detail::lighting {

Culled Occlusion::cull(const Casters& all, std::span<const std::uint32_t> chosen, const CellBlock& block,
                       Bits64 wanted, std::size_t first_fresh) {
  casters = &all;
  origin = block.origin;
  blur = block.blur;
  stretch = block.stretch;
  return SIGHTLINE_FASTEST(cull_block)(*this, chosen, block, wanted, first_fresh);
}

void Occlusion::shade(int cell, const CellPoints& points, Bits64 wanted, Passed& out) {
  SIGHTLINE_FASTEST(shade_cell)(*this, cell, points, wanted, out);
}

}  // namespace sightline::detail::lighting
