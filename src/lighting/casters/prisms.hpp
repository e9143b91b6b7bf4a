// Solids, cut into convex parts.
//
// A small convex solid is one part. Any other is cut along the lines of its walls, and a large one is first
// cut into the squares of a grid, so that only the squares in use cost anything. The parts depend on the
// solid alone, and never on where it is asked about.
#pragma once

#include "lighting/math/bounds.hpp"
#include "sightline/world.hpp"

namespace sightline::detail::lighting {

/// The corners of a convex polygon, with the inside on the left. Two corners are a wall.
using Ring = std::span<const Vec>;

/// Scratch memory for one thread. It keeps the parts of up to 256 squares.
class Prisms {
 public:
  /// The solid as one ring, if it is small and convex, and else nothing. It lasts until the next call.
  Ring whole(const World& world, ShapeId solid, const ShapeExtent& extent);

  /// For any other solid: calls `visit(ring)` for the parts in each wanted square that touches the area.
  template <class Wanted, class Visit>
  void for_each_part(const World& world, ShapeId solid, const ShapeExtent& extent, const Bounds& area,
                     const Wanted& is_wanted, const Visit& visit) {
    const Bounds all = bounds_of(extent.bounds);
    const auto visit_square = [&](const Bounds& box) {
      if (!box.touches(area) || !is_wanted(box)) return;
      const Square& square = cut(world, solid, box);
      for (std::size_t first = 0; std::size_t end : square.ends)
        visit(Ring(square.corners).first(end).subspan(std::exchange(first, end)));
    };
    const double side = square_side(extent);
    if (side == 0) return visit_square(all);
    // A square that the area touches only along its far side counts too.
    const Vec low = clamp_between(area.min, all.min, all.max) * (1 / side);
    const Vec high = clamp_between(area.max, all.min, all.max) * (1 / side);
    const auto first_of = [](double place) { return static_cast<std::int64_t>(std::ceil(place)) - 1; };
    for (std::int64_t y = first_of(low.y); static_cast<double>(y) <= high.y; ++y) {
      for (std::int64_t x = first_of(low.x); static_cast<double>(x) <= high.x; ++x) {
        const Vec corner = Vec{static_cast<double>(x), static_cast<double>(y)} * side;
        visit_square({corner, corner + Vec{side, side}});
      }
    }
  }

 private:
  struct Square {
    ShapeId solid;
    Bounds box;
    Revision revision;
    std::vector<Vec> corners;
    std::vector<std::size_t> ends;  // Of each ring's corners.
  };

  /// 0 if the solid is small enough to cut whole.
  static double square_side(const ShapeExtent& extent);
  const Square& cut(const World& world, ShapeId solid, const Bounds& box);
  void find_probe(const World& world, ShapeId solid, const Bounds& box);
  void split(std::size_t first_corner, std::size_t first_piece, Square& out);
  void add_folds(Square& out) const;

  std::vector<Wall> walls_;
  std::vector<Vec> ring_;
  std::vector<Square> squares_;  // A hash table, in which a new square takes the place of an old one.
  // While a square is cut, these count from its first corner.
  double rounding_ = 0;                     // Lengths below this are noise.
  double thinnest_ = 0;                     // Thinner cells are left out: walls nearly in line leave such.
  Vec probe_{};                             // A point that is well clear of the walls,
  bool holds_probe_ = false;                // and whether the solid holds it.
  std::vector<std::array<Vec, 2>> pieces_;  // The walls, and then their parts in smaller and smaller cells.
};

}  // namespace sightline::detail::lighting
