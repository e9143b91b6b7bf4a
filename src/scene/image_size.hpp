// A picture's size, from its header, so that one too large is refused before a decoder allocates it.
#pragma once

#include <glm/vec2.hpp>
#include <string_view>

#include "sightline/result.hpp"

namespace sightline::detail {

/// Of a PNG, JPEG, WebP, GIF or BMP file within the limits. An error's message gives only the cause.
Result<glm::ivec2> image_size(std::string_view bytes);

}  // namespace sightline::detail
