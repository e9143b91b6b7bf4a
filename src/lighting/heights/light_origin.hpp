// A lamp or a sun, as the place that rays go back to.
//
// The ray from a point P at height z, back to the point d of the unit disc, is at
// `P + u * (toward(P) + radius * d)` in the plane and at the height `z + u * rise(z)`. For a lamp, u runs
// from 0 to 1. For a sun it has no end. So a shape's heights become a stretch of u, the same for the whole
// disc, and all that is left to decide is in the plane.
#pragma once

#include "lighting/math/bounds.hpp"
#include "sightline/light.hpp"
#include "sightline/world.hpp"

namespace sightline::detail::lighting {

/// A u that stands for no end.
inline constexpr double endless_u = 1e60;

struct LightOrigin {
  /// `soft` says whether the lamp has a disc.
  static LightOrigin of(const Light& light, bool soft);
  static LightOrigin of(const SunLight& sun, ShadowQuality quality);

  bool is_sun;
  Vec centre;     ///< For a sun, the level part of the unit vector toward it.
  double height;  ///< For a sun, the upright part.
  double radius;
  std::uint32_t mask;
  const ShapeSet* ignore;

  Vec toward(Vec point) const { return is_sun ? centre : centre - point; }
  double rise(double z) const { return is_sun ? height : height - z; }
  /// Where a ray from the height z reaches a level that is on its way.
  double u_at(double z, double level) const {
    return level == z ? 0 : std::min(std::abs(level - z) / std::abs(rise(z)), endless_u);
  }
  /// No ray from the floor or above meets a shape with this top after this u.
  double last_u(double top) const {
    if (!is_sun) return std::min(top / height, 1.0);
    return height > 0 && top < unlimited_height ? std::min(top / height, endless_u) : endless_u;
  }
};

/// The rays from all the points of a box back to a light. They fill a cone.
class RayCone {
 public:
  RayCone(const LightOrigin& origin, const Bounds& receiver)
      : start_(receiver.centre()),
        half_((receiver.max - receiver.min) * 0.5),
        radius_(origin.radius),
        closing_(origin.is_sun ? 0 : 1),
        speed_(length(origin.toward(start_))),
        has_axis_(speed_ > radius_ * 1.01),
        ahead_(has_axis_ ? origin.toward(start_) * (1 / speed_) : Vec{0, 0}),
        slowness_(has_axis_ ? 1 / (speed_ - radius_) : 0) {}

  /// False only if none of the rays meets anything in the box, within that much of u.
  bool may_meet(const Bounds& caster, double last_u) const {
    const Vec own_half = (caster.max - caster.min) * 0.5;
    const Vec to_caster = caster.min - start_ + own_half;
    const Vec both_halves = own_half + half_;
    if (!has_axis_) return length(to_caster) <= length(both_halves) + last_u * (speed_ + radius_);
    // This measures across and along the axis, with the boxes' own extents each way. One branch serves for
    // the three tests, as none can be predicted.
    const double depth = dot(to_caster, ahead_);
    const double half_depth = dot(both_halves, {std::abs(ahead_.x), std::abs(ahead_.y)});
    const double half_width = dot(both_halves, {std::abs(ahead_.y), std::abs(ahead_.x)});
    const double last = std::min(last_u, (depth + half_depth) * slowness_);
    const double aside = std::abs(perp_dot(ahead_, to_caster)) - half_width - last * radius_;
    return std::max({aside, -depth - half_depth, depth - half_depth - last_u * (speed_ + radius_)}) <= 0;
  }

  /// True only if every ray is still short of the box at the first u, and past it at the second.
  bool spans(const Bounds& caster, double first_u, double last_u) const {
    const Vec along{std::abs(ahead_.x), std::abs(ahead_.y)};
    const double depth = dot(caster.centre() - start_, ahead_);
    const double own = dot(caster.max - caster.min, along) / 2;
    const double spread = dot(half_, along);
    return has_axis_ && spread + first_u * (speed_ + radius_) < depth - own &&
           last_u * (speed_ - radius_) - spread * (1 - last_u * closing_) > depth + own;
  }

 private:
  Vec start_;
  Vec half_;
  double radius_;
  double closing_;  // How fast rays from different points draw together.
  double speed_;
  bool has_axis_;  // If not, the light's disc is over the box, and rays go every way.
  Vec ahead_;
  double slowness_;
};

}  // namespace sightline::detail::lighting
