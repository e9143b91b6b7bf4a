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
  /// The lights as a Frame takes them. An error's message starts with the place, such as `lights[2].texture`.
  Result<std::vector<Light>> lights_of(std::span<const SceneLight> lights);

 private:
  Result<LightTexture> texture_of(const Image& image);

  std::vector<std::pair<Image, LightTexture>> decoded_;
};

}  // namespace sightline::app
