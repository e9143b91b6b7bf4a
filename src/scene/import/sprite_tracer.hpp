// The outlines of a level's sprites, for walls that follow their alpha.
#pragma once

#include <array>
#include <map>
#include <vector>

#include "scene/import/level_builder.hpp"

namespace sightline::detail {

/// Decodes each picture once, and traces each part of it once.
class SpriteTracer {
 public:
  explicit SpriteTracer(Loader& loader) : loader_(loader) {}

  /// Where the sprite is opaque, as it is placed. Refuses the level if its picture cannot be decoded, and
  /// `where` if there is no sprite because the art is missing.
  std::vector<LevelOutline> outlines(const std::optional<Sprite>& found, const JsonField& where);

 private:
  const RgbaImage& decoded(int picture);

  Loader& loader_;
  std::map<int, RgbaImage> images_;
  std::map<std::array<int, 5>, std::vector<SceneWall>> traced_;  ///< By picture, corner and size.
  std::size_t pixels_ = 0;                                       ///< Decoded and traced so far.
};

}  // namespace sightline::detail
