#include "scene/scene_support.hpp"

namespace sightline::scene_test {
namespace {

Result<LoadedScene> scene_with(const std::string& fields) {
  return try_load({{"a.json", "{\"version\": 1, " + fields + "}"}});
}

TEST(SceneFile, OnlyTheVersionIsRequired) {
  EXPECT_EQ(load({{"a.json", R"({"version": 1})"}}).scene, Scene{});
}

TEST(SceneFile, StatedDefaultsAreTheDefaults) {
  const Scene stated =
      must(scene_with(
               R"("ambient": "#000000", "walls": [{"kind": "line", "points": [[0,0],[1,1]], "holes": []}],
      "lights": [{"position": [1,2], "range": 3, "color": "#FFFFFF", "intensity": 1, "source_radius": 0, "direction": 0, "cone": 360}])"))
          .scene;
  EXPECT_EQ(stated,
            (Scene{.walls = {{.points = {{0, 0}, {1, 1}}}}, .lights = {{{.position = {1, 2}, .range = 3}}}}));
}

TEST(SceneFile, BadValuesNameThePlaceAndTheCause) {
  const std::vector<std::array<const char*, 3>> cases{
      {R"("walls": {})", "a.json: walls:", "expected an array, found an object"},
      {R"("walls": [3])", "a.json: walls[0]:", "expected an object, found 3"},
      {R"("walls": [{}])", "a.json: walls[0].points:", "missing"},
      {R"("walls": [{"points": [[0,0]]}])", "a.json: walls[0].points:", "at least two"},
      {R"("walls": [{"points": [[0,0],[1,"2"]]}])",
       "walls[0].points[1][1]:", "expected a number, found \"2\""},
      {R"("walls": [{"points": [[0,0],[1,2,3]]}])", "walls[0].points[1]:", "expected [x, y]"},
      {R"("walls": [{"points": [[0,0],[null,2]]}])", "walls[0].points[1][0]:", "found null"},
      {R"("walls": [{"points": [[0,0],[2e7,0]]}])", "walls[0].points[1]:", "(20000000, 0) is out of range"},
      {R"("walls": [{"points": [[0,0],[16777217,0]]}])",
       "walls[0].points[1]:", "(16777217, 0) is out of range"},
      {R"("walls": [{"points": [[0,0],[1e39,0]]}])", "walls[0].points[1][0]:", "out of range"},
      {R"("walls": [{"points": [[0,0],[1e7,0]], "position": [1e7,0]}])", "walls[0]:", ""},
      {R"("walls": [{"points": [[0,0],[NaN,0]]}])", "line 1, column 45", "NaN"},
      {R"("walls": [{"points": [[0,0],[1e999,0]]}])", "line 1, column", "overflow"},
      {R"("walls": [{"kind": "box", "points": []}])", "walls[0].kind:", R"("line", "loop", "solid", "grid")"},
      {R"("walls": [{"points": [[0,0],[1,1]], "holes": [[[0,0],[1,1]]]}])", "walls[0].holes:", "solid"},
      {R"("walls": [{"kind": "solid", "one_way": true, "points": [[0,0],[1,1]]}])",
       "walls[0].one_way:", "lines"},
      {R"("walls": [{"layers": -1, "points": [[0,0],[1,1]]}])", "walls[0].layers:", "0 to 4294967295"},
      {R"("walls": [{"kind": "grid", "tiles": ["##", "#"]}])",
       "walls[0].tiles[1]:", "1 tile, but the first has 2"},
      {R"("walls": [{"kind": "grid", "tiles": ["#x"]}])", "walls[0].tiles[0]:", "# for solid"},
      {R"("walls": [{"tiles": ["#"]}])", "walls[0].tiles:", "\"grid\""},
      {R"("lights": [{"position": [0,0]}])", "lights[0].range:", "missing"},
      {R"("lights": [{"position": [0,0], "range": -1}])", "lights[0].range", "0"},
      {R"("lights": [{"position": [0,0], "range": 1, "color": "red"}])", "lights[0].color:", "#rrggbb"},
      {R"("lights": [{"position": [0,0], "range": 1, "cone": 1e300}])", "lights[0].cone:", "out of range"},
      {R"("viewers": [{"position": [0,0], "range": -1}])", "viewers[0].range:", "0 or more"},
      {R"("bounds": [0,0,0,5])", "bounds:", "some width"},
      {R"("ambient": "#12345g")", "ambient:", "colour"},
      {R"("dither": 1)", "dither:", "true or false"},
      {R"("art": {"layers": [{"sprites": [{"picture": 0}]}]})",
       "art.layers[0].sprites[0].picture:", "no such"},
      {R"("art": {"layers": [{"sprites": [{}], "cells": [2]}]})", "art.layers[0].cells[0]:", "no such"},
      {R"("art": {"layers": [{"sprites": [{}], "size": [8000, 8000]}]})", "art.layers[0].size:", "limit"},
      {R"("art": {"pictures": [{"image": "data:;base64,!"}]})", "art.pictures[0].image:", "base64"}};
  for (const auto& [fields, place, cause] : cases)
    EXPECT_TRUE(refused(scene_with(fields), {"a.json", place, cause})) << fields;
}

TEST(SceneFile, BadFilesNameThePlaceAndTheCause) {
  const auto read = [](const std::string& text) { return try_load({{"a.json", text}}); };
  EXPECT_TRUE(refused(read(""), {"a.json", "empty"}));
  EXPECT_TRUE(refused(read("[]"), {"a.json", "expected an object"}));
  EXPECT_TRUE(refused(read("{}"), {"a.json: version: missing"}));
  EXPECT_TRUE(refused(read(R"({"version": 4, "walls": 0})"), {"a.json: version: unknown version 4"}));
  EXPECT_TRUE(refused(read("{\"version\": 1,\n\"walls\": ["), {"a.json: line 2", "ends too soon"}));
  EXPECT_TRUE(refused(read("{\"version\": 1,\n\n  ,}"), {"a.json: line 3, column 3", "broken JSON"}));
  EXPECT_TRUE(refused(read(std::string("\xff\xfe{\0}\0", 6)), {"UTF-16"}));
  EXPECT_TRUE(refused(read(std::string(1000000, '[')), {"a.json", "limit of 128"}));
}

TEST(SceneFile, UnknownAndRepeatedFieldsAreWarnings) {
  const LoadedScene loaded = must(scene_with(R"("author": "me", "dither": false, "dither": true,
      "walls": [{"points": [[0,0],[1,1]], "id": 1}, {"points": [[0,0],[1,1]], "id": 2}],
      "lights": [{"position": [0,0], "range": 1, "colour": "#ff0000"}])"));
  EXPECT_EQ(loaded.warnings,
            (Lines{"a.json: walls[0]: unknown field \"id\" is ignored",
                   "a.json: lights[0]: unknown field \"colour\" is ignored",
                   "a.json: unknown field \"author\" is ignored",
                   "a.json: an object has the field \"dither\" twice: only the last counts"}));
  EXPECT_EQ(loaded.scene.walls.size(), 2U);
}

TEST(SceneFile, AMissingPictureIsAWarningAndIsKept) {
  const LoadedScene loaded = must(scene_with(R"("art": {"pictures": [{"image": "gone.png"}]})"));
  EXPECT_TRUE(mentions(loaded.warnings.at(0), {"missing art", "gone.png"}));
  EXPECT_EQ(loaded.scene.art.pictures.size(), 1U);
  EXPECT_EQ(loaded.files.at(1), std::filesystem::absolute("gone.png"));
}

TEST(SceneFile, ReadsFilesAsWindowsSavesThem) {
  const ScratchFolder folder;
  const auto file =
      folder.write(u8"карты/Höhle.JSON", "\xef\xbb\xbf{\r\n\"version\": 1.0,\r\n\"dither\": true}\r\n");
  EXPECT_TRUE(must(load_scene(file)).scene.settings.dither);
}

TEST(SceneFile, RefusesWhatIsNotAUsableFile) {
  const ScratchFolder folder;
  EXPECT_TRUE(refused(load_scene(folder / "gone.json"), {"gone.json", "No such file"}));
  EXPECT_TRUE(refused(load_scene(folder / "."), {"folder"}));
  std::filesystem::resize_file(folder.write("huge.json", ""), (1U << 29) + 1);
  EXPECT_TRUE(refused(load_scene(folder / "huge.json"), {"huge.json", "limit of 512 MiB"}));
}

TEST(SceneBounds, FramesEverythingWithSomeArea) {
  const SceneWall room{.kind = WallKind::loop, .points = {{0, 0}, {10, 0}, {10, 6}, {0, 6}}};
  EXPECT_EQ(bounds_of({.bounds = Rect{{1, 2}, {3, 4}}, .walls = {room}}), Rect({1, 2}, {3, 4}));
  EXPECT_EQ(bounds_of({.walls = {room}, .lights = {{{.position = {5, 5}, .range = 99}}}}),
            Rect({0, 0}, {10, 6}));
  EXPECT_EQ(bounds_of({.walls = {room}, .lights = {{{.position = {20, 3}, .range = 2}}}}),
            Rect({0, 0}, {22, 6}));
  EXPECT_EQ(bounds_of({.lights = {{{.position = {5, 5}, .range = 2}}}}), Rect({3, 3}, {7, 7}));
  EXPECT_EQ(bounds_of({.walls = {{.points = {{0, 0}, {10, 0}}}}}), Rect({0, -5}, {10, 5}));
  const glm::vec2 corner(coordinate_limit);
  for (const Scene& scene : {Scene{}, Scene{.walls = {{.points = {corner, corner}}}}})
    EXPECT_TRUE(validate(Scene{.bounds = bounds_of(scene)}));
}

TEST(SceneFile, SlipsOfTheHandAreReadAsTheyWereMeant) {
  const LoadedScene loaded = must(scene_with(R"("bounds": null, "shadow_quality": "High", "walls": [
      {"kind": "SOLID", "name": null, "rotation": null, "points": [[0,0],[1,0],[1,1,],], /* ,] */ },
      {"name": "a\",]", "points": [[0,0],[1,1]]}, // The last, "
      ],)"));
  EXPECT_EQ(loaded.scene, (Scene{.settings = {.shadow_quality = ShadowQuality::high},
                                 .walls = {{.kind = WallKind::solid, .points = {{0, 0}, {1, 0}, {1, 1}}},
                                           {.points = {{0, 0}, {1, 1}}, .name = "a\",]"}}}));
  EXPECT_EQ(loaded.warnings, Lines{});
  for (const char* missing_value : {R"("walls": [,])", R"("walls": [{,}])", R"("walls": [{},,])", R"("a":,)"})
    EXPECT_TRUE(refused(scene_with(missing_value), {"broken JSON"})) << missing_value;
  EXPECT_TRUE(refused(scene_with(R"("walls": [{"points": null}])"), {"walls[0].points", "found null"}));
  EXPECT_TRUE(refused(scene_with(R"("lights": [{"position": [0,0], "range": null}])"), {"lights[0].range"}));
}

TEST(SceneFile, MessagesSpellOutWhatATerminalWouldObey) {
  const LoadedScene loaded =
      must(scene_with(R"("a\u009b\u007fé": 1, "art": {"pictures": [{"image": "b\u009b2J.png"}]})"));
  EXPECT_TRUE(mentions(joined(loaded.warnings), {R"("a\u009b\u007fé")", R"(b\u009b2J.png)"}));
  EXPECT_EQ(loaded.scene.art.pictures.at(0).image.file.filename(), u8"b\u009b2J.png");
  EXPECT_TRUE(refused(try_load({{"c\x1b\n.json", "{"}}), {R"(c\u001b\u000a.json)"}));
}

}  // namespace
}  // namespace sightline::scene_test
