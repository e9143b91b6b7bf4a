#include "scene/scene_support.hpp"

namespace sightline::scene_test {
namespace {

const std::string named_values =
    R"([{"value": 3, "identifier": "Wall"}, {"value": 1, "identifier": "water"}, {"value": 2, "identifier": null}])";

std::string int_grid(const std::string& name, const std::string& more = "") {
  return R"({"__identifier": ")" + name +
         R"(", "__type": "IntGrid", "__cWid": 2, "__cHei": 2, "__gridSize": 8, )" + more +
         R"("intGridCsv": [3, 0, 1, 2]})";
}

/// 16 pixels each way.
std::string ldtk_level(const std::string& name, const std::string& more,
                       const std::string& layers = "[" + int_grid("Map") + "]") {
  return R"({"identifier": ")" + name + R"(", "pxWid": 16, "pxHei": 16, )" + more + R"("layerInstances": )" +
         layers + "}";
}

std::string project(const std::string& body, const std::string& layer = "Map",
                    const std::string& values = named_values) {
  return R"({"jsonVersion": "1.5.3", "defaultGridSize": 8, "defs": {
      "layers": [{"__type": "Entities", "identifier": "Things"}, {"__type": "AutoLayer", "identifier": "Wall_tops"},
                 {"__type": "IntGrid", "identifier": ")" +
         layer + R"(", "intGridValues": )" + values + R"(}],
      "entities": [{"identifier": "Light", "fieldDefs": [{"uid": 7, "editorDisplayMode": "RadiusGrid"}]}, {"identifier": "Door"}],
      "tilesets": [{"uid": 4, "relPath": "art/t.png", "tileGridSize": 8}]}, )" +
         body + "}";
}

Files one_level(const std::string& layers, const std::string& layer = "Map",
                const std::string& values = named_values) {
  return {
      {"a.ldtk", project(R"("levels": [)" + ldtk_level("One", "", "[" + layers + "]") + "]", layer, values)}};
}

Points grid_corners(const LoadedScene& loaded) {
  Points corners;
  for (const SceneWall& wall : loaded.scene.walls) corners.push_back(wall.position);
  return corners;
}

TEST(Ldtk, ValuesAreChosenByName) {
  const auto rows = [](const std::string& layer, const std::string& values, const Lines& walls = {}) {
    return rows_of(load(one_level(int_grid(layer), layer, values), {.walls = walls}).scene.walls.at(0));
  };
  EXPECT_EQ(rows("Map", named_values), "#./..");
  EXPECT_EQ(rows("Collisions", named_values), "#./..") << "a value's name outranks its layer's";
  EXPECT_EQ(
      rows("Collisions",
           R"([{"value": 1, "identifier": "ladder"}, {"value": 2}, {"value": 3, "identifier": "dirt"}])"),
      "#./.#");
  EXPECT_EQ(rows("Map", R"([{"value": 2, "groupUid": 5}, {"value": 3, "groupUid": 0}],
      "intGridValuesGroups": [{"uid": 5, "identifier": "walls"}])"),
            "../.#");
  EXPECT_EQ(rows("Map", named_values, {"map"}), "#./##");
  EXPECT_EQ(rows("Map", named_values, {"WATER", "Map:2"}), "../##");
}

TEST(Ldtk, WithNoHintItListsTheChoices) {
  const Files files =
      one_level(int_grid("Map"), "Map", R"([{"value": 1, "identifier": "rock"}, {"value": 2}])");
  EXPECT_TRUE(refused(try_load(files),
                      {"a.ldtk: found no walls", "IntGrid layer \"Map\"", "value \"rock\"", "\"Map:2\""}));
}

TEST(Ldtk, EveryLayout) {
  const auto laid_out = [](const std::string& layout, const std::string& first, const std::string& second) {
    return load({{"a.ldtk", project(R"("worldLayout": ")" + layout + R"(", "levels": [)" +
                                    ldtk_level("A", first) + "," + ldtk_level("B", second) + "]")}});
  };
  const std::string unset = R"("worldX": -1, "worldY": -1, )";
  const std::string placed = R"("worldX": 64, "worldY": -32, )";
  EXPECT_EQ(grid_corners(laid_out("LinearHorizontal", unset, unset)), (Points{{0, 0}, {16, 0}}));
  EXPECT_EQ(grid_corners(laid_out("LinearVertical", unset, unset)), (Points{{0, 0}, {0, 16}}));
  EXPECT_EQ(grid_corners(laid_out("Free", unset, placed)), (Points{{-1, -1}, {64, -32}}));
  EXPECT_EQ(laid_out("GridVania", "", placed).scene.bounds, Rect({0, -32}, {80, 16}));
  EXPECT_EQ(grid_corners(laid_out("Free", R"("worldDepth": 1, )", placed)), (Points{{64, -32}}));
}

TEST(Ldtk, WorldsAndLevelsAreChosenByName) {
  const Files files{{"a.ldtk", project(R"("levels": [], "worlds": [
      {"identifier": "Up", "worldLayout": "LinearHorizontal", "levels": [)" +
                                       ldtk_level("A", "") + "," + ldtk_level("B", "") + R"(]},
      {"identifier": "Down", "worldLayout": "Free", "levels": [)" +
                                       ldtk_level("B", R"("worldY": 99, )") + "]}]")}};
  EXPECT_EQ(load(files).levels, (Lines{"Up", "Up/A", "Up/B", "Down", "Down/B"}));
  EXPECT_EQ(grid_corners(load(files)), (Points{{0, 0}, {16, 0}}));
  EXPECT_EQ(grid_corners(load(files, {.level = "b"})), (Points{{16, 0}}));
  EXPECT_EQ(grid_corners(load(files, {.level = "Down"})), (Points{{0, 99}}));
  EXPECT_EQ(grid_corners(load(files, {.level = "Down/B"})), (Points{{0, 99}}));
  EXPECT_TRUE(refused(try_load(files, {.level = "C"}), {"\"C\"", "\"Up/A\""}));
}

TEST(Ldtk, ExternalLevelsAndOffsets) {
  const std::string entry = ldtk_level("A", R"("worldX": 100, "externalRelPath": "a/A.ldtkl", )", "null");
  const std::string level = ldtk_level(
      "A", "",
      "[" + int_grid("Map", R"("__pxTotalOffsetX": 3, "__pxTotalOffsetY": -2, "pxOffsetX": 1, )") + "]");
  const Files files{{"a.ldtk", project("\"levels\": [" + entry + "]")}, {"a/A.ldtkl", level}};
  EXPECT_EQ(box_of(load(files).scene.walls.at(0)), Rect({103, -2}, {119, 14}));
  EXPECT_EQ(load(files).files.size(), 2U);
  EXPECT_TRUE(refused(try_load({files[0]}), {"a.ldtk", "cannot read the level a/A.ldtkl"}));
  EXPECT_TRUE(refused(try_load({files[1]}), {"A.ldtkl", "open its project"}));
}

TEST(Ldtk, EntitiesBecomeLightsAndWalls) {
  const Files files =
      one_level(int_grid("Map") +
                R"(, {"__identifier": "Things", "__type": "Entities", "__gridSize": 8, "entityInstances": [
      {"__identifier": "SpotLight", "px": [12, 16], "__pivot": [0.5, 1], "width": 8, "height": 8, "fieldInstances": [
        {"__identifier": "radius", "__value": 10, "defUid": 7}, {"__identifier": "colors", "__value": ["#FFEF85"]},
        {"__identifier": "intensity", "__value": 50}]},
      {"__identifier": "Light", "px": [7, 4], "width": 0, "height": 0},
      {"__identifier": "Door", "px": [8, 0], "__pivot": [0, 0], "width": 8, "height": 2}]})");
  const Scene scene = load(files).scene;
  EXPECT_EQ(scene.lights.at(0).light,
            (Light{.position = {12, 12}, .range = 80, .color = rgb(0xffef85), .intensity = 0.5F}));
  EXPECT_NEAR(scene.lights.at(1).light.position.x, 9, 1e-3) << "pushed out of the wall";
  EXPECT_EQ(scene.walls.size(), 1U);
  const SceneWall door = load(files, {.walls = {"Door"}}).scene.walls.at(0);
  EXPECT_EQ(door.role, WallRole::door);
  EXPECT_EQ(box_of(door), Rect({8, 0}, {16, 2}));
}

TEST(Ldtk, TilesAreArtWithTheirFlips) {
  Files files = one_level(
      R"({"__identifier": "Wall_tops", "__type": "AutoLayer", "__gridSize": 8, "__cWid": 2, "__cHei": 2, "__tilesetDefUid": 4,
      "__opacity": 0.5, "autoLayerTiles": [{"px": [8, 0], "src": [16, 8], "f": 1, "a": 0.5}]},)" +
      int_grid("Map",
               R"("__tilesetDefUid": 4, "autoLayerTiles": [{"px": [0, 0], "src": [0, 0], "f": 2}], )"));
  EXPECT_TRUE(mentions(load(files).warnings.at(0), {"missing art", "art/t.png"}));
  files.emplace_back("art/t.png", png_header(32, 32));
  const Scene scene = load(files).scene;
  EXPECT_EQ(scene.walls.size(), 1U);
  const std::vector<ArtQuad> quads = all_quads(scene.art);
  EXPECT_EQ(corners_of(quads.at(0)), (Points{{0, 8}, {8, 8}, {8, 0}, {0, 0}}));
  EXPECT_EQ(corners_of(quads.at(1)), (Points{{16, 0}, {8, 0}, {8, 8}, {16, 8}}));
  EXPECT_EQ(quads[1].sprite->source, Rect({16, 8}, {24, 16}));
  EXPECT_EQ(quads[1].sprite->tint[3], 0.25F);
  EXPECT_EQ(rows_of(load(files, {.walls = {"Wall_tops"}}).scene.walls.at(0)), ".#/..");
}

TEST(Ldtk, AShortIntGridIsEmptyAtItsEnd) {
  const LoadedScene loaded = load(one_level(
      R"({"__identifier": "Map", "__type": "IntGrid", "__gridSize": 8, "__cWid": 2, "__cHei": 2, "intGridCsv": [0, 3, 3]})"));
  EXPECT_EQ(rows_of(loaded.scene.walls.at(0)), ".#/#.");
  EXPECT_TRUE(mentions(loaded.warnings.at(0), {"intGridCsv", "3 values for 4 cells"}));
}

TEST(Ldtk, AnIntGridOfGroundIsASideViewsWalls) {
  const std::string values =
      R"([{"value": 3, "identifier": "Dirt"}, {"value": 2, "identifier": "Platform"}])";
  const std::string grid =
      R"({"__identifier": "Map", "__type": "IntGrid", "__gridSize": 8, "__cWid": 2, "__cHei": 2, "intGridCsv": [0, 0, 3, 2]})";
  const Files files = one_level(grid, "Map", values);
  EXPECT_EQ(rows_of(load(files).scene.walls.at(0)), "../##");
  EXPECT_EQ(rows_of(load(files, {.walls = {"not:dirt"}}).scene.walls.at(0)), "../.#");
}

TEST(Ldtk, TilesStandOnTheirPivot) {
  Files files = one_level(
      R"({"__identifier": "Wall_tops", "__type": "AutoLayer", "__gridSize": 4, "__cWid": 4, "__cHei": 4,
      "__tilesetDefUid": 4, "autoLayerTiles": [{"px": [8, 8], "src": [0, 0]}]})");
  std::string& text = files[0].second;
  text.insert(text.find(R"("identifier": "Wall_tops")"), R"("tilePivotX": 0.5, "tilePivotY": 1, )");
  files.emplace_back("art/t.png", png_header(32, 32));
  const Scene scene = load(files).scene;
  EXPECT_EQ(corners_of(all_quads(scene.art).at(0)), (Points{{6, 4}, {14, 4}, {14, 12}, {6, 12}}));

  files[0].second.replace(files[0].second.find("t.png"), 5, "t.aseprite");
  EXPECT_TRUE(mentions(joined(load(files).warnings), {"art/t.aseprite", "export it as a PNG"}));
}

TEST(Ldtk, ABackgroundRepeatsFromItsPivot) {
  const std::string level = ldtk_level("A", R"("bgRelPath": "b.png", "bgPos": "Repeat",
      "__bgPos": {"topLeftPx": [6, 0], "scale": [1, 1], "cropRect": [0, 0, 10, 16]}, )");
  const Scene scene =
      load({{"a.ldtk", project("\"levels\": [" + level + "]")}, {"b.png", png_header(10, 16)}}).scene;
  const std::vector<ArtQuad> quads = all_quads(scene.art);
  ASSERT_EQ(quads.size(), 2U);
  EXPECT_EQ(corners_of(quads[0]), (Points{{0, 0}, {6, 0}, {6, 16}, {0, 16}}));
  EXPECT_EQ(quads[0].sprite->source, Rect({4, 0}, {10, 16}));
  EXPECT_EQ(corners_of(quads[1]), (Points{{6, 0}, {16, 0}, {16, 16}, {6, 16}}));
}

TEST(Ldtk, FieldsGiveHeightsAndSettings) {
  const std::string things =
      R"([{"__identifier": "Things", "__type": "Entities", "__gridSize": 8, "entityInstances": [
      {"__identifier": "Door", "px": [8, 0], "width": 8, "height": 2, "fieldInstances": [
        {"__identifier": "Top", "__value": 12}, {"__identifier": "Material", "__value": "Glass"},
        {"__identifier": "solid", "__value": true}, {"__identifier": "bottom", "__value": null}]}]}])";
  const std::string level =
      ldtk_level("A", R"("fieldInstances": [{"__identifier": "Bounce", "__value": 0.25}], )", things);
  const LoadedScene loaded = load({{"a.ldtk", project("\"levels\": [" + level + "]")}});
  EXPECT_EQ(loaded.scene.walls.at(0).top, 12);
  EXPECT_EQ(loaded.scene.walls[0].material, ShapeMaterial::glass);
  EXPECT_EQ(loaded.scene.settings.bounce, 0.25F);
  EXPECT_EQ(loaded.warnings, Lines{});
}

TEST(Ldtk, BadFilesNameThePlace) {
  const auto sized = [](const std::string& fields) {
    return try_load(
        one_level(R"({"__identifier": "Map", "__type": "IntGrid", "__gridSize": 8, )" + fields + "}"));
  };
  EXPECT_TRUE(
      refused(sized(R"("__cWid": 2, "__cHei": 2)"), {"levels[0].layerInstances[0].intGridCsv", "4 values"}));
  EXPECT_TRUE(refused(sized(R"("__cWid": 99999, "__cHei": 99999)"), {"99999x99999", "limit"}));
  EXPECT_TRUE(refused(sized(R"("__cWid": 2, "__cHei": 2, "intGrid": [])"), {"before LDtk 0.8"}));
  EXPECT_TRUE(refused(try_load({{"a.ldtk", project(R"("levels": [])")}}), {"no levels"}));
}

}  // namespace
}  // namespace sightline::scene_test
