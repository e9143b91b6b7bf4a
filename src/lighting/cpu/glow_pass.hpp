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
  void index(const PlacedGlow& glow, const Canvas& canvas);
  /// Draws the glow in a band's sums. They must be dark, as its edges must see it alone.
  void draw(const Columns& band) const;

 private:
  using Bands = std::vector<std::vector<const GlowTriangle*>>;

  bool any_ = false;
  int width_ = 0;
  Bands floor_;
  Bands edges_;
};

}  // namespace sightline::detail::lighting
