// Lights' textures in OpenGL. Each is uploaded once, and given up when it has long gone unused.
#pragma once

#include <memory>

#include "gl/objects.hpp"

namespace sightline::detail::lighting {

class GlLightTextures : GlObject {
 public:
  using GlObject::GlObject;

  /// Call this once for each frame.
  void age() {
    std::size_t idle_bytes = 0;
    for (auto one = held_.rbegin(); one != held_.rend(); ++one) {
      if (++(*one)->idle_frames < 3) continue;
      idle_bytes += (*one)->source.pixels().size();
      if ((*one)->idle_frames > 256 || idle_bytes > most_idle_bytes) one->reset();
    }
    std::erase(held_, nullptr);
  }

  /// OpenGL's name for it.
  Result<GLuint> find(const LightTexture& texture) {
    auto found = std::find_if(held_.begin(), held_.end(), [&](auto& one) { return one->source == texture; });
    if (found == held_.end()) {
      if (std::max(texture.size().x, texture.size().y) > gl_.most_texture_size)
        return Error{ErrorCode::too_large, "a light's texture is larger than this OpenGL driver allows"};
      found = held_.emplace(held_.end(), new Held{texture, {gl_, GlTexture::bytes}});
      (*found)->copy.upload(texture.size().x, texture.size().y, texture.pixels().data());
    }
    (*found)->idle_frames = 0;
    return (*found)->copy.name();
  }

 private:
  /// A game that animates a light makes a texture for each frame. The newest are kept.
  static constexpr std::size_t most_idle_bytes = 16 << 20;

  struct Held {
    LightTexture source;
    GlTexture copy;
    int idle_frames = 0;
  };

  std::vector<std::unique_ptr<Held>> held_;
};

}  // namespace sightline::detail::lighting
