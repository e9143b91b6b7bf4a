// The fields that version 3 of the scene format adds.
#include "scene_support.hpp"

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
}  // namespace sightline::scene_test
