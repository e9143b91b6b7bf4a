#include "lighting/casters/light_origin.hpp"

#include "geometry/trig.hpp"
#include "lighting/shadows/shadow.hpp"

namespace sightline::detail::lighting {

LightOrigin LightOrigin::of(const Light& light, bool soft) {
  return {false, stored(light.position), height_of(light), soft ? light.source_radius : 0.0, light.mask,
          &light.ignore,
          // With no falloff the rim is bright, and the pixels that smooth it lie a little past the range.
          std::max(light.range * (light.falloff == Falloff::none ? 1.08 : 1.0005),
                   soft ? light.source_radius : 0.0),
          true};
}

LightOrigin LightOrigin::of(const SunLight& sun, ShadowQuality quality) {
  // With `unit_at`, a sun that is straight up, or along an axis, is exactly so.
  const Vec upright = unit_at(sun.elevation);
  const bool soft = quality != ShadowQuality::hard && sun.source_angle > 1e-7F;
  return {true,      unit_at(sun.direction) * -upright.x,
          upright.y, soft ? std::tan(static_cast<double>(sun.source_angle)) : 0,
          sun.mask,  &sun.ignore,
          endless_u, false};
}

}  // namespace sightline::detail::lighting
