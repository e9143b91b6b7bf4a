// Pictures in memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec2.hpp>
#include <string_view>
#include <vector>

#include "sightline/result.hpp"

namespace sightline::app {

/// Red, green, blue and alpha, not premultiplied.
using Pixel = glm::u8vec4;

struct Bitmap {
  glm::ivec2 size{0, 0};
  std::vector<Pixel> pixels{};  ///< Row by row from the top.

  void reset(glm::ivec2 new_size, Pixel color = Pixel(0)) {
    size = new_size;
    pixels.assign(static_cast<std::size_t>(size.x) * size.y, color);
  }
  bool empty() const { return pixels.empty(); }
  int pitch() const { return size.x * static_cast<int>(sizeof(Pixel)); }
  Pixel& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * size.x + x]; }
  Pixel at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * size.x + x]; }
};

/// From the bytes of a picture file.
Result<Bitmap> decode_picture(std::string_view bytes);

/// A failure leaves an existing file as it was.
Result<void> save_png(const Bitmap& bitmap, const std::filesystem::path& path);

}  // namespace sightline::app
