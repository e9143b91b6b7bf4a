// A wall as queries read it.
#pragma once

#include <array>
#include <cstdint>

#include "geometry/crossing.hpp"
#include "sightline/shape.hpp"

namespace sightline::detail {

inline constexpr std::uint32_t none = 0xffffffff;

/// The first walls of every world are the sides of the coordinate limit. They block every query.
inline constexpr std::uint32_t limit_walls = 4;

struct WallRecord {
  std::array<glm::vec2, 2> ends;
  ShapeId shape;
  std::uint32_t number : 28;
  std::uint32_t solid : 1;
  std::uint32_t one_way : 1;
  std::uint32_t meshed : 1;
  std::uint32_t
      raised : 1;        ///< Whether its shape has a bottom, a top or a material, which a query must look up.
  std::uint32_t layers;  ///< Zero while the shape is disabled.

  /// Whether it blocks both ways, at every height, on layer 1.
  bool is_plain() const { return (layers & 1) != 0 && one_way == 0 && raised == 0; }
  Rect box() const { return {ends[0], ends[1]}; }
  bool has_length() const { return ends[0].x != ends[1].x || ends[0].y != ends[1].y; }
};
static_assert(sizeof(WallRecord) == 32);

/// One side of a wall: twice its index, plus one for the side from which its ends are seen to turn right.
/// That is the side from which a one-way wall blocks.
using WallSide = std::uint32_t;

inline std::uint32_t wall_of(WallSide wall_side) { return wall_side >> 1; }
inline bool is_limit(WallSide wall_side) { return wall_of(wall_side) < limit_walls; }

/// The wall side relative to the eye, turning left about it from `a` to `b`.
inline Piece piece_of(const WallRecord* walls, WallSide wall_side, Vec eye) {
  const WallRecord& wall = walls[wall_of(wall_side)];
  return {widen(wall.ends[wall_side & 1]) - eye, widen(wall.ends[~wall_side & 1]) - eye};
}

}  // namespace sightline::detail
