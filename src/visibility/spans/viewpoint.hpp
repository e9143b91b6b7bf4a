// A visibility query's input, as each of its steps reads it.
#pragma once

#include <cstdint>

#include "visibility/spans/spans.hpp"
#include "visibility/world/wall_filter.hpp"

namespace sightline::detail {

/// Counts of the work that one query did, so that tests can check its cost without a clock.
struct Work {
  std::uint32_t splits = 0;  ///< Mesh corners seen.
  std::uint32_t boxes = 0;   ///< Tree nodes tested.
  std::uint32_t cuts = 0;    ///< Loose walls cut in.
};

/// An eye, and which walls can block it.
struct Viewpoint {
  const WorldData& world;
  Vec eye;
  WallFilter filter;
  bool use_mesh;
  Mesh::Location location{};  ///< If `use_mesh`.

  Viewpoint(const WorldData& data, glm::vec2 at, const WallFilter& wanted)
      : world(data),
        eye(stored(at)),
        filter(wanted),
        use_mesh(!data.walls.mesh().empty() && Mesh::surrounds(eye)) {
    if (use_mesh) location = data.walls.mesh().locate(eye);
  }

  Piece piece(WallSide wall_side) const { return piece_of(world.walls.data(), wall_side, eye); }

  /// Calls `visit(index)` for each wall of a solid that counts and has the eye on it.
  template <class Visit>
  void for_each_touched(Visit&& visit) const {
    if (world.solids.empty()) return;
    const auto test = [&](std::uint32_t index) {
      const WallRecord& wall = world.walls[index];
      if (wall.solid == 0 || !filter.takes(wall)) return;
      if (holds_origin(widen(wall.ends[0]) - eye, widen(wall.ends[1]) - eye)) visit(index);
    };
    const Rect at(narrow(eye), narrow(eye));
    world.walls.for_each_in(world.walls.loose(), at, test);
    if (!use_mesh || location.kind != Mesh::Location::Kind::inside) {
      world.walls.for_each_in(world.walls.settled(), at, test);
    }
  }
};

/// How far sight reaches.
struct Range {
  double radius = unlimited_range;  ///< A multiple of 2^-28.
  /// A little over the square of the radius. Culling keeps all within this, so rounding never decides
  /// whether something at the range is seen.
  double culling_square = 0;

  Range() = default;
  explicit Range(float range)
      : radius(snap(std::min(range, unlimited_range))), culling_square(radius * radius * (1 + 0x1p-20)) {}

  bool is_limited() const { return radius < unlimited_range; }

  /// Rounding to float keeps order, so no wall within range falls outside this.
  Rect box_about(Vec eye) const {
    return {narrow(eye - Vec{radius, radius}), narrow(eye + Vec{radius, radius})};
  }

  /// The exact sign of a point's distance less the radius.
  int compare(Vec point) const {
    return exact_sign([&]<class Number>() {
      return dot(Pair<Number>(point), Pair<Number>(point)) - Number(radius) * Number(radius);
    });
  }

  /// Likewise for the point where an exact ray meets a wall.
  int compare(Vec ray, const Piece& wall) const {
    return exact_sign([&]<class Number>() {
      const Pair<Number> along(wall.along());
      const Number offset = cross(Pair<Number>(wall.a), along);
      const Number reach = Number(radius) * cross(Pair<Number>(ray), along);
      return offset * offset * dot(Pair<Number>(ray), Pair<Number>(ray)) - reach * reach;
    });
  }

  /// Likewise for the point where two walls cross.
  int compare(const Crossing& crossing) const {
    return exact_sign([&]<class Number>() {
      const Pair<Number> point = crossing.direction<Number>();
      const Number reach = Number(radius) * crossing.scale<Number>();
      return dot(point, point) - reach * reach;
    });
  }

  /// True only if the whole segment is out of range.
  bool excludes(Vec a, Vec b) const {
    if (dot(a, a) <= culling_square || dot(b, b) <= culling_square) return false;
    const Vec along = b - a;
    if (dot(a, along) >= 0 || dot(b, along) <= 0) return true;
    const double offset = cross(a, b);
    return offset * offset > culling_square * dot(along, along);
  }
};

}  // namespace sightline::detail
