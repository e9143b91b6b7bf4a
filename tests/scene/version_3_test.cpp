// The fields that version 3 of the scene format adds.
#include "scene/scene_support.hpp"

namespace sightline::scene_test {
namespace {

Result<LoadedScene> with_viewer(int version, const std::string& fields) {
  return try_load({{"a.json", "{\"version\": " + std::to_string(version) +
                                  R"(, "viewers": [{"position": [0, 0], )" + fields + "}]}"}});
}

Scene saved_and_read(const Scene& scene, int version) {
  const ScratchFolder folder;
  EXPECT_TRUE(save_scene(scene, folder / "a.json"));
  EXPECT_NE(folder.read("a.json").find("\"version\": " + std::to_string(version)), std::string::npos);
  return must(load_scene(folder / "a.json")).scene;
}

TEST(Version3, HoldsNightVision) {
  const Scene scene = must(with_viewer(3, R"("night_vision": "#204060", "night_range": 60)")).scene;
  EXPECT_EQ(scene.viewers[0].query(), (VisibilityQuery{.night_vision = rgb(0x204060), .night_range = 60}));
  EXPECT_EQ(saved_and_read(scene, 3), scene);
  EXPECT_TRUE(refused(with_viewer(3, R"("night_range": -1)"), {"viewers[0].night_range", "0 or more"}));
  EXPECT_TRUE(refused(with_viewer(3, R"("night_vision": 7)"), {"viewers[0].night_vision"}));
}

TEST(Version3, NeverTakesAnOlderFilesOwnFieldForOneOfItsOwn) {
  for (const int version : {1, 2}) {
    Scene scene = must(with_viewer(version, R"("night_range": "far")")).scene;
    EXPECT_EQ(saved_and_read(scene, 1), scene);
    scene.viewers[0].night_vision = Color(1);
    const SceneViewer viewer = saved_and_read(scene, 3).viewers[0];
    EXPECT_EQ(viewer.night_range, unlimited_range);
    EXPECT_EQ(viewer.unknown_fields, R"({"v1_night_range": "far"})");
  }
}

}  // namespace
Result<LoadedScene> with_fields(int version, const std::string& fields) {
  return try_load({{"a.json", "{\"version\": " + std::to_string(version) + ", " + fields + "}"}});
}

const std::string triangle = R"("points": [[0, 0], [9, 0], [0, 9]])";

TEST(Version3, HoldsStoreysMistAirAndTheArtistsControls) {
  const std::string smoke =
      R"("walls": [{"kind": "solid", "material": "mist", "thickness": 7, )" + triangle + "}]";
  const std::string dark =
      R"("zones": [{"light": "#000000", "haze": [1, 0, 0], "bottom": 2, "top": 5, )" + triangle + "}]";
  const std::vector<std::string> each{
      R"("floor": 3)",
      R"("blend": "brightest")",
      R"("haze": "#102030")",
      R"("haze_height": 4)",
      R"("tone_mapping": "keep_hue")",
      R"("view": {"rotation": 45, "squash": 0.5, "height_scale": 2})",
      R"("suns": [{"receivers": 4}])",
      R"("lights": [{"position": [0, 0], "range": 5, "receivers": 6, "ramp": [[0.5, "#ffffff"], [0.5, [0.25, 0, 0]]]}])",
      smoke,
      dark};
  std::string all;
  for (const std::string& fields : each) {
    const LoadedScene loaded = must(with_fields(3, fields));
    EXPECT_EQ(loaded.warnings, Lines{}) << fields;
    EXPECT_EQ(saved_and_read(loaded.scene, 3), loaded.scene) << fields;
    all.append(all.empty() ? "" : ", ").append(fields);
  }
  const Scene scene = must(with_fields(3, all)).scene;
  EXPECT_EQ(scene.settings, (LightingSettings{.tone_mapping = ToneMapping::keep_hue,
                                              .floor = 3,
                                              .blend = LightBlend::brightest,
                                              .haze = rgb(0x102030),
                                              .haze_height = 4}));
  EXPECT_EQ(scene.view, (SceneView{full_turn / 8, 0.5F, 2}));
  EXPECT_EQ(scene.lights.at(0).light,
            (Light{.range = 5, .ramp = {{0.5F, Color(1)}, {0.5F, {0.25F, 0, 0}}}, .receivers = 6}));
  EXPECT_EQ(scene.suns.at(0).sun.receivers, 4U);
  EXPECT_EQ(std::pair(scene.walls.at(0).material, scene.walls[0].thickness),
            std::pair(ShapeMaterial::mist, 7.0F));
  EXPECT_EQ(scene.zones.at(0).zone,
            (AmbientZone{{{0, 0}, {9, 0}, {0, 9}}, Color(0), 0, false, Color(0), Color(1, 0, 0), 2, 5}));
}

TEST(Version3, BadValuesAreNamed) {
  const std::string lamp = R"("lights": [{"position": [0, 0], "range": 5, "ramp": )";
  EXPECT_TRUE(refused(with_fields(3, lamp + R"([[0.6, "#ffffff"], [0.4, "#000000"]]}])"),
                      {"a.json", "lights[0].ramp[1]", "no less"}));
  EXPECT_TRUE(refused(with_fields(3, lamp + "[]}]"), {"lights[0].ramp", "1 to 8"}));
  EXPECT_TRUE(
      refused(with_fields(3, R"("walls": [{"material": "mist", )" + triangle + "}]"), {"walls[0]", "mist"}));
  EXPECT_TRUE(refused(with_fields(3, R"("walls": [{"kind": "solid", "thickness": 0, )" + triangle + "}]"),
                      {"walls[0]", "thickness"}));
  EXPECT_TRUE(refused(with_fields(2, R"("walls": [{"kind": "solid", "material": "mist", )" + triangle + "}]"),
                      {"needs version 3"}));
  EXPECT_TRUE(refused(with_fields(3, R"("view": {"squash": 0})"), {"view", "squash"}));
}

TEST(Version3, OnlyItsZonesMayHaveNoAmbient) {
  const std::string zones = R"("zones": [{"haze": "#101010", )" + triangle + "}]";
  const Scene scene = must(with_fields(3, zones)).scene;
  EXPECT_FALSE(scene.zones.at(0).zone.has_ambient);
  EXPECT_EQ(saved_and_read(scene, 3), scene);
  EXPECT_TRUE(refused(with_fields(2, R"("zones": [{)" + triangle + "}]"), {"zones[0].ambient"}));
}

}  // namespace sightline::scene_test
