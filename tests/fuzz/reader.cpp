// Feeds one file reader, and checks that whatever it accepts builds, draws, welds, saves and loads again.
// The input is the level, then any files that it refers to, each after a line "=== NAME". A file named
// "walls" or "level" sets that option. Nothing on disk is opened.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <sightline/scene.hpp>
#include <string_view>

#include "scene/scene_writer.hpp"

namespace {

using namespace sightline;
using FileSet = std::map<std::filesystem::path, std::string>;

FileSet split_files(std::string_view input) {
  constexpr std::string_view mark = "\n=== ";
  FileSet files;
  std::string name = FUZZED_FILE;
  for (std::size_t end = input.find(mark); end != std::string_view::npos; end = input.find(mark)) {
    files.emplace(name, input.substr(0, end));
    input.remove_prefix(end + mark.size());
    const std::string_view line = input.substr(0, input.find('\n'));
    name = "/" + std::string(line);
    input.remove_prefix(std::min(line.size() + 1, input.size()));
  }
  files.emplace(name, input);
  return files;
}

Result<LoadedScene> load_from(const FileSet& files, const char* name) {
  LoadOptions options;
  if (files.contains("/walls")) options.walls = {files.at("/walls")};
  if (files.contains("/level")) options.level = files.at("/level");
  options.read_file = [&](const std::filesystem::path& path) -> Result<std::string> {
    if (!files.contains(path)) return Error{ErrorCode::bad_file, "no such file"};
    return files.at(path);
  };
  return load_scene(name, options);
}

void require(bool kept, const std::string& promise) {
  if (kept) return;
  std::fprintf(stderr, "broken: %s\n", promise.c_str());
  std::abort();
}

void check_round_trip(const Scene& scene) {
  const std::string text = detail::scene_text(scene, "/");
  const Result<LoadedScene> again = load_from({{"/saved.json", text}}, "/saved.json");
  require(again.ok(), again ? "" : again.error().message);
  require(detail::scene_text(again.value().scene, "/") == text, "saving twice gives the same text");
  // An importer passes on names that are not UTF-8, which saving mends.
  require(again.value().scene == scene || text.find("\xef\xbf\xbd") != std::string::npos,
          "the scene comes back");
}

void check_welding(Scene scene) {
  std::size_t corners = 0;
  for (const SceneWall& wall : scene.walls) corners += wall.points.size();
  const float distance = default_gap_distance(scene);
  if (corners > 100 || !weld(scene, distance)) return;
  require(find_gaps(scene, distance).value().empty(), "welding leaves no gap");
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const Result<LoadedScene> loaded =
      load_from(split_files({reinterpret_cast<const char*>(data), size}), FUZZED_FILE);
  if (!loaded) {
    require(loaded.error().message.starts_with('/'), "an error names its file: " + loaded.error().message);
    return 0;
  }
  const Scene& scene = loaded.value().scene;
  require(build_world(scene).ok(), "a loaded scene builds");
  const Rect bounds = bounds_of(scene);
  require(validate(Scene{.bounds = bounds}).ok(), "the bounds have some area");
  std::vector<ArtQuad> quads;
  quads_in(scene.art, bounds, quads);
  check_round_trip(scene);
  check_welding(scene);
  return 0;
}
