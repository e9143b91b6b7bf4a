#include "scene/import/sprite_tracer.hpp"

#include <glm/common.hpp>

#include "io/files.hpp"
#include "scene/failure.hpp"
#include "scene/limits.hpp"

namespace sightline::detail {

const RgbaImage& SpriteTracer::decoded(int picture) {
  const auto [known, fresh] = images_.try_emplace(picture);
  RgbaImage& image = known->second;
  if (!fresh) return image;
  const Picture& from = loader_.scene().art.pictures[picture];
  const std::string name = path_text(loader_.file()) + ": cannot trace " +
                           (from.image.file.empty() ? "the embedded picture" : path_text(from.image.file)) +
                           ": ";
  if (!loader_.options().decode_image)
    fail(name + "LoadOptions::decode_image is not set", ErrorCode::bad_argument);
  const std::string bytes =
      from.image.file.empty() ? from.image.bytes : value_or_fail(loader_.read(from.image.file), name);
  image = value_or_fail(loader_.options().decode_image(bytes), name);
  if (image.size.x < 1 || image.size.y < 1 ||
      image.pixels.size() / 4 != static_cast<std::uint64_t>(image.size.x) * image.size.y) {
    fail(name + "the decoder's pixels do not match its size", ErrorCode::bad_argument);
  }
  pixels_ += image.pixels.size() / 4;
  if (from.color_key) {
    const glm::ivec3 key(glm::round(*from.color_key * 255.0F));
    for (std::size_t i = 0; i + 3 < image.pixels.size(); i += 4) {
      if (glm::ivec3(image.pixels[i], image.pixels[i + 1], image.pixels[i + 2]) == key)
        image.pixels[i + 3] = 0;
    }
  }
  return image;
}

std::vector<LevelOutline> SpriteTracer::outlines(const std::optional<Sprite>& found, const JsonField& where) {
  if (!found) where.refuse("its walls cannot follow its alpha, as its picture is missing");
  const Sprite& sprite = *found;
  const RgbaImage& image = decoded(sprite.picture);
  const Rect source = sprite.source == Rect{} ? Rect{{0, 0}, image.size} : sprite.source;
  const glm::ivec2 corner(glm::clamp(source.min, glm::vec2(0), glm::vec2(image.size)));
  const glm::ivec2 size =
      glm::ivec2(glm::clamp(source.max, glm::vec2(corner), glm::vec2(image.size))) - corner;
  if (size.x == 0 || size.y == 0) return {};

  const auto [known, fresh] = traced_.try_emplace({sprite.picture, corner.x, corner.y, size.x, size.y});
  if (fresh) {
    pixels_ += static_cast<std::size_t>(size.x) * size.y;
    if (pixels_ > 2 * max_picture_pixels)
      loader_.refuse("the pixels to decode and trace pass the limit of 2^29", ErrorCode::too_large);
    const std::size_t pitch = 4 * static_cast<std::size_t>(image.size.x);
    const std::size_t start = corner.y * pitch + 4 * static_cast<std::size_t>(corner.x);
    known->second =
        value_or_fail(walls_from_alpha(std::span(image.pixels).subspan(start), size,
                                       {.tolerance = loader_.options().alpha_tolerance, .pitch = pitch}),
                      path_text(loader_.file()) + ": ");
  }

  const glm::dvec2 whole = source.max - source.min;
  const auto placed = [&](const std::vector<glm::vec2>& loop) {
    std::vector<glm::dvec2> points;
    points.reserve(loop.size());
    for (const glm::dvec2 pixel : loop) {
      points.push_back(glm::dvec2(sprite.position) + glm::dvec2(sprite.across) * pixel.x / whole.x +
                       glm::dvec2(sprite.down) * pixel.y / whole.y);
    }
    return points;
  };
  std::vector<LevelOutline> all;
  for (const SceneWall& wall : known->second) {
    all.push_back({.points = placed(wall.points)});
    for (const std::vector<glm::vec2>& hole : wall.holes) all.back().holes.push_back(placed(hole));
  }
  return all;
}

}  // namespace sightline::detail
