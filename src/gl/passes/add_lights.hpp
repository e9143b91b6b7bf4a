// One draw call adds every sliver of every light and viewer into a float texture.
#pragma once

#include "gl/passes/gl_frame.hpp"

namespace sightline::detail::lighting {

class GlAddLights : GlObject {
 public:
  using GlObject::GlObject;

  /// Gives the frame its `sums`, which are dark, and makes them the render target.
  Result<void> start(GlFrame& frame);
  /// Gives the frame its `lamps`.
  Result<void> draw(GlFrame& frame);

 private:
  GlProgram program_{gl_, shaders::sliver_vert, shaders::sliver_frag};
  GlQuads slivers_{gl_, 8};  // As many attributes as the vertex shader has.
  GlTexture lamps_{gl_, GlTexture::floats};
  GlTileAtlas<std::uint8_t> masks_{gl_};
  GlTexture sums_{gl_, GlTexture::for_sums(gl_)};
};

}  // namespace sightline::detail::lighting
