// A small part of the floor, as triangles that no wall crosses.
//
// Glow is worked out at a probe for each corner, and blended across each triangle. A probe's eye stands on
// the same side of every wall as its triangle, so nothing leaks, however small the room. Neighbours find the
// same eyes, so there are no seams.
#pragma once

#include "lighting/glow/plan.hpp"
#include "lighting/glow/standing.hpp"
#include "lighting/math/slot_table.hpp"
#include "sightline/light.hpp"

namespace sightline::detail::lighting {

/// Its corners turn toward +y.
using Triangle = std::array<Vec, 3>;

/// Whether the point is inside by at least about the margin, which may be negative.
inline bool is_in_triangle(const Triangle& corners, Vec point, double margin) {
  const auto is_left_of = [&](Vec from, Vec to) {
    return perp_dot(to - from, point - from) >= margin * (std::abs(to.x - from.x) + std::abs(to.y - from.y));
  };
  return is_left_of(corners[0], corners[1]) && is_left_of(corners[1], corners[2]) &&
         is_left_of(corners[2], corners[0]);
}

struct FloorCorner {
  Vec at;
  glm::vec2 eye;
  /// 1, but less at a corner of a wall that juts out. Glow there differs with the way that it is neared.
  float bluntness = 1;
  std::uint32_t probe = 0;  ///< `no_slot` inside a solid. FloorMesh fills in the others.
  std::uint32_t depth = 0;  ///< One more than the deeper end of the side that it halves.
};

/// Side i runs from corner i to the next, and has bit i in each mask.
struct FloorTriangle {
  std::array<std::uint32_t, 3> corners;
  std::uint32_t halves = 0;  ///< The first of two that follow each other, or 0 if it is whole.
  ShapeId solid{};           ///< The highest that covers it.
  /// The sides that lie along a wall. One between a solid and the floor is marked on the floor's side only,
  std::uint8_t on_wall = 0;
  std::uint8_t on_outline = 0;   ///< and there in this too.
  std::uint8_t fine_enough = 0;  ///< The sides that are known to need no halving.
};

struct FloorCell {
  std::vector<Wall> walls;  ///< Those that may touch it.
  std::vector<FloorCorner> corners;
  std::vector<FloorTriangle> triangles;
  // So many of each come from cutting along the walls. The rest are added by halving.
  std::uint32_t cut_corners = 0;
  std::uint32_t cut_triangles = 0;
  double noise = 0;  ///< Points closer than this are one.

  Triangle outline(const FloorTriangle& one) const {
    return {corners[one.corners[0]].at, corners[one.corners[1]].at, corners[one.corners[2]].at};
  }
  /// A corner for a point on the rim of a triangle. None if floats hold no eye in it.
  std::optional<FloorCorner> corner_at(Vec point, const Triangle& triangle) const;
  /// Parts a triangle at a new corner in the middle of one side.
  void halve(std::uint32_t triangle, int side, const FloorCorner& middle);
  /// The whole triangle that holds the point, if any does.
  const FloorTriangle* triangle_at(Vec point) const;
  std::size_t bytes() const {
    return walls.capacity() * sizeof(Wall) + corners.capacity() * sizeof(FloorCorner) +
           triangles.capacity() * sizeof(FloorTriangle);
  }
};

/// Scratch memory for one thread.
class FloorCutter {
 public:
  /// Replaces `out` with the triangle, cut along the walls in it. Its first corner is a right angle.
  void cut(const World& world, const GlowPlan& plan, const Triangle& outline, FloorCell& out);

 private:
  struct Piece {
    Vec from;
    Vec to;
  };

  void cut_along(const Triangle& corners, std::size_t first);
  void add(const Triangle& corners);

  const World* world_ = nullptr;
  float floor_ = 0;
  FloorCell* out_ = nullptr;
  std::vector<ShapeId> solids_;
  std::vector<Wall> walls_;
  std::vector<Piece> pieces_;
};

}  // namespace sightline::detail::lighting
