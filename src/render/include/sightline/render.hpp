// All of sightline::render: lighting a game's picture through SDL_Renderer or OpenGL.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <memory>
#include <span>

#include "sightline/gl.hpp"
#include "sightline/lighting.hpp"

struct SDL_Rect;
struct SDL_Renderer;
struct SDL_Texture;

namespace sightline {

namespace detail::lighting {
class Painter;
}  // namespace detail::lighting

enum class Backend : std::uint8_t {
  sdl,  ///< Triangles through SDL_RenderGeometry: little CPU work, if the SDL_Renderer is accelerated.
  cpu,  ///< A light map made on the CPU: the best picture on any SDL_Renderer.
  gl,   ///< Shaders, on the game's own OpenGL 3.3 or OpenGL ES 3.0 context.
};

/// What a back end does. It draws as if a setting that it lacks were off.
struct Features {
  bool soft_shadows = false;         ///< `source_radius` softens shadows.
  bool smooth_soft_shadows = false;  ///< They follow the definition with no bands.
  bool smooth_edges = false;         ///< Hard shadows are anti-aliased.
  bool lit_walls = false;            ///< `wall_depth`
  bool sight = false;                ///< Viewers and the explored map.
  bool pixel_art = false;            ///< `texel_size`
  bool dither = false;
  bool overbright = false;
  bool normal_maps = false;
  bool emissive = false;
  bool tone_mapping = false;
  /// Low and floating shapes, lids, bodies, glass, mist and the `floor`. Without it, a shape that reaches a
  /// lamp's height is a wall.
  bool heights = false;
  bool suns = false;
  bool zones = false;
  bool light_textures = false;
  bool glow = false;             ///< `emission`, `bounce` and `sky`.
  bool soft_sight = false;       ///< A viewer's `range_softness`.
  bool upright_sprites = false;  ///< LightRenderer::draw_upright
  bool air = false;              ///< `haze`
  bool ramps = false;            ///< A lamp's `ramp`, and the `blend`.
};

Features features(Backend backend);

struct RendererOptions {
  Backend backend = Backend::cpu;
  ParallelFor parallel_for{};  ///< Used unless the field that is drawn has its own.
};

/// A sprite or a surface with its picture: the `source` part of the texture, or all of it if that is null.
struct TexturedSprite {
  SDL_Texture* texture = nullptr;
  UprightSprite sprite{};
  const SDL_Rect* source = nullptr;
  const Surface* surface = nullptr;  ///< If set, it is drawn in place of the sprite.
};

/// Draw the scene unlit, call `draw`, then draw the HUD. Use it on the thread that renders, and destroy it
/// before the SDL_Renderer or while the OpenGL context is still current.
class LightRenderer {
 public:
  /// For `sdl` and `cpu`, pass the game's renderer. For `gl`, pass null, with the game's context current
  /// (made by SDL_GL_CreateContext). Fails if the back end cannot work there.
  static Result<LightRenderer> create(SDL_Renderer* renderer, const RendererOptions& options = {});

  LightRenderer(LightRenderer&& other) noexcept;
  LightRenderer& operator=(LightRenderer&& other) noexcept;
  ~LightRenderer();

  /// Lights the current viewport of the current render target or framebuffer, within the clip or scissor
  /// rectangle, and leaves all of the game's SDL or OpenGL state as it was. For split screen, call it once
  /// for each viewport. Resizing and SDL's reset events need no call. Bad input draws nothing.
  Result<void> draw(LightField& field, const DrawOptions& options = {});

  /// Draws sprites and surfaces, each lit where it is in space. Call `draw` for the
  /// floor first, and list these from the back to the front. Those on screen are lit together, on the field's
  /// threads, and neighbours in the list that share a texture are drawn together. Each texture's blend mode,
  /// tint and alpha apply, and all state is left as it was. One bad sprite stops all from being drawn. With
  /// `gl`, draw an UprightMesh instead.
  Result<void> draw_upright(LightField& field, std::span<const TexturedSprite> sprites);
  /// The same for one sprite.
  Result<void> draw_upright(LightField& field, SDL_Texture* texture, const SDL_Rect* source,
                            const UprightSprite& sprite);

  // The short way, for a game with few lights and sprites: each call updates a field of the renderer's own.
  Result<void> draw(const World& world, const Frame& frame, const DrawOptions& options = {});
  Result<void> draw_upright(const World& world, const Frame& frame, SDL_Texture* texture,
                            const SDL_Rect* source, const UprightSprite& sprite);

  Backend backend() const;
  FrameStats stats() const;

 private:
  explicit LightRenderer(std::unique_ptr<detail::lighting::Painter> painter);
  std::unique_ptr<detail::lighting::Painter> painter_;
  LightField own_field_;
};

}  // namespace sightline
