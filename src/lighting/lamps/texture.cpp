#include "lighting/lamps/lamp.hpp"

#define SIGHTLINE_KERNELS "lighting/lamps/texture_kernel.inl"
#include "lighting/math/compile_kernels.inl"

namespace sightline::detail::lighting {

Color texture_at(const LightTexture& texture, float ahead, float aside) {
  using namespace baseline;
  Floats channels[3];
  read_texture(texture.pixels().data(), texture.size(), all(ahead), all(aside), channels);
  return {same_bits<float>(channels[0]), same_bits<float>(channels[1]), same_bits<float>(channels[2])};
}

void apply_texture(const LightTexture& texture, const PlacedLamp& lamp, ByteTiles& mask) {
  SIGHTLINE_FASTEST(texture_tiles)(texture, lamp, mask);
}

}  // namespace sightline::detail::lighting

namespace sightline {

Result<LightTexture> LightTexture::create(glm::ivec2 size, std::span<const std::uint8_t> pixels) {
  if (size.x < 1 || size.y < 1) return Error{ErrorCode::bad_argument, "size must be 1 or more each way"};
  if (size.x > 4096 || size.y > 4096)
    return Error{ErrorCode::too_large, "a light's texture has at most 4096 pixels to a side"};
  if (pixels.size() != static_cast<std::size_t>(size.x) * size.y * 4)
    return Error{ErrorCode::bad_argument, "pixels must be four bytes for each pixel of the size"};
  std::vector<std::uint8_t> multiplied(pixels.begin(), pixels.end());
  for (std::size_t at = 0; at < multiplied.size(); at += 4) {
    for (std::size_t channel = at; channel < at + 3; ++channel)
      multiplied[channel] = static_cast<std::uint8_t>((pixels[channel] * pixels[at + 3] + 127) / 255);
  }
  LightTexture texture;
  texture.pixels_ = std::make_shared<const std::vector<std::uint8_t>>(std::move(multiplied));
  texture.size_ = size;
  return texture;
}

std::span<const std::uint8_t> LightTexture::pixels() const {
  return pixels_ ? *pixels_ : std::span<const std::uint8_t>();
}

}  // namespace sightline
