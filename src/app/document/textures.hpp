// The pictures that a scene's lights shine through, decoded.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "sightline/scene_data.hpp"

namespace sightline::app {

/// Each picture is decoded once, so a light keeps the same LightTexture through edits.
class TextureCache {
 public:
  /// Gives each of `lights` the texture of its counterpart in `described`. An error's message starts with the
  /// place, such as `lights[2].texture`.
  Result<void> dress(std::span<const SceneLight> described, std::span<Light> lights);

 private:
  Result<LightTexture> texture_of(const Image& image);

  std::vector<std::pair<Image, LightTexture>> decoded_;
};

}  // namespace sightline::app
