// Checks a screenshot of one of docs/examples/{sdl3,love}, which draw the same room, against the light that
// the C++ library gives there.
#include <SDL.h>
#include <SDL_image.h>

#include <cstdio>
#include <cstdlib>
#include <sightline/lighting.hpp>

int main(int argc, char** argv) {
  using namespace sightline;
  SDL_Surface* file = argc == 2 ? IMG_Load(argv[1]) : nullptr;
  SDL_Surface* picture =
      file != nullptr ? SDL_ConvertSurfaceFormat(file, SDL_PIXELFORMAT_RGBA32, 0) : nullptr;
  if (picture == nullptr || picture->w != 640 || picture->h != 360) {
    std::fprintf(stderr, "Name one picture of 640x360 pixels. %s\n", SDL_GetError());
    return 2;
  }

  World world;
  const std::vector<glm::vec2> crates{{200, 120}, {420, 130}, {340, 260}};
  for (const glm::vec2 crate : crates) world.add_box({24, 24}, {.transform = {crate}});
  const Light lamp{.position = {320, 180}, .range = 400, .color = {1, 0.8F, 0.5F}, .source_radius = 8};
  LightMap map;
  map.draw(world, {.lights = {&lamp, 1}, .settings = {.ambient = {0.1F, 0.12F, 0.2F}, .wall_depth = 16}},
           {640, 360})
      .value();

  int wrong = 0;
  for (int y = 0; y < 360; ++y) {
    const std::uint8_t* row = static_cast<const std::uint8_t*>(picture->pixels) + y * picture->pitch;
    for (int x = 0; x < 640; ++x) {
      const glm::ivec3 unlit =
          world.solid_at(glm::vec2(x, y) + 0.5F) ? glm::ivec3(200, 130, 70) : glm::ivec3(210);
      for (int channel = 0; channel < 3; ++channel) {
        const int expected = unlit[channel] * map.pixels()[(y * 640 + x) * 4 + channel] / 255;
        wrong += std::abs(row[x * 4 + channel] - expected) > 2 ? 1 : 0;
      }
    }
  }
  std::printf("%d values are more than 2/255 from the light map times the scene.\n", wrong);
  return wrong == 0 ? 0 : 1;
}
