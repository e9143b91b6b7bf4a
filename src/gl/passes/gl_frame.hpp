// What the passes share while one frame is drawn. Each pass is a class that owns its programs and textures,
// and leaves a pointer here to whatever a later pass reads. gl_light_renderer.cpp calls them in order.
#pragma once

#include "gl/light_textures.hpp"
#include "gl/shaders.hpp"
#include "gl/tables.hpp"
#include "sightline/gl.hpp"

namespace sightline::detail::lighting {

/// One call of `draw`.
struct GlDraw {
  const Gl& gl;
  const SavedGlState& game;
  const DrawOptions& options;
  Vec scale;              ///< Pixels for each of the camera's screen units.
  double squash;          ///< The camera's.
  GlQuads& whole_target;  ///< One quad for shaders/composite.vert.
  GlLightTextures& light_textures;
  std::vector<float>& floats;  ///< Scratch memory.
};

/// One canvas within that.
struct GlFrame : GlDraw {
  const PreparedFrame& prepared;
  const GlTables& tables;

  // Each is null until its pass has run, and stays so if that pass has nothing to do.
  const GlTexture* explored = nullptr;
  const GlTexture* lids = nullptr;    ///< As shaders/lids.frag writes it.
  const GlTexture* lights = nullptr;  ///< Like the sums with no glow or zones, if the frame keeps them apart.
  const GlTexture* sums = nullptr;    ///< The lights in rgb, and the viewers in alpha.
  const GlTexture* face_light = nullptr;  ///< The same, for what wall faces carry.
  const GlTexture* face_memory = nullptr;
  const GlTexture* wall_light = nullptr;  ///< It replaces the light where its alpha is 1, and fog too at 2.
  const GlTexture* upright_light = nullptr;  ///< On the screen. See shaders/upright.frag.

  const Canvas& canvas() const { return prepared.layout.canvas; }
  /// Makes a program current, and sets the uniforms of common.glsl, tables.glsl, fog.glsl and zones.glsl.
  Result<void> use(GlProgram& program) const;
  /// Blends what is drawn next by GL_FUNC_ADD, GL_MIN or GL_MAX. A pass may leave blending in any state.
  void blend(GLenum equation) const;
};

// These add attributes or texels to a list of floats.

inline void put(std::vector<float>& out, float x, float y, float z, float w) {
  out.insert(out.end(), {x, y, z, w});
}
inline void put(std::vector<float>& out, const Plane& plane, float w) {
  put(out, plane.x, plane.y, plane.at_origin, w);
}

}  // namespace sightline::detail::lighting
