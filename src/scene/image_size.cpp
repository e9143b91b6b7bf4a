#include "scene/image_size.hpp"

#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string>

#include "scene/limits.hpp"

namespace sightline::detail {
namespace {

using WideSize = glm::vec<2, std::int64_t>;

/// Reads past the end as zeros, which no size survives.
struct ImageHeader {
  std::string_view bytes;

  bool holds(std::size_t at, std::string_view mark) const {
    return at <= bytes.size() && bytes.substr(at).starts_with(mark);
  }
  std::int64_t byte(std::size_t at) const {
    return at < bytes.size() ? static_cast<std::uint8_t>(bytes[at]) : 0;
  }
  std::int64_t big(std::size_t at, int count) const {
    return count == 0 ? 0 : big(at, count - 1) << 8 | byte(at + count - 1);
  }
  std::int64_t little(std::size_t at, int count) const {
    return count == 0 ? 0 : little(at + 1, count - 1) << 8 | byte(at);
  }
};

/// Steps from marker to marker until the start of a frame.
WideSize jpeg_size(const ImageHeader& header) {
  for (std::size_t at = 2; at < header.bytes.size();) {
    const std::int64_t marker = header.byte(at + 1);
    if (header.byte(at) != 0xff || marker == 0xff || marker <= 0x01 || (marker >= 0xd0 && marker <= 0xd9)) {
      ++at;  // Filler, or a marker with no length.
    } else if (marker >> 4 == 0xc && marker != 0xc4 && marker != 0xc8 && marker != 0xcc) {
      return {header.big(at + 7, 2), header.big(at + 5, 2)};
    } else {
      at += 2 + header.big(at + 2, 2);
    }
  }
  return {0, 0};
}

WideSize webp_size(const ImageHeader& header) {
  if (header.bytes.size() < 25) return {0, 0};
  if (header.holds(12, "VP8X")) return {header.little(24, 3) + 1, header.little(27, 3) + 1};
  if (header.holds(12, "VP8L")) {
    const std::int64_t bits = header.little(21, 4);
    return {(bits & 0x3fff) + 1, (bits >> 14 & 0x3fff) + 1};
  }
  return {header.little(26, 2) & 0x3fff, header.little(28, 2) & 0x3fff};
}

WideSize bmp_size(const ImageHeader& header) {
  if (header.little(14, 4) == 12) return {header.little(18, 2), header.little(20, 2)};
  const std::int64_t height =
      static_cast<std::int32_t>(header.little(22, 4));  // Negative if stored top down.
  return {header.little(18, 4), std::abs(height)};
}

std::optional<WideSize> stated_size(const ImageHeader& header) {
  if (header.holds(0, "\x89PNG\r\n\x1a\n")) return WideSize{header.big(16, 4), header.big(20, 4)};
  if (header.holds(0, "\xff\xd8")) return jpeg_size(header);
  if (header.holds(0, "RIFF") && header.holds(8, "WEBP")) return webp_size(header);
  if (header.holds(0, "GIF8")) return WideSize{header.little(6, 2), header.little(8, 2)};
  if (header.holds(0, "BM")) return bmp_size(header);
  return std::nullopt;
}

}  // namespace

Result<glm::ivec2> image_size(std::string_view bytes) {
  const std::optional<WideSize> size = stated_size({bytes});
  if (!size) return Error{ErrorCode::unsupported, "it is not a PNG, JPEG, WebP, GIF or BMP picture"};
  if (size->x == 0 || size->y == 0) return Error{ErrorCode::bad_file, "the picture is damaged or cut off"};
  const auto width = static_cast<std::uint64_t>(size->x);
  const auto height = static_cast<std::uint64_t>(size->y);
  if (width > max_picture_side || height > max_picture_side || width * height > max_picture_pixels) {
    return Error{ErrorCode::too_large, "a picture of " + std::to_string(width) + "x" +
                                           std::to_string(height) +
                                           " is past the limit of 32768 pixels a side and 2^28 in all"};
  }
  return glm::ivec2(*size);
}

}  // namespace sightline::detail
