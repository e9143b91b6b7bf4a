// Solids, cut into convex parts. The shadow of a convex prism is bounded by a few straight lines.
#pragma once

#include "lighting/heights/casters.hpp"

namespace sightline::detail::lighting {

inline constexpr std::size_t most_prism_sides = 32;

/// One side of a prism, which runs from its corner to the next side's, with the inside on its left.
struct PrismSide {
  Vec corner;
  Vec outward;  ///< Of unit length.
};

struct Prism {
  Bounds bounds;
  std::uint32_t first_side;
  std::uint32_t end_side;
};

class Prisms {
 public:
  /// Cuts up each whole solid, and as much of any other as lies in the casters' area.
  void build(const World& world, const Casters& casters);

  /// For the caster with that number.
  std::span<const Prism> of(std::size_t shape) const {
    return std::span(prisms_).subspan(starts_[shape], starts_[shape + 1] - starts_[shape]);
  }
  std::span<const PrismSide> sides_of(const Prism& prism) const {
    return std::span(sides_).subspan(prism.first_side, prism.end_side - prism.first_side);
  }

 private:
  /// A wall that is not level with the x axis, from its lowest y to its highest.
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

  bool add_if_convex(const World& world, const Caster& shape, std::span<const CasterWall> walls);
  void add_trapezoids(const World& world, const Caster& shape, std::span<const CasterWall> walls,
                      const Bounds& area);
  void add_slab(const World& world, const Caster& shape, double low, double high);
  void close(const Trapezoid& trapezoid, double high);
  void add_prism();

  std::vector<Prism> prisms_;
  std::vector<PrismSide> sides_;
  std::vector<std::size_t> starts_;
  std::vector<Vec> corners_;
  std::vector<Slope> slopes_;
  std::vector<double> cuts_;
  std::vector<std::uint32_t> active_;  // The slopes that cross the present slab, from left to right.
  std::vector<Trapezoid> open_;
  std::vector<Trapezoid> next_;
};

}  // namespace sightline::detail::lighting
