#include "io/text.hpp"
#include "scene/scene_support.hpp"

namespace sightline::scene_test {
namespace {

Files vtt(const std::string& fields, const std::string& name = "a.dd2vtt") {
  return {
      {name, R"({"format": 0.3, "resolution": {"map_origin": {"x": 2, "y": 1}, "map_size": {"x": 10, "y": 8},
      "pixels_per_grid": 128}, )" +
                 fields + "}"}};
}

TEST(UniversalVtt, WallsAreInSquaresFromTheOrigin) {
  const std::string walls = R"("line_of_sight": [[{"x":2,"y":1},{"x":5.5,"y":1}], [{"x":1,"y":1}], [],
      [{"x":3,"y":3},{"x":4,"y":3},{"x":4,"y":4},{"x":3,"y":3}]])";
  const Scene scene = load(vtt(walls)).scene;
  EXPECT_EQ(scene.bounds, Rect({0, 0}, {10, 8}));
  EXPECT_EQ(scene.walls,
            (std::vector<SceneWall>{{.points = {{0, 0}, {3.5F, 0}}},
                                    {.kind = WallKind::loop, .points = {{1, 2}, {2, 2}, {2, 3}}}}));
  for (const char* name : {"a.uvtt", "A.DF2VTT", "a.json"}) EXPECT_EQ(load(vtt(walls, name)).scene, scene);
}

TEST(UniversalVtt, ObjectOutlinesAreClosedUpButOpenWallsAreNot) {
  const Scene scene =
      load(vtt(R"("objects_line_of_sight": [[{"x":3,"y":3},{"x":4,"y":3},{"x":4,"y":4},{"x":3,"y":3.0078}],
      [{"x":3,"y":3},{"x":6,"y":3},{"x":6,"y":6}]])"))
          .scene;
  EXPECT_EQ(scene.walls.at(0).kind, WallKind::loop);
  EXPECT_EQ(scene.walls.at(1).kind, WallKind::line);
}

TEST(UniversalVtt, DoorsBlockUntilOpenedAndWindowsDoNot) {
  const Scene scene =
      load(
          vtt(R"("portals": [{"position": {"x":0,"y":0}, "bounds": [{"x":5,"y":1},{"x":5,"y":2}], "closed": true},
      {"bounds": [{"x":5,"y":2},{"x":5,"y":3}], "closed": false}])"))
          .scene;
  EXPECT_EQ(scene.walls.at(0).role, WallRole::door);
  EXPECT_EQ(scene.walls.at(1).role, WallRole::window);
  SceneWorld built = build_world(scene).value();
  EXPECT_TRUE(built.world.line_of_sight({2, 1.5F}, {4, 1.5F}));
  EXPECT_FALSE(built.world.line_of_sight({2, 0.5F}, {4, 0.5F}));
  built.world.set_enabled(built.shapes[0], false);
  EXPECT_TRUE(built.world.line_of_sight({2, 0.5F}, {4, 0.5F}));
}

TEST(UniversalVtt, LightsAndAmbient) {
  const Scene scene = load(vtt(R"("environment": {"ambient_light": "ff102030"}, "lights": [
      {"position": {"x":4,"y":4}, "range": 5, "intensity": 4.5, "color": "FFeccd8b", "shadows": true},
      {"position": {"x":2,"y":1}, "range": 1, "shadows": false}])"))
                          .scene;
  EXPECT_EQ(scene.settings.ambient, rgb(0x102030));
  EXPECT_EQ(scene.lights.at(0).light,
            (Light{.position = {2, 3}, .range = 5, .color = rgb(0xeccd8b), .intensity = 4.5F}));
  EXPECT_EQ(scene.lights.at(1).light.mask, 0U);
}

TEST(UniversalVtt, TheImageCoversTheMap) {
  const auto with_image = [](const std::string& bytes) {
    return vtt(R"("environment": {"baked_lighting": true}, "image": ")" + detail::encode_base64(bytes) + '"');
  };
  const Art art = load(with_image(png_header(1280, 1024))).scene.art;
  EXPECT_EQ(art.pictures.at(0).image.bytes, png_header(1280, 1024));
  EXPECT_EQ(corners_of(all_quads(art).at(0)), (Points{{0, 0}, {10, 0}, {10, 8}, {0, 8}}));
  EXPECT_TRUE(art.baked_lighting && art.shows_walls);

  for (const char* unusable : {"", "not a picture"}) {
    const LoadedScene plain = load(with_image(unusable));
    EXPECT_EQ(plain.scene.art, Art{});
    EXPECT_TRUE(mentions(plain.warnings.back(), {"missing art"}));
  }
  EXPECT_TRUE(refused(try_load(with_image(png_header(99999, 99999))), {"a.dd2vtt", "99999x99999", "limit"}));
}

TEST(UniversalVtt, BadFilesNameThePlace) {
  EXPECT_TRUE(refused(try_load({{"a.uvtt", "{}"}}), {"a.uvtt: resolution: missing"}));
  EXPECT_TRUE(refused(try_load(vtt(R"("line_of_sight": [[{"x":1,"y":1},{"x":1}]])")),
                      {"line_of_sight[0][1].y: missing"}));
  EXPECT_TRUE(refused(try_load(vtt(R"("line_of_sight": [[{"x":1,"y":1},{"x":1e30,"y":1}]])")),
                      {"line_of_sight[0]", "out of range"}));
  EXPECT_TRUE(refused(try_load(vtt(R"("portals": [{}])")), {"portals[0].bounds"}));
  EXPECT_TRUE(refused(try_load(vtt(R"("lights": [{"position": {"x":1,"y":1}, "range": -1}])")),
                      {"lights[0]", "range"}));
}

TEST(UniversalVtt, TheImageMayBeAFilesName) {
  const Scene scene =
      load({{"a.uvtt", R"({"resolution": {"map_size": {"x": 2, "y": 1}}, "image": "my map.png"})"},
            {"my map.png", png_header(8, 4)}})
          .scene;
  EXPECT_EQ(scene.art.pictures.at(0).image.file, std::filesystem::absolute("my map.png"));
}

TEST(UniversalVtt, AWhiteAmbientIsDimmedSoThatLightsShow) {
  const LoadedScene loaded = load(vtt(R"("environment": {"ambient_light": "ffffffff"})"));
  EXPECT_EQ(loaded.scene.settings.ambient, rgb(0x686878));
  EXPECT_TRUE(mentions(joined(loaded.notes), {"dimmed", "ffffffff"}));
  EXPECT_EQ(loaded.pixels_per_grid, 128);
}

}  // namespace
}  // namespace sightline::scene_test
