// The shadows that a light of no size casts on the floor. Each is a polygon, and the mask is what is left
// when they are all taken from 1. Shadows that touch add up exactly, and those that overlap are dark anyway.
#pragma once

#include "lighting/casters/casters.hpp"
#include "lighting/masks/polygon_fill.hpp"

namespace sightline::detail::lighting {

/// Scratch memory for one thread.
class HardShadows {
 public:
  /// Polygons cannot show glass, nor a body that floats or is not convex.
  static bool can_show(const Casters& casters, std::span<const std::uint32_t> chosen);
  /// Replaces the tiles of the mask that are not zero. `area` holds them, in the world.
  void paint(const Casters& casters, std::span<const std::uint32_t> chosen, const Canvas& canvas,
             const Bounds& area, ByteTiles& mask);

  /// How many edges have ever been filled.
  std::size_t work() const { return edges_filled_; }

 private:
  void add(const Casters& casters, const Caster& caster, const Bounds& area);

  double pixel_ = 0;
  PolygonFill fill_;
  std::vector<Vec> polygon_;
  ByteTiles flat_;
  std::size_t edges_filled_ = 0;
};

}  // namespace sightline::detail::lighting
