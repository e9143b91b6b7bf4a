// Glow is the first thing drawn in the sums of the lights, as its edges must see it alone.
#pragma once

#include "gl/passes/gl_frame.hpp"

namespace sightline::detail::lighting {

class GlAddGlow : GlObject {
 public:
  using GlObject::GlObject;

  Result<void> draw(const GlFrame& frame);

 private:
  GlProgram program_{gl_, shaders::glow_vert, shaders::glow_frag};
  GlQuads floor_{gl_, GlowTriangle::attributes};
  GlQuads edges_{gl_, GlowTriangle::attributes};
};

}  // namespace sightline::detail::lighting
