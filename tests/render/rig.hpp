// A game's window, with no display, for each way of drawing.
#pragma once

#include <SDL.h>

#include <optional>
#include <span>

#include "lighting/stage.hpp"
#include "opengl/api.hpp"
#include "sightline/render.hpp"

namespace sightline::testing {

using namespace detail::opengl;

enum class Driver : std::uint8_t { software, accelerated, opengl, opengl_es, opengl_compatibility };

struct Setup {
  const char* name;
  Backend backend;
  Driver driver;
};

inline constexpr Setup setups[] = {{"SdlSoftware", Backend::sdl, Driver::software},
                                   {"SdlAccelerated", Backend::sdl, Driver::accelerated},
                                   {"CpuSoftware", Backend::cpu, Driver::software},
                                   {"CpuAccelerated", Backend::cpu, Driver::accelerated},
                                   {"Gl", Backend::gl, Driver::opengl},
                                   {"GlEs", Backend::gl, Driver::opengl_es}};
inline constexpr auto gl_setups = std::span(setups).last<2>();

/// Throws if the machine cannot give it.
class Rig {
 public:
  Rig(const Setup& setup, glm::ivec2 size, const ParallelFor& parallel_for = {});
  Rig(const Rig&) = delete;
  Rig& operator=(const Rig&) = delete;
  ~Rig();

  /// Null with OpenGL.
  SDL_Renderer* renderer() const { return renderer_; }
  SDL_Window* window() const { return window_; }
  const Gl& gl() const { return gl_; }
  LightRenderer& lighting() { return *lighting_; }

  /// Fills the whole target.
  void clear(glm::ivec3 color);
  /// In pixels from the top left.
  void set_viewport(const SDL_Rect& viewport);
  /// Throws on an error.
  void draw(const Stage& stage, const DrawOptions& options);
  /// Waits until all that was asked for has been drawn.
  void finish();
  /// The whole window. It resets the viewport and the logical size.
  Picture read();
  /// The light pass, in a viewport of the stage's size.
  Picture light_map(const Stage& stage, Pass pass = Pass::light);
  /// The final pass likewise, over a scene of one colour.
  Picture lit_scene(const Stage& stage, glm::ivec3 scene, const GlSurfaces& surfaces = {});

 private:
  Picture picture_of(const Stage& stage, glm::ivec3 scene, const DrawOptions& options);

  glm::ivec2 size_;
  SDL_Window* window_ = nullptr;
  SDL_Renderer* renderer_ = nullptr;
  SDL_GLContext context_ = nullptr;
  Gl gl_;
  std::optional<LightRenderer> lighting_;
};

Picture crop(const Picture& picture, const SDL_Rect& part);
/// All that SDL tells of a renderer's state. SDL2 also gives the rectangles in pixels.
std::vector<double> state_of(SDL_Renderer* renderer);

}  // namespace sightline::testing
