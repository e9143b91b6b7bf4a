// A yard in three-quarter view: upright sprites, a day that passes, and a hut to walk into. Arrows walk.
// An argument sets how many frames it runs; it then prints the light on the walker.
#include <SDL.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <glm/common.hpp>
#include <sightline/render.hpp>
#include <vector>

namespace {

using sightline::rgb;
using sightline::TexturedSprite;

// Stands in for the game's art.
SDL_Texture* plain_texture(SDL_Renderer* renderer, Uint32 color) {
  SDL_Texture* texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STATIC, 1, 1);
  SDL_UpdateTexture(texture, nullptr, &color, sizeof(color));
  return texture;
}

void draw_ground(SDL_Renderer* renderer) {
  constexpr SDL_Rect floorboards{400, 130, 160, 90};
  SDL_SetRenderDrawColor(renderer, 140, 175, 100, 255);
  SDL_RenderClear(renderer);
  SDL_SetRenderDrawColor(renderer, 200, 160, 110, 255);
  SDL_RenderFillRect(renderer, &floorboards);
}

glm::vec2 held_arrows() {
  const Uint8* keys = SDL_GetKeyboardState(nullptr);
  return {keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT],
          keys[SDL_SCANCODE_DOWN] - keys[SDL_SCANCODE_UP]};
}

struct Daylight {
  sightline::SunLight sun;
  sightline::Color ambient;
  float lamps;  // 0 for out, 1 for lit.
};

Daylight daylight_at(float hour) {
  const float arc = sightline::full_turn * (hour - 6) / 24;  // 0 at sunrise, and half a turn at sunset.
  const float day = std::max(std::sin(arc), 0.0F);
  return {.sun = {.direction = sightline::full_turn / 2 + arc,
                  .elevation = 0.15F + 0.8F * day,
                  .color = glm::mix(rgb(0xff8040), rgb(0xfff0d0), day),
                  .intensity = std::min(3 * day, 0.5F),
                  .source_angle = 0.015F},
          .ambient = glm::mix(rgb(0x202848), rgb(0x8890b0), std::sqrt(day)),
          .lamps = std::max(1 - 4 * day, 0.0F)};
}

void play(SDL_Renderer* renderer, long frames) {
  SDL_Texture* coat = plain_texture(renderer, 0xf0e8d8);
  SDL_Texture* planks = plain_texture(renderer, 0xb08858);
  SDL_Texture* plaster = plain_texture(renderer, 0xe8d8b8);
  SDL_Texture* leaves = plain_texture(renderer, 0x509048);
  auto lighting = sightline::LightRenderer::create(renderer).value();
  sightline::LightField field;

  constexpr auto body = sightline::ShapeMaterial::body;
  glm::vec2 feet{200, 208};
  const glm::vec2 tree{310, 150};
  sightline::World world;
  const auto walker = world.add_circle(6, {.transform = {feet}, .top = 44, .material = body}, 12).value();
  const auto trunk = world.add_circle(5, {.transform = {tree}, .top = 50, .material = body}, 8).value();
  world.add_circle(28, {.transform = {tree}, .bottom = 46, .top = 50}, 12).value();  // The tree's crown.
  world.add_line({100, 220}, {260, 220}, {.top = 20}).value();                       // A fence.

  const std::vector<glm::vec2> hut{{400, 130}, {560, 130}, {560, 220}, {400, 220}};
  world.add_line({{460, 220}, hut[3], hut[0], hut[1], hut[2], {500, 220}}, {.top = 60}).value();
  world.add_line({460, 220}, {500, 220}, {.bottom = 50, .top = 60}).value();  // Over the door.
  const sightline::ShapeId roof = world.add_solid(hut, {.bottom = 60, .top = 64}).value();
  const sightline::AmbientZone zones[] = {{.points = hut, .ambient = rgb(0x282020), .top = 60}};
  const sightline::Surface slates{{400, 130, 64}, {160, 0, 0}, {0, 90, 0}, roof};
  const sightline::Light hearth{.position = {480, 160}, .range = 220, .color = rgb(0xff9850), .height = 30};

  float hour = 20;
  for (; !SDL_QuitRequested() && frames != 0; --frames) {
    SDL_FlushEvents(SDL_KEYDOWN, SDL_LASTEVENT);
    hour = std::fmod(hour + 0.01F, 24.0F);
    feet = world.push_clear(feet + 2.0F * held_arrows(), 6, {.ignore = walker}).value();
    world.set_transform(walker, {feet}).value();

    const Daylight now = daylight_at(hour);
    const sightline::SunLight suns[] = {now.sun};
    const sightline::Light lights[] = {
        {.position = {180, 280}, .range = 240, .color = rgb(0xffc880), .intensity = now.lamps, .height = 30},
        hearth};
    const sightline::Frame frame{
        .lights = lights, .settings = {.ambient = now.ambient}, .suns = suns, .zones = zones};

    std::vector<TexturedSprite> standing{{coat, {.feet = feet, .size = {16, 44}, .body = walker}},
                                         {planks, {.feet = tree, .size = {10, 50}, .body = trunk}},
                                         {leaves, {.feet = tree, .size = {56, 48}, .lift = 50}},
                                         {planks, {.feet = {180, 220}, .size = {160, 20}}}};

    standing.push_back({plaster, {.feet = {480, 130}, .size = {160, 60}}});  // The far wall, from inside.
    if (!world.covers(roof, feet)) {
      standing.push_back({plaster, {.feet = {430, 220}, .size = {60, 60}}});
      standing.push_back({plaster, {.feet = {530, 220}, .size = {60, 60}}});
      standing.push_back({plaster, {.feet = {480, 220}, .size = {40, 10}, .lift = 50}});
      standing.push_back({.texture = planks, .sprite = {.feet = {480, 220}}, .surface = &slates});
    }

    field.update(world, frame).value();
    draw_ground(renderer);
    lighting.draw(field).value();
    std::stable_sort(standing.begin(), standing.end(),
                     [](const auto& a, const auto& b) { return a.sprite.feet.y < b.sprite.feet.y; });
    lighting.draw_upright(field, standing).value();
    SDL_RenderPresent(renderer);

    if (frames == 1) {
      const glm::vec3 points[] = {{feet, 8}, {feet, 40}};
      sightline::LightSample lit[2];
      field.sample(points, lit).value();
      std::printf("Legs %.1f, head %.1f.\n", lit[0].light.r, lit[1].light.r);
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
