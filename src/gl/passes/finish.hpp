// Multiplies the game's scene by the light and adds the air, in the game's framebuffer.
#pragma once

#include "gl/passes/gl_frame.hpp"

namespace sightline::detail::lighting {

class GlFinish : GlObject {
 public:
  using GlObject::GlObject;

  Result<void> draw(const GlFrame& frame);

 private:
  Result<void> give_air(const GlFrame& frame);

  GlProgram program_{gl_, shaders::composite_vert, shaders::composite_frag};
  GlTexture air_{gl_, GlTexture::one_float};
  GlTexture scene_{gl_, GlTexture::bytes};
};

}  // namespace sightline::detail::lighting
