// Scenes that refer to a level in place of copying it.
#include <sys/stat.h>

#include "scene/scene_support.hpp"

namespace sightline::scene_test {
namespace {

std::string town(const std::string& hedges, const std::string& fence_layer = "fences") {
  return tmx(
      R"(<tileset firstgid="1" tilewidth="16" tileheight="16" tilecount="1" columns="1">
      <image source="tiles.png" width="16" height="16"/></tileset>)" +
      csv_layer("name=\"hedges\"", hedges) + csv_layer("name=\"" + fence_layer + "\"", "0,0,0,0,0,1") +
      R"(<objectgroup name="lights"><object type="light" x="8" y="24"><point/></object></objectgroup>)");
}

class LevelReference : public ::testing::Test {
 protected:
  LevelReference() {
    folder_.write("levels/tiles.png", png_header(16, 16));
    folder_.write("own.png", png_header(1, 1));
    folder_.write("levels/town.tmx", town("1,0,0,0,0,0"));
  }

  Result<LoadedScene> open(bool require_walls = true) const {
    return load_scene(file_, {.require_walls = require_walls});
  }

  static constexpr const char* text = R"({
  "version": 2,
  "level": {
    "file": "levels/town.tmx",
    "walls": ["hedges", "fences"],
    "top": 30,
    "overrides": [
      {"name": "fences", "bottom": 1, "top": 8, "material": "glass", "color": "#ff0000", "emission": "#00ff00", "note": 1}
    ],
    "author": "me"
  },
  "walls": [
    {"points": [[0, 0], [1, 1]]}
  ],
  "lights": [
    {"position": [1, 2], "range": 3}
  ],
  "art": {
    "pictures": [
      {"image": "own.png"}
    ],
    "layers": [
      {"sprites": [
        {"picture": 0}
      ]}
    ]
  }
}
)";
  ScratchFolder folder_;
  std::filesystem::path file_ = folder_.write("scene.json", text);
};

TEST_F(LevelReference, TakesTheLevelAndSavesOnlyWhatIsItsOwn) {
  const LoadedScene loaded = must(open());
  const Scene& scene = loaded.scene;
  ASSERT_EQ(scene.walls.size(), 3U);
  EXPECT_EQ(scene.walls[0].top, 30);
  const SceneWall& fence = scene.walls[1];
  EXPECT_EQ(std::tuple(fence.bottom, fence.top, fence.material, fence.color, fence.emission),
            std::tuple(1.0F, 8.0F, ShapeMaterial::glass, rgb(0xff0000), rgb(0x00ff00)));
  EXPECT_EQ(scene.walls[2], (SceneWall{.points = {{0, 0}, {1, 1}}}));
  EXPECT_EQ(scene.lights.size(), 2U);
  EXPECT_EQ(scene.bounds, Rect({0, 0}, {48, 32}));
  const std::vector<ArtQuad> quads = all_quads(scene.art);
  EXPECT_EQ(scene.art.pictures.at(quads.front().sprite->picture).image.file.filename(), "tiles.png");
  EXPECT_EQ(scene.art.pictures.at(quads.back().sprite->picture).image.file.filename(), "own.png");
  EXPECT_EQ(std::count(loaded.files.begin(), loaded.files.end(), folder_ / "levels/town.tmx"), 1);

  ASSERT_TRUE(save_scene(scene, file_));
  EXPECT_EQ(folder_.read("scene.json"), text);
  EXPECT_EQ(saved_and_loaded(scene), scene);
}

TEST_F(LevelReference, FollowsEditsToTheLevel) {
  Scene scene = must(open()).scene;
  EXPECT_FALSE(build_world(scene).value().world.solid_at({24, 8}));
  folder_.write("levels/town.tmx", town("1,1,0,0,0,0"));
  const Scene followed = must(follow_level(scene)).scene;
  EXPECT_TRUE(build_world(followed).value().world.solid_at({24, 8}));
  EXPECT_EQ(followed, must(open()).scene);

  scene.level->lights = false;
  EXPECT_EQ(saved_and_loaded(scene).lights.size(), 1U);
  scene.level.reset();
  const Scene copy = saved_and_loaded(scene);
  EXPECT_EQ(copy.walls.size(), 3U);
  EXPECT_FALSE(build_world(copy).value().world.solid_at({24, 8}));
}

TEST_F(LevelReference, ALevelThatHasMovedIsNamedAndNothingIsLost) {
  std::filesystem::remove(folder_ / "levels/town.tmx");
  EXPECT_TRUE(refused(open(), {"scene.json: level:", "town.tmx", "No such file"}));
  const LoadedScene loaded = must(open(false));
  EXPECT_TRUE(mentions(loaded.warnings.at(0), {"scene.json: level:", "town.tmx", "No such file"}));
  EXPECT_EQ(loaded.scene.walls.size(), 1U);
  EXPECT_EQ(loaded.files.back(), folder_ / "levels/town.tmx");
  ASSERT_TRUE(save_scene(loaded.scene, file_));
  EXPECT_EQ(folder_.read("scene.json"), text);
}

TEST_F(LevelReference, ALostLayerIsNamedAndTheOthersStay) {
  folder_.write("levels/town.tmx", town("1,0,0,0,0,0", "railings"));
  EXPECT_TRUE(refused(open(), {"scene.json: level:", "town.tmx", "fences"}));
  const LoadedScene loaded = must(open(false));
  EXPECT_TRUE(mentions(loaded.warnings.at(0), {"town.tmx", "fences"}));
  EXPECT_TRUE(mentions(loaded.warnings.back(), {"level.overrides[0]", "no wall", "fences"}));
  ASSERT_EQ(loaded.scene.walls.size(), 2U);
  EXPECT_EQ(loaded.scene.walls[0].name, "hedges");
  ASSERT_TRUE(save_scene(loaded.scene, file_));
  EXPECT_EQ(folder_.read("scene.json"), text);
}

TEST_F(LevelReference, BadReferencesNameThePlaceAndTheCause) {
  const auto with = [&](const std::string& level) {
    return load_scene(folder_.write("a.json", R"({"version": 2, "level": )" + level + "}"));
  };
  EXPECT_TRUE(refused(with(R"({"file": "a.json"})"), {"a.json: level:", "it is a scene file"}));
  EXPECT_TRUE(refused(with("{}"), {"level.file", "missing"}));
  EXPECT_TRUE(refused(with(R"({"file": "b.tmx", "top": -1})"), {"level.top", "0 or more"}));
  EXPECT_TRUE(refused(with(R"({"file": "b.tmx", "overrides": [{"name": "", "bottom": 2, "top": 1}]})"),
                      {"level.overrides[0].top"}));
#ifndef _WIN32
  ASSERT_EQ(mkfifo((folder_ / "pipe.tmx").c_str(), 0600), 0);
  EXPECT_TRUE(refused(with(R"({"file": "pipe.tmx"})"), {"pipe.tmx", "not an ordinary file"}));
#endif
  Scene scene = must(open()).scene;
  scene.art.layers.back().sprites[0].picture = 1;
  EXPECT_TRUE(refused(save_scene(scene, file_), {"a picture of the level's"}));
}

TEST_F(LevelReference, ASceneBehindALinkFindsItsFilesByEveryRoute) {
  std::filesystem::create_directories(folder_ / "far/away/out");
  std::filesystem::create_directory_symlink(folder_ / "far/away/out", folder_ / "link");
  std::filesystem::create_symlink(folder_ / "far/away/out/a.json", folder_ / "alias.json");
  const Scene scene = must(open()).scene;
  const auto check = [&](const char* saved_as) {
    ASSERT_TRUE(save_scene(scene, folder_ / saved_as));
    for (const char* route : {"link/a.json", "far/away/out/a.json", "alias.json", "link/../out/a.json"}) {
      const LoadedScene loaded = must(load_scene(folder_ / route));
      EXPECT_EQ(loaded.scene.walls, scene.walls) << saved_as << ", " << route;
      EXPECT_EQ(loaded.scene.art.pictures.size(), 2U);
      EXPECT_FALSE(mentions(joined(loaded.warnings), {"missing art"})) << saved_as << ", " << route;
    }
    EXPECT_TRUE(mentions(folder_.read("far/away/out/a.json"), {R"("../../../levels/town.tmx")"}));
  };
  for (const char* route : {"link/a.json", "far/away/out/a.json", "alias.json", "link/../out/a.json"})
    check(route);

  folder_.write("link/a.json",
                R"({"version": 2, "level": {"file": "../levels/town.tmx", "walls": ["hedges"]}})");
  EXPECT_TRUE(load_scene(folder_ / "link/a.json")) << "a path from where the link is";
}

TEST_F(LevelReference, OverridesOfOneNameActAsIfInTurn) {
  std::mt19937 random(1);
  const auto height = [&] {
    return random() % 2 == 0 ? std::nullopt : std::optional(static_cast<float>(random() % 40));
  };
  const std::filesystem::path file =
      folder_.write("a.tmx", tmx(R"(<objectgroup name="walls"><object width="1" height="1"><properties>
      <property name="bottom" value="15"/><property name="top" value="25"/></properties></object></objectgroup>)"));
  for (int round = 0; round < 200; ++round) {
    Scene scene{.level = SceneLevel{.file = file}};
    float bottom = 15;
    float top = 25;
    for (int i = 0; i <= round % 4; ++i) {
      LevelOverride change{.name = "walls", .bottom = height(), .top = height()};
      if (change.bottom && change.top) change.top = std::max(*change.top, *change.bottom);
      bottom = change.bottom.value_or(bottom);
      top = std::max(change.top.value_or(top), bottom);
      scene.level->overrides.push_back(change);
    }
    const SceneWall wall = must(follow_level(scene)).scene.walls.at(0);
    ASSERT_EQ(std::pair(wall.bottom, wall.top), std::pair(bottom, top)) << round;
  }
}

TEST_F(LevelReference, OverridesOfOneNameAreAppliedAndReportedOnce) {
  Scene scene = must(open()).scene;
  scene.level->overrides.assign(1000, {.name = "hedges", .bottom = 40});
  scene.level->overrides.resize(2000, {.name = "moat"});
  const Lines warnings = must(follow_level(scene)).warnings;
  ASSERT_EQ(warnings.size(), 2U);
  EXPECT_TRUE(mentions(joined(warnings), {"overrides[999]: it leaves", "overrides[1999]: no wall"}));
}

}  // namespace
}  // namespace sightline::scene_test
