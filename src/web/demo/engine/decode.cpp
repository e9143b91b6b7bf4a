// Pictures for the web demo. SDL_image is not built here, so stb reads most, and the browser reads WebP.
#include <cstring>

#include "app/paint/bitmap.hpp"
#include "scene/image_size.hpp"
#include "web/demo/engine/host.hpp"

#define STB_IMAGE_IMPLEMENTATION
#define STBI_NO_STDIO
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_GIF
#define STBI_ONLY_BMP
#include <stb/stb_image.h>

namespace sightline::app {
namespace {

Error damaged_picture() { return {ErrorCode::bad_file, "the picture is damaged, so it is left out"}; }

Bitmap bitmap_of(glm::ivec2 size, const void* pixels) {
  Bitmap bitmap;
  bitmap.reset(size);
  std::memcpy(static_cast<void*>(bitmap.pixels.data()), pixels, bitmap.pixels.size() * sizeof(Pixel));
  return bitmap;
}

Result<Bitmap> decode_webp(std::string_view bytes) {
  const Result<glm::ivec2> size = detail::image_size(bytes);
  if (!size) return size.error();
  const Result<std::string> pixels = ask_host("webp", bytes);
  if (!pixels || pixels.value().size() != sizeof(Pixel) * size.value().x * size.value().y)
    return damaged_picture();
  return bitmap_of(size.value(), pixels.value().data());
}

}  // namespace

Result<Bitmap> decode_picture(std::string_view bytes) {
  if (bytes.starts_with("RIFF")) return decode_webp(bytes);
  glm::ivec2 size{0, 0};
  stbi_uc* pixels = stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), int(bytes.size()),
                                          &size.x, &size.y, nullptr, 4);
  if (pixels == nullptr) return damaged_picture();
  Bitmap bitmap = bitmap_of(size, pixels);
  stbi_image_free(pixels);
  return bitmap;
}

}  // namespace sightline::app
