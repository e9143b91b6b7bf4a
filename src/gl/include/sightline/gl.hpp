// All of sightline::gl: lighting a game's picture on its own OpenGL context, whatever made that context.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <memory>

#include "sightline/lighting.hpp"

namespace sightline {

namespace detail::lighting {
class GlPasses;
}  // namespace detail::lighting

enum class Pass : std::uint8_t {
  final,  ///< Multiplies what the game has drawn by the light map, and adds the air.
  light,  ///< Replaces it with the bare light map, clamped to 1.
  air,    ///< Only adds the air to it.
};

/// The game's own GL_TEXTURE_2D names, 0 for none. Each is stretched over the viewport, bottom row first, as
/// it is when the game has drawn the same view into it. None may be attached to the bound framebuffer.
struct GlSurfaces {
  std::uint32_t color = 0;  ///< The unlit scene. With none, what the bound framebuffer holds is used.
  /// Normals as `0.5 + n / 2`: red to the screen's right, green up it, blue out of it.
  std::uint32_t normal = 0;
  std::uint32_t emissive = 0;  ///< Added to the lit scene, wherever it is in sight.
  /// For a three-quarter view: red is the height above the floor of what each pixel shows, and 0 for the
  /// floor itself. A raised pixel is lit as part of an UprightSprite.
  std::uint32_t height = 0;
  float height_scale = 1;  ///< World units for a red of 1. Above 0, and at most `coordinate_limit`.
};

struct DrawOptions {
  Pass pass = Pass::final;
  GlSurfaces surfaces{};  ///< `gl` only.
  /// `gl` only: the viewport's size in the camera's screen units, such as the window's size on a high-DPI
  /// display. With 0 they are pixels. On an SDL_Renderer they are the units of the game's own drawing calls.
  glm::vec2 view_size{0, 0};
  /// `gl` only: the scene's colours are multiplied by its alpha, as on a see-through canvas or window. No lit
  /// channel then comes out above the alpha.
  bool premultiplied = false;
  /// Whether Pass::final adds the air. If sprites are drawn after it, turn this off, and draw Pass::air last.
  bool air = true;
};

struct GlRendererOptions {
  ParallelFor parallel_for{};  ///< Used unless the field that is drawn has its own.
};

/// The `gl` back end. Draw the scene unlit, call `draw`, then draw the HUD. Make, use and destroy it while
/// the same context is current: OpenGL 3.3 or OpenGL ES 3.0, or later.
class GlLightRenderer {
 public:
  /// Pass `glfwGetProcAddress`, `SDL_GL_GetProcAddress` or the like. It is called only here, and must find
  /// the functions of OpenGL 1.1 too. Fails if the back end cannot work on this context.
  static Result<GlLightRenderer> create(void* (*get_proc_address)(const char* name),
                                        const GlRendererOptions& options = {});
  static Result<GlLightRenderer> create(void (*(*get_proc_address)(const char* name))(),
                                        const GlRendererOptions& options = {});

  GlLightRenderer(GlLightRenderer&& other) noexcept;
  GlLightRenderer& operator=(GlLightRenderer&& other) noexcept;
  ~GlLightRenderer();

  /// Lights the current viewport of the bound framebuffer, within the scissor rectangle, and leaves all of
  /// the game's OpenGL state as it was. For split screen, call it once for each viewport. Resizing needs no
  /// call. Bad input draws nothing.
  Result<void> draw(LightField& field, const DrawOptions& options = {});
  /// The short way, for a game that lights only the floor: it updates a field of the renderer's own.
  Result<void> draw(const World& world, const Frame& frame, const DrawOptions& options = {});

  FrameStats stats() const;

 private:
  explicit GlLightRenderer(std::unique_ptr<detail::lighting::GlPasses> passes);
  template <class Address>
  static Result<GlLightRenderer> create_with(Address (*get_proc_address)(const char*),
                                             const GlRendererOptions& options);

  std::unique_ptr<detail::lighting::GlPasses> passes_;
  LightField own_field_;
};

}  // namespace sightline
