// A lamp on the pointer among three crates, in C99 on SDL3. `lamp FILE.bmp` saves one frame and ends.
#include <SDL3/SDL.h>
#include <sightline/sightline.h>
#include <stdio.h>
#include <stdlib.h>

static void need(bool ok) {
  if (ok) return;
  fprintf(stderr, "lamp: %s\n", *sl_error_message() ? sl_error_message() : SDL_GetError());
  exit(1);
}

int main(int argc, char** argv) {
  const sl_ivec2 size = {640, 360};
  SDL_Window* window;
  SDL_Renderer* renderer;
  need(SDL_Init(SDL_INIT_VIDEO));
  need(SDL_CreateWindowAndRenderer("Sightline", size.x, size.y, 0, &window, &renderer));
  SDL_SetRenderVSync(renderer, 1);
  SDL_Texture* light =
      SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING, size.x, size.y);
  need(SDL_SetTextureBlendMode(light, SDL_BLENDMODE_MOD));

  const SDL_FRect crates[] = {{176, 96, 48, 48}, {396, 106, 48, 48}, {316, 236, 48, 48}};
  sl_world world;
  need(sl_world_create(&world) == SL_OK);
  for (int i = 0; i < 3; ++i) {
    sl_shape_options options = sl_default_shape_options();
    options.transform.position = (sl_vec2){crates[i].x + 24, crates[i].y + 24};
    need(sl_add_box(world, (sl_vec2){24, 24}, &options, NULL) == SL_OK);
  }

  sl_light lamp = sl_default_light();
  lamp.position = (sl_vec2){320, 180};
  lamp.range = 400;
  lamp.color = (sl_color){1, 0.8f, 0.5f};
  lamp.source_radius = 8;
  sl_settings settings = sl_default_settings();
  settings.ambient = (sl_color){0.1f, 0.12f, 0.2f};
  settings.wall_depth = 16;
  sl_frame frame = sl_default_frame();
  frame.lights = &lamp;
  frame.light_count = 1;
  frame.settings = &settings;
  sl_light_map map;
  need(sl_light_map_create(NULL, &map) == SL_OK);

  for (bool running = true; running;) {
    SDL_SetRenderDrawColor(renderer, 210, 210, 210, 255);
    SDL_RenderClear(renderer);
    SDL_SetRenderDrawColor(renderer, 200, 130, 70, 255);
    SDL_RenderFillRects(renderer, crates, 3);

    const uint8_t* pixels;
    need(sl_light_map_draw(map, world, &frame, size, &pixels) == SL_OK);
    SDL_UpdateTexture(light, NULL, pixels, size.x * 4);
    SDL_RenderTexture(renderer, light, NULL, NULL);

    if (argc > 1) {
      SDL_Surface* picture = SDL_RenderReadPixels(renderer, NULL);
      need(picture && SDL_SaveBMP(picture, argv[1]));
      SDL_DestroySurface(picture);
      break;
    }
    SDL_RenderPresent(renderer);
    for (SDL_Event event; SDL_PollEvent(&event);) {
      if (event.type == SDL_EVENT_QUIT) running = false;
      if (event.type == SDL_EVENT_MOUSE_MOTION) lamp.position = (sl_vec2){event.motion.x, event.motion.y};
    }
  }
  sl_light_map_destroy(map);
  sl_world_destroy(world);
  SDL_Quit();
  return 0;
}
