// The walls within one light's range, laid out for many small queries.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "lighting/math/nearest_hits.hpp"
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
  /// Whether there are so many walls that `trace` is quicker than `cull`. Only then may it be used.
  bool crowded() const { return blocks_.size() > most_plain_blocks; }
  /// Replaces `out` with at least the walls that touch the sector, or its mirror image through the corner as
  /// far as `behind`.
  void cull(const Sector& sector, double behind, std::vector<std::uint32_t>& out);
  /// Adds the walls in the sector to `hits`, the nearer ones first, and leaves out whole groups that are
  /// hidden by then. Replaces `out` with those that it tried, which include all that touch the corner.
  void trace(const Sector& sector, NearestHits& hits, std::vector<std::uint32_t>& out);

  /// How many times a wall has been read or tested, ever.
  std::size_t walls_tested() const { return walls_tested_; }

 private:
  static constexpr std::size_t most_plain_blocks = 24;

  /// Around a run of walls. Neighbours in a world's order are mostly neighbours in space, and a crowd of
  /// walls is sorted so that they are.
  struct Block {
    Vec centre;
    double radius;
  };
  struct Trace;

  void drop_smooth_corners(double radius);
  Bounds fill_block(std::size_t block);
  Bounds fill_tree(std::size_t first, std::size_t end);
  const Block& around_blocks(std::size_t first, std::size_t end) const {
    return end - first == 1 ? blocks_[first] : groups_[(first + end) / 2];
  }
  CullPlanes planes_of(const Sector& sector, double behind) const;
  void cull_block_into(std::size_t block, const CullPlanes& planes, std::vector<std::uint32_t>& out);
  void trace_blocks(const Trace& trace, std::size_t first, std::size_t end);

  std::vector<Entry> entries_;
  std::vector<Block> blocks_;
  std::vector<Block> groups_;       // A tree that halves a crowd's blocks. A group is kept at its middle one.
  std::vector<float> coordinates_;  // For each block, as the `cull` kernel takes them.
  double slack_ = 0;                // More than rounding to float can move a point.
  std::size_t walls_tested_ = 0;
};

}  // namespace sightline::detail::lighting
