#include "app/source.hpp"

#include "app/scenes/built_in.hpp"
#include "app/text.hpp"

namespace sightline::app {
namespace {

Result<LoadedScene> load_as_it_is(const Source& source) {
  if (const BuiltIn* built_in = find_built_in(source.name)) return LoadedScene{.scene = built_in->build()};
  if (source.name.starts_with(built_in_prefix)) {
    return Error{ErrorCode::bad_argument,
                 source.name + ": no such built-in scene; there are " + built_in_names()};
  }
  return load_scene(path_from_utf8(source.name), {.walls = source.walls, .level = source.level});
}

}  // namespace

Result<LoadedScene> load(const Source& source) {
  Result<LoadedScene> loaded = load_as_it_is(source);
  if (!loaded || !source.weld) return loaded;
  const Result<std::size_t> closed = weld(loaded.value().scene, *source.weld);
  if (!closed) return in_place(source.name + ": --weld", closed.error());
  loaded.value().notes.push_back("welded " + counted(closed.value(), "gap"));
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
