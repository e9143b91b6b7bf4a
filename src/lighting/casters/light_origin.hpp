// A lamp or a sun, as the place that rays go back to.
//
// The ray from a point P at height z, back to the point d of the unit disc, is at
// `P + u * (toward(P) + radius * d)` in the plane and at the height `z + u * rise(z)`. For a lamp, u runs
// from 0 to 1. For a sun it has no end. So a shape's heights become a stretch of u, the same for the whole
// disc, and all that is left to decide is in the plane.
#pragma once

#include "lighting/shadows/shadow.hpp"

namespace sightline::detail::lighting {

/// A u that stands for no end.
inline constexpr double endless_u = 1e60;

struct LightOrigin {
  bool is_sun;
  Vec centre;     ///< For a sun, the level part of the unit vector toward it.
  double height;  ///< For a sun, the upright part.
  double radius;
  std::uint32_t mask;
  const ShapeSet* ignore;
  double reach;  ///< No shape farther than this from a lamp can shade it.
  /// Whether a Shadow accounts for flat shapes. Not for a sun, nor for a lamp whose disc a wall cuts with a
  /// raised one in reach.
  bool has_shadow;

  Vec toward(Vec point) const { return is_sun ? centre : centre - point; }
  bool reaches(const Bounds& box) const {
    const Vec offset = clamp_between(centre, box.min, box.max) - centre;
    return dot(offset, offset) <= reach * reach;
  }
  double rise(double z) const { return is_sun ? height : height - z; }
  /// No ray from the floor or above meets a shape with this top after this u.
  double last_u(double top) const {
    if (!is_sun) return std::min(top / height, 1.0);
    return height > 0 && top < unlimited_height ? std::min(top / height, endless_u) : endless_u;
  }
};

/// `soft` says whether the lamp has a disc.
inline LightOrigin origin_of(const Light& light, bool soft) {
  const double radius = soft ? light.source_radius : 0;
  // With no falloff the rim is bright, and the pixels that smooth it lie a little past the range.
  const double reach = std::max(light.range * (falloff_of(light) == Falloff::none ? 1.08 : 1.0005), radius);
  return {false, stored(light.position), height_of(light), radius, light.mask, &light.ignore, reach, true};
}

inline LightOrigin origin_of(const SunLight& sun, ShadowQuality quality) {
  // With `unit_at`, a sun that is straight up, or along an axis, is exactly so.
  const auto [level, up] = unit_at(sun.elevation);
  const bool soft = quality != ShadowQuality::hard && sun.source_angle > 1e-7F;
  const Vec rim = unit_at(soft ? sun.source_angle : 0);
  return {true, unit_at(sun.direction) * -level, up, rim.y / rim.x, sun.mask, &sun.ignore, endless_u, false};
}

/// The rays from all the points of a box back to a light. They fill a cone.
struct RayCone {
  RayCone(const LightOrigin& origin, const Bounds& receiver)
      : start(receiver.centre()),
        half((receiver.max - receiver.min) * 0.5),
        radius(origin.radius),
        speed(length(origin.toward(start))),
        has_axis(speed > radius * 1.01),
        ahead(has_axis ? origin.toward(start) * (1 / speed) : Vec{0, 0}),
        slowness(has_axis ? 1 / (speed - radius) : 0) {}

  /// False only if none of the rays meets anything in the box, within that much of u.
  bool may_meet(const Bounds& caster, double last_u) const {
    const Vec own_half = (caster.max - caster.min) * 0.5;
    const Vec to_caster = caster.min - start + own_half;
    const Vec both_halves = own_half + half;
    if (!has_axis) return length(to_caster) <= length(both_halves) + last_u * (speed + radius);
    // This measures across and along the axis, with the boxes' own extents each way. One branch serves for
    // the three tests, as none can be predicted.
    const double depth = dot(to_caster, ahead);
    const double half_depth = dot(both_halves, {std::abs(ahead.x), std::abs(ahead.y)});
    const double half_width = dot(both_halves, {std::abs(ahead.y), std::abs(ahead.x)});
    const double last = std::min(last_u, (depth + half_depth) * slowness);
    const double aside = std::abs(perp_dot(ahead, to_caster)) - half_width - last * radius;
    return std::max({aside, -depth - half_depth, depth - half_depth - last_u * (speed + radius)}) <= 0;
  }

  Vec start;
  Vec half;
  double radius;
  double speed;
  bool has_axis;  ///< If not, the light's disc is over the box, and rays go every way.
  Vec ahead;
  double slowness;
};

}  // namespace sightline::detail::lighting
