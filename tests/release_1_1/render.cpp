#include <SDL_render.h>

#include <sightline/gl.hpp>
#include <sightline/render.hpp>
#include <type_traits>

#include "release.hpp"

using namespace sightline;

namespace {

using GlFunction = void (*)();

/// There is no context here, so the calls that need one are only compiled.
void use_gl() {
  const GlRendererOptions options{.parallel_for = {}};
  CHECK(!GlLightRenderer::create(
      +[](const char*) -> void* { return nullptr; }, options));
  CHECK(!GlLightRenderer::create(+[](const char*) -> GlFunction { return nullptr; }));
  const DrawOptions draw{.surfaces = {.height = 0, .height_scale = 1}};
  CHECK(draw.surfaces.height_scale == GlSurfaces().height_scale);
  static_assert(std::is_nothrow_move_assignable_v<GlLightRenderer>);
  static_assert(requires(GlLightRenderer gl, const World world) {
    gl.draw(world, Frame()).ok();
    gl.draw(world, Frame(), draw).ok();
    gl.stats().lights_drawn;
  });
}

void use_uprights() {
  SDL_Surface* surface = SDL_CreateRGBSurfaceWithFormat(0, 8, 8, 32, SDL_PIXELFORMAT_ARGB8888);
  SDL_Renderer* renderer = SDL_CreateSoftwareRenderer(surface);
  SDL_FillRect(surface, nullptr, 0xffffffff);
  SDL_Texture* white = SDL_CreateTextureFromSurface(renderer, surface);
  {
    LightRenderer lighting = LightRenderer::create(renderer).value();
    const Frame frame{.settings = {.ambient = {1, 0, 0}}};
    const SDL_Rect source{0, 0, 4, 4};
    CHECK(lighting.draw_upright(World(), frame, white, &source, {.feet = {4, 8}, .size = {8, 8}}));
  }
  const SDL_Rect place{2, 4, 1, 1};
  Uint8 pixel[4] = {};
  SDL_RenderReadPixels(renderer, &place, SDL_PIXELFORMAT_RGBA32, pixel, 4);
  CHECK(pixel[0] > 250 && pixel[1] == 0);
  SDL_DestroyRenderer(renderer);
  SDL_FreeSurface(surface);
}

}  // namespace

void use_new_render() {
  const Features cpu = features(Backend::cpu);
  CHECK(cpu.heights && cpu.suns && cpu.zones && cpu.light_textures && cpu.glow && cpu.soft_sight);
  CHECK(cpu.upright_sprites);
  use_gl();
  use_uprights();
}
