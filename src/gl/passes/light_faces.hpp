// Carries light, sight and memory into the solids, with one quad for each piece of a wall face.
#pragma once

#include "gl/passes/gl_frame.hpp"

namespace sightline::detail::lighting {

class GlLightFaces : GlObject {
 public:
  using GlObject::GlObject;

  /// Gives the frame its `face_light` and `face_memory`.
  Result<void> draw(GlFrame& frame);

 private:
  Result<void> draw_into(GlTexture& target, GlFrame& frame, bool memory);

  GlProgram program_{gl_, shaders::face_vert, shaders::face_frag};
  GlQuads faces_{gl_, 8};  // As many attributes as the vertex shader has.
  GlTexture table_{gl_, GlTexture::floats};
  GlTexture light_{gl_, GlTexture::for_sums(gl_)};
  GlTexture memory_{gl_, GlTexture::for_sums(gl_)};
};

}  // namespace sightline::detail::lighting
