#include "app/paint/bitmap.hpp"

#include <SDL_image.h>

#include <string>

#include "app/common/sdl.hpp"
#include "app/common/text.hpp"

namespace sightline::app {

Result<Bitmap> decode_picture(std::string_view bytes) {
  const Owned<SDL_Surface> file(IMG_Load_RW(SDL_RWFromConstMem(bytes.data(), int(bytes.size())), 1));
  const Owned<SDL_Surface> plain(file ? SDL_ConvertSurfaceFormat(file.get(), SDL_PIXELFORMAT_RGBA32, 0)
                                      : nullptr);
  if (!plain) return sdl_error("cannot decode the picture");
  Bitmap bitmap;
  bitmap.reset({plain->w, plain->h});
  SDL_ConvertPixels(plain->w, plain->h, SDL_PIXELFORMAT_RGBA32, plain->pixels, plain->pitch,
                    SDL_PIXELFORMAT_RGBA32, bitmap.pixels.data(), bitmap.pitch());
  return bitmap;
}

Result<void> save_png(const Bitmap& bitmap, const std::filesystem::path& path) {
  const Owned<SDL_Surface> surface(
      SDL_CreateRGBSurfaceWithFormatFrom(const_cast<Pixel*>(bitmap.pixels.data()), bitmap.size.x,
                                         bitmap.size.y, 32, bitmap.pitch(), SDL_PIXELFORMAT_RGBA32));
  // Room for pixels that do not compress at all.
  std::string png(bitmap.pixels.size() * 5 + 65536, '\0');
  const Owned<SDL_RWops> stream(SDL_RWFromMem(png.data(), int(png.size())));
  if (!surface || !stream || IMG_SavePNG_RW(surface.get(), stream.get(), 0) != 0) {
    return sdl_error(path_text(path) + ": cannot encode the picture");
  }
  png.resize(SDL_RWtell(stream.get()));
  return detail::write_atomically(path, png);
}

}  // namespace sightline::app
