// A small SDL2 game loop, and the dozen lines that light it. An argument sets how many frames it runs.
#include <SDL.h>

#include <cstdio>
#include <cstdlib>
#include <sightline/render.hpp>

namespace {

constexpr SDL_Rect crates[] = {{200, 100, 60, 60}, {400, 220, 90, 40}, {120, 260, 30, 30}};

void draw_scene(SDL_Renderer* renderer) {
  SDL_SetRenderDrawColor(renderer, 190, 180, 160, 255);
  SDL_RenderClear(renderer);
  SDL_SetRenderDrawColor(renderer, 150, 90, 50, 255);
  SDL_RenderFillRects(renderer, crates, SDL_arraysize(crates));
}

glm::vec2 mouse() {
  glm::ivec2 place{0, 0};
  SDL_GetMouseState(&place.x, &place.y);
  return place;
}

void play(SDL_Renderer* renderer, long frames) {
  sightline::World world;
  for (SDL_Rect crate : crates) {
    const glm::vec2 half = glm::vec2(crate.w, crate.h) / 2.0F;
    world.add_box(half, {.transform = {glm::vec2(crate.x, crate.y) + half}});
  }
  auto lighting = sightline::LightRenderer::create(renderer).value();
  sightline::LightField field;
  const sightline::LightingSettings night{.ambient = sightline::rgb(0x202030), .wall_depth = 12};

  while (!SDL_QuitRequested() && frames-- != 0) {
    SDL_FlushEvents(SDL_KEYDOWN, SDL_LASTEVENT);
    draw_scene(renderer);
    const sightline::Light lights[] = {{.position = mouse(), .range = 400, .source_radius = 8}};
    field.update(world, {.lights = lights, .settings = night}).value();
    lighting.draw(field).value();
    SDL_RenderPresent(renderer);
  }
}

}  // namespace

int main(int argc, char** argv) {
  SDL_Window* window = nullptr;
  SDL_Renderer* renderer = nullptr;
  SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
  if (SDL_Init(SDL_INIT_VIDEO) != 0 || SDL_CreateWindowAndRenderer(640, 360, 0, &window, &renderer) != 0) {
    std::fprintf(stderr, "%s\n", SDL_GetError());
    return 1;
  }
  play(renderer, argc > 1 ? std::strtol(argv[1], nullptr, 10) : -1);
  SDL_DestroyRenderer(renderer);
  SDL_Quit();
  return 0;
}
