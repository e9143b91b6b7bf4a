// What a light gives a point that it reaches: its falloff, its cone and its colour.
#pragma once

#include "lighting/canvas.hpp"

namespace sightline::detail::lighting {

/// `t` is the distance over the range, 0 to 1.
double falloff_at(Falloff falloff, double t);

/// Whether the cone must be applied to each pixel.
inline bool shades_cone(const Light& light, bool slivers_keep_to_cone) {
  return light.cone < full_turn && (light.cone_softness > 0 || !slivers_keep_to_cone);
}

/// For a direction `angle` from the cone's middle, 0 to pi. `pixels` is the distance from the light.
/// The `shade` kernel and shaders/sliver.frag do the same sums.
double cone_at(const Light& light, double angle, double pixels);

/// The box around all that the light can reach, cone included.
Bounds reach_of(const Light& light);

/// A light on a canvas.
struct PlacedLamp {
  float origin_x;  ///< The point of the canvas nearest to the light.
  float origin_y;
  Plane ahead;  ///< Along the cone's middle from the light, in ranges.
  Plane aside;
  float range;      ///< In pixels.
  float half_cone;  ///< Negative if the slivers already keep to the cone.
  float fade;       ///< The angle over which the cone's edge fades.
  Falloff falloff;
  float color[3];  ///< Times the intensity.
  PixelBox box;
};

PlacedLamp place(const Light& light, bool slivers_keep_to_cone, const Canvas& canvas);

}  // namespace sightline::detail::lighting
