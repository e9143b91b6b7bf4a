// The shadows that a light of no size casts on the floor. Each is a polygon, and the mask is what is left
// when they are all taken from 1. Shadows that touch add up exactly, and those that overlap are dark anyway.
#pragma once

#include "lighting/casters/casters.hpp"
#include "lighting/masks/polygon_fill.hpp"

namespace sightline::detail::lighting {

/// Scratch memory for one thread.
class HardShadows {
 public:
  /// Polygons cannot show glass or mist, a body that floats or is not convex, nor a penumbra whose half width
  /// may pass `sharpness`.
  static bool can_show(const Casters& casters, std::span<const std::uint32_t> chosen, float floor,
                       double sharpness);
  /// Replaces the tiles of the mask that are not zero. The solids that stand on the floor must have their
  /// lids shown, if it `has_lids`. `area` holds them, in the world.
  void paint(const Casters& casters, std::span<const std::uint32_t> chosen, const Canvas& canvas,
             const Bounds& area, float floor, bool has_lids, ByteTiles& mask);

  /// How many edges have ever been filled.
  std::size_t work() const { return edges_filled_; }

 private:
  void add(const Casters& casters, const Caster& caster, const Bounds& area);

  double pixel_ = 0;
  float floor_ = 0;
  bool has_lids_ = false;
  PolygonFill fill_;
  std::vector<Vec> polygon_;
  ByteTiles flat_;
  std::size_t edges_filled_ = 0;
};

}  // namespace sightline::detail::lighting
