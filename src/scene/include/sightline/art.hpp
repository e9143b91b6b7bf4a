// What a level looks like under the light. Sightline describes it; the program decodes and draws it.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <optional>
#include <string>
#include <vector>

#include "sightline/geometry.hpp"
#include "sightline/light.hpp"

namespace sightline {

/// A PNG, JPEG, WebP, GIF or BMP file: on disk, held here, or neither.
struct Image {
  std::filesystem::path file{};  ///< Absolute once loaded. A scene file holds it relative to itself.
  std::string bytes{};           ///< The contents of an embedded file, if `file` is empty.

  bool empty() const { return file.empty() && bytes.empty(); }
  friend bool operator==(const Image&, const Image&) = default;
};

/// What sprites are cut from. The optional images lie over `image`, whatever their size.
struct Picture {
  Image image{};
  Image normal_map{};
  Image emissive{};
  std::optional<Color> color_key{};  ///< Pixels of just this colour are transparent.
  bool smooth = false;               ///< Blend between pixels when scaling. Off suits tiles and pixel art.
  std::string unknown_fields{};      ///< As in Scene.
  bool from_level = false;           ///< As in SceneWall.

  friend bool operator==(const Picture&, const Picture&) = default;
};

/// Part of a picture, laid on a parallelogram. The two edges say how it is scaled, turned and flipped.
/// Every coordinate here and in ArtLayer lies within `coordinate_limit`.
struct Sprite {
  int picture = -1;            ///< An index into Art::pictures, or -1 for a plain patch of `tint`.
  Rect source{};               ///< In the picture's pixels. The default stands for all of it.
  glm::vec2 position{0, 0};    ///< Where the source's top left corner goes.
  glm::vec2 across{1, 0};      ///< From there to its top right corner.
  glm::vec2 down{0, 1};        ///< From there to its bottom left corner.
  glm::vec4 tint{1, 1, 1, 1};  ///< Multiplies red, green, blue and opacity. Each is 0 to 1.

  friend bool operator==(const Sprite&, const Sprite&) = default;
};

/// Sprites, drawn once or over a grid of cells. Cell (x, y) moves its sprites by `position + (x, y) * step`.
struct ArtLayer {
  std::string name{};
  std::vector<Sprite> sprites{};
  glm::vec2 position{0, 0};
  glm::ivec2 size{1, 1};  ///< Cells each way, 1 to 32,768, and at most 2^26 in all.
  glm::vec2 step{0, 0};
  /// Row by row, 0 for nothing or n for `sprites[n - 1]`. If it is empty, every cell has every sprite.
  std::vector<std::uint32_t> cells{};
  std::string unknown_fields{};                      ///< As in Scene.
  std::vector<std::string> unknown_sprite_fields{};  ///< Likewise for each of `sprites`, as far as it goes.
  bool from_level = false;                           ///< As in SceneWall.

  friend bool operator==(const ArtLayer&, const ArtLayer&) = default;
};

struct Art {
  std::vector<Picture> pictures{};
  std::vector<ArtLayer> layers{};  ///< From the back to the front.
  bool shows_walls = false;        ///< The walls are in the art, so they need not be drawn plainly over it.
  bool baked_lighting = false;     ///< The lights are painted in already.
  std::string unknown_fields{};    ///< As in Scene.
  /// Names art that a program draws in code. The demo knows those of its own scenes, such as "demo:dungeon".
  std::string built_in{};

  friend bool operator==(const Art&, const Art&) = default;
};

/// A sprite where it is drawn.
struct ArtQuad {
  const Sprite* sprite = nullptr;
  std::array<glm::vec2, 4> corners{};  ///< Of the source: top left, top right, bottom right, bottom left.
};

/// Replaces `out` with the quads whose boxes touch `area`, from the back to the front. They point into `art`.
void quads_in(const Art& art, const Rect& area, std::vector<ArtQuad>& out);

/// The image's bytes, for a decoder. Other formats, and pictures past 32,768 pixels a side or 2^28 in all,
/// are refused.
Result<std::string> read_image(const Image& image);

}  // namespace sightline
