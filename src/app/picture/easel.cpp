#include "app/picture/easel.hpp"

#include "app/picture/sdl.hpp"
#include "app/text.hpp"

namespace sightline::app {

Result<std::unique_ptr<Easel>> Easel::open(const EaselOptions& options) {
  Result<std::unique_ptr<Easel>> easel =
      options.backend == Backend::gl ? open_gl(options) : open_sdl(options);
  if (!easel) return in_place(std::string("the ") + name_of(options.backend) + " back end", easel.error());
  if (options.window) SDL_ShowWindow(easel.value()->window());
  return easel;
}

Result<Bitmap> Easel::read() {
  Bitmap bitmap;
  bitmap.reset(size());
  if (const Result<void> done = read_into(bitmap); !done) return done.error();
  for (Pixel& pixel : bitmap.pixels) pixel.a = 255;
  return bitmap;
}

SDL_Window* create_window(const EaselOptions& options, std::uint32_t flags) {
  const glm::ivec2 position = options.position.value_or(glm::ivec2(SDL_WINDOWPOS_CENTERED));
  const glm::ivec2 size = options.window ? options.size : glm::ivec2(16);
  return SDL_CreateWindow("Sightline", position.x, position.y, size.x, size.y,
                          flags | SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
}

}  // namespace sightline::app
