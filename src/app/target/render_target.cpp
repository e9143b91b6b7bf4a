#include "app/target/render_target.hpp"

#include "app/common/sdl.hpp"
#include "app/common/text.hpp"

namespace sightline::app {

Result<std::unique_ptr<RenderTarget>> RenderTarget::open(const TargetOptions& options) {
  Result<std::unique_ptr<RenderTarget>> target =
      options.backend == Backend::gl ? open_gl(options) : open_sdl(options);
  if (!target) return in_place(std::string("the ") + name_of(options.backend) + " back end", target.error());
  if (options.window) SDL_ShowWindow(target.value()->window());
  return target;
}

Result<Bitmap> RenderTarget::read() {
  Bitmap bitmap;
  bitmap.reset(size());
  if (const Result<void> done = read_into(bitmap); !done) return done.error();
  for (Pixel& pixel : bitmap.pixels) pixel.a = 255;
  return bitmap;
}

SDL_Window* create_window(const TargetOptions& options, std::uint32_t flags) {
  const glm::ivec2 position = options.position.value_or(glm::ivec2(SDL_WINDOWPOS_CENTERED));
  const glm::ivec2 size = options.window ? options.size : glm::ivec2(16);
  return SDL_CreateWindow("Sightline", position.x, position.y, size.x, size.y,
                          flags | SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
}

}  // namespace sightline::app
