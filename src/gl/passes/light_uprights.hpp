// Lights the pixels that the game's height surface raises above the floor.
//
// A shadow at any height is more than the passes on the canvas can give. So the heights are read back, the
// sprites in them are lit on the CPU by UprightMesh, and those meshes are drawn onto their own pixels.
#pragma once

#include "gl/passes/gl_frame.hpp"
#include "gl/upright_patches.hpp"

namespace sightline::detail::lighting {

class GlLightUprights : GlObject {
 public:
  using GlObject::GlObject;

  /// Gives the frame its `upright_light`. The field is what it was prepared from.
  Result<void> draw(GlFrame& frame, LightField& field);

 private:
  Result<void> read_feet(const GlFrame& frame, float zoom);

  GlProgram feet_program_{gl_, shaders::composite_vert, shaders::feet_frag};
  GlProgram program_{gl_, shaders::upright_vert, shaders::upright_frag};
  GlTexture feet_{gl_, GlTexture::bytes};
  GlTexture light_{gl_, GlTexture::for_sums(gl_)};
  GlQuads cells_{gl_, 9};  // As many attributes as the vertex shader has.
  std::vector<FootTexel> foot_texels_;
  UprightPatches patches_;
  UprightMesh mesh_;
};

}  // namespace sightline::detail::lighting
