#include "scene/scene_support.hpp"
#include "sightline/light_field.hpp"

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
                                          .mask = ~scene.walls.at(0).layers,
                                          .ramp = {{0.5F, Color(1)}, {1, Color(0)}}}));
  EXPECT_EQ(
      scene.lights[1].light,
      (Light{.position = {3, 4}, .range = 50, .mask = 0, .ramp = {{0.5F, Color(0.25F)}, {1, Color(0)}}}));
}

float light_in(const Scene& scene, glm::vec3 point) {
  const SceneWorld built = build_world(scene).value();
  LightField field;
  field.update(built.world, {.lights = built.lights, .settings = scene.settings, .zones = built.zones})
      .value();
  LightSample sample;
  field.sample({&point, 1}, {&sample, 1}).value();
  return sample.light.r;
}

TEST(Foundry, BrightAndDimAreRingsThatDoNotAddUp) {
  for (const char* attenuation : {"0", "0.1", "0.5", "1"}) {
    const std::string light =
        std::string(R"({"x": 0, "y": 0, "config": {"dim": 20, "bright": 8, "attenuation": )") + attenuation +
        "}}";
    Scene scene = load(foundry_scene(std::string(R"("walls": [], "lights": [)")
                                         .append(light)
                                         .append(",")
                                         .append(light)
                                         .append("]")))
                      .scene;
    scene.settings.ambient = Color(0);
    EXPECT_NEAR(light_in(scene, {0.1F, 0, 0}), 1, 0.01F) << attenuation;
    for (float x = 1; x < 210; x += 4)
      ASSERT_LE(light_in(scene, {x + 4, 0, 0}), light_in(scene, {x, 0, 0})) << attenuation;
    if (attenuation != std::string("0")) continue;
    EXPECT_EQ(light_in(scene, {79, 0, 0}), 1);
    EXPECT_EQ(light_in(scene, {81, 0, 0}), 0.25F);
    EXPECT_EQ(light_in(scene, {199, 0, 0}), 0.25F);
  }
}

TEST(Foundry, DarknessIsAZoneThatWallsStop) {
  const Scene scene = load(foundry_scene(R"("walls": [{"c": [20, -500, 20, 500]}], "lights": [
      {"x": -90, "y": 0, "config": {"dim": 50}}, {"x": 0, "y": 0, "config": {"dim": 5, "negative": true}}])"))
                          .scene;
  EXPECT_EQ(light_in(scene, {-45, 0, 0}), 0);
  EXPECT_GT(light_in(scene, {-55, 0, 0}), 0.6F);
  EXPECT_EQ(light_in(scene, {25, 0, 0}), scene.settings.ambient.r);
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

TEST(Foundry, AlphaIsTheStrengthOfATintAndBlackIsNone) {
  const auto color = [](const std::string& config) {
    return load(foundry_scene(R"("walls": [], "lights": [{"x": 0, "y": 0, "config": {"dim": 9, )" + config +
                              "}}]"))
        .scene.lights.at(0)
        .light.color;
  };
  for (const char* white : {R"("color": null, "alpha": 0.5)", R"("color": "#000000", "alpha": 0.5)",
                            R"("color": "#0000ff", "alpha": 0)"})
    EXPECT_EQ(color(white), Color(1)) << white;
  EXPECT_EQ(color(R"("color": "#0000ff", "alpha": 0.25)"), Color(0.75F, 0.75F, 1));
  EXPECT_EQ(color(R"("tintColor": "#0000ff", "tintAlpha": 1)"), Color(0, 0, 1));
}

TEST(Foundry, ThePaddingIsRoundedAsFoundryRoundsIt) {
  const auto corner = [](const std::string& fields) {
    return load({{"a.json", R"({"walls": [], )" + fields + "}"}}).scene.bounds->min;
  };
  EXPECT_EQ(corner(R"("width": 2100, "height": 2000, "grid": {"size": 75})"), glm::vec2(600, 525));
  const float nine_rows = 779.42286F;
  const std::string wide = R"("width": 4000, "height": 3000, )";
  EXPECT_EQ(corner(wide + R"("grid": {"type": 2})"), glm::vec2(1050, nine_rows));
  EXPECT_EQ(corner(R"("width": 3000, "height": 4000, "grid": {"type": 5})"), glm::vec2(nine_rows, 1050));
  EXPECT_EQ(corner(wide + R"("grid": {"type": 4})"), glm::vec2(1039.2305F, 800));
  EXPECT_EQ(corner(wide + R"("grid": {"type": 3}, "padding": 0)"), glm::vec2(0, 0));
  for (const char* old :
       {R"("grid": {"type": 2}, "flags": {"core": {"legacyHex": true}})", R"("grid": 100, "gridType": 2)"})
    EXPECT_EQ(corner(wide + old), glm::vec2(1000, 800)) << old;
}

/// The x of each wall, and then of each light.
std::vector<float> places_in(const Scene& scene) {
  std::vector<float> places;
  for (const SceneWall& wall : scene.walls) places.push_back(wall.points[0].x);
  for (const SceneLight& lamp : scene.lights) places.push_back(lamp.light.position.x);
  return places;
}

TEST(Foundry, OneOfRelease14sLevelsIsTaken) {
  Files files = foundry_scene(R"("initialLevel": "id1", "levels": [
      {"_id": "id0", "name": "Loft", "elevation": {"bottom": 20, "top": null}, "background": {"src": "up.png"}},
      {"_id": "id1", "name": "Hall", "elevation": {"bottom": 0, "top": 20}, "background": {"src": "down.png"}}],
      "walls": [{"c": [1, 0, 1, 9], "levels": ["id1"]}, {"c": [2, 0, 2, 9], "levels": ["id0"]},
                {"c": [3, 0, 3, 9], "levels": []}],
      "lights": [{"x": 4, "y": 0, "elevation": 25, "levels": ["id0"], "config": {"dim": 9}}])");
  files.insert(files.end(), {{"up.png", png_header(1, 1)}, {"down.png", png_header(1, 1)}});
  const LoadedScene hall = load(files);
  EXPECT_EQ(places_in(hall.scene), (std::vector<float>{1, 3}));
  EXPECT_EQ(hall.levels, (Lines{"Loft", "Hall"}));
  EXPECT_EQ(hall.scene.art.pictures.at(0).image.file.filename(), "down.png");
  EXPECT_TRUE(mentions(joined(hall.notes), {"only the storey \"Hall\"", "--level", "\"Loft\""}));
  for (const char* name : {"loft", "id0"}) {
    const LoadedScene loft = load(files, {.level = name});
    EXPECT_EQ(places_in(loft.scene), (std::vector<float>{2, 3, 4}));
    EXPECT_EQ(std::pair(loft.scene.settings.floor, loft.scene.lights.at(0).light.height),
              std::pair(200.0F, 250.0F));
    EXPECT_EQ(loft.scene.art.pictures.at(0).image.file.filename(), "up.png");
    EXPECT_EQ(loft.warnings, Lines{});
  }
  EXPECT_TRUE(refused(try_load(files, {.level = "Crypt"}), {"no storey", "\"Crypt\"", "\"Hall\""}));
}

const std::string stacked_walls = R"("walls": [
    {"c": [1, 0, 1, 9], "flags": {"wall-height": {"bottom": -10, "top": -1}}},
    {"c": [2, 0, 2, 9], "flags": {"wallHeight": {"wallHeightBottom": 0, "wallHeightTop": 9}}},
    {"c": [3, 0, 3, 9], "flags": {"wall-height": {"bottom": "10", "top": 13}}},
    {"c": [4, 0, 4, 9], "flags": {"wall-height": {"bottom": null, "top": "Infinity"}}}], "lights": [
    {"x": 5, "y": 0, "elevation": -10, "config": {"dim": 90}}, {"x": 6, "y": 0, "config": {"dim": 90}},
    {"x": 7, "y": 0, "flags": {"levels": {"rangeBottom": 10, "rangeTop": 19}}, "config": {"dim": 90}}])";

TEST(Foundry, WallHeightsAreKeptAndSeveralFloorsGetAWarning) {
  const LoadedScene loaded = load(foundry_scene(stacked_walls));
  const Scene& scene = loaded.scene;
  ASSERT_EQ(places_in(scene), (std::vector<float>{2, 3, 4, 6, 7}));
  EXPECT_EQ(std::tuple(scene.walls[0].top, scene.walls[1].bottom, scene.walls[1].top, scene.walls[2].top),
            std::tuple(90, 100, 130, unlimited_height));
  EXPECT_TRUE(sees(scene, {2.5F, 5}, {3.5F, 5}));
  EXPECT_EQ(std::pair(scene.lights[0].light.height, scene.lights[1].light.height), std::pair(12.5F, 100.0F));
  EXPECT_TRUE(mentions(loaded.warnings.at(0), {"several elevations", R"("-10", "0", "10")"}));
  EXPECT_EQ(places_in(load(foundry_scene(stacked_walls), {.level = "10"}).scene),
            (std::vector<float>{3, 4, 6, 7}));
  EXPECT_EQ(
      load(foundry_scene(R"("walls": [{"c": [0, 0, 0, 9], "flags": {"wall-height": {"top": 3}}}])")).warnings,
      Lines{});
}

TEST(Foundry, TheLevelsModuleNamesStoreys) {
  const Files files = foundry_scene(stacked_walls + R"(, "flags": {"levels": {"sceneLevels": [
      ["-10", "-1", "Cellar"], ["0", "9", ""], [10, 19, "Attic"]]}})");
  const LoadedScene ground = load(files);
  EXPECT_EQ(ground.levels, (Lines{"Cellar", "0", "Attic"}));
  EXPECT_EQ(places_in(ground.scene), (std::vector<float>{2, 4, 6}));
  EXPECT_EQ(ground.scene.walls.at(0).top, unlimited_height) << "it reaches the ceiling";
  EXPECT_EQ(places_in(load(files, {.level = "cellar"}).scene), (std::vector<float>{1, 4, 5, 6}));
  const SceneWall parapet = load(files, {.level = "attic"}).scene.walls.at(0);
  EXPECT_EQ(std::pair(parapet.bottom, parapet.top), std::pair(0.0F, 130.0F));
}

TEST(Foundry, QuotedNumbersAreNumbers) {
  const LoadedScene quoted = load({{"a.json", R"({"width": "500", "height": "300", "padding": "0.25",
      "grid": {"size": "50", "distance": "5"}, "walls": [{"c": ["0", "0", "0", "9"], "door": "1", "ds": "1"}],
      "lights": [{"x": "1", "y": "2", "hidden": "false", "config": {"dim": "7.5"}}]})"}});
  EXPECT_EQ(quoted.scene, load(foundry_scene(R"("walls": [{"c": [0, 0, 0, 9], "door": 1, "ds": 1}],
      "lights": [{"x": 1, "y": 2, "config": {"dim": 7.5}}])"))
                              .scene);
  EXPECT_EQ(quoted.pixels_per_grid, 50);
  EXPECT_TRUE(
      refused(try_load(foundry_scene(R"("walls": [{"c": [0, 0, 0, "far"]}])")), {"c[3]", "a number"}));
}

}  // namespace
}  // namespace sightline::scene_test
