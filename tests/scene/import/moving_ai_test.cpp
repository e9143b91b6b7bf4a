#include "scene/scene_support.hpp"

namespace sightline::scene_test {
namespace {

const std::string octile = "type octile\nheight 2\nwidth 4\nmap\n";

TEST(MovingAi, OutOfBoundsAndTreesBlock) {
  const LoadedScene loaded = load({{"a.map", octile + ".G@O\nTSWt\n"}});
  EXPECT_EQ(loaded.format, SceneFormat::moving_ai);
  EXPECT_EQ(rows_of(loaded.scene.walls.at(0)), "..##/#..#");
  EXPECT_EQ(box_of(loaded.scene.walls[0]), Rect({0, 0}, {4, 2}));
  EXPECT_EQ(loaded.scene.bounds, Rect({0, 0}, {4, 2}));
  EXPECT_EQ(loaded.notes, Lines{"walls from terrain @, O, T: 4 cells"});
}

TEST(MovingAi, TheUserMayChooseTheLetters) {
  const Files files{{"a.map", octile + ".G@O\nTSWt\n"}};
  EXPECT_EQ(rows_of(load(files, {.walls = {"@", "w"}}).scene.walls.at(0)), "..#./..#.");
  EXPECT_TRUE(refused(try_load(files, {.walls = {"rock"}}), {"\"rock\"", "terrain \"T\""}));
}

TEST(MovingAi, OddlySavedFilesAreTheSame) {
  const Scene clean = load({{"a.map", octile + "..@.\nT...\n"}}).scene;
  EXPECT_EQ(
      load({{"A.MAP", "\xef\xbb\xbftype octile\r\nwidth 4 \r\nheight\t2\r\nmap\r\n..@.\r\nT...\r\n\r\n"}})
          .scene,
      clean);
  EXPECT_EQ(load({{"a.txt", "type octile\rheight 2\rwidth 4\rmap\r..@.\rT..."}}).scene, clean);
}

TEST(MovingAi, AnOpenMapIsOnlyAWarning) {
  EXPECT_TRUE(mentions(load({{"a.map", octile + "....\n...."}}).warnings.at(0), {"no cell blocks"}));
}

TEST(MovingAi, BadFilesNameTheLine) {
  const auto read = [](const std::string& text) { return try_load({{"a.map", text}}); };
  EXPECT_TRUE(refused(read("type octile-corner\n"), {"a.map: line 1", "\"octile-corner\" is not supported"}));
  EXPECT_TRUE(refused(read("// Game: Quake\n"), {"not a Moving AI map"}));
  EXPECT_TRUE(refused(read("type octile\nheight -2\n"), {"line 2", "whole number"}));
  EXPECT_TRUE(refused(read("type octile\nheight 2\nmap\n"), {"line 3", "both"}));
  EXPECT_TRUE(refused(read("type octile\nheight 9000\nwidth 9000\nmap\n"), {"9000x9000", "limit"}));
  EXPECT_TRUE(refused(read(octile + "....\n"), {"cut off after 1 of 2 rows"}));
  EXPECT_TRUE(refused(read(octile + "....\n..\n"), {"line 6", "2 cells"}));
  EXPECT_TRUE(refused(read(octile + "..#.\n....\n"), {"line 5", "unknown terrain \"#\""}));
  EXPECT_TRUE(refused(read(octile + "....\n....\n....\n"), {"line 7", "more rows"}));
}

}  // namespace
}  // namespace sightline::scene_test
