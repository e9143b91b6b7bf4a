// Takes the place of tests/render/rig.hpp in WebAssembly, so that the same tests draw on a browser's WebGL2.
#pragma once

#include <optional>
#include <span>

#include "lighting/stage.hpp"
#include "opengl/api.hpp"
#include "sightline/render.hpp"

struct SDL_Rect {  // NOLINT(readability-identifier-naming): SDL's name
  int x;
  int y;
  int w;
  int h;
};

namespace sightline::testing {

using namespace detail::opengl;

enum class Driver : std::uint8_t { opengl_es };

struct Setup {
  const char* name;
  Backend backend;
  Driver driver;
};

inline constexpr Setup setups[] = {{"WebGl", Backend::gl, Driver::opengl_es}};
inline constexpr std::span gl_setups(setups);

/// All share the page's canvas and one renderer, as SwiftShader takes seconds to build the shaders.
class Rig {
 public:
  struct Lighting : GlLightRenderer {
    Backend backend() const { return Backend::gl; }
  };

  Rig(const Setup& setup, glm::ivec2 size);

  const Gl& gl() const;
  Lighting& lighting();
  void clear(glm::ivec3 color);
  void draw(const Stage& stage, const DrawOptions& options);
  Picture read();
  Picture light_map(const Stage& stage, Pass pass = Pass::light);
  Picture lit_scene(const Stage& stage, glm::ivec3 scene, const GlSurfaces& surfaces = {});

 private:
  Picture picture_of(const Stage& stage, glm::ivec3 scene, const DrawOptions& options);

  glm::ivec2 size_;
};

}  // namespace sightline::testing
