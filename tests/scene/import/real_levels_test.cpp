// Public levels as their editors saved them, from the folder that SIGHTLINE_TEST_DATA names.
#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>

#include "scene/scene_support.hpp"

namespace sightline::scene_test {
namespace {

class RealLevels : public ::testing::Test {
 protected:
  void SetUp() override {
    const char* folder = std::getenv("SIGHTLINE_TEST_DATA");
    if (folder == nullptr || *folder == '\0') GTEST_SKIP() << "SIGHTLINE_TEST_DATA is not set";
    levels = std::filesystem::path(folder) / "levels";
  }

  Scene open(const std::string& name, const Lines& walls = {}) const {
    return must(load_scene(levels / name, {.walls = walls})).scene;
  }

  std::filesystem::path levels;
};

/// The layers that a refusal offers.
Lines offered_layers(const std::string& message) {
  Lines names;
  const std::string mark = "layer \"";
  for (std::size_t at = message.find(mark); at != std::string::npos; at = message.find(mark, at)) {
    at += mark.size();
    names.push_back(message.substr(at, message.find('"', at) - at));
  }
  return names;
}

std::ptrdiff_t solid_cells(const Scene& scene) {
  std::ptrdiff_t count = 0;
  for (const SceneWall& wall : scene.walls) count += std::count(wall.tiles.begin(), wall.tiles.end(), 1);
  return count;
}

TEST_F(RealLevels, EachImportsAndConvertsOrIsRefusedForItsReason) {
  const std::map<std::string, std::string> reasons{
      {"losttemple.map", "octile-corner"},      {"tiled_image_layers.tmx", "no layers"},
      {"tiled_text_object.tmx", "holds none"},  {"tiled_object_groups.tmx", "holds none"},
      {"demo-tileset.json", "a Tiled tileset"}, {"tileset1.json", "a Tiled tileset"},
      {"template1.json", "a Tiled template"},   {"template2.json", "a Tiled template"},
      {"template3.json", "a Tiled template"}};
  const std::set<std::filesystem::path> extensions{".tmx",  ".tmj",    ".json", ".world",
                                                   ".ldtk", ".dd2vtt", ".map"};
  int imported = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(levels)) {
    if (!extensions.contains(entry.path().extension())) continue;
    const std::string name = entry.path().filename().string();
    Result<LoadedScene> loaded = load_scene(entry.path());
    if (refused(loaded, {"found no walls"}))
      loaded = load_scene(entry.path(), {.walls = offered_layers(loaded.error().message)});
    if (reasons.contains(name)) {
      EXPECT_TRUE(refused(loaded, {name, reasons.at(name)}));
    } else if (!loaded) {
      ADD_FAILURE() << loaded.error().message;
    } else {
      EXPECT_TRUE(build_world(loaded.value().scene)) << name;
      EXPECT_TRUE(saved_and_loaded(loaded.value().scene) == loaded.value().scene) << name;
      ++imported;
    }
  }
  EXPECT_GE(imported, 50);
}

TEST_F(RealLevels, EveryEncodingOfOneMapGivesTheSameWalls) {
  const std::string stem = "tiled/rs-tiled/assets/tiled_";
  const Scene csv = open(stem + "csv.tmx", {"Tile Layer 1"});
  EXPECT_EQ(solid_cells(csv), 161);
  for (const char* copy : {"base64", "base64_zlib", "base64_gzip", "base64_zstandard", "base64_external"}) {
    EXPECT_TRUE(open(stem + copy + ".tmx", {"Tile Layer 1"}).walls == csv.walls) << copy;
  }
}

TEST_F(RealLevels, XmlAndJsonCopiesAgree) {
  const std::string folder = "tiled/tileson/content/test-maps/";
  Scene infinite = open(folder + "infinite.tmx", {"Tile Layer 1"});
  infinite.walls.at(0).tiles.at(6 * 32 + 9) = 1;  // The one tile that only the JSON file has.
  EXPECT_TRUE(infinite.walls == open(folder + "infinite.json", {"Tile Layer 1"}).walls);
  EXPECT_TRUE(open(folder + "ultimate_test.tmx").walls == open(folder + "ultimate_test_base64.json").walls);
}

TEST_F(RealLevels, WallsAndLightsAreFoundWithNoOptions) {
  EXPECT_EQ(solid_cells(open("grid/arena.map")), 347);
  EXPECT_EQ(solid_cells(open("ldtk/Typical_2D_platformer_example.ldtk")), 2056)
      << "dirt and stone, but no ladders";
  EXPECT_EQ(open("ldtk/Typical_TopDown_example.ldtk").walls.size(), 3U);
  const Scene entities = open("ldtk/Entities.ldtk");
  EXPECT_EQ(entities.lights.size(), 4U);
  EXPECT_EQ(entities.lights.at(0).light.range, 4.75F * 16);
  const Scene garden = open("tiled/mystic-garden/android/assets/map/map.tmx");
  EXPECT_EQ(garden.walls.size(), 98U);
  EXPECT_EQ(garden.lights.size(), 26U);
  const Scene sample = open("uvtt/sampleMap.dd2vtt");
  EXPECT_EQ(sample.walls.at(0).points, (Points{{5, 1}, {5, 1.5F}}));
  EXPECT_EQ(sample.walls.at(4).kind, WallKind::loop);
}

TEST_F(RealLevels, WeldingClosesEveryGap) {
  for (const char* name :
       {"tiled/mystic-garden/android/assets/map/map.tmx", "uvtt/the-litch-and-his-tomb.dd2vtt"}) {
    Scene scene = open(name);
    const float distance = default_gap_distance(scene);
    EXPECT_GT(weld(scene, distance).value(), 0U) << name;
    EXPECT_TRUE(find_gaps(scene, distance).value().empty()) << name;
  }
}

}  // namespace
}  // namespace sightline::scene_test
