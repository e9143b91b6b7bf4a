// Carries the floor's light into the solids, one quad for each piece of a wall face.
#pragma once

#include "gl/passes/gl_frame.hpp"

namespace sightline::detail::lighting {

class GlLightFaces : GlObject {
 public:
  using GlObject::GlObject;

  /// Gives the frame its `face_light`.
  Result<void> draw(GlFrame& frame);

 private:
  GlProgram program_{gl_, shaders::face_vert, shaders::face_frag};
  GlQuads faces_{gl_, 9};  // As many attributes as the vertex shader has.
  GlTexture light_{gl_, GlTexture::for_sums(gl_)};
};

}  // namespace sightline::detail::lighting
