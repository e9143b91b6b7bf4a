#include <array>

#include "lighting/frame/back_end.hpp"
#include "render/painter.hpp"

namespace sightline {
namespace {

detail::lighting::NewPainter make_painter(SDL_Renderer* renderer, const RendererOptions& options) {
  if (options.backend == Backend::gl) return detail::lighting::make_gl_painter(options.parallel_for);
  if (renderer == nullptr)
    return Error{ErrorCode::bad_argument, "the sdl and cpu back ends need an SDL_Renderer"};
  if (options.backend == Backend::sdl)
    return detail::lighting::make_sdl_painter(renderer, options.parallel_for);
  if (options.backend == Backend::cpu)
    return detail::lighting::make_cpu_painter(renderer, options.parallel_for);
  return Error{ErrorCode::bad_argument, "backend must be one of Backend's values"};
}

}  // namespace

Features features(Backend backend) {
  const bool shaded = backend != Backend::sdl;
  const bool gl = backend == Backend::gl;
  return {.soft_shadows = true,
          .smooth_soft_shadows = shaded,
          .smooth_edges = shaded,
          .lit_walls = shaded,
          .sight = true,
          .pixel_art = true,
          .dither = shaded,
          .overbright = shaded,
          .normal_maps = gl,
          .emissive = gl,
          .tone_mapping = shaded,
          .heights = shaded,
          .suns = shaded,
          .zones = shaded,
          .light_textures = shaded,
          .glow = shaded,
          .soft_sight = shaded,
          .upright_sprites = !gl,
          .air = shaded,
          .ramps = shaded};
}

Result<LightRenderer> LightRenderer::create(SDL_Renderer* renderer, const RendererOptions& options) {
  auto painter = make_painter(renderer, options);
  if (!painter) return painter.error();
  return LightRenderer(std::move(painter).value());
}

LightRenderer::LightRenderer(std::unique_ptr<detail::lighting::Painter> painter)
    : painter_(std::move(painter)) {}
LightRenderer::LightRenderer(LightRenderer&& other) noexcept = default;
LightRenderer& LightRenderer::operator=(LightRenderer&& other) noexcept = default;
LightRenderer::~LightRenderer() = default;

Result<void> LightRenderer::draw(LightField& field, const DrawOptions& options) {
  if (!painter_) return Error{ErrorCode::bad_argument, "this LightRenderer has been moved from"};
  if (const auto held = detail::lighting::source_of(field); !held) return held.error();
  return painter_->draw(field, options);
}

Result<void> LightRenderer::draw_upright(LightField& field, SDL_Texture* texture, const SDL_Rect* source,
                                         const UprightSprite& sprite) {
  if (!painter_) return Error{ErrorCode::bad_argument, "this LightRenderer has been moved from"};
  if (const auto held = detail::lighting::source_of(field); !held) return held.error();
  return painter_->draw_upright(field, std::array{TexturedSprite{texture, sprite, source}}, false);
}

Result<void> LightRenderer::draw_upright(LightField& field, std::span<const TexturedSprite> sprites) {
  if (!painter_) return Error{ErrorCode::bad_argument, "this LightRenderer has been moved from"};
  if (const auto held = detail::lighting::source_of(field); !held) return held.error();
  return painter_->draw_upright(field, sprites, true);
}

Result<void> LightRenderer::draw(const World& world, const Frame& frame, const DrawOptions& options) {
  if (auto updated = own_field_.update(world, frame); !updated) return updated;
  return draw(own_field_, options);
}

Result<void> LightRenderer::draw_upright(const World& world, const Frame& frame, SDL_Texture* texture,
                                         const SDL_Rect* source, const UprightSprite& sprite) {
  if (auto updated = own_field_.update(world, frame); !updated) return updated;
  return draw_upright(own_field_, texture, source, sprite);
}

Backend LightRenderer::backend() const { return painter_ ? painter_->backend() : RendererOptions().backend; }
FrameStats LightRenderer::stats() const { return painter_ ? painter_->stats() : FrameStats(); }

}  // namespace sightline
