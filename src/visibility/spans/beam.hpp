// What the two ways of walking the mesh share.
#pragma once

#include <array>

#include "geometry/simd.hpp"
#include "visibility/spans/viewpoint.hpp"

namespace sightline::detail {

/// The directions from where the beam before it ended to `left`, about to leave a triangle.
struct Beam {
  Vec left;
  Mesh::Exit exit;        ///< None for a dark one.
  std::uint32_t entered;  ///< The link that `exit` came from.
};

/// Says whether a meshed wall stops a query's beams, mostly without reading the wall.
class BeamFilter {
 public:
  explicit BeamFilter(const Viewpoint& viewpoint)
      : viewpoint_(viewpoint),
        plain_(viewpoint.world.walls.plain_bits()),
        takes_plain_(viewpoint.filter.takes_plain() ? 1 : 0) {}

  /// True only if every meshed wall does.
  bool stops_all() const { return takes_plain_ != 0 && viewpoint_.world.walls.are_all_plain(); }
  bool stops(WallSide wall_side) const {
    if ((plain_[wall_of(wall_side) / 32] >> wall_of(wall_side) % 32 & takes_plain_) != 0) [[likely]]
      return true;
    return viewpoint_.filter.blocks(viewpoint_.world.walls.data(), wall_side);
  }

 private:
  const Viewpoint& viewpoint_;
  const std::uint32_t* plain_;
  std::uint32_t takes_plain_;
};

/// Starts loading what a link's two exits lead to, a link or a wall each, with no branch.
class Lookahead {
 public:
  explicit Lookahead(const WallStore& walls)
      : bases_{reinterpret_cast<const char*>(walls.mesh().links()),
               reinterpret_cast<const char*>(walls.data())} {}

  void operator()(const Mesh::Link& link) const {
    static_assert(sizeof(WallRecord) == 2 * sizeof(Mesh::Link));
    for (const Mesh::Exit exit : {link.left, link.right}) {
      prefetch(bases_[exit >> 31], sizeof(Mesh::Link) * (exit & ~Mesh::walled));
    }
  }

 private:
  std::array<const char*, 2> bases_;
};

}  // namespace sightline::detail
