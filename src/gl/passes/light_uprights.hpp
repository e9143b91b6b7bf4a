// Lights the pixels that the game's height surface raises above the floor, each for itself.
//
// In a three-quarter view, a pixel that is some height above the floor stands that far further down the
// screen, perhaps below its edge. So this pass has a canvas of its own, which has the screen's columns and
// goes on below it. That holds the glow and the sight. Lamps and suns are traced from each pixel's place in
// space.
#pragma once

#include "gl/passes/ground.hpp"

namespace sightline::detail::lighting {

class GlLightUprights : GlObject {
 public:
  GlLightUprights(const Gl& gl, const ParallelFor& parallel_for)
      : GlObject(gl), ground_(gl, ShadowForm::raised_tables, parallel_for) {}

  /// Gives the floor's frame its `upright_light`. It uses the field again, so that frame's glow and faces
  /// must have been drawn.
  Result<void> draw(GlFrame& floor, LightField& field);

 private:
  double tallest_pixel(const GlFrame& floor, const World& world, double pixels_per_unit);

  std::vector<Wall> walls_;
  GlGround ground_;
  GlProgram feet_program_{gl_, shaders::composite_vert, shaders::feet_frag};
  GlProgram program_{gl_, shaders::composite_vert, shaders::upright_frag};
  GlTexture feet_{gl_, GlTexture::words};
  GlTexture light_{gl_, GlTexture::for_sums(gl_)};
};

}  // namespace sightline::detail::lighting
