// What the importers take for walls by themselves, what they say about it, and how selectors change it.
#include <algorithm>

#include "scene/scene_support.hpp"

namespace sightline::scene_test {
namespace {

/// Tile 1 has a low shape, 2 `collides` and 3 does not, 4 is of class Ladder, 5 is painted Wall and 6 Floor,
/// and 7 is walkable.
const std::string marked_tiles =
    R"(<tileset firstgid="1" name="set" tilewidth="16" tileheight="16"><image source="t.png"/>
    <tile id="1"><objectgroup><object y="8" width="16" height="8"/></objectgroup></tile>
    <tile id="2"><properties><property name="collides" value="True"/></properties></tile>
    <tile id="3"><properties><property name="collides" type="bool" value="false"/></properties></tile>
    <tile id="4" class="Ladder"/>
    <tile id="7"><properties><property name="walkable" type="bool" value="true"/></properties></tile>
    <wangsets><wangset name="Cave"><wangcolor name="Floor"/><wangcolor name="Wall"/>
      <wangtile tileid="5" wangid="0,2,0,2,0,2,0,1"/><wangtile tileid="6" wangid="0,1,0,1,0,1,0,2"/></wangset></wangsets>
  </tileset>)";

/// A layer of 6x4 cells from rows with / between them, in which a digit is a tile's id.
std::string drawn_layer(const std::string& name, const std::string& rows, const std::string& inside = "") {
  std::string cells;
  for (char cell : rows) {
    if (cell != '/')
      cells.append(cells.empty() ? "" : ",").append(1, cell == '.' ? '0' : static_cast<char>(cell + 1));
  }
  return R"(<layer width="6" height="4" name=")" + name + "\">" + inside + "<data encoding=\"csv\">" + cells +
         "</data></layer>";
}

Files level_of(const std::string& layers) {
  return {{"a.tmx",
           R"(<map width="6" height="4" tilewidth="16" tileheight="16">)" + marked_tiles + layers + "</map>"},
          {"t.png", png_header(160, 16)}};
}

/// Each cell as # if it is solid, or _ if only its lower half is.
std::string solid_rows(const Scene& scene) {
  const SceneWorld built = build_world(scene).value();
  std::string rows;
  for (int y = 0; y < 4; ++y) {
    for (int x = 0; x < 6; ++x) {
      const auto solid = [&](int down) {
        return static_cast<bool>(built.world.solid_at({16 * x + 8, 16 * y + down}));
      };
      rows += solid(4) ? '#' : solid(12) ? '_' : '.';
    }
    if (y < 3) rows += '/';
  }
  return rows;
}

std::string chosen_rows(const std::string& layers, const Lines& walls = {}) {
  return solid_rows(load(level_of(layers), {.walls = walls}).scene);
}

std::string box_object(const std::string& attributes, int x, int y, const std::string& property = "") {
  return "<object " + attributes + " x=\"" + std::to_string(16 * x) + "\" y=\"" + std::to_string(16 * y) +
         R"(" width="16" height="16"><properties>)" + property + "</properties></object>";
}

const std::string everywhere = "000000/000000/000000/000000";
const std::string ledges = "....../.000../....../000000";
const std::string ledges_solid = "....../.###../....../######";
const std::string one_cell = ".....0/....../....../......";

TEST(WallGuess, BackdropsAndOrnamentsAreNotWalls) {
  for (const std::string name :
       {"BackWall", "background_walls", "bg wall", "walldecor", "WallTorches", "enemy_collision"}) {
    const LoadedScene loaded = load(level_of(drawn_layer(name, one_cell) + drawn_layer("collision", ledges)));
    EXPECT_EQ(solid_rows(loaded.scene), ledges_solid) << name;
    EXPECT_TRUE(
        mentions(joined(loaded.notes), {R"(tile layer "collision", as it is named for collision: 9 cells)",
                                        "passed over tile layer \"" + name, "--walls auto --walls "}));
    EXPECT_EQ(loaded.warnings, Lines{});
  }
  EXPECT_EQ(chosen_rows(drawn_layer("decor_solid", ledges)), ledges_solid);
}

TEST(WallGuess, SideViewsHavePlatformsTerrainOrGround) {
  for (const std::string name : {"Platforms", "Terrain", "GroundLayer", "plataformas"}) {
    const LoadedScene loaded = load(level_of(drawn_layer("Background", everywhere) +
                                             drawn_layer(name, ledges) + drawn_layer("Coins", one_cell)));
    EXPECT_EQ(solid_rows(loaded.scene), ledges_solid) << name;
  }
}

TEST(WallGuess, GroundThatThingsStandInIsAFloor) {
  const std::string things = "<objectgroup>" + box_object(R"(name="player")", 1, 1) +
                             box_object(R"(name="chest")", 2, 3) + "</objectgroup>";
  EXPECT_TRUE(refused(try_load(level_of(drawn_layer("Ground", ledges) + things)), {"found no walls"}));
  EXPECT_EQ(chosen_rows(drawn_layer("Ground", everywhere) + drawn_layer("Walls", ledges)), ledges_solid);
}

TEST(WallGuess, PlainTilesFillTheirCellsBesideShapedOnes) {
  EXPECT_EQ(chosen_rows(drawn_layer("Platforms", "....../.001../....../000000")),
            "....../.##_../....../######");
  EXPECT_EQ(chosen_rows(drawn_layer("Tile Layer 1", "....../....../.0001./000000")),
            "....../....../.###_./######");
  EXPECT_EQ(chosen_rows(drawn_layer("Tile Layer 1", "000000/000100/000000/000000")),
            "....../..._../....../......")
      << "a floor";
}

TEST(WallGuess, MarksOnTilesOutrankTheirLayer) {
  EXPECT_EQ(chosen_rows(drawn_layer("Platforms", "....../.034../....../000000")),
            "....../.#..../....../######");
  EXPECT_EQ(chosen_rows(drawn_layer("Platforms", ledges) +
                        drawn_layer("Background", "2...../....../....../......")),
            ledges_solid);
  EXPECT_EQ(chosen_rows(drawn_layer("Walls", "0...../.222../....../222222")), ledges_solid)
      << "the game goes by the marks";
  EXPECT_EQ(chosen_rows(drawn_layer("Map", "777777/700077/777777/000000")), ledges_solid);
  EXPECT_EQ(chosen_rows(drawn_layer("Map", "666666/655566/666666/555555")), ledges_solid);
}

TEST(WallGuess, ObjectsCountByNameClassOrPropertyValue) {
  const std::string objects =
      "<objectgroup>" + box_object(R"(name="wall")", 0, 0) + box_object(R"(type="ground")", 1, 0) +
      box_object("", 2, 0, R"(<property name="bodyType" value="static"/>)") +
      box_object("", 3, 0, R"(<property name="bodyType" value="dynamic"/>)") +
      box_object(R"(name="player")", 4, 0) +
      box_object(R"(name="wall")", 5, 0, R"(<property name="isSensor" value="true"/>)") + "</objectgroup>";
  EXPECT_EQ(chosen_rows(objects), "###.../....../....../......");
  EXPECT_EQ(chosen_rows(objects, {"bodyType=dynamic", "object:player"}), "...##./....../....../......");
  EXPECT_EQ(chosen_rows(objects, {"property:bodyType", "class:ground"}), ".###../....../....../......");
}

TEST(WallGuess, BareShapesOfPipesGoWithBareShapesOfGround) {
  const std::string pipes = "<objectgroup name=\"Pipes\">" + box_object("", 1, 0) + "</objectgroup>";
  EXPECT_EQ(chosen_rows("<objectgroup name=\"Ground\">" + box_object("", 0, 0) + "</objectgroup>" + pipes),
            "##..../....../....../......");
  EXPECT_EQ(chosen_rows(drawn_layer("Collision", ledges) + pipes), ledges_solid);
}

TEST(WallGuess, MarksThatWouldFillTheLevelArePassedOver) {
  EXPECT_EQ(chosen_rows(drawn_layer("Map", "222222/222222/222222/222222") + drawn_layer("Walls", ledges)),
            ledges_solid);
}

TEST(WallGuess, WallsMayShareALayerWithSpawnPoints) {
  const std::string spawns = "<objectgroup name=\"spawn\">" + box_object(R"(type="collision")", 0, 0) +
                             box_object("", 1, 0) + "</objectgroup>";
  EXPECT_EQ(chosen_rows(drawn_layer("Walls", ledges) + spawns), "#...../.###../....../######");
}

TEST(WallGuess, AFewPlatformsAreNotAllTheWalls) {
  EXPECT_EQ(chosen_rows(drawn_layer("Foreground", "....../....../.0000./000000") +
                        drawn_layer("Hidden Platforms", one_cell)),
            ".....#/....../.####./######");
}

TEST(WallGuess, ATerrainYieldsToALayerOfWalls) {
  const LoadedScene loaded =
      load(level_of(drawn_layer("Walls", ledges) + drawn_layer("Map", "566666/666666/666666/666666")));
  EXPECT_EQ(solid_rows(loaded.scene), ledges_solid);
  EXPECT_TRUE(mentions(loaded.warnings.at(0), {"in doubt", "a terrain in it", "layer:Map"}));
}

TEST(WallGuess, SpritesThatNoCollisionCoversAreInDoubt) {
  const auto warnings = [](int foot) {
    return load(level_of(drawn_layer("Collision", ledges) +
                         R"(<objectgroup name="Objects"><object gid="1" y=")" + std::to_string(foot) +
                         R"("/></objectgroup>)"))
        .warnings;
  };
  EXPECT_TRUE(mentions(warnings(16).at(0), {"in doubt", "layer:Objects"}));
  EXPECT_EQ(warnings(64), Lines{});
}

TEST(WallGuess, StraightRunsBeforeABackdropAreWalls) {
  const std::string high = drawn_layer("Tile Layer 1", "000000/0000../....../......");
  EXPECT_EQ(chosen_rows(drawn_layer("BG", everywhere) + high), "######/####../....../......");
  EXPECT_TRUE(refused(try_load(level_of(high)), {"found no walls"}));
}

TEST(WallGuess, ThePictureOfWallsYieldsToTheirCollision) {
  const LoadedScene loaded =
      load(level_of(drawn_layer("Walls", ".....0/.000../....../000000") + drawn_layer("Collision", ledges)));
  EXPECT_EQ(solid_rows(loaded.scene), ledges_solid);
  EXPECT_EQ(chosen_rows(drawn_layer("Walls", one_cell) + drawn_layer("Collision", ledges)),
            ".....#/.###../....../######");
}

TEST(WallGuess, ADoubtNamesTheFlagThatSettlesIt) {
  const Files files = level_of(drawn_layer("Walls", ledges) + drawn_layer("Big crates", one_cell));
  EXPECT_TRUE(mentions(load(files).warnings.at(0),
                       {"a.tmx: in doubt", R"(--walls auto --walls "layer:Big crates")"}));
  for (const char* settled : {"layer:Big crates", "not:layer:Big crates"})
    EXPECT_EQ(load(files, {.walls = {"auto", settled}}).warnings, Lines{});

  const std::string marked = R"(<properties><property name="collision" value="true"/></properties>)";
  const LoadedScene coins =
      load(level_of(drawn_layer("main", ledges, marked) + drawn_layer("coins", one_cell, marked)));
  EXPECT_EQ(solid_rows(coins.scene), ledges_solid);
  EXPECT_TRUE(mentions(coins.warnings.at(0), {"in doubt", "layer:coins"}));
}

TEST(WallGuess, LooksAloneAreTakenWithAWarning) {
  const LoadedScene loaded =
      load(level_of(drawn_layer("A", everywhere) + drawn_layer("B", "000000/0....0/0....0/000000")));
  EXPECT_EQ(solid_rows(loaded.scene), "######/#....#/#....#/######");
  EXPECT_TRUE(mentions(loaded.warnings.at(0), {"in doubt", "--walls not:layer:B"}));
}

std::string hidden(std::string layer) { return layer.insert(layer.find(' '), R"( visible="0")"); }

TEST(WallGuess, BlocksOnAFloorAreBuildingsInAnyLanguage) {
  const std::string houses = "08.08./80.80./....../......";
  const std::string others = drawn_layer("C", "....../....../0000../......") + drawn_layer("D", one_cell);
  for (const char* name : {"Batiments", "Épületek", "建物", "Tile Layer 2"}) {
    const LoadedScene loaded =
        load(level_of(drawn_layer("Sol", everywhere) + drawn_layer(name, houses) + others));
    EXPECT_EQ(solid_rows(loaded.scene), "##.##./##.##./....../......") << name;
    EXPECT_TRUE(mentions(loaded.warnings.at(0), {"in doubt", name}));
  }
  EXPECT_TRUE(refused(try_load(level_of(drawn_layer("Sol", everywhere) + drawn_layer("Chemins", houses))),
                      {"found no walls"}));
}

TEST(WallGuess, AHiddenCopyOfTheFloorIsNoWall) {
  for (const auto& [floor, copy] :
       {std::pair("Sol", "Sol2"), {"Floor", "Dirt"}, {"Padló", "Copy of Padló"}}) {
    const LoadedScene loaded = load(level_of(
        drawn_layer(floor, everywhere) + hidden(drawn_layer(copy, ledges)) + drawn_layer("Murs", one_cell)));
    EXPECT_EQ(solid_rows(loaded.scene), ".....#/....../....../......") << copy;
    EXPECT_EQ(loaded.warnings, Lines{}) << copy;
  }
  EXPECT_EQ(
      chosen_rows(drawn_layer("Tile Layer 1", everywhere) + hidden(drawn_layer("Tile Layer 2", ledges))),
      ledges_solid);
  EXPECT_EQ(chosen_rows(drawn_layer("Sky", everywhere) + hidden(drawn_layer("Ground", ledges))),
            ledges_solid);
}

TEST(WallGuess, TheTilesThatRingAFullLayerAreItsWalls) {
  const std::string furniture = drawn_layer("Слой тайлов 2", "....../.8..../....../......");
  for (const char* name : {"Слой тайлов 1", "Ground", "Walls"}) {
    EXPECT_EQ(chosen_rows(drawn_layer(name, "000000/088800/088880/000000") + furniture),
              "######/#...##/#....#/######")
        << name;
  }
  EXPECT_EQ(chosen_rows(drawn_layer("Map", "000000/688886/688886/008000")), "######/#....#/#....#/##.###")
      << "a frame with a doorway";
  EXPECT_TRUE(
      refused(try_load(level_of(drawn_layer("Map", "000000/008000/000000/000000"))), {"found no walls"}))
      << "a meadow with a flower";
}

TEST(WallGuess, ACeilingBlocksOnlyInASideView) {
  for (const char* name : {"ceiling", "Plafond"}) {
    const std::string rest = drawn_layer("wall", one_cell) + drawn_layer(name, "00000./....../....../......");
    const LoadedScene side = load(level_of(drawn_layer("ground", "....../.0000./....../000000") + rest));
    EXPECT_EQ(solid_rows(side.scene), "######/.####./....../######") << name;
    EXPECT_EQ(side.warnings, Lines{});
    EXPECT_EQ(chosen_rows(drawn_layer("ground", everywhere) + rest), ".....#/....../....../......");
  }
}

TEST(WallGuess, WhatIsFlatOrTinyBesideTheWallsRaisesNoDoubt) {
  const std::string walls = drawn_layer("Walls", "00000./000000/000000/0000..");
  EXPECT_EQ(load(level_of(walls + drawn_layer("A", one_cell))).warnings, Lines{});
  const std::string patch = ".....0/....../....../....00";
  EXPECT_EQ(load(level_of(walls + drawn_layer("Herbe", patch))).warnings, Lines{});
  EXPECT_TRUE(
      mentions(load(level_of(walls + drawn_layer("A", patch))).warnings.at(0), {"in doubt", "layer:A"}));
}

TEST(WallGuess, ARefusalSuggestsSelectorsThatWork) {
  const std::string gaps = drawn_layer("Coins", ledges) + drawn_layer("B", "000000/0000../....../......");
  EXPECT_TRUE(refused(try_load(level_of(gaps)), {"Try --walls layer:B. "}));
  EXPECT_TRUE(refused(try_load(level_of(drawn_layer("A", "880000/088800/000000/800888"))),
                      {"Try --walls layer:A --walls not:tile:set:0. "}));
  EXPECT_EQ(chosen_rows(drawn_layer("A", "880000/088800/000000/800888"), {"layer:A", "not:tile:set:0"}),
            "##..../.###../....../#..###");
}

TEST(WallSelectors, TheLastThatMatchesDecides) {
  const std::string layers =
      drawn_layer("Walls", "012.../....../....../......") + drawn_layer("Map", "....../056.../....../......");
  const auto top_rows = [&](const Lines& walls) { return chosen_rows(layers, walls).substr(0, 13); };
  EXPECT_EQ(top_rows({"tile:0"}), "#...../#.....");
  EXPECT_EQ(top_rows({"TILE:set:1-5"}), "._#.../.#....");
  EXPECT_EQ(top_rows({"terrain:Floor", "shapes"}), "._..../..#...");
  EXPECT_EQ(top_rows({"Map", "not:Wall"}), "....../#.#...");
  EXPECT_EQ(top_rows({"not:terrain:wall", "layer:map"}), "....../###...");
  EXPECT_EQ(top_rows({}), "._#.../......");
  EXPECT_EQ(top_rows({"not:tile:2"}), "._..../......") << "exclusions alone start from the guess";
  EXPECT_EQ(top_rows({"auto", "none", "collides"}), "..#.../......");
  EXPECT_EQ(top_rows({"none"}), "....../......");
  EXPECT_TRUE(refused(try_load(level_of(layers), {.walls = {"not:tile:9"}}), {"\"not:tile:9\"", "\"Map\""}));
}

TEST(WallSelectors, APlainNameOutranksAnyOtherReading) {
  for (const std::string name : {"none", "auto", "not:Walls", "tile:0", "Floor"}) {
    const std::string layers =
        drawn_layer("Walls", "6.0.../....../....../......") + drawn_layer(name, ledges);
    EXPECT_EQ(chosen_rows(layers, {name}), ledges_solid) << name;
  }
}

TEST(WallCandidates, EachSelectorTicksAndUnticksItsCandidate) {
  const Files files =
      level_of(drawn_layer("Walls", "0124../....../....../......") +
               drawn_layer("Map", "....../056.../....../......") + "<objectgroup name=\"Things\">" +
               box_object(R"(name="a" type="b")", 0, 3) + "</objectgroup>");
  const std::vector<WallCandidate> first = load(files).wall_candidates;
  ASSERT_GE(first.size(), 15U);
  EXPECT_EQ(first[0].label, "tile layer \"Walls\"");
  EXPECT_TRUE(first[0].chosen && !first[2].chosen);
  EXPECT_EQ(first.back().source, Rect({96, 0}, {112, 16}));
  for (std::size_t i = 0; i < first.size(); ++i) {
    for (const bool tick : {true, false}) {
      const Lines walls{"auto", (tick ? "" : "not:") + first[i].selector};
      const WallCandidate now = load(files, {.walls = walls, .require_walls = false}).wall_candidates.at(i);
      EXPECT_EQ(now.label, first[i].label);
      EXPECT_EQ(now.chosen, tick) << now.label;
    }
  }
}

TEST(WallCandidates, ALevelWithNoWallsCanOpenWithItsArt) {
  const LoadedScene loaded = load(level_of(drawn_layer("Map", everywhere)), {.require_walls = false});
  EXPECT_TRUE(loaded.scene.walls.empty());
  EXPECT_EQ(all_quads(loaded.scene.art).size(), 24U);
  EXPECT_TRUE(mentions(loaded.warnings.at(0), {"found no walls", "tile layer \"Map\""}));
}

TEST(TiledArt, EditorMarksAreNotDrawn) {
  const auto drawn = [](const std::string& layers) {
    const Art art =
        load(level_of(drawn_layer("Map", everywhere) + layers), {.require_walls = false}).scene.art;
    return all_quads(art).size() - 24;
  };
  EXPECT_EQ(drawn(drawn_layer("Collision", ledges) + drawn_layer("Spawn points", one_cell)), 0U);
  EXPECT_EQ(
      drawn(
          R"(<objectgroup><object gid="1" name="blocker"/><object gid="1" type="PlayerSpawn"/><object gid="1"/></objectgroup>)"),
      1U);
  EXPECT_EQ(drawn(drawn_layer("Collision", "....../.568../....../000000")), 9U)
      << "many tiles are the walls' own art";
  EXPECT_EQ(drawn(drawn_layer("Walls", ledges)), 9U);
}

}  // namespace
}  // namespace sightline::scene_test
