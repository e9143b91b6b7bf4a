// Feeds one file reader, and checks that whatever it accepts builds, draws, welds, saves and loads again.
// The input is the level, then any files that it refers to, each after a line "=== NAME". A file named
// "walls" or "level" sets that option, a line for each selector, and one named "any" allows a level with no
// walls. Nothing on disk is opened.
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <random>
#include <sightline/scene.hpp>
#include <sstream>
#include <string_view>

#include "scene/image_size.hpp"
#include "scene/level_reference.hpp"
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

/// Stands in for a decoder: the size comes from the header, and the bits of the file say which pixels are
/// opaque.
Result<RgbaImage> decode_bits(std::string_view bytes) {
  const glm::ivec2 size = detail::image_size(bytes).value();
  if (size.x * size.y > 4096) return Error{ErrorCode::too_large, "too large to fuzz"};
  RgbaImage image{size, std::vector<std::uint8_t>(4 * static_cast<std::size_t>(size.x * size.y))};
  for (std::size_t i = 0; 4 * i < image.pixels.size(); ++i)
    image.pixels[4 * i + 3] = (bytes[bytes.size() - 1 - i / 8 % bytes.size()] >> i % 8 & 1) != 0 ? 255 : 0;
  return image;
}

Result<LoadedScene> load_from(const FileSet& files, const char* name) {
  LoadOptions options;
  std::istringstream selectors(files.contains("/walls") ? files.at("/walls") : "");
  for (std::string line; std::getline(selectors, line);) options.walls.push_back(line);
  options.require_walls = !files.contains("/any");
  options.decode_image = decode_bits;
  options.list_folder = [&](const std::filesystem::path& /*folder*/) -> Result<std::vector<std::string>> {
    std::vector<std::string> names;
    for (const auto& file : files) names.push_back(file.first.filename().string());
    return names;
  };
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

/// A few bytes can ask for millions of cells, which would leave no time for other inputs.
bool is_large(const Scene& scene) {
  const auto many = [](const auto& grid) { return grid.size.x * grid.size.y > 4096; };
  return std::any_of(scene.walls.begin(), scene.walls.end(), many) ||
         std::any_of(scene.art.layers.begin(), scene.art.layers.end(), many);
}

/// What `save_scene` would write.
std::string saved_text(const Scene& scene) {
  return detail::scene_text(scene.level ? detail::own_part(scene) : scene, "/saved.json");
}

void check_round_trip(const Scene& scene, FileSet files) {
  const std::string text = saved_text(scene);
  files["/saved.json"] = text;
  const Result<LoadedScene> again = load_from(files, "/saved.json");
  require(again.ok(), again ? "" : again.error().message);
  require(saved_text(again.value().scene) == text, "saving twice gives the same text");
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

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

/// Most changes of bytes only break the syntax, so half the time one whole number becomes an awkward one.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most,
                                               unsigned seed) {
  constexpr std::array awkward{"0",          "-0.0",     "1",        "-1",        "2",          "3",
                               "0.5",        "7",        "90",       "1e-7",      "1e-30",      "1e-320",
                               "32768",      "16777215", "16777216", "-16777216", "2147483647", "-2147483648",
                               "4294967295", "3e38",     "1e308",    "-1e308"};
  std::minstd_rand random(seed);
  std::string text(data, data + size);
  const std::size_t digit = text.find_first_of("0123456789", random() % (size + 1));
  if (digit == std::string::npos || random() % 2 == 0) return LLVMFuzzerMutate(data, size, most);
  const std::size_t start = text.find_last_not_of("0123456789.-e", digit) + 1;
  text.replace(start, text.find_first_not_of("0123456789.-e", digit) - start,
               awkward[random() % awkward.size()]);
  return text.copy(reinterpret_cast<char*>(data), most);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const FileSet files = split_files({reinterpret_cast<const char*>(data), size});
  const Result<LoadedScene> loaded = load_from(files, FUZZED_FILE);
  if (!loaded) {
    require(loaded.error().message.starts_with('/'), "an error names its file: " + loaded.error().message);
    return 0;
  }
  const Scene& scene = loaded.value().scene;
  if (is_large(scene)) return 0;
  require(build_world(scene).ok(), "a loaded scene builds");
  const Rect bounds = bounds_of(scene);
  require(validate(Scene{.bounds = bounds}).ok(), "the bounds have some area");
  std::vector<ArtQuad> quads;
  quads_in(scene.art, bounds, quads);
  check_round_trip(scene, files);
  check_welding(scene);
  return 0;
}
