// Glow is the first thing drawn in the sums of the lights, as its edges must see it alone.
#pragma once

#include "gl/passes/gl_frame.hpp"

namespace sightline::detail::lighting {

class GlAddGlow : GlObject {
 public:
  using GlObject::GlObject;

  Result<void> draw(const GlFrame& frame);
  /// The pass `light_walls` has triangles of the same kind. It gives the frame its `wall_light`, if it needs
  /// one.
  Result<void> draw_wall_pixels(GlFrame& frame);

 private:
  GlProgram program_{gl_, shaders::glow_vert, shaders::glow_frag};
  GlQuads floor_{gl_, GlowTriangle::attributes};
  GlQuads edges_{gl_, GlowTriangle::attributes};
  GlQuads wall_pixels_{gl_, GlowTriangle::attributes};
  GlQuads wall_texels_{gl_, GlowTriangle::attributes};
  GlTexture wall_light_{gl_, GlTexture::for_sums(gl_)};
};

}  // namespace sightline::detail::lighting
