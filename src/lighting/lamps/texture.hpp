// Reading a light's texture, with linear filtering. Past its edge the outermost pixels go on.
#pragma once

#include "lighting/lamps/lamp.hpp"
#include "lighting/math/tile_image.hpp"

namespace sightline::detail::lighting {

/// At a point that lies `ahead` along the lamp's direction and `aside` from it, in ranges.
Color texture_at(const LightTexture& texture, float ahead, float aside);

/// Multiplies the lamp's shadow mask by the texture.
void apply_texture(const LightTexture& texture, const PlacedLamp& lamp, ByteTiles& mask);

}  // namespace sightline::detail::lighting
