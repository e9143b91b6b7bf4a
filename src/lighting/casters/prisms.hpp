// Solids, cut into convex parts.
//
// A small convex solid is one part. Any other is cut into trapezoids, and a large one is first cut into the
// squares of a grid, so that only the squares in use cost anything. The parts depend on the solid alone, and
// never on where it is asked about.
#pragma once

#include <span>
#include <vector>

#include "lighting/math/bounds.hpp"
#include "sightline/world.hpp"

namespace sightline::detail::lighting {

/// The corners of a convex polygon, with the inside on the left. Two corners are a wall.
using Ring = std::span<const Vec>;

/// Scratch memory for one thread. It keeps the trapezoids of up to 256 squares.
class Prisms {
 public:
  /// The solid as one ring, if it is small and convex, and else nothing. It lasts until the next call.
  Ring whole(const World& world, ShapeId solid, const ShapeExtent& extent);

  /// For any other solid: calls `visit(ring)` for the parts in each square that touches the area, and for
  /// which `is_wanted(square)`.
  template <class Wanted, class Visit>
  void for_each_part(const World& world, ShapeId solid, const ShapeExtent& extent, const Bounds& area,
                     const Wanted& is_wanted, const Visit& visit) {
    const Bounds all = bounds_of(extent.bounds);
    const auto visit_square = [&](const Bounds& box, bool holds_all) {
      if (!box.touches(area) || !is_wanted(box)) return;
      const Square& square = cut(world, solid, box, holds_all);
      std::size_t first = 0;
      for (std::size_t end : square.ends) {
        visit(Ring(square.corners).subspan(first, end - first));
        first = end;
      }
    };
    const double side = square_side(extent);
    if (side == 0) return visit_square(all, true);
    // A square that the area touches only along its far side counts too.
    const Vec low = clamp_between(area.min, all.min, all.max) * (1 / side);
    const Vec high = clamp_between(area.max, all.min, all.max) * (1 / side);
    const auto first_of = [](double place) { return static_cast<std::int64_t>(std::ceil(place)) - 1; };
    for (std::int64_t y = first_of(low.y); static_cast<double>(y) <= high.y; ++y) {
      for (std::int64_t x = first_of(low.x); static_cast<double>(x) <= high.x; ++x) {
        const Vec corner = Vec{static_cast<double>(x), static_cast<double>(y)} * side;
        visit_square({corner, corner + Vec{side, side}}, false);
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
  /// A wall that is not level with the x axis, from its lowest y to its highest, from the square's corner.
  struct Slope {
    Vec low;
    Vec high;

    double x_at(double y) const { return low.x + (high.x - low.x) * ((y - low.y) / (high.y - low.y)); }
  };
  /// The solid between two slopes, from some y on.
  struct Trapezoid {
    std::uint32_t left;
    std::uint32_t right;
    double low;
  };

  /// 0 if the solid is small enough to cut whole.
  static double square_side(const ShapeExtent& extent);
  const Square& cut(const World& world, ShapeId solid, const Bounds& box, bool holds_all);
  void find_slopes(const Bounds& box, bool holds_all);
  bool starts_inside(const World& world, ShapeId solid, const Bounds& box) const;
  void sweep(bool inside, Square& out);
  double sort_slab(double low, double high);
  void add_slab(double low, bool inside, Square& out);
  void close(const Trapezoid& trapezoid, double high, Square& out) const;

  std::vector<Wall> walls_;
  std::vector<Vec> ring_;
  std::vector<Square> squares_;  // A hash table, in which a new square takes the place of an old one.
  double rounding_ = 0;          // Lengths below this are noise.
  std::vector<Slope> slopes_;
  std::vector<double> cuts_;           // The y of every corner.
  std::vector<double> entries_;        // Each y at which a wall comes in through the square's left side.
  std::vector<std::uint32_t> active_;  // The slopes that cross the present slab, from left to right.
  std::vector<Trapezoid> open_;
  std::vector<Trapezoid> next_;
};

}  // namespace sightline::detail::lighting
