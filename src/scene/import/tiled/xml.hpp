// Turns Tiled's XML files into the layout of its JSON files, so that one importer reads both.
#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "scene/json.hpp"

namespace sightline::detail {

/// By its extension or its first character.
bool is_tiled_xml(const std::filesystem::path& file, std::string_view text);

/// A map, tileset or template, whose `type` says which. CSV stays text, and an embedded image's base64 goes
/// in `imagedata`. Throws a Failure that gives the line.
std::unique_ptr<JsonDocument> parse_tiled_xml(const std::filesystem::path& file, std::string_view text);

}  // namespace sightline::detail
