#include "render/falloff_textures.hpp"

namespace sightline::detail::lighting {

void FalloffTextures::start_frame() {
  for (auto& [key, entry] : entries_) ++entry.idle;
  std::erase_if(entries_, [](const auto& item) { return item.second.idle > idle_frames; });
}

SDL_Texture* FalloffTextures::get(const Shading& shading, int doublings) {
  Entry& entry = entries_[{static_cast<Falloff>(shading.falloff), doublings}];
  entry.idle = 0;
  SdlTexture& texture = entry.texture;
  if (texture.get() != nullptr) return texture.get();
  if (!texture.reserve(renderer_, side(), side()) ||
      SDL_UpdateTexture(texture.get(), nullptr, paint(shading, doublings).data(), side() * 4) != 0) {
    texture.release();
    return nullptr;
  }
  SDL_SetTextureScaleMode(texture.get(), software_ ? SDL_ScaleModeNearest : SDL_ScaleModeLinear);
  return texture.get();
}

std::vector<std::uint32_t> FalloffTextures::paint(Shading shading, int doublings) const {
  shading.range = 1e6F;  // In pixels, so that the edge of a light with no falloff is sharp.
  // The software renderer rounds down when it applies a colour.
  const double rounding = software_ ? 0.85 : 0.5;
  const double gain = std::exp2(doublings);
  const int size = side();
  std::vector<std::uint32_t> pixels(static_cast<std::size_t>(size) * size);
  for (int y = 0; y < size / 2; ++y) {
    for (int x = 0; x < size / 2; ++x) {
      const double t = length(Vec{1, 1} - Vec{x + 0.5, y + 0.5} * (2.0 / size)) * reach;
      const double value =
          t < 1 ? saturate(scalar::falloff_at(shading, static_cast<float>(t * t)) * gain) : 0;
      const std::uint32_t pixel = 0xff000000 | static_cast<std::uint32_t>(value * 255 + rounding) * 0x010101;
      for (int row : {y, size - 1 - y}) pixels[row * size + x] = pixels[row * size + size - 1 - x] = pixel;
    }
  }
  return pixels;
}

}  // namespace sightline::detail::lighting
