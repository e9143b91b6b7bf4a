#include "app/document/request.hpp"

#include <cstring>

#include "app/common/text.hpp"
#include "app/document/level_edits.hpp"
#include "app/paint/bitmap.hpp"
#include "app/scenes/built_in.hpp"

namespace sightline::app {
namespace {

Result<LoadedScene> load_as_it_is(const SceneRequest& request) {
  if (const BuiltIn* built_in = find_built_in(request.name)) {
    LoadedScene loaded{.scene = built_in->build()};
    loaded.scene.art.built_in = built_in->name;
    if (request.top < unlimited_height)
      loaded.warnings.push_back(request.name + ": --top is ignored: it is for imported levels");
    return loaded;
  }
  if (request.name.starts_with(built_in_prefix)) {
    return Error{ErrorCode::bad_argument,
                 request.name + ": no such built-in scene; there are " + built_in_names()};
  }
  Result<LoadedScene> loaded = load_scene(path_from_utf8(request.name), options_for(request));
  if (!loaded) return loaded;
  if (const std::string& art = loaded.value().scene.art.built_in;
      !art.empty() && find_built_in(art) == nullptr) {
    loaded.value().warnings.push_back(request.name + ": art.built_in: " + detail::in_quotes(art) +
                                      " is not drawn: this program has " + built_in_names());
  }
  return loaded;
}

Result<RgbaImage> decode_rgba(std::string_view bytes) {
  const Result<Bitmap> bitmap = decode_picture(bytes);
  if (!bitmap) return bitmap.error();
  RgbaImage image{bitmap.value().size, std::vector<std::uint8_t>(4 * bitmap.value().pixels.size())};
  std::memcpy(image.pixels.data(), bitmap.value().pixels.data(), image.pixels.size());
  return image;
}

}  // namespace

LoadOptions options_for(const SceneRequest& request) {
  return {.walls = request.walls,
          .level = request.level,
          .top = request.top,
          .require_walls = request.require_walls,
          .decode_image = decode_rgba,
          .alpha_tolerance = request.alpha_tolerance,
          .unsquash = request.unsquash};
}

Result<LoadedScene> load(const SceneRequest& request) {
  Result<LoadedScene> loaded = load_as_it_is(request);
  if (!loaded || !request.weld) return loaded;
  Scene& scene = loaded.value().scene;
  const Scene before = scene.level ? scene : Scene();
  const Result<std::size_t> closed = weld(scene, *request.weld);
  if (!closed) return in_place(request.name + ": --weld", closed.error());
  loaded.value().notes.push_back("welded " + counted(closed.value(), "gap"));
  record_level_edits(before, scene);
  if (before.level && !scene.level)
    loaded.value().notes.emplace_back(
        "the welds changed the level's walls, so the scene now holds a copy of the level");
  return loaded;
}

void report(const LoadedScene& loaded) {
  for (const std::string& note : loaded.notes) report("note", note);
  for (const std::string& warning : loaded.warnings) report("warning", warning);
}

Result<void> check_not_among(const std::filesystem::path& output,
                             std::span<const std::filesystem::path> inputs) {
  for (const std::filesystem::path& input : inputs) {
    std::error_code missing;
    if (std::filesystem::equivalent(output, input, missing)) {
      return Error{ErrorCode::bad_file,
                   path_text(output) + ": the scene is read from this file, so it is not written over"};
    }
  }
  return {};
}

Result<void> save_from(const LoadedScene& from, const std::filesystem::path& output) {
  const bool own_file_first = from.format == SceneFormat::sightline && !from.files.empty();
  const Result<void> clear = check_not_among(output, std::span(from.files).subspan(own_file_first ? 1 : 0));
  return clear ? save_scene(from.scene, output) : clear;
}

}  // namespace sightline::app
