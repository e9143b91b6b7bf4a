// Adds lights and viewers into a float texture: as slivers, or pixel by pixel from their casters.
// Each way takes one draw call, and one more for each light texture.
#pragma once

#include "gl/passes/gl_frame.hpp"

namespace sightline::detail::lighting {

class GlAddLights : GlObject {
 public:
  using GlObject::GlObject;

  /// Gives the frame its `sums`, which are dark, and makes them the render target.
  Result<void> start(GlFrame& frame);
  /// The viewers, and the lights that have slivers. If the frame keeps its lights apart, their texture is
  /// left as the target.
  Result<void> draw_slivers(GlFrame& frame);
  /// The rest, on the canvas. Then it brings them all into the sums, and dims those by the zones.
  Result<void> draw_cast(GlFrame& frame);
  /// The rest, on the screen's raised pixels. `rows` is the canvas's for each of the screen's.
  Result<void> draw_cast(const GlFrame& frame, const GlTexture& feet, double rows);

 private:
  /// The quads of lights that share a texture, which may be 0.
  struct Batch {
    GLuint texture;
    int end;
  };

  template <class Write>
  Result<void> write_batches(const GlFrame& frame, bool cast, const Write& write);
  void draw_batches(const GlFrame& frame, GlProgram& program, GlQuads& quads, LightBlend blend);
  template <class BoxOf>
  Result<void> use_cast(const GlFrame& frame, GlProgram& program, const BoxOf& box_of);
  Result<void> draw_lids(GlFrame& frame);
  Result<void> mix_lights(const GlFrame& frame);

  GlProgram sliver_program_{gl_, shaders::sliver_vert, shaders::sliver_frag};
  GlProgram floor_program_{gl_, shaders::cast_vert, shaders::cast_floor_frag};
  GlProgram mist_program_{gl_, shaders::cast_vert, shaders::cast_floor_frag, "#define MIST\n"};
  GlProgram no_glass_program_{gl_, shaders::cast_vert, shaders::cast_floor_frag, "#define NO_GLASS\n"};
  GlProgram flat_program_{gl_, shaders::cast_vert, shaders::cast_floor_frag, "#define ALL_FLAT\n"};
  GlProgram upright_program_{gl_, shaders::cast_vert, shaders::cast_upright_frag};
  GlProgram upright_mist_program_{gl_, shaders::cast_vert, shaders::cast_upright_frag, "#define MIST\n"};
  GlProgram mix_program_{gl_, shaders::composite_vert, shaders::mix_lights_frag};
  GlProgram lids_program_{gl_, shaders::composite_vert, shaders::lids_frag};
  GlQuads slivers_{gl_, 1};  // As many attributes as the vertex shaders have.
  GlQuads cast_{gl_, 7};
  GlTexture lamps_{gl_, GlTexture::floats};
  GlTexture disc_{gl_, GlTexture::words};
  GlTexture lids_{gl_, GlTexture::words};
  GlTexture sums_{gl_, GlTexture::for_sums(gl_)};
  GlTexture apart_{gl_, GlTexture::for_sums(gl_)};
  std::vector<float> lamp_texels_;
  std::vector<GLuint> textures_;  // For each light.
  std::vector<Batch> batches_;
};

}  // namespace sightline::detail::lighting
