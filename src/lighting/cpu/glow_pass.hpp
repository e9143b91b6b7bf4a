// The pass that adds glow on the CPU.
#pragma once

#include <span>
#include <vector>

#include "lighting/cpu/kernels.hpp"
#include "lighting/glow/placed_glow.hpp"

namespace sightline::detail::lighting {

class GlowPass {
 public:
  /// Sorts the triangles into bands. They must last until the bands are drawn.
  void index(std::span<const GlowTriangle> triangles, const Canvas& canvas);
  /// Whether the band that starts at row y0 has any glow.
  bool touches(int y0) const { return any_ && !bands_[y0 / band_rows].empty(); }
  /// Adds the glow to that band.
  void add(int y0, const Channels& light, int stride) const;

 private:
  bool any_ = false;
  int width_ = 0;
  std::vector<std::vector<const GlowTriangle*>> bands_;
};

}  // namespace sightline::detail::lighting
