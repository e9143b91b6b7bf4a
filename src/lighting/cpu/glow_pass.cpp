#include "lighting/cpu/glow_pass.hpp"

#include "lighting/math/tasks.hpp"

#define SIGHTLINE_KERNELS "lighting/cpu/glow_kernel.inl"
#include "lighting/math/compile_kernels.inl"

namespace sightline::detail::lighting {

void GlowPass::index(const PlacedGlow& glow, const Canvas& canvas) {
  any_ = !glow.floor.empty();
  if (!any_) return;
  width_ = canvas.width;
  const auto sort_into = [&](Bands& bands, std::span<const GlowTriangle> triangles) {
    grow(bands, static_cast<std::size_t>(canvas.height) / band_rows + 1);
    for (std::vector<const GlowTriangle*>& band : bands) band.clear();
    for (const GlowTriangle& triangle : triangles) {
      const int first = std::max(static_cast<int>(triangle.corners[0].y + 0.499F), 0);
      const int end = std::min(static_cast<int>(triangle.corners[2].y + 0.501F), canvas.height);
      if (first >= end) continue;
      for (int band = first / band_rows; band <= (end - 1) / band_rows; ++band)
        bands[band].push_back(&triangle);
    }
  };
  sort_into(floor_, glow.floor);
  sort_into(edges_, glow.edges);
}

void GlowPass::draw(const Columns& band) const {
  if (!any_) return;
  SIGHTLINE_FASTEST(draw_glow<false>)(floor_[band.y0 / band_rows], width_, band);
  SIGHTLINE_FASTEST(draw_glow<true>)(edges_[band.y0 / band_rows], width_, band);
}

}  // namespace sightline::detail::lighting
