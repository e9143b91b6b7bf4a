#include <random>
#include <set>
#include <sightline/art.hpp>
#include <sightline/gaps.hpp>
#include <sightline/scene.hpp>
#include <sightline/scene_data.hpp>
#include <sightline/scene_file.hpp>

#include "release.hpp"

using namespace sightline;
namespace fs = std::filesystem;

namespace {

void use_walls(const Scene& scene) {
  CHECK(scene.walls.at(1) == SceneWall{.kind = WallKind::line,
                                       .points = {{100, 200}, {100, 240}},
                                       .holes = {},
                                       .size = {0, 0},
                                       .cell_size = {1, 1},
                                       .tiles = {},
                                       .position = {0, 0},
                                       .rotation = 0,
                                       .layers = 1,
                                       .one_way = false,
                                       .role = WallRole::door,
                                       .open = true,
                                       .name = "porte d'entr\u00e9e"});
  CHECK(scene.walls.at(2).role == WallRole::window && scene.walls.at(3).role == WallRole::wall);
  CHECK(scene.walls.at(3).kind == WallKind::loop && scene.walls.at(4).kind == WallKind::solid);
  CHECK(scene.walls.at(5).kind == WallKind::grid);

  SceneWorld built = build_world(scene).value();
  CHECK(built.world.solid_at({305, 120}) == built.shapes.at(4));
  CHECK(built.lights.size() == 4 && built.viewers.size() == 2);
  CHECK(built.world.options(add_wall(built.world, scene.walls.at(0), 9).value()).value().user_data == 9);
}

void use_lights_and_viewers(const Scene& scene) {
  CHECK(scene.lights.at(0) == SceneLight{.light = {.position = {50, 60}, .range = 70}, .name = ""});
  const SceneViewer guard{.position = {250, 300},
                          .range = 150,
                          .direction = full_turn / 2,
                          .cone = full_turn / 4,
                          .mask = 1,
                          .name = "guard"};
  CHECK(scene.viewers.at(1) == guard && guard.query().eye == guard.position);
  CHECK(scene.settings.wall_depth == 6 && scene.bounds == bounds_of(scene));
}

void use_art(const Art& loaded) {
  const Picture& picture = loaded.pictures.at(0);
  CHECK(picture.image.file.filename() == "every_field.png" && !picture.normal_map.empty());
  CHECK(picture.emissive.bytes.starts_with("GIF") && picture.color_key == rgb(0xff00ff) && picture.smooth);
  CHECK(read_image(picture.image).value().substr(1, 3) == "PNG");
  CHECK(Picture{.image = Image{.file = {}, .bytes = {}},
                .normal_map = {},
                .emissive = {},
                .color_key = std::nullopt,
                .smooth = false} == Picture());

  const Sprite turned{.picture = 0,
                      .source = {{2, 0}, {4, 2}},
                      .position = {32, 0},
                      .across = {0, 24},
                      .down = {-32, 0},
                      .tint = {1, 0.5F, 0.25F, 0.75F}};
  const ArtLayer floor{.name = "floor",
                       .sprites = {{.picture = 0}, turned},
                       .position = {8, 16},
                       .size = {3, 2},
                       .step = {32, 24},
                       .cells = {1, 0, 2, 2, 1, 0}};
  const Art art{.pictures = {picture},
                .layers = {loaded.layers.at(0), floor},
                .shows_walls = true,
                .baked_lighting = true};
  CHECK(art == loaded);

  std::vector<ArtQuad> quads;
  quads_in(art, {{80, 20}, {90, 30}}, quads);
  CHECK(quads.size() == 2 && *quads.back().sprite == turned && quads.back().corners[0] == glm::vec2(104, 16));
}

void use_gaps() {
  Scene scene{.bounds = {},
              .settings = {},
              .walls = {{.points = {{0, 0}, {100, 0}}}, {.points = {{50, 100}, {50, 0.25F}}}},
              .lights = {},
              .viewers = {},
              .art = {}};
  CHECK(validate(scene) && !validate(Scene{.walls = {{}}}) && default_gap_distance(scene) > 0);
  const Gap gap = find_gaps(scene, 1).value().at(0);
  CHECK(gap.wall == 1 && gap.end == glm::vec2(50, 0.25F) && gap.distance == 0.25F);
  CHECK(gap.other_wall == 0 && gap.nearest == glm::vec2(50, 0));
  CHECK(weld(scene, 1).value() == 1 && find_gaps(scene, 1).value().empty());
}

void use_files(const Scene& scene) {
  const fs::path saved =
      fs::temp_directory_path() / ("scene" + std::to_string(std::random_device()()) + ".json");
  CHECK(save_scene(scene, saved) && load_scene(saved).value().scene == scene);
  fs::remove(saved);
  CHECK(load_scene(saved).error().code == ErrorCode::bad_file);

  const LoadOptions from_memory{
      .walls = {}, .level = "", .read_file = [](const fs::path&) -> Result<std::string> {
        return std::string("type octile\nheight 1\nwidth 2\nmap\n.@\n");
      }};
  const LoadedScene imported = load_scene("grid.map", from_memory).value();
  CHECK(imported.format == SceneFormat::moving_ai && imported.scene.walls.size() == 1);
  CHECK(!imported.notes.empty() && imported.files.size() == 1 && imported.levels.empty());
  CHECK(std::set{SceneFormat::tiled, SceneFormat::ldtk, SceneFormat::universal_vtt}.size() == 3);
}

}  // namespace

void use_scene(const char* every_field_file) {
  const LoadedScene loaded = load_scene(every_field_file).value();
  CHECK(loaded.format == SceneFormat::sightline && loaded.warnings.empty());
  use_walls(loaded.scene);
  use_lights_and_viewers(loaded.scene);
  use_art(loaded.scene.art);
  use_gaps();
  use_files(loaded.scene);
}
