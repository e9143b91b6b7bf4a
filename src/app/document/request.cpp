#include "app/document/request.hpp"

#include <algorithm>
#include <cstring>
#include <glm/common.hpp>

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
  if (request.name == empty_scene_name)
    return LoadedScene{.scene = {.bounds = Rect({0, 0}, {960, 540}), .settings = {.ambient = Color(0.12F)}}};
  if (request.name.starts_with(built_in_prefix)) {
    return Error{ErrorCode::bad_argument, request.name + ": no such built-in scene; there are " +
                                              built_in_names() + ", " + empty_scene_name};
  }
  Result<LoadedScene> loaded = load_scene(path_from_utf8(request.name), options_for(request));
  if (!loaded) return loaded;
  Scene& scene = loaded.value().scene;
  take_in_pictures(request, loaded.value());
  if (request.dim && wants_night(loaded.value())) scene.settings.ambient = night_of(scene.settings.ambient);
  if (const std::string& art = scene.art.built_in; !art.empty() && find_built_in(art) == nullptr) {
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

bool wants_night(const LoadedScene& loaded) {
  const Color ambient = loaded.scene.settings.ambient;
  return loaded.format != SceneFormat::sightline && std::min({ambient.r, ambient.g, ambient.b}) > 0.6F;
}

Color night_of(Color ambient) { return glm::min(ambient, 0.25F); }

void take_in_pictures(const SceneRequest& request, LoadedScene& loaded) {
  if (!request.files) return;
  Scene& scene = loaded.scene;
  const auto take_in = [&](Image& image) {
    if (image.file.empty()) return;
    Result<std::string> bytes = request.files->read(image.file);
    // Loading has warned of those that are missing or no pictures. This is the last that is known of their
    // names.
    if (!bytes || !read_image({.bytes = bytes.value()})) return;
    if (const Result<Bitmap> decoded = decode_picture(bytes.value()); !decoded)
      return loaded.warnings.push_back(path_text(image.file.filename()) + ": " + decoded.error().message);
    image = {.bytes = std::move(bytes).value()};
  };
  for (Picture& picture : scene.art.pictures) {
    for (Image* image : {&picture.image, &picture.normal_map, &picture.emissive}) take_in(*image);
  }
  for (SceneLight& light : scene.lights) take_in(light.texture);
}

LoadOptions options_for(const SceneRequest& request) {
  LoadOptions options{.walls = request.walls,
                      .level = request.level,
                      .top = request.top,
                      .require_walls = request.require_walls,
                      .decode_image = decode_rgba,
                      .alpha_tolerance = request.alpha_tolerance,
                      .unsquash = request.unsquash};
  if (const std::shared_ptr<LooseFiles>& files = request.files) {
    options.read_file = [files](const std::filesystem::path& file) { return files->read(file); };
    options.list_folder = [files](const std::filesystem::path& /*folder*/) { return files->file_names(); };
  }
  return options;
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
