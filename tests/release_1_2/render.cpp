#include <SDL.h>

#include <array>
#include <sightline/render.hpp>

#include "release.hpp"

using namespace sightline;

void use_the_field_in_sdl() {
  SDL_Surface* screen = SDL_CreateRGBSurfaceWithFormat(0, 8, 8, 32, SDL_PIXELFORMAT_RGBA32);
  SDL_Renderer* renderer = SDL_CreateSoftwareRenderer(screen);
  SDL_Texture* texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, 1, 1);
  {
    const World world;
    const std::array lights{Light{.range = 50}};
    LightField field;
    CHECK(field.update(world, {.lights = lights, .settings = {.haze = Color(0.5F)}}));
    LightRenderer lighting = LightRenderer::create(renderer, {.backend = Backend::cpu}).value();
    CHECK(features(Backend::cpu).air && features(Backend::cpu).ramps);
    CHECK(lighting.draw(field, {.premultiplied = false, .air = false}));
    const Surface deck{.across = {1, 0, 0}, .down = {0, 1, 0}};
    const std::array sprites{
        TexturedSprite{.texture = texture, .sprite = {.size = {1, 1}}, .source = nullptr},
        TexturedSprite{.texture = texture, .surface = &deck}};
    CHECK(lighting.draw_upright(field, sprites) &&
          lighting.draw_upright(field, texture, nullptr, sprites[0].sprite));
    CHECK(lighting.draw(field, {.pass = Pass::air}));
    SDL_RenderPresent(renderer);
    CHECK(static_cast<const std::uint8_t*>(screen->pixels)[screen->pitch * 5 + 20] > 50);
  }
  SDL_DestroyRenderer(renderer);
  SDL_FreeSurface(screen);
}
