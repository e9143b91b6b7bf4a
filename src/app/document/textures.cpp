#include "app/document/textures.hpp"

#include "app/common/text.hpp"
#include "app/paint/bitmap.hpp"

namespace sightline::app {

Result<void> TextureCache::dress(std::span<const SceneLight> described, std::span<Light> lights) {
  for (std::size_t i = 0; i < lights.size(); ++i) {
    const Result<LightTexture> texture = texture_of(described[i].texture);
    if (!texture) return in_place("lights[" + std::to_string(i) + "].texture", texture.error());
    lights[i].texture = texture.value();
  }
  return {};
}

Result<LightTexture> TextureCache::texture_of(const Image& image) {
  if (image.empty()) return LightTexture();
  for (const auto& [known, texture] : decoded_) {
    if (known == image) return texture;
  }
  const Result<std::string> bytes = read_image(image);
  if (!bytes) return bytes.error();
  const std::string name = image.file.empty() ? "the embedded picture" : path_text(image.file);
  const Result<Bitmap> bitmap = decode_picture(bytes.value());
  if (!bitmap) return in_place(name, bitmap.error());
  const std::vector<Pixel>& pixels = bitmap.value().pixels;
  Result<LightTexture> texture = LightTexture::create(
      bitmap.value().size,
      {reinterpret_cast<const std::uint8_t*>(pixels.data()), pixels.size() * sizeof(Pixel)});
  if (!texture) return in_place(name, texture.error());
  decoded_.emplace_back(image, texture.value());
  return texture;
}

}  // namespace sightline::app
