#include <SDL_render.h>

#include <sightline/render.hpp>

#include "release.hpp"

using namespace sightline;

namespace {

void use_back_end(SDL_Renderer* renderer, Backend backend) {
  const Room room;
  const Light lamp{.position = {2, 5}, .range = 20, .falloff = Falloff::none};
  const Frame frame{.lights = {&lamp, 1}, .camera = {.zoom = 10}};
  const auto red_at = [&](int x, int y) {
    const SDL_Rect place{x, y, 1, 1};
    Uint8 pixel[4] = {};
    SDL_RenderReadPixels(renderer, &place, SDL_PIXELFORMAT_RGBA32, pixel, 4);
    return pixel[0];
  };

  const RendererOptions options{.backend = backend, .parallel_for = {}};
  LightRenderer lighting = LightRenderer::create(renderer, options).value();
  SDL_SetRenderDrawColor(renderer, 100, 100, 100, 255);
  SDL_RenderClear(renderer);
  CHECK(lighting.draw(room.world, frame) && close_to(red_at(20, 20), 100, 4) && red_at(80, 50) == 0);
  CHECK(lighting.backend() == backend && lighting.stats().lights_drawn == 1);

  const DrawOptions bare{.pass = Pass::light,
                         .surfaces = GlSurfaces{.color = 0, .normal = 0, .emissive = 0},
                         .view_size = {0, 0}};
  CHECK(lighting.draw(room.world, frame, bare) && close_to(red_at(20, 20), 255, 4));
  CHECK(DrawOptions().pass == Pass::final);
}

}  // namespace

void use_render() {
  const Features gl = features(Backend::gl);
  CHECK(gl.soft_shadows && gl.smooth_soft_shadows && gl.smooth_edges && gl.lit_walls && gl.sight);
  CHECK(gl.pixel_art && gl.dither && gl.overbright && gl.normal_maps && gl.emissive && gl.tone_mapping);
  CHECK(!LightRenderer::create(nullptr, {.backend = Backend::gl}));  // There is no context.

  SDL_Surface* surface = SDL_CreateRGBSurfaceWithFormat(0, 100, 100, 32, SDL_PIXELFORMAT_ARGB8888);
  SDL_Renderer* renderer = SDL_CreateSoftwareRenderer(surface);
  use_back_end(renderer, Backend::sdl);
  use_back_end(renderer, Backend::cpu);
  CHECK(LightRenderer::create(renderer).value().backend() == Backend::cpu);
  SDL_DestroyRenderer(renderer);
  SDL_FreeSurface(surface);
}
