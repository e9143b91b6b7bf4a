// What a lamp gives a point that it reaches: the numbers that its falloff and cone are worked out from.
// shading.inl has the formula, and shaders/lamp.glsl has it again for OpenGL.
#pragma once

#include "lighting/math/lanes.hpp"
#include "lighting/shadows/shadow.hpp"

namespace sightline::detail::lighting {

/// `gl` hands these to shaders/lamp.glsl as one texel.
struct Shading {
  float range;      ///< In pixels. The rim and the cone's edges are smoothed over one.
  float half_cone;  ///< Negative if there is no cone, or if the shadow already keeps to it.
  float fade;       ///< The angle over which the cone's edge fades.
  float falloff;    ///< A Falloff, or minus the `range_softness` of a viewer whose sight fades.

  /// For a viewer with this `range_softness`.
  Shading softened(float softness) const {
    Shading soft = *this;
    if (softness > 0) soft.falloff = -softness;
    return soft;
  }
  bool falls(Falloff how) const { return falloff == static_cast<float>(how); }
  /// Whether `strength` is just `smooth_falloff`, which the CPU has a quicker loop for.
  bool is_plain() const { return falls(Falloff::smooth) && half_cone < 0; }
};

inline Shading shading_of(const Light& light, double range_in_pixels, bool shadow_keeps_to_cone) {
  const bool cone = light.cone < full_turn && (light.cone_softness > 0 || !shadow_keeps_to_cone);
  return {.range = static_cast<float>(range_in_pixels),
          .half_cone = cone ? light.cone / 2 : -1,
          .fade = cone ? light.cone / 2 * light.cone_softness : 0,
          .falloff = static_cast<float>(falloff_of(light))};
}

namespace scalar {
#include "lighting/lamps/shading.inl"
}

}  // namespace sightline::detail::lighting

#define SIGHTLINE_KERNELS "lighting/lamps/shading.inl"
#include "lighting/math/compile_kernels.inl"
