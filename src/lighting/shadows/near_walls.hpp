// The walls within one light's range, laid out for many small queries.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "lighting/math/bounds.hpp"
#include "lighting/math/plane.hpp"
#include "sightline/shape.hpp"

namespace sightline::detail::lighting {

/// Whether a shape is part of a lamp's Shadow. See heights/casters.hpp for the rest.
inline bool is_flat(const ShapeOptions& shape) {
  return shape.material == ShapeMaterial::opaque && shape.bottom == 0 && shape.top >= unlimited_height;
}

/// Some directions from a corner: `mix(first, second, t)` for t from 0 to 1.
struct Sector {
  Vec corner;
  Vec first;
  Vec second;

  Vec direction(double t) const { return mix(first, second, t); }
};

/// Walls are culled this many at a time.
inline constexpr std::size_t cull_block = 32;

/// The two sides of a sector, and a line across its mirror image.
struct CullPlanes {
  Plane planes[3];
  float slack;
};

/// Points are counted from the eye.
class NearWalls {
 public:
  enum class Corner : std::uint8_t { waiting, queued, done };
  struct Entry {
    Vec ends[2];
    Corner corners[2];  ///< Those out of range, or plainly with no penumbra, start as done.
    bool cuts_disc;
  };

  void reset(std::span<const Wall> walls, Vec eye, double radius, double range);

  std::vector<Entry>& entries() { return entries_; }
  /// Replaces `out` with at least the walls that touch the sector, or its mirror image through the corner as
  /// far as `behind`.
  void cull(const Sector& sector, double behind, std::vector<std::uint32_t>& out) const;

 private:
  /// Around a run of walls. Neighbours in a world's order are mostly neighbours in space.
  struct Block {
    Vec centre;
    double radius;
  };

  void drop_smooth_corners(double radius);

  std::vector<Entry> entries_;
  std::vector<Block> blocks_;
  std::vector<float> coordinates_;  // For each block, as the `cull` kernel takes them.
  double slack_ = 0;                // More than rounding to float can move a point.
};

}  // namespace sightline::detail::lighting
