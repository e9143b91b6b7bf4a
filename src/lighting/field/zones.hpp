// Zones of ambient, at points of the world.
//
// A zone's weight at a point is its distance inside the outline over `fade`, from 0 to 1.
#pragma once

#include <span>

#include "lighting/math/box_grid.hpp"
#include "sightline/light.hpp"

namespace sightline::detail::lighting {

/// A copy of a frame's zones, indexed by place.
class Zones {
 public:
  /// An error names the first zone that is not valid, and leaves none.
  Result<void> update(std::span<const AmbientZone> zones);

  std::span<const AmbientZone> all() const { return std::span(zones_).first(grid_.boxes.size()); }
  /// Replaces `out` with the numbers of those whose boxes touch the area, in order.
  void find(const Bounds& area, std::vector<std::size_t>& out) const;
  /// What those zones make of the scene's ambient at a point.
  Color ambient_at(std::span<const std::size_t> found, Color ambient, Vec point) const;

 private:
  std::vector<AmbientZone> zones_;  // It never shrinks, so that their points' memory is there to use again.
  BoxGrid grid_;
};

}  // namespace sightline::detail::lighting
