// The walls and corners within one light's range, laid out for many small queries.
#pragma once

#include "lighting/math/lanes.hpp"
#include "lighting/math/nearest_hits.hpp"
#include "sightline/world.hpp"

namespace sightline::detail::lighting {

/// Whether a shape is part of a lamp's Shadow. All others are raised.
inline bool is_flat(const ShapeOptions& shape) {
  return shape.material == ShapeMaterial::opaque && shape.bottom == 0 && shape.top >= unlimited_height;
}

/// Whether it is one of the shapes that stand on the floor at that height, for lids, faces and glow.
inline bool stands_at(const ShapeOptions& shape, float floor) {
  return shape.bottom <= floor && floor < shape.top;
}
inline bool stands_opaque(const ShapeOptions& shape, float floor) {
  return shape.material == ShapeMaterial::opaque && stands_at(shape, floor);
}
/// The least kind of edit that can change the opaque shapes that stand there.
inline ChangeKind least_change_at(float floor) {
  return floor > 0 ? ChangeKind::floating : ChangeKind::structural;
}

/// Takes out the walls of any raised shapes but those whose options pass the test, which flat ones must.
template <class Test>
void keep_walls(const World& world, std::vector<Wall>& walls, const Test& test) {
  if (world.summary().raised == 0) return;
  std::erase_if(walls, [&, last = ShapeId(), passes = false](const Wall& wall) mutable {
    if (std::exchange(last, wall.shape) != wall.shape) passes = test(world.options(last).value());
    return !passes;
  });
}

/// Some directions from a corner: `mix(first, second, t)` for t from 0 to 1. Both are of unit length.
struct Sector {
  Vec corner;
  Vec first;
  Vec second;
  double cosine;  ///< Of half the opening.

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
  struct Entry {
    Vec ends[2];
    /// The numbers of the corners at its ends. Where there can be no penumbra it is 0, a corner that is done.
    std::uint32_t corners[2];
    std::uint32_t shape_start;  ///< The first entry of its shape.
    std::int8_t side;           ///< 1 or -1 if all of the disc is on one side of its line.
    bool cuts_disc;
    bool follows;  ///< Whether it starts where another has been found to end.
  };
  struct Corner {
    enum class State : std::uint8_t { waiting, queued, done };
    Vec at;
    /// Two of the walls that end here, or one of them twice: their other ends, and their numbers.
    std::array<Vec, 2> far_ends;
    std::array<std::uint32_t, 2> walls;
    State state;
  };

  /// `walls` are the world's, in its order.
  void reset(const World& world, std::span<const Wall> walls, Vec eye, double radius, double range);

  const Entry& operator[](std::uint32_t wall) const { return entries_[wall]; }
  std::span<Corner> corners() { return {corners_.data(), corner_count_}; }
  bool any_cuts_disc() const { return any_cuts_disc_; }
  /// Whether there are so many walls that `trace` is quicker than `cull`. Only then may it be used.
  bool crowded() const { return count_ > most_plain_blocks * cull_block; }

  // The results of these two last until the next call of either.

  /// At least the walls that touch the sector, or its mirror image as far as `behind`, but the corner's two.
  std::span<const std::uint32_t> cull(const Sector& sector, double behind, const Corner& corner);
  /// Adds the walls in the sector to `hits`, the nearer ones first, and leaves out whole groups that are
  /// hidden by then. Returns those that it tried, which include all that touch the corner.
  std::span<const std::uint32_t> trace(const Sector& sector, NearestHits& hits);

  /// How many times a wall has been read or tested, ever.
  std::size_t walls_tested() const { return walls_tested_; }

 private:
  static constexpr std::size_t most_plain_blocks = 16;

  /// Around a run of walls. A crowd is sorted so that neighbours in the list are neighbours in space.
  struct Block {
    Vec centre;
    double radius;
  };
  struct Trace;

  void read_walls(const World& world, std::span<const Wall> walls, Vec eye, double radius, double range);
  void find_corners(double range);
  void fill_tree(std::size_t first, std::size_t end);
  Block& around_blocks(std::size_t first, std::size_t end) {
    return tree_[end - first == 1 ? 2 * first : (first + end) / 2 * 2 - 1];
  }
  CullPlanes planes_of(const Sector& sector, double behind) const;
  void trace_blocks(Trace& trace, std::size_t first, std::size_t end);

  // These lists never shrink, and only so much of each is in use.
  std::vector<Entry> entries_;
  std::size_t count_ = 0;
  std::vector<Corner> corners_;
  std::uint32_t corner_count_ = 0;
  std::vector<float> coordinates_;  // As the `cull` kernel takes them.
  std::vector<std::uint32_t> found_;

  std::vector<Block> tree_;  // It halves a crowd's blocks. Each group lies between its two halves.
  bool any_cuts_disc_ = false;
  double slack_ = 0;  // More than rounding to float can move a point.
  std::size_t walls_tested_ = 0;
};

}  // namespace sightline::detail::lighting
