#include "app/paint/art.hpp"

#include <utility>

#include "app/common/text.hpp"

namespace sightline::app {
namespace {

/// Empty if there is no such image, or it cannot be read.
Bitmap decode_image(const Image& image, std::vector<std::string>& warnings) {
  if (image.empty()) return {};
  const Result<std::string> bytes = read_image(image);
  // Loading the scene has already warned of a file that is missing.
  if (!bytes) return {};
  Result<Bitmap> bitmap = decode_picture(bytes.value());
  if (bitmap) return std::move(bitmap).value();
  warnings.push_back((image.file.empty() ? "an embedded picture" : path_text(image.file)) + ": " +
                     bitmap.error().message);
  return {};
}

Bitmap stretched(const Bitmap& bitmap, glm::ivec2 size) {
  if (bitmap.empty()) return {};
  Bitmap out;
  out.reset(size);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      out.at(x, y) = bitmap.at(x * bitmap.size.x / size.x, y * bitmap.size.y / size.y);
    }
  }
  return out;
}

}  // namespace

DecodedArt::DecodedArt(const Art& art, std::vector<std::string>& warnings) {
  for (const Picture& picture : art.pictures) {
    Swatch swatch;
    swatch.color = decode_image(picture.image, warnings);
    swatch.normal = stretched(decode_image(picture.normal_map, warnings), swatch.color.size);
    swatch.emissive = stretched(decode_image(picture.emissive, warnings), swatch.color.size);
    swatch.smooth = picture.smooth;
    if (picture.color_key) {
      const glm::u8vec3 key(*picture.color_key * 255.0F + 0.5F);
      for (Pixel& pixel : swatch.color.pixels) {
        if (glm::u8vec3(pixel) == key) pixel.a = 0;
      }
    }
    complete_ = complete_ && !swatch.color.empty();
    pictures_.push_back(std::move(swatch));
  }
}

void DecodedArt::draw(const Art& art, const Rect& area, Drawing& drawing) const {
  std::vector<ArtQuad> quads;
  quads_in(art, area, quads);
  for (const auto& [sprite, corners] : quads) {
    if (sprite->picture < 0) {
      drawing.fill(sides_of(corners), sprite->tint);
      continue;
    }
    const Swatch& swatch = pictures_[sprite->picture];
    drawing.stamp(swatch, sprite->source == Rect() ? Rect({0, 0}, swatch.color.size) : sprite->source,
                  {corners[0], sprite->across, sprite->down}, sprite->tint);
  }
}

}  // namespace sightline::app
