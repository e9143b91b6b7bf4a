#include <algorithm>
#include <sightline/alpha_walls.hpp>
#include <sightline/scene.hpp>

#include "release.hpp"

using namespace sightline;

namespace {

void use_scene_fields() {
  const SceneWall wall{.points = {{0, 0}, {4, 0}},
                       .bottom = 1,
                       .top = 2,
                       .material = ShapeMaterial::glass,
                       .color = {1, 0, 0},
                       .emission = {0, 0, 0},
                       .unknown_fields = "",
                       .from_level = false};
  const SceneLight light{.texture = Image(), .unknown_fields = "", .from_level = false};
  const SceneViewer viewer{.height = 3, .range_softness = 0.5F, .unknown_fields = ""};
  const SceneSun sun{.sun = {.elevation = 1}, .name = "noon", .unknown_fields = ""};
  const SceneZone zone{.zone = {.points = {{0, 0}, {4, 0}, {0, 4}}}, .name = "hall", .unknown_fields = ""};
  const Scene scene{.walls = {wall},
                    .lights = {light},
                    .viewers = {viewer},
                    .art = {.unknown_fields = "", .built_in = ""},
                    .suns = {sun},
                    .zones = {zone},
                    .unknown_fields = R"({"mine":1})",
                    .unknown_sky_fields = "",
                    .level = std::nullopt};
  const SceneWorld built = build_world(scene).value();
  CHECK(built.suns == std::vector{sun.sun} && built.zones == std::vector{zone.zone});
  CHECK(built.viewers[0].height == 3 && built.world.summary().raised == 1);
  CHECK(sun != SceneSun() && zone != SceneZone());
  CHECK(Picture() == Picture{.unknown_fields = "", .from_level = false});
  CHECK(ArtLayer() == ArtLayer{.unknown_fields = "", .unknown_sprite_fields = {}, .from_level = false});
}

void use_levels() {
  const LoadOptions options{
      .read_file = [](const std::filesystem::path&) -> Result<std::string> {
        return std::string("type octile\nheight 1\nwidth 2\nmap\n.@\n");
      },
      .top = 5,
      .require_walls = false,
      .decode_image = [](std::string_view) -> Result<RgbaImage> { return RgbaImage(); },
      .list_folder = [](const std::filesystem::path&) -> Result<std::vector<std::string>> {
        return std::vector<std::string>();
      },
      .alpha_tolerance = 1};
  const LoadedScene loaded = load_scene("level.map", options).value();
  CHECK(loaded.scene.walls.at(0).top == 5);
  CHECK(std::count_if(loaded.wall_candidates.begin(), loaded.wall_candidates.end(),
                      [](const WallCandidate& each) { return each.chosen; }) > 0);
  const WallCandidate& candidate = loaded.wall_candidates.at(0);
  CHECK(!candidate.label.empty() && !candidate.selector.empty());
  CHECK(candidate.picture == -1 && candidate.source == Rect());

  const LevelOverride lower{.name = loaded.scene.walls.at(0).name,
                            .bottom = 0,
                            .top = 2,
                            .material = ShapeMaterial::opaque,
                            .color = Color(1),
                            .emission = Color(0),
                            .unknown_fields = ""};
  const SceneLevel level{.file = std::filesystem::absolute("level.map"),
                         .name = "",
                         .walls = {"auto"},
                         .top = 4,
                         .alpha_tolerance = 1,
                         .lights = true,
                         .overrides = {lower},
                         .gave_bounds = false,
                         .unknown_fields = ""};
  CHECK(level != SceneLevel() && lower != LevelOverride());
  const SceneWall followed = follow_level({.level = level}, options).value().scene.walls.at(0);
  CHECK(followed.from_level && followed.top == 2);
}

void use_alpha() {
  const RgbaImage image{.size = {2, 1}, .pixels = {0, 0, 0, 255, 0, 0, 0, 0}};
  const AlphaWallOptions exact{.tolerance = 0, .threshold = 128, .pitch = 8};
  CHECK(walls_from_alpha(image.pixels, image.size, exact).value().at(0).points.size() == 4);
  CHECK(walls_from_alpha(image.pixels, image.size).value().size() == 1);
}

}  // namespace

void use_new_scene() {
  use_scene_fields();
  use_levels();
  use_alpha();
}
