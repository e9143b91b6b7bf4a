// A lamp or a sun, as the place that rays go back to.
//
// The ray from a point P at height z, back to the point d of the unit disc, is at
// `P + u * (toward(P) + radius * d)` in the plane and at the height `z + u * rise(z)`. For a lamp, u runs
// from 0 to 1. For a sun it has no end. So a shape's heights become a stretch of u, the same for the whole
// disc, and all that is left to decide is in the plane.
#pragma once

#include <limits>
#include <optional>

#include "lighting/heights/casters.hpp"

namespace sightline::detail::lighting {

/// Where a ray is within a shape's heights. It may be a single value, and `leave` may be infinite.
struct Passage {
  double enter;
  double leave;
};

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
  /// The u at which rays end.
  double end() const { return is_sun ? std::numeric_limits<double>::infinity() : 1; }
  /// None if rays from that height never meet the shape.
  std::optional<Passage> passage(const Caster& shape, double z) const;

  bool takes(const Caster& shape) const { return (shape.layers & mask) != 0 && !ignore->contains(shape.id); }
  /// A one-way wall blocks all of a light or none of it, as it does the centre.
  bool is_blocked_by(const Caster& shape, const CasterWall& wall) const {
    return !shape.one_way || cross_sign(wall.to - wall.from, toward(wall.from)) < 0;
  }
  /// Whether a lamp's centre is inside the solid or on its outline, and within its heights.
  bool is_within(const World& world, const Caster& shape) const {
    return !is_sun && shape.solid && shape.bottom <= height && height < shape.top &&
           shape.bounds.holds(centre) && world.covers(shape.id, narrow(centre));
  }
  /// False only if no part of a lamp's disc is inside the solid, or it has no disc.
  bool may_overlap(const Caster& shape) const {
    return !is_sun && radius > 0 && shape.solid && shape.bottom <= height && height < shape.top &&
           shape.bounds.touches(around(centre, radius));
  }

  /// Adds to the territory all that can shade a point of `receiver`.
  void add_reach(const WorldSummary& world, const Bounds& receiver, Territory& territory) const;
  /// Sets each of `usable` to whether that point of the disc shines: whether the centre sees it, and it
  /// is at least `margin` radii from every wall.
  void find_usable(const World& world, const Casters& casters, std::span<const Vec> samples, double margin,
                   std::span<bool> usable) const;
};

/// The rays from all the points of a box back to a light. They fill a cone.
class RayCone {
 public:
  RayCone(const LightOrigin& origin, const Bounds& receiver)
      : start_(receiver.centre()),
        half_((receiver.max - receiver.min) * 0.5),
        radius_(origin.radius),
        speed_(length(origin.toward(start_))),
        has_axis_(speed_ > radius_ * 1.01),
        ahead_(has_axis_ ? origin.toward(start_) * (1 / speed_) : Vec{0, 0}),
        slowness_(has_axis_ ? 1 / (speed_ - radius_) : 0) {}

  /// False only if none of the rays meets anything in the box, within that much of u.
  bool may_meet(const Bounds& caster, double leave) const {
    const Vec to_caster = caster.centre() - start_;
    const Vec both_halves = (caster.max - caster.min) * 0.5 + half_;
    if (!has_axis_)
      return !is_finite(leave) || length(to_caster) <= length(both_halves) + leave * (speed_ + radius_);
    // This measures across and along the axis, with the boxes' own extents each way.
    const double depth = dot(to_caster, ahead_);
    const double half_depth = dot(both_halves, {std::abs(ahead_.x), std::abs(ahead_.y)});
    const double half_width = dot(both_halves, {std::abs(ahead_.y), std::abs(ahead_.x)});
    const double last = std::min(leave, (depth + half_depth) * slowness_);
    return std::abs(perp_dot(ahead_, to_caster)) <= half_width + last * radius_ && depth + half_depth >= 0 &&
           depth - half_depth <= leave * (speed_ + radius_);
  }

 private:
  Vec start_;
  Vec half_;
  double radius_;
  double speed_;
  bool has_axis_;  // If not, the light's disc is over the box, and rays go every way.
  Vec ahead_;
  double slowness_;
};

}  // namespace sightline::detail::lighting
