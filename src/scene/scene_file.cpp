// Tells the formats apart, and hands each file to its reader.
#include "sightline/scene_file.hpp"

#include <algorithm>

#include "io/files.hpp"
#include "scene/failure.hpp"
#include "scene/import/tiled/xml.hpp"
#include "scene/level_reference.hpp"
#include "scene/limits.hpp"
#include "scene/loader.hpp"
#include "scene/scene_writer.hpp"

namespace sightline {
namespace detail {
namespace {

bool is_picture_name(const std::filesystem::path& file) {
  const std::string end = lower_case(path_text(file.extension()));
  return end == ".png" || end == ".webp" || end == ".gif" || end == ".bmp" || end == ".jpg" || end == ".jpeg";
}

/// The format that a file's extension settles, if it does.
std::optional<SceneFormat> format_by_name(const std::filesystem::path& file) {
  const std::string end = lower_case(path_text(file.extension()));
  for (const char* tiled : {".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj", ".world", ".tiled-project"}) {
    if (end == tiled) return SceneFormat::tiled;
  }
  if (end == ".ldtk" || end == ".ldtkl") return SceneFormat::ldtk;
  if (end == ".dd2vtt" || end == ".uvtt" || end == ".df2vtt") return SceneFormat::universal_vtt;
  if (end == ".map") return SceneFormat::moving_ai;
  return std::nullopt;
}

SceneFormat format_by_fields(const JsonField& root) {
  if (is_foundry_scene(root)) return SceneFormat::universal_vtt;
  if (root.has("walls") || root.has("bounds")) return SceneFormat::sightline;
  if (root.has("jsonVersion") || root.has("layerInstances")) return SceneFormat::ldtk;
  if (root["resolution"].is_text()) return SceneFormat::sightline;
  if (root.has("resolution") || root.has("line_of_sight")) return SceneFormat::universal_vtt;
  if (root.has("tilewidth") || root.has("tilesets")) return SceneFormat::tiled;
  const std::string_view type = root.has("type") && root["type"].is_text() ? root["type"].text() : "";
  return type == "template" || type == "world" ? SceneFormat::tiled : SceneFormat::sightline;
}

/// A file's format, and its tree unless it is a Moving AI grid or a picture.
struct ParsedFile {
  SceneFormat format;
  std::unique_ptr<JsonDocument> document;
};

ParsedFile parse_file(const std::filesystem::path& file, std::string_view text) {
  if (is_picture_name(file) && !trimmed(text).starts_with('{')) return {SceneFormat::tiled, nullptr};
  const std::optional<SceneFormat> named = format_by_name(file);
  if (named == SceneFormat::moving_ai || without_byte_order_mark(text).starts_with("type ")) {
    return {SceneFormat::moving_ai, nullptr};
  }
  if (is_tiled_xml(file, text)) return {SceneFormat::tiled, parse_tiled_xml(file, text)};
  auto document = std::make_unique<JsonDocument>(file, text);
  if (!document->root().is_object()) document->root().expected("an object");
  const SceneFormat format = named.value_or(format_by_fields(document->root()));
  return {format, std::move(document)};
}

LoadedScene load(const std::filesystem::path& file, const LoadOptions& options) {
  Loader loader(file, options);
  const std::string name = path_text(file) + ": ";
  const std::string text = value_or_fail(loader.read(file), name + "cannot read: ");
  const auto [format, document] = parse_file(file, text);
  loader.result().format = format;
  switch (format) {
    case SceneFormat::sightline:
      if (!options.walls.empty()) loader.warn_of_file("the choice of walls is ignored: this is a scene file");
      read_scene_file(*document, loader);
      break;
    case SceneFormat::tiled:
      document ? import_tiled(document->root(), loader) : import_picture(text, loader);
      break;
    case SceneFormat::ldtk:
      import_ldtk(document->root(), loader);
      break;
    case SceneFormat::universal_vtt:
      // Foundry casts what it is given, so modules and exporters get away with quoting their numbers.
      document->allow_quoted_values();
      (is_foundry_scene(document->root()) ? import_foundry : import_universal_vtt)(document->root(), loader);
      break;
    case SceneFormat::moving_ai:
      import_moving_ai(text, loader);
      break;
  }
  if (!options.level.empty() && loader.result().levels.empty()) {
    loader.warn_of_file(
        "the choice of level is ignored: only LDtk projects, Tiled worlds and Foundry scenes with storeys "
        "have several");
  }
  value_or_fail(validate(loader.scene()), format == SceneFormat::sightline ? name : name + "as imported, ");
  return std::move(loader.result());
}

/// The system takes "link/.." for the parent of the link's target, while paths from a file to its neighbours
/// are worked out as text. This respells a path that the two would read differently.
std::filesystem::path past_links(const std::filesystem::path& file) {
  const bool climbs = std::find(file.begin(), file.end(), "..") != file.end();
  return climbs && real_path(file) != real_path(full_path(file)) ? real_path(file) : file;
}

/// Whether the file is there already, and belongs to another editor.
bool holds_level(const std::filesystem::path& file) {
  const Result<std::string> text = read_whole_file(file);
  if (!text) return false;
  if (is_tiled_xml(file, text.value())) return true;
  const Result<SceneFormat> format = catch_failure([&] { return parse_file(file, text.value()).format; });
  return format && format.value() != SceneFormat::sightline;
}

}  // namespace

LoadedScene load_one_file(const std::filesystem::path& file, const LoadOptions& options) {
  return load(options.read_file ? file : past_links(file), options);
}

}  // namespace detail

Result<LoadedScene> load_scene(const std::filesystem::path& file, const LoadOptions& options) {
  const std::string name = detail::path_text(file) + ": ";
  const auto load = [&] {
    LoadedScene loaded = detail::load_one_file(file, options);
    if (loaded.scene.level) detail::add_level(loaded, options, name);
    return loaded;
  };
  return detail::catch_failure(load, name);
}

Result<void> save_scene(const Scene& scene, const std::filesystem::path& file) {
  using namespace detail;
  const std::string name = path_text(file) + ": cannot save: ";
  const auto save = [&] {
    if (format_by_name(file)) fail(name + "that extension is for another editor's levels: use .json");
    if (holds_level(file)) fail(name + "it is another editor's level: choose a new name");
    value_or_fail(validate(scene), name);
    const std::filesystem::path target = past_links(file);
    const std::string text = scene.level ? scene_text(own_part(scene), target) : scene_text(scene, target);
    if (text.size() > max_file_bytes) fail(name + file_too_large().message, ErrorCode::too_large);
    value_or_fail(write_atomically(file, text));
  };
  return catch_failure(save, name);
}

}  // namespace sightline
