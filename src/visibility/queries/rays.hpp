// What the queries along a ray share.
//
// A ray that passes exactly through a corner is neither blocked nor free in any obvious way. So each query
// follows the ray's two neighbours instead, turned a hair to the left (side 1) and to the right (side -1).
// These pass through no corner, and the ray reaches as far as the farther of them.
#pragma once

#include "geometry/solver.hpp"
#include "visibility/queries/ray_search.hpp"
#include "visibility/spans/viewpoint.hpp"

namespace sightline::detail {

/// Where one neighbour of a ray meets a wall.
struct Stop {
  WallSide wall_side = open;  ///< Open if it met nothing within its reach.
  Piece piece{};
  /// In lengths of the ray, with a relative error below 2^-37. Zero if it is stopped at once.
  double at = 0;
  /// For a wall that was met in the mesh, the edge that carries it.
  std::uint32_t mesh_edge = none;

  /// On a wall that the neighbour crosses.
  static Stop on(const Viewpoint& viewpoint, Vec ray, WallSide wall_side) {
    const Piece piece = viewpoint.piece(wall_side);
    return {wall_side, piece, solve_along(ray, line_of(piece.a, piece.b))};
  }
  /// On a wall that the eye is on.
  static Stop at_eye(const Viewpoint& viewpoint, std::uint32_t wall) {
    return {2 * wall, viewpoint.piece(2 * wall), 0};
  }
};

/// The exact sign of the first stop's distance less the second's.
inline int compare_stops(Vec ray, const Stop& a, const Stop& b) {
  if (a.at > b.at * ray_slack || b.at > a.at * ray_slack || a.at == 0) return sign_of(a.at - b.at);
  return compare_depths(ray, a.piece, b.piece);
}

/// The side of a wall that a ray's neighbour runs into, or `open` if it misses the wall or the eye is in line
/// with it. The filter is not asked.
inline WallSide side_met(const Viewpoint& viewpoint, Vec ray, int side, std::uint32_t wall) {
  const auto is_left = [&](Vec point) {
    const int sign = cross_sign(ray, point);
    return sign == 0 ? side < 0 : sign > 0;
  };
  const auto [a, b] = viewpoint.piece(2 * wall);
  const bool ends_left = is_left(b);
  if (is_left(a) == ends_left || cross_sign(a, b) != (ends_left ? 1 : -1)) return open;
  return 2 * wall + (ends_left ? 0 : 1);
}

/// If a ray's neighbour sets off into a solid whose outline the eye is on, the earliest such wall; if out of
/// the world, a wall of the limit; else none.
std::uint32_t darkening_wall(const Viewpoint& viewpoint, Vec ray, int side);

/// Whether `test(ray)` holds for any of some rays whose left neighbours, between them, set off into every
/// region that touches the eye. Those regions can end only along an axis, or a solid's wall that the eye is
/// on.
template <class Test>
bool any_way_out(const Viewpoint& viewpoint, Test&& test) {
  for (const Vec axis : {Vec{1, 0}, Vec{0, 1}, Vec{-1, 0}, Vec{0, -1}}) {
    if (test(axis)) return true;
  }
  bool found = false;
  viewpoint.for_each_touched([&](std::uint32_t index) {
    for (const glm::vec2 end : viewpoint.world.walls[index].ends) {
      found = found || (widen(end) != viewpoint.eye && test(widen(end) - viewpoint.eye));
    }
  });
  return found;
}

/// Whether no wall that counts hides the target from the eye. A target on a wall is reached.
bool reaches(const Viewpoint& viewpoint, Vec target);

Result<void> check_ray(const RayQuery& query);
/// A direction scaled by a power of two to the size of the largest coordinates, and rounded as they are.
Vec exact_direction(glm::vec2 direction);

/// A length by which a point can be moved off a wall, so that rounding it to floats cannot undo half of the
/// move. `travelled` is how far the point is from the eye, which bounds the error in solving for it.
inline double clearance_at(Vec point, double travelled) {
  return 0x1p-22 * std::max(std::max(std::abs(point.x), std::abs(point.y)), 0x1p-5) + 0x1p-34 * travelled;
}

/// The solid tile behind a point on a wall, or (-1, -1) if the wall is not a grid's.
glm::ivec2 cell_at(const WorldData& world, const WallRecord& wall, Vec point);
/// The hit at a stop. Its clear point is on the ray's side of that wall, but may be behind another.
RayHit describe(const Viewpoint& viewpoint, Vec ray, const Stop& stop);
/// Moves the clear point of a ray's first hit, if need be, so that it is on the ray's side of every wall.
void secure_clear_point(const Viewpoint& viewpoint, Vec ray, const Stop& stop, RayHit& hit);

}  // namespace sightline::detail
