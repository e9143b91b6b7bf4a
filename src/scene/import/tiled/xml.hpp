// Turns Tiled's XML files into the layout of its JSON files, so that one importer reads both.
#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "io/files.hpp"
#include "io/text.hpp"
#include "scene/json.hpp"

namespace sightline::detail {

/// By its extension or its first character.
inline bool is_tiled_xml(const std::filesystem::path& file, std::string_view text) {
  const std::string end = lower_case(path_text(file.extension()));
  const std::string_view start = trimmed(without_byte_order_mark(text));
  return start.starts_with('<') ||
         (!start.starts_with('{') && (end == ".tmx" || end == ".tsx" || end == ".tx"));
}

/// A map, tileset or template, whose `type` says which. CSV stays text, and an embedded image's base64 goes
/// in `imagedata`. Throws a Failure that gives the line.
std::unique_ptr<JsonDocument> parse_tiled_xml(const std::filesystem::path& file, std::string_view text);

}  // namespace sightline::detail
