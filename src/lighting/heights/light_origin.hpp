// A lamp or a sun, as the place that rays go back to.
//
// The ray from a point P at height z, back to the point d of the unit disc, is at
// `P + u * (toward(P) + radius * d)` in the plane and at the height `z + u * rise(z)`. For a lamp, u runs
// from 0 to 1. For a sun it has no end. So a shape's heights become a stretch of u, the same for the whole
// disc, and all that is left to decide is in the plane.
#pragma once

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
  /// False only if nothing in the box `caster` can shade anything in `receiver`, within that much of u.
  bool may_shade(const Bounds& caster, const Bounds& receiver, double leave) const;

  /// Adds to the territory all that can shade a point of `receiver`.
  void add_reach(const WorldSummary& world, const Bounds& receiver, Territory& territory) const;
  /// Sets each of `usable` to whether that point of the disc shines: whether the centre sees it, and it
  /// is at least `margin` radii from every wall.
  void find_usable(const World& world, const Casters& casters, std::span<const Vec> samples, double margin,
                   std::span<bool> usable) const;
};

}  // namespace sightline::detail::lighting
