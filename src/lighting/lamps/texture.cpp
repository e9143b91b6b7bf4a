#include "lighting/lamps/texture.hpp"

#define SIGHTLINE_KERNELS "lighting/lamps/texture_kernel.inl"
#include "lighting/math/compile_kernels.inl"

namespace sightline::detail::lighting {

Color texture_at(const LightTexture& texture, float ahead, float aside) {
  baseline::Floats channels[3];
  baseline::read_texture(texture.pixels().data(), texture.size(), baseline::all(ahead), baseline::all(aside),
                         channels);
  Color color;
  for (int c = 0; c < 3; ++c) std::memcpy(&color[c], &channels[c], sizeof(float));
  return color;
}

void apply_texture(const LightTexture& texture, const PlacedLamp& lamp, ByteTiles& mask) {
  SIGHTLINE_FASTEST(texture_tiles)(texture, lamp, mask);
}

}  // namespace sightline::detail::lighting
