// An isometric yard: walls as surfaces, a bridge to walk under, smoke, and dust in the sun. Arrows walk.
// An argument sets how many frames it runs; it then prints the light on the bridge and under it.
#include <SDL.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <sightline/render.hpp>
#include <vector>

namespace {

using sightline::rgb;

// Stands in for the game's art.
SDL_Texture* plain_texture(SDL_Renderer* renderer, Uint32 color) {
  SDL_Texture* texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STATIC, 1, 1);
  SDL_UpdateTexture(texture, nullptr, &color, sizeof(color));
  return texture;
}

glm::vec2 held_arrows() {
  const Uint8* keys = SDL_GetKeyboardState(nullptr);
  return {keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT],
          keys[SDL_SCANCODE_DOWN] - keys[SDL_SCANCODE_UP]};
}

void play(SDL_Renderer* renderer, long frames) {
  SDL_Texture* stone = plain_texture(renderer, 0xd8d0c0);
  SDL_Texture* coat = plain_texture(renderer, 0xe06050);
  auto lighting = sightline::LightRenderer::create(renderer).value();
  sightline::LightField field;

  const sightline::Camera camera{
      .offset = {320, 220}, .zoom = 2, .rotation = -sightline::full_turn / 8, .squash = 0.5F};
  sightline::World world;
  const auto far_tower = world.add_box({20, 20}, {.transform = {{-70, 0}}, .top = 70}).value();
  const auto bridge = world.add_box({50, 14}, {.bottom = 44, .top = 48}).value();
  const auto near_tower = world.add_box({20, 20}, {.transform = {{70, 0}}, .top = 70}).value();

  glm::vec2 feet{0, 50};
  const auto walker = world.add_circle(5, {.top = 26, .material = sightline::ShapeMaterial::body}, 8).value();
  const sightline::ShapeOptions smoke{.bottom = 10,
                                      .top = 60,
                                      .material = sightline::ShapeMaterial::mist,
                                      .color = {0.5F, 0.5F, 0.5F},
                                      .thickness = 40};
  const auto puff = world.add_circle(24, smoke, 12).value();

  const sightline::SunLight suns[] = {
      {.direction = -2.2F, .elevation = 0.9F, .color = rgb(0xffe0b0), .intensity = 0.6F}};
  const sightline::LightingSettings settings{
      .ambient = rgb(0x384060), .haze = rgb(0x303030), .haze_height = 70};

  for (float time = 0; !SDL_QuitRequested() && frames != 0; --frames, ++time) {
    SDL_FlushEvents(SDL_KEYDOWN, SDL_LASTEVENT);
    const glm::vec2 moved = camera.to_world(camera.to_screen(feet) + 2.0F * held_arrows());
    feet = world.push_clear(moved, 5, {.ignore = walker}).value();
    world.set_transform(walker, {feet}).value();
    world.set_transform(puff, {{90 * std::cos(time / 200), 90}}).value();

    std::vector<sightline::Surface> surfaces;
    for (const sightline::ShapeId shape : {far_tower, bridge, near_tower})
      sightline::surfaces_of(world, shape, camera, surfaces).value();
    std::vector<sightline::TexturedSprite> standing;
    for (sightline::Surface& surface : surfaces) {
      surface.shading = 0.6F;
      standing.push_back({.texture = stone, .surface = &surface});
    }
    // The walker is drawn before the first shape that is not behind it along x or y.
    const auto hides = [&](const sightline::TexturedSprite& each) {
      const sightline::Rect box = world.extent(each.surface->shape).value().bounds;
      return feet.x < box.max.x && feet.y < box.max.y;
    };
    standing.insert(std::find_if(standing.begin(), standing.end(), hides),
                    {coat, {.feet = feet, .size = {10, 26}, .body = walker}});

    field.update(world, {.camera = camera, .settings = settings, .suns = suns}).value();
    SDL_SetRenderDrawColor(renderer, 140, 175, 100, 255);
    SDL_RenderClear(renderer);
    lighting.draw(field, {.air = false}).value();
    lighting.draw_upright(field, standing).value();
    lighting.draw(field, {.pass = sightline::Pass::air}).value();
    SDL_RenderPresent(renderer);

    if (frames == 1) {
      const glm::vec3 points[] = {{0, 0, 48}, {0, 0, 40}};
      sightline::LightSample lit[2];
      field.sample(points, lit).value();
      std::printf("On the bridge %.1f, under it %.1f.\n", lit[0].light.r, lit[1].light.r);
    }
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
