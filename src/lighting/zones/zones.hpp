// Zones of ambient. A zone's weight at a point is its distance inside the outline over `fade`, from 0 to 1.
// On a canvas the fade is never narrower than a pixel, which smooths the edge.
#pragma once

#include "lighting/math/box_grid.hpp"
#include "lighting/math/tile_image.hpp"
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

/// Keeps its picture for as long as the zones in view, the ambient and the canvas stay the same.
struct ZonePainter {
  /// What the zones add to the scene's ambient, which may be negative. Null if none touches the canvas.
  const TileImage<float>* paint(const Zones& all, Color ambient, const Canvas& on);

  /// An edge near the present row of tiles.
  struct Edge {
    Vec from;  ///< In the world.
    Vec to;
    Interval columns;            ///< The pixels' columns that it may be near.
    float crossings[tile_side];  ///< Where it crosses each row of pixels, or far to the right.
  };

  // The kernel reads and writes these.
  std::vector<std::size_t> found;
  std::uint64_t key = 0;
  Canvas canvas;
  std::vector<float> covers;  ///< How much of each pixel sharp zones cover, laid out as `image.values` is.
  TileImage<float> image;
  std::vector<Edge> edges;
};

}  // namespace sightline::detail::lighting
