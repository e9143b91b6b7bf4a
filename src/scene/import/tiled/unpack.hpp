// Compressed tile layers.
#pragma once

#include <string>
#include <string_view>

#include "scene/json.hpp"

namespace sightline::detail {

/// Unpacks "zlib", "gzip" or "zstd" into `bytes`, and says how many it filled. A Failure names `data`.
std::size_t unpack_into(std::string_view method, std::string& packed, std::string& bytes,
                        const JsonField& data);

}  // namespace sightline::detail
