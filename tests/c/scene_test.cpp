// Scenes through the C interface.
#include <map>

#include "c/support.hpp"

namespace sightline::testing {
namespace {

class CScene : public ::testing::Test {
 protected:
  ~CScene() override { sl_scene_destroy(scene); }

  sl_status load_text(const char* path, const std::string& text) {
    files[path] = text;
    options.user = &files;
    options.read_file = [](void* user, const char* file, const std::uint8_t** bytes,
                           std::int32_t* count) -> sl_bool {
      const auto& all = *static_cast<Files*>(user);
      const auto found = all.find(file);
      if (found == all.end()) return 0;
      *bytes = reinterpret_cast<const std::uint8_t*>(found->second.data());
      *count = static_cast<std::int32_t>(found->second.size());
      return 1;
    };
    return sl_scene_load(path, &options, &scene);
  }

  using Files = std::map<std::string, std::string>;
  Files files;
  sl_load_options options = sl_default_load_options();
  sl_scene scene{};
  sl_scene_info info = sl_default_scene_info();
  sl_scene_wall wall = sl_default_scene_wall();
  sl_shape_options shape = sl_default_shape_options();
};

TEST_F(CScene, GivesAllThatAFileHolds) {
  ASSERT_OK(sl_scene_load(SIGHTLINE_SOURCE_DIR "/tests/scene/every_field_2.json", nullptr, &scene));
  ASSERT_OK(sl_scene_get_info(scene, &info));
  EXPECT_EQ(std::tuple(info.wall_count, info.light_count, info.sun_count, info.zone_count, info.viewer_count),
            std::tuple(5, 2, 2, 2, 1));
  sl_settings settings = sl_default_settings();
  ASSERT_OK(sl_scene_get_settings(scene, &settings));
  EXPECT_EQ(color_of(settings.ambient), rgb(0x202838));
  EXPECT_EQ(color_of(settings.sky_color), rgb(0x88aaff));
  EXPECT_EQ(std::tuple(settings.sky, settings.bounce, settings.glow_range), std::tuple(1, 0.5F, 400));
  EXPECT_EQ(settings.glow_quality, SL_GLOW_HIGH);

  sl_light light = sl_default_light();
  sl_image texture{};
  ASSERT_OK(sl_scene_get_light(scene, 0, &light, nullptr, &texture));
  EXPECT_EQ(std::tuple(light.position.x, light.range, light.height), std::tuple(70, 200, 36));
  EXPECT_TRUE(std::string_view(texture.path).ends_with("/every_field.png"));
  ASSERT_OK(sl_scene_get_light(scene, 1, &light, nullptr, &texture));
  EXPECT_EQ(std::string(texture.bytes, texture.bytes + texture.count).substr(0, 6), "GIF89a");
  EXPECT_EQ(sl_scene_get_light(scene, 2, &light, nullptr, nullptr), SL_BAD_ARGUMENT);
  EXPECT_EQ(sl_scene_get_light(scene, -1, &light, nullptr, nullptr), SL_BAD_ARGUMENT);

  const char* name = nullptr;
  sl_sun sun = sl_default_sun();
  ASSERT_OK(sl_scene_get_sun(scene, 1, &sun, &name));
  EXPECT_STREQ(name, "evening");
  EXPECT_EQ(std::tuple(sun.intensity, sun.mask), std::tuple(0.75F, 3U));
  sl_zone zone = sl_default_zone();
  ASSERT_OK(sl_scene_get_zone(scene, 1, &zone, &name));
  EXPECT_EQ(std::tuple(zone.point_count, zone.points[3].y, zone.fade), std::tuple(4, 120, 8));
  sl_visibility_query viewer = sl_default_visibility_query();
  ASSERT_OK(sl_scene_get_viewer(scene, 0, &viewer, nullptr));
  EXPECT_EQ(std::tuple(viewer.eye.y, viewer.height, viewer.range_softness), std::tuple(30, 12, 0.25F));

  ASSERT_OK(sl_scene_get_wall(scene, 4, &wall, &shape));
  EXPECT_EQ(std::tuple(wall.kind, wall.cells.x, wall.tiles[0], shape.top),
            std::tuple(int{SL_WALL_GRID}, 1, 1, 4));
}

TEST_F(CScene, MakesAWorldThatOutlivesIt) {
  ASSERT_OK(load_text(
      "/é.json", R"({"version": 1, "colour": 1, "walls": [{"name": "gate", "role": "door", "kind": "solid",
      "points": [[4, -4], [9, -4], [9, 4], [4, 4]], "holes": [[[5, 0], [6, 0], [6, 1]]]}]})"));
  ASSERT_OK(sl_scene_get_info(scene, &info));
  ASSERT_EQ(info.warning_count, 1);
  EXPECT_NE(std::string_view(info.warnings[0]).find("colour"), std::string_view::npos);
  EXPECT_EQ(info.bounds.max.x, 9);
  ASSERT_OK(sl_scene_get_wall(scene, 0, &wall, nullptr));
  EXPECT_STREQ(wall.name, "gate");
  EXPECT_EQ(wall.role, SL_ROLE_DOOR);
  EXPECT_EQ(std::tuple(wall.point_count, wall.hole_count, wall.holes[0].points[2].y), std::tuple(4, 1, 1));

  sl_world world{};
  ASSERT_OK(sl_scene_create_world(scene, &world));
  ASSERT_OK(sl_scene_destroy(scene));
  EXPECT_EQ(sl_scene_get_info(scene, &info), SL_STALE_HANDLE);
  sl_bool clear = 1;
  EXPECT_OK(sl_line_of_sight(world, {0, 0}, {12, 0}, nullptr, &clear));
  EXPECT_FALSE(clear);
  EXPECT_OK(sl_set_enabled(world, wall.shape, 0));
  EXPECT_OK(sl_line_of_sight(world, {0, 0}, {12, 0}, nullptr, &clear));
  EXPECT_TRUE(clear);
  EXPECT_OK(sl_world_destroy(world));
}

TEST_F(CScene, ImportsALevelWithOptions) {
  const std::string level = "type octile\nheight 1\nwidth 2\nmap\n.@\n";
  options.top = 3;
  ASSERT_OK(load_text("/level.map", level));
  ASSERT_OK(sl_scene_get_wall(scene, 0, &wall, &shape));
  EXPECT_EQ(shape.top, 3);
  const char* choice = "no such layer";
  options.walls = &choice;
  options.wall_count = 1;
  EXPECT_NE(load_text("/level.map", level), SL_OK);
  choice = nullptr;
  EXPECT_EQ(load_text("/level.map", level), SL_BAD_ARGUMENT);
}

TEST_F(CScene, ABadFileGetsTheReadersMessage) {
  EXPECT_EQ(load_text("/bad.json",
                      R"({"version": 1, "walls": [], "lights": [{"position": [0, 0], "range": "far"}]})"),
            SL_BAD_FILE);
  EXPECT_NE(std::string_view(sl_error_message()).find("lights[0].range"), std::string_view::npos);
  EXPECT_EQ(sl_scene_load("/missing.json", &options, &scene), SL_BAD_FILE);
  EXPECT_EQ(sl_scene_load(nullptr, &options, &scene), SL_BAD_ARGUMENT);
}

TEST_F(CScene, GivesATabletopMapsPictureAndGrid) {
  const std::string map =
      R"({"resolution": {"map_size": {"x": 3, "y": 2}, "pixels_per_grid": 70}, "image": )";
  sl_image image{};
  sl_rect area{};
  float grid = 0;
  ASSERT_OK(load_text("/a.uvtt", map + R"("R0lGODlhAQABAAAAAA=="})"));
  ASSERT_OK(sl_scene_get_picture(scene, &image, &area, &grid));
  EXPECT_EQ(std::string(image.bytes, image.bytes + image.count).substr(0, 6), "GIF89a");
  EXPECT_EQ(std::tuple(area.min.x, area.max.x, area.max.y, grid), std::tuple(0, 3, 2, 70));
  ASSERT_OK(sl_scene_destroy(scene));

  ASSERT_OK(load_text("/a.uvtt", map + R"(""})"));
  ASSERT_OK(sl_scene_get_picture(scene, &image, nullptr, nullptr));
  EXPECT_EQ(std::tuple(std::string_view(image.path), image.count), std::tuple("", 0));
}

}  // namespace
}  // namespace sightline::testing
