// Pins version 2 of the scene format. every_field_2*.json must never change: new fields get a file of their
// own.
#include <algorithm>
#include <array>
#include <cmath>

#include "scene/scene_support.hpp"

namespace sightline::scene_test {
namespace {

LoadedScene every_field_2() { return must(load_scene(SCENE_TEST_FOLDER "/every_field_2.json")); }

Result<LoadedScene> in_version(int version, const std::string& fields) {
  return try_load({{"a.json", "{\"version\": " + std::to_string(version) + ", " + fields + "}"},
                   {"wide.png", png_header(4097, 1)},
                   {"dot.png", png_header(1, 1)},
                   {"notes.txt", "not a picture"}});
}

std::string saved_text(const Scene& scene) {
  const ScratchFolder folder;
  EXPECT_TRUE(save_scene(scene, folder / "a.json"));
  return folder.read("a.json");
}

/// Each field of version 2 by itself: its name, and the fields of a scene that has it.
std::vector<std::array<std::string, 2>> each_new_field() {
  const std::string wall = R"("walls": [{"points": [[0,0],[1,1]], )";
  const std::string viewer = R"("viewers": [{"position": [0,0], )";
  return {{"bounce", R"("bounce": 0.5)"},
          {"sky", R"("sky": {})"},
          {"glow_range", R"("glow_range": 9)"},
          {"glow_quality", R"("glow_quality": "low")"},
          {"suns", R"("suns": [{}])"},
          {"zones", R"("zones": [{"points": [[0,0],[1,0],[0,1]], "ambient": "#000000"}])"},
          {"built_in", R"("art": {"built_in": "demo:cavern"})"},
          {"bottom", wall + R"("bottom": 1}])"},
          {"top", wall + R"("top": 0}])"},
          {"material", wall + R"("material": "body"}])"},
          {"color", wall + R"("color": "#ff0000"}])"},
          {"emission", wall + R"("emission": "#ff0000"}])"},
          {"texture", R"("lights": [{"position": [0,0], "range": 1, "texture": "dot.png"}])"},
          {"height", viewer + R"("height": 1}])"},
          {"range_softness", viewer + R"("range_softness": 1}])"}};
}

TEST(Version2, EveryFieldIsReadAndSurvivesSaving) {
  const LoadedScene loaded = every_field_2();
  const Scene& scene = loaded.scene;
  EXPECT_EQ(loaded.warnings, Lines{});
  EXPECT_EQ(saved_and_loaded(scene), scene);

  const LightingSettings settings{.ambient = rgb(0x202838),
                                  .bounce = 0.5F,
                                  .sky = SkyLight{rgb(0x88aaff), quarter_turn, 2 * quarter_turn},
                                  .glow_range = 400,
                                  .glow_quality = GlowQuality::high};
  EXPECT_EQ(scene.settings, settings);
  const std::vector<SceneSun> suns{
      {}, {{2 * quarter_turn, quarter_turn, rgb(0xffe0b0), 0.75F, quarter_turn / 2, 3}, "evening"}};
  EXPECT_EQ(scene.suns, suns);
  const std::vector<SceneZone> zones{
      {{{{0, 0}, {10, 0}, {0, 10}}, {2, 1, 0}}},
      {{{{200, 40}, {300, 40}, {300, 120}, {200, 120}}, rgb(0x080808), 8}, "indoors"}};
  EXPECT_EQ(scene.zones, zones);
  const std::vector<SceneWall> walls{
      {.points = {{20, 90}, {120, 90}}, .top = 10},
      {.kind = WallKind::solid, .points = {{200, 40}, {300, 40}, {300, 120}}, .bottom = 40, .top = 44},
      {.kind = WallKind::solid,
       .points = {{60, 30}, {68, 30}, {68, 36}},
       .top = 28,
       .material = ShapeMaterial::body},
      {.points = {{140, 20}, {140, 60}}, .material = ShapeMaterial::glass, .color = rgb(0xff4020)},
      {.kind = WallKind::grid, .size = {1, 1}, .tiles = {1}, .top = 4, .emission = {0, 1.5F, 0.25F}}};
  EXPECT_EQ(scene.walls, walls);
  EXPECT_EQ(scene.art.built_in, "demo:cavern");
  EXPECT_EQ(scene.lights.at(0).texture.file, SCENE_TEST_FOLDER "/every_field.png");
  EXPECT_EQ(loaded.files.at(1), scene.lights.at(0).texture.file);
  EXPECT_TRUE(scene.lights.at(1).texture.bytes.starts_with("GIF"));
  EXPECT_EQ(scene.viewers.at(0),
            (SceneViewer{.position = {20, 30}, .range = 100, .height = 12, .range_softness = 0.25F}));
}

TEST(Version2, EveryFieldOfALevelIsRead) {
  const SceneLevel level{
      .file = SCENE_TEST_FOLDER "/absent/town.ldtk",
      .name = "Market",
      .walls = {"auto", "not:hedges"},
      .top = 30,
      .alpha_tolerance = 0.5F,
      .lights = false,
      .overrides = {{"fences", 1.0F, 8.0F, ShapeMaterial::glass, rgb(0xff0000), rgb(0x00ff00)}, {}}};
  const LoadedScene loaded =
      must(load_scene(SCENE_TEST_FOLDER "/every_field_2_level.json", {.require_walls = false}));
  EXPECT_EQ(loaded.scene, Scene{.level = level});
  EXPECT_EQ(loaded.warnings.size(), 1U) << "only that the level is absent";
}

TEST(Version2, TheWorldCarriesIt) {
  const Scene scene = every_field_2().scene;
  const SceneWorld built = build_world(scene).value();
  EXPECT_EQ(built.world.options(built.shapes[1]).value().bottom, 40);
  EXPECT_EQ(built.world.options(built.shapes[1]).value().top, 44);
  EXPECT_EQ(built.world.options(built.shapes[3]).value().material, ShapeMaterial::glass);
  EXPECT_EQ(built.world.options(built.shapes[3]).value().color, rgb(0xff4020));
  EXPECT_EQ(built.world.options(built.shapes[4]).value().emission, Color(0, 1.5F, 0.25F));
  EXPECT_EQ(built.suns.at(1), scene.suns[1].sun);
  EXPECT_EQ(built.zones.at(1), scene.zones[1].zone);
  EXPECT_EQ(built.viewers.at(0).height, 12);
  EXPECT_EQ(built.viewers.at(0).range_softness, 0.25F);
}

TEST(Version2, AnyNewFieldRaisesTheSavedVersionAndNothingElseDoes) {
  for (const auto& [name, fields] : each_new_field()) {
    const LoadedScene loaded = must(in_version(2, fields));
    EXPECT_EQ(loaded.warnings, Lines{});
    EXPECT_TRUE(mentions(saved_text(loaded.scene), {"\"version\": 2", name}));
  }
  const Scene defaults = must(in_version(2, R"("bounce": 0, "suns": [], "dither": true)")).scene;
  EXPECT_EQ(saved_text(defaults), "{\n  \"version\": 1,\n  \"dither\": true\n}\n");
}

TEST(Version2, AResolutionIsAcceptedAndChangesNothing) {
  const LoadedScene half = must(in_version(2, R"("resolution": "half", "dither": true)"));
  EXPECT_EQ(half.warnings, Lines{});
  EXPECT_EQ(half.scene, must(in_version(2, R"("dither": true)")).scene);
  EXPECT_EQ(saved_text(half.scene), "{\n  \"version\": 1,\n  \"dither\": true\n}\n");

  // In version 1 the name is free for a tool's own use, and must not be taken for the setting later.
  Scene own = must(in_version(1, R"("resolution": "720p")")).scene;
  own.settings.bounce = 0.5F;
  EXPECT_TRUE(mentions(saved_text(own), {R"("v1_resolution": "720p")"}));
}

TEST(Version2, InVersion1ANewFieldIsUnknownAndIsSavedAsItWas) {
  for (const auto& [name, fields] : each_new_field()) {
    const LoadedScene loaded = must(in_version(1, fields));
    ASSERT_EQ(loaded.warnings.size(), 1U) << name;
    EXPECT_TRUE(mentions(loaded.warnings[0], {"a.json", "unknown field \"" + name, "needs version 2"}));
    EXPECT_TRUE(mentions(saved_text(loaded.scene), {"\"version\": 1", '"' + name + '"'}));
    EXPECT_EQ(saved_and_loaded(loaded.scene), loaded.scene);
  }
}

TEST(Version2, AnUnknownFieldOfVersion1NeverComesAlive) {
  Scene scene = must(in_version(1, R"("sky": "cloudy", "walls": [{"points": [[0,0],[1,1]], "top": 5},
      {"points": [[0,0],[1,1]], "top": "attic", "v1_top": 1}])"))
                    .scene;
  scene.walls[1].top = 7;
  const Scene back = saved_and_loaded(scene);
  EXPECT_EQ(back.walls[0].top, unlimited_height);
  EXPECT_EQ(back.walls[0].unknown_fields, R"({"v1_top": 5})");
  EXPECT_EQ(back.walls[1].top, 7);
  EXPECT_EQ(back.walls[1].unknown_fields, R"({"v1_top": 1, "v1_v1_top": "attic"})");
  EXPECT_EQ(back.unknown_fields, R"({"v1_sky": "cloudy"})");
}

TEST(Version2, UnknownFieldsAreKeptAtEveryLevel) {
  const Scene scene = must(in_version(2, R"("a": {"deep": [1, null, "é\n"]}, "": null, "sky": {"b": 0.1},
      "walls": [{"points": [[0,0],[1,1]], "c": 18446744073709551615}], "lights": [{"position": [0,0], "range": 1, "d": 4}],
      "viewers": [{"position": [0,0], "e": 5}], "suns": [{"f": 6}],
      "zones": [{"points": [[0,0],[1,0],[0,1]], "ambient": "#000000", "g": 7}],
      "art": {"h": 8, "pictures": [{"image": "dot.png", "i": 9}], "layers": [{"j": 10, "sprites": [{}, {"k": 11}, {}]}]})"))
                          .scene;
  EXPECT_TRUE(
      mentions(saved_text(scene), {R"("a": {"deep":[1,null,"é\n"]})", R"("": null)", R"("sky": {"b": 0.1})",
                                   R"("c": 18446744073709551615)", R"("d": 4)", R"("e": 5)", R"("f": 6)",
                                   R"("g": 7)", R"("h": 8)", R"("i": 9)", R"("j": 10)", R"({"k": 11})"}));
  EXPECT_EQ(saved_and_loaded(scene), scene);
  const Scene like_a_level{.unknown_fields = R"({"tilesets": []})"};
  EXPECT_EQ(saved_and_loaded(like_a_level), like_a_level);
  EXPECT_TRUE(refused(validate(Scene{.suns = {{.unknown_fields = "[1]"}}}),
                      {"suns[0].unknown_fields", "JSON object"}));
}

TEST(Version2, BadValuesNameThePlaceAndTheCause) {
  const std::string wall = R"("walls": [{"points": [[0,0],[1,1]], )";
  const std::string light = R"("lights": [{"position": [0,0], "range": 1, )";
  const std::vector<std::array<std::string, 3>> cases{
      {wall + R"("bottom": 5, "top": 4}])", "walls[0].top", "no lower than bottom"},
      {wall + R"("bottom": -1}])", "walls[0].bottom", "from 0"},
      {wall + R"("top": NaN}])", "line 1", "NaN"},
      {wall + R"("material": "wood"}])", "walls[0].material", R"("opaque", "body", "glass")"},
      {wall + R"("color": [2, 0, 0]}])", "walls[0].color", "0 to 1"},
      {wall + R"("emission": [0, -1, 0]}])", "walls[0].emission", "0 to 65536"},
      {light + R"("texture": "gone.png"}])", "lights[0].texture", "gone.png"},
      {light + R"("texture": "notes.txt"}])", "lights[0].texture", "notes.txt"},
      {light + R"("texture": "wide.png"}])", "lights[0].texture", "4096"},
      {R"("suns": [{"elevation": 91}])", "suns[0].elevation", "0 to 90"},
      {R"("suns": [{"source_angle": -1}])", "suns[0].source_angle", "0 to 45"},
      {R"("zones": [{"points": [[0,0],[1,1]], "ambient": "#000000"}])", "zones[0].points", "three"},
      {R"("zones": [{"points": [[0,0],[1,1],[0,1]]}])", "zones[0].ambient", "missing"},
      {R"("bounce": 0.96)", "bounce", "0.95"},
      {R"("glow_range": 0)", "glow_range", "above 0"},
      {R"("sky": "#88aaff")", "sky", "an object"},
      {R"("sky": {"cone": -1})", "sky.cone", "0"},
      {R"("resolution": "quarter")", "resolution", R"("full", "half")"},
      {R"("viewers": [{"position": [0,0], "height": -1}])", "viewers[0].height", "from 0"},
      {R"("viewers": [{"position": [0,0], "range_softness": 2}])", "viewers[0].range_softness", "0 to 1"}};
  for (const auto& [fields, place, cause] : cases)
    EXPECT_TRUE(refused(in_version(2, fields), {"a.json", place, cause})) << fields;
  EXPECT_TRUE(
      refused(validate(Scene{.walls = {{.points = {{0, 0}, {1, 1}}, .top = NAN}}}), {"walls[0].top"}));
}

TEST(Version2, GapsAreBetweenWallsOfLikeHeightAndWeldsAreNoTaller) {
  const SceneWall fence{.points = {{0, 0}, {100, 0}}, .top = 10};
  Scene scene{.walls = {fence, {.points = {{50, 100}, {50, 0.25F}}, .role = WallRole::door, .bottom = 20}}};
  EXPECT_EQ(find_gaps(scene, 1).value().size(), 0U);
  scene.walls[1].bottom = 2;
  scene.walls[1].material = ShapeMaterial::body;
  EXPECT_EQ(find_gaps(scene, 1).value().size(), 0U);
  scene.walls[1].material = ShapeMaterial::opaque;
  ASSERT_EQ(weld(scene, 1).value(), 1U);
  EXPECT_EQ(scene.walls.at(2).bottom, 2);
  EXPECT_EQ(scene.walls.at(2).top, 10);
}

}  // namespace
}  // namespace sightline::scene_test
