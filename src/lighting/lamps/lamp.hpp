// A light's reach in the world, its place on a canvas, and its texture.
#pragma once

#include "lighting/lamps/shading.hpp"
#include "lighting/math/tile_image.hpp"

namespace sightline::detail::lighting {

inline bool shines(const SunLight& sun) { return sun.intensity > 0 && sun.color != Color(0); }
inline bool shines(const Light& light) {
  return light.range > 0 && light.cone > 0 && light.intensity > 0 && light.color != Color(0);
}

/// The box around all that the light can reach, cone included.
Bounds reach_of(const Light& light);

/// A light on a canvas.
struct PlacedLamp {
  float origin_x;  ///< The point of the canvas nearest to the light.
  float origin_y;
  Plane ahead;  ///< Along the cone's middle from the light, in ranges.
  Plane aside;
  Shading shading;
  float color[3];  ///< Times the intensity.
  PixelBox box;
};

PlacedLamp place(const Light& light, bool shadow_keeps_to_cone, const Canvas& canvas);

// A light's texture is read with linear filtering. Past its edge the outermost pixels go on.

/// At a point that lies `ahead` along the lamp's direction and `aside` from it, in ranges.
Color texture_at(const LightTexture& texture, float ahead, float aside);

/// Multiplies the lamp's shadow mask by the texture.
void apply_texture(const LightTexture& texture, const PlacedLamp& lamp, ByteTiles& mask);

}  // namespace sightline::detail::lighting
