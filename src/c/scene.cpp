// Loading scenes, and reading what they hold.
#include "c/generated/structs.hpp"
#include "sightline/scene_file.hpp"

using namespace sightline;
using namespace sightline::c;

/// A loaded scene, and the arrays of C's own types that its answers point to.
struct sightline::c::SceneObject {
  LoadedScene loaded;
  SceneWorld built;
  Rect bounds;
  std::vector<const char*> warnings{};
  std::vector<std::vector<sl_ring>> holes{};  ///< For each wall.
  std::vector<std::string> texture_paths{};   ///< For each light.
  std::string picture_path{};
};

namespace {

std::string utf8_of(const std::filesystem::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

// Without the readers no scene can be made, so every other call finds its handle stale.
#ifdef SIGHTLINE_C_SCENE
Result<std::string> read_through(const sl_load_options& options, const std::filesystem::path& path) {
  const uint8_t* bytes = nullptr;
  int32_t count = 0;
  if (options.read_file(options.user, utf8_of(path).c_str(), &bytes, &count) == 0)
    return Error{ErrorCode::bad_file, "there is no such file"};
  if (count < 0 || (count > 0 && bytes == nullptr))
    return Error{ErrorCode::bad_argument, "read_file gave a negative count or a null pointer"};
  return std::string(bytes, bytes + count);
}

SceneObject load_object(std::string_view path, const sl_load_options& given) {
  LoadOptions options{.top = given.top, .require_walls = given.require_walls != 0};
  for (const char* wall : span_of<const char*>(given.walls, given.wall_count, "walls"))
    options.walls.emplace_back(&required(wall, "one of walls"));
  if (given.level != nullptr) options.level = given.level;
  if (given.read_file != nullptr)
    options.read_file = [&](const std::filesystem::path& file) { return read_through(given, file); };
  LoadedScene loaded = take(load_scene(std::u8string(path.begin(), path.end()), options));
  SceneWorld built = take(build_world(loaded.scene));
  const Rect bounds = bounds_of(loaded.scene);
  return {std::move(loaded), std::move(built), bounds};
}
#else
SceneObject load_object(std::string_view /*path*/, const sl_load_options& /*given*/) {
  refuse("this library was built without SIGHTLINE_SCENE", SL_UNSUPPORTED);
}
#endif

/// The art's only sprite, if that is all of a picture, drawn once and upright.
const Sprite* sole_sprite(const Art& art) {
  if (art.layers.size() != 1) return nullptr;
  const ArtLayer& layer = art.layers[0];
  if (layer.sprites.size() != 1 || layer.size != glm::ivec2(1) || !layer.cells.empty()) return nullptr;
  const Sprite& sprite = layer.sprites[0];
  const bool upright = sprite.across.x > 0 && sprite.across.y == 0 && sprite.down.x == 0 && sprite.down.y > 0;
  return upright && sprite.picture >= 0 && sprite.source == Rect{} ? &sprite : nullptr;
}

template <class Item>
const Item& item_at(const std::vector<Item>& items, int32_t index) {
  if (index < 0 || index >= count_of(items))
    refuse("there is no item " + std::to_string(index) + " among " + std::to_string(items.size()));
  return items[index];
}

template <class Item>
void give_name(const Item& item, const char** name) {
  if (name != nullptr) *name = item.name.c_str();
}

}  // namespace

sl_status sl_scene_load(const char* path, const sl_load_options* options, sl_scene* scene) {
  return guard([&] {
    // Moving a vector leaves its items where they are, so these pointers outlast the move into the table.
    SceneObject made = load_object(&required(path, "path"), read_optional(options));
    for (const std::string& warning : made.loaded.warnings) made.warnings.push_back(warning.c_str());
    for (const SceneWall& wall : made.loaded.scene.walls) {
      std::vector<sl_ring>& rings = made.holes.emplace_back();
      for (const auto& hole : wall.holes)
        rings.push_back({array_as<const sl_vec2>(hole.data()), count_of(hole)});
    }
    for (const SceneLight& light : made.loaded.scene.lights)
      made.texture_paths.push_back(utf8_of(light.texture.file));
    if (const Sprite* sprite = sole_sprite(made.loaded.scene.art))
      made.picture_path = utf8_of(made.loaded.scene.art.pictures[sprite->picture].image.file);
    create(scene, std::move(made));
  });
}

sl_status sl_scene_destroy(sl_scene scene) { return destroy(scene); }

sl_status sl_scene_create_world(sl_scene scene, sl_world* world) {
  return guard([&] { create(world, object(scene).built.world); });
}

sl_status sl_scene_get_info(sl_scene scene, sl_scene_info* info) {
  return guard([&] {
    const SceneObject& held = object(scene);
    sl_scene_info out{};
    out.bounds = to_c(held.bounds);
    out.wall_count = count_of(held.built.shapes);
    out.light_count = count_of(held.built.lights);
    out.sun_count = count_of(held.built.suns);
    out.zone_count = count_of(held.built.zones);
    out.viewer_count = count_of(held.built.viewers);
    out.warning_count = count_of(held.warnings);
    out.warnings = held.warnings.data();
    write(info, out);
  });
}

sl_status sl_scene_get_picture(sl_scene scene, sl_image* image, sl_rect* area, float* pixels_per_grid) {
  return guard([&] {
    const SceneObject& held = object(scene);
    const Art& art = held.loaded.scene.art;
    sl_image found{held.picture_path.c_str(), nullptr, 0};
    Rect covered{};
    if (const Sprite* sprite = sole_sprite(art)) {
      const std::string& bytes = art.pictures[sprite->picture].image.bytes;
      found.bytes = array_as<const uint8_t>(bytes.data());
      found.count = count_of(bytes);
      covered.min = art.layers[0].position + sprite->position;
      covered.max = covered.min + sprite->across + sprite->down;
    }
    if (image != nullptr) *image = found;
    if (area != nullptr) *area = to_c(covered);
    if (pixels_per_grid != nullptr) *pixels_per_grid = held.loaded.pixels_per_grid;
  });
}

sl_status sl_scene_get_settings(sl_scene scene, sl_settings* settings) {
  return guard([&] { write(settings, to_c(object(scene).loaded.scene.settings)); });
}

sl_status sl_scene_get_view(sl_scene scene, sl_view* camera) {
  return guard([&] { write(camera, to_view(object(scene).loaded.scene.view.camera())); });
}

sl_status sl_scene_get_wall(sl_scene scene, int32_t index, sl_scene_wall* wall, sl_shape_options* options) {
  return guard([&] {
    const SceneObject& held = object(scene);
    const SceneWall& item = item_at(held.loaded.scene.walls, index);
    if (options != nullptr) size_of<sl_shape_options>(options);
    sl_scene_wall out{};
    out.kind = number_of(item.kind);
    out.role = number_of(item.role);
    out.shape = to_c(held.built.shapes[index]);
    out.cells = to_c(item.size);
    out.cell_size = to_c(item.cell_size);
    out.point_count = count_of(item.points);
    out.hole_count = count_of(item.holes);
    out.points = array_as<const sl_vec2>(item.points.data());
    out.holes = held.holes[index].data();
    out.tiles = item.tiles.data();
    out.name = item.name.c_str();
    write(wall, out);
    if (options != nullptr) write(options, to_c(take(held.built.world.options(held.built.shapes[index]))));
  });
}

sl_status sl_scene_get_light(sl_scene scene, int32_t index, sl_light* light, const char** name,
                             sl_image* texture) {
  return guard([&] {
    const SceneObject& held = object(scene);
    const SceneLight& item = item_at(held.loaded.scene.lights, index);
    write(light, to_c(item.light));
    give_name(item, name);
    const std::string& bytes = item.texture.bytes;
    if (texture != nullptr)
      *texture = {held.texture_paths[index].c_str(), array_as<const uint8_t>(bytes.data()), count_of(bytes)};
  });
}

sl_status sl_scene_get_sun(sl_scene scene, int32_t index, sl_sun* sun, const char** name) {
  return guard([&] {
    const SceneSun& item = item_at(object(scene).loaded.scene.suns, index);
    write(sun, to_c(item.sun));
    give_name(item, name);
  });
}

sl_status sl_scene_get_zone(sl_scene scene, int32_t index, sl_zone* zone, const char** name) {
  return guard([&] {
    const SceneZone& item = item_at(object(scene).loaded.scene.zones, index);
    write(zone, to_c(item.zone));
    give_name(item, name);
  });
}

sl_status sl_scene_get_viewer(sl_scene scene, int32_t index, sl_visibility_query* viewer, const char** name) {
  return guard([&] {
    const SceneViewer& item = item_at(object(scene).loaded.scene.viewers, index);
    write(viewer, to_c(item.query()));
    give_name(item, name);
  });
}
