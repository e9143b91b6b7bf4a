// Pictures for the web demo. A browser's own decoders cannot be waited for, and SDL_image is not built here.
#include <cstring>

#include "app/paint/bitmap.hpp"

#define STB_IMAGE_IMPLEMENTATION
#define STBI_NO_STDIO
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_GIF
#define STBI_ONLY_BMP
#include <stb/stb_image.h>

namespace sightline::app {

Result<Bitmap> decode_picture(std::string_view bytes) {
  glm::ivec2 size{0, 0};
  stbi_uc* pixels = stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), int(bytes.size()),
                                          &size.x, &size.y, nullptr, 4);
  if (pixels == nullptr)
    return Error{ErrorCode::bad_file, std::string("cannot decode the picture: ") + stbi_failure_reason()};
  Bitmap bitmap;
  bitmap.reset(size);
  std::memcpy(static_cast<void*>(bitmap.pixels.data()), pixels, bitmap.pixels.size() * sizeof(Pixel));
  stbi_image_free(pixels);
  return bitmap;
}

}  // namespace sightline::app
