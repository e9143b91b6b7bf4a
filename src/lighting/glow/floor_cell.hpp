// A small part of the floor, as triangles that no wall crosses.
//
// Glow is worked out at a probe for each corner, and blended across each triangle. A probe's eye stands on
// the same side of every wall as its triangle, so nothing leaks, however small the room. Neighbours find the
// same eyes, so there are no seams.
#pragma once

#include <array>
#include <optional>

#include "lighting/glow/slot_table.hpp"
#include "lighting/glow/standing.hpp"
#include "sightline/light.hpp"

namespace sightline::detail::lighting {

struct FloorCorner {
  Vec at;
  glm::vec2 eye;
  /// 1, but less at a corner of a wall that juts out. Glow there differs with the way that it is neared.
  float bluntness = 1;
  std::uint32_t probe = 0;  ///< `no_slot` inside a solid. FloorMesh fills in the others.
  std::uint32_t depth = 0;  ///< One more than the deeper end of the side that it halves.
  Color glow{0, 0, 0};      ///< That of its probe, when the cell was last lit.
};

/// Side i runs from corner i to the next, and has bit i in each mask. The corners turn toward +y.
struct FloorTriangle {
  std::array<std::uint32_t, 3> corners;
  std::uint32_t halves = 0;  ///< The first of two that follow each other, or 0 if it is whole.
  ShapeId solid{};           ///< The highest that covers it.
  /// The sides that lie along a wall. Those between a solid and the floor are marked only on the floor's
  /// side,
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

  Vec corner(const FloorTriangle& triangle, int i) const { return corners[triangle.corners[i % 3]].at; }
  Vec centre(const FloorTriangle& triangle) const {
    return (corner(triangle, 0) + corner(triangle, 1) + corner(triangle, 2)) * (1.0 / 3);
  }
  /// A corner for a point on the rim of a triangle with that centre. None if floats hold no eye in it.
  std::optional<FloorCorner> corner_at(Vec point, Vec centre) const;
  /// Parts a triangle at a new corner in the middle of one side.
  void halve(std::uint32_t triangle, int side, const FloorCorner& middle);
  /// The whole triangle that holds the point, if any does.
  const FloorTriangle* triangle_at(Vec point) const;
  std::size_t bytes() const {
    return walls.capacity() * sizeof(Wall) + corners.capacity() * sizeof(FloorCorner) +
           triangles.capacity() * sizeof(FloorTriangle);
  }
};

/// How far an eye is kept from a wall near this point.
inline double clearance_at(Vec point) { return 4 * float_step_at(point); }

/// Scratch memory for one thread.
class FloorCutter {
 public:
  using Corners = std::array<Vec, 3>;

  /// Replaces `out` with the triangle, cut along the walls in it. Its first corner is a right angle.
  void cut(const World& world, const Corners& outline, FloorCell& out);

 private:
  struct Piece {
    Vec from;
    Vec to;
  };

  void cut_along(const Corners& corners, std::size_t first);
  void add(const Corners& corners);

  const World* world_ = nullptr;
  FloorCell* out_ = nullptr;
  StandingSolids solids_;
  std::vector<Wall> walls_;
  std::vector<Piece> pieces_;
};

}  // namespace sightline::detail::lighting
