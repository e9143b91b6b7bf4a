// One draw call adds every triangle of glow to the sums of the lights.
#pragma once

#include "gl/passes/gl_frame.hpp"

namespace sightline::detail::lighting {

class GlAddGlow : GlObject {
 public:
  using GlObject::GlObject;

  Result<void> draw(const GlFrame& frame);

 private:
  GlProgram program_{gl_, shaders::glow_vert, shaders::glow_frag};
  GlQuads triangles_{gl_, GlowTriangle::attributes};
};

}  // namespace sightline::detail::lighting
