#include "lighting/cpu/glow_pass.hpp"

#include <bit>

#include "lighting/math/tasks.hpp"

#define SIGHTLINE_KERNELS "lighting/cpu/glow_kernel.inl"
#include "lighting/math/compile_kernels.inl"

namespace sightline::detail::lighting {

void GlowPass::index(std::span<const GlowTriangle> triangles, const Canvas& canvas) {
  any_ = !triangles.empty();
  if (!any_) return;
  width_ = canvas.width;
  grow(bands_, static_cast<std::size_t>(canvas.height) / band_rows + 1);
  for (std::vector<const GlowTriangle*>& band : bands_) band.clear();
  for (const GlowTriangle& triangle : triangles) {
    const int first = std::max(static_cast<int>(triangle.corners[0].y + 0.499F), 0);
    const int end = std::min(static_cast<int>(triangle.corners[2].y + 0.501F), canvas.height);
    if (first >= end) continue;
    for (int band = first / band_rows; band <= (end - 1) / band_rows; ++band)
      bands_[band].push_back(&triangle);
  }
}

void GlowPass::add(int y0, const Channels& light, int stride) const {
  if (touches(y0)) SIGHTLINE_FASTEST(add_glow_triangles)(bands_[y0 / band_rows], y0, width_, light, stride);
}

}  // namespace sightline::detail::lighting
