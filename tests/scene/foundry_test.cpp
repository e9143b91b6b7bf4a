#include "scene_support.hpp"

namespace sightline::scene_test {
namespace {

Files foundry_scene(const std::string& fields) {
  return {
      {"a.json", R"({"width": 500, "height": 300, "padding": 0.25, "grid": {"size": 50, "distance": 5}, )" +
                     fields + "}"}};
}

Scene with_foundry_wall(const std::string& fields) {
  return load(foundry_scene(R"("walls": [{"c": [0, 0, 0, 100], )" + fields + "}]")).scene;
}

TEST(Foundry, WallsDoorsAndWindows) {
  const auto passes = [](const std::string& fields) {
    const Scene scene = with_foundry_wall(fields);
    return std::pair(sees(scene, {-9, 50}, {9, 50}), sees(scene, {9, 50}, {-9, 50}));
  };
  for (const char* shut :
       {R"("sight": 20)", R"("sense": 1)", R"("door": 1, "ds": 2)", R"("door": 2, "ds": 0)", R"("ds": 1)"})
    EXPECT_EQ(passes(shut), std::pair(false, false)) << shut;
  for (const char* open : {R"("sight": 0)", R"("sense": 0)", R"("sight": 30)", R"("door": 1, "ds": 1)"})
    EXPECT_EQ(passes(open), std::pair(true, true)) << open;
  EXPECT_EQ(passes(R"("dir": 1)"), std::pair(true, false));
  EXPECT_EQ(passes(R"("dir": 2)"), std::pair(false, true));
  EXPECT_EQ(with_foundry_wall(R"("door": 1)").walls.at(0).role, WallRole::door);
  EXPECT_EQ(with_foundry_wall(R"("sight": 30)").walls.at(0).role, WallRole::window);
}

TEST(Foundry, TerrainWallsGetAWarningAndCanBeLeftOut) {
  const Files files = foundry_scene(R"("walls": [{"c": [0, 0, 0, 9], "sight": 10}, {"c": [5, 0, 5, 9]}])");
  EXPECT_TRUE(mentions(load(files).warnings.at(0), {"--walls not:terrain"}));
  const LoadedScene loaded = load(files, {.walls = {"not:terrain"}});
  EXPECT_EQ(loaded.scene.walls.size(), 1U);
  EXPECT_EQ(loaded.warnings, Lines{});
}

TEST(Foundry, LightsPassWallsThatBlockOnlySight) {
  const Scene scene =
      load(foundry_scene(R"("walls": [{"c": [0, 0, 0, 9], "sight": 20, "light": 0}], "lights": [
      {"x": 1, "y": 2, "rotation": 90, "config": {"dim": 10, "bright": 30, "angle": 90, "color": "#ff0000"}},
      {"x": 3, "y": 4, "dim": 5, "tintColor": "", "walls": false}, {"x": 0, "y": 0, "hidden": true, "config": {"dim": 9}},
      {"x": 0, "y": 0, "config": {"dim": 9, "negative": true}}])"))
          .scene;
  ASSERT_EQ(scene.lights.size(), 2U);
  EXPECT_EQ(scene.lights[0].light, (Light{.position = {1, 2},
                                          .range = 300,
                                          .color = {1, 0, 0},
                                          .direction = 2 * quarter_turn,
                                          .cone = quarter_turn,
                                          .mask = ~scene.walls.at(0).layers}));
  EXPECT_EQ(scene.lights[1].light, (Light{.position = {3, 4}, .range = 50, .mask = 0}));
}

TEST(Foundry, TheMapLiesInsideItsPadding) {
  for (const char* source : {R"("background": {"src": "worlds/w/my%20map.png", "offsetX": 10})",
                             R"("img": "my map.png", "shiftX": 10)"}) {
    Files files = foundry_scene(std::string(R"("walls": [], )") + source);
    files.emplace_back("my map.png", png_header(8, 8));
    const Scene scene = load(files).scene;
    EXPECT_EQ(scene.bounds, Rect({140, 100}, {640, 400}));
    EXPECT_EQ(all_quads(scene.art).at(0).corners[2], glm::vec2(640, 400));
  }
}

TEST(Foundry, BadScenesNameThePlaceAndAreNotSavedOver) {
  EXPECT_TRUE(refused(try_load(foundry_scene(R"("walls": [{"c": [1, 2]}])")),
                      {"a.json: walls[0].c", "[x1, y1, x2, y2]"}));
  EXPECT_TRUE(refused(try_load({{"a.json", R"({"grid": 0, "walls": []})"}}), {"grid", "above 0"}));
  const ScratchFolder folder;
  EXPECT_TRUE(refused(save_scene({}, folder.write("a.json", foundry_scene(R"("walls": [])")[0].second)),
                      {"another editor's level"}));
}

}  // namespace
}  // namespace sightline::scene_test
