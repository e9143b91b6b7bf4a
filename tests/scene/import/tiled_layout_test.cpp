// Where things lie on Tiled's other kinds of map, and in its worlds.
#include <glm/common.hpp>

#include "scene/scene_support.hpp"

namespace sightline::scene_test {
namespace {

/// A 3x2 map of 32x16 cells, whose tiles are 32x24.
Files laid_out(const std::string& attributes, const std::string& body) {
  return {{"a.tmx", R"(<map width="3" height="2" tilewidth="32" tileheight="16" )" + attributes +
                        R"(><tileset firstgid="1" tilewidth="32" tileheight="24"><image source="t.png"/>
      <grid orientation="isometric" width="32" height="16"/><tile id="1"><objectgroup><object width="8" height="16"/></objectgroup></tile></tileset>)" +
                        body + "</map>"},
          {"t.png", png_header(64, 24)}};
}

/// From the least corner, by x and then y.
Points from_least(Points points) {
  const auto less = [](glm::vec2 a, glm::vec2 b) { return a.x != b.x ? a.x < b.x : a.y < b.y; };
  std::rotate(points.begin(), std::min_element(points.begin(), points.end(), less), points.end());
  return points;
}

const std::string isometric = R"(orientation="isometric")";

TEST(TiledLayout, ACellAndItsTileInEachOrientation) {
  struct Layout {
    std::string attributes;
    Points cell;  ///< Of cell (1, 1).
    glm::vec2 tile;
    Rect bounds;
  };
  const std::string hexagonal = R"(orientation="hexagonal" hexsidelength="8" )";
  for (const Layout& layout :
       std::vector<Layout>{{isometric, {{16, 24}, {32, 16}, {48, 24}, {32, 32}}, {16, 8}, {{0, 0}, {80, 40}}},
                           {R"(orientation="staggered")",
                            {{48, 16}, {64, 8}, {80, 16}, {64, 24}},
                            {48, 0},
                            {{0, 0}, {112, 24}}},
                           {R"(orientation="staggered" staggeraxis="x" staggerindex="even")",
                            {{16, 24}, {32, 16}, {48, 24}, {32, 32}},
                            {16, 8},
                            {{0, 0}, {64, 40}}},
                           {hexagonal + R"(staggerindex="even")",
                            {{32, 16}, {48, 12}, {64, 16}, {64, 24}, {48, 28}, {32, 24}},
                            {32, 4},
                            {{0, 0}, {112, 28}}},
                           {hexagonal + R"(staggeraxis="x")",
                            {{20, 32}, {32, 24}, {40, 24}, {52, 32}, {40, 40}, {32, 40}},
                            {20, 16},
                            {{0, 0}, {72, 40}}},
                           {R"(orientation="oblique" skewx="-4" skewy="2")",
                            {{24, 34}, {28, 18}, {60, 20}, {56, 36}},
                            {24, 10},
                            {{-8, 0}, {96, 38}}}}) {
    SCOPED_TRACE(layout.attributes);
    const Scene scene = load(laid_out(layout.attributes, csv_layer(R"(name="Walls")", "0,0,0,0,1,0"))).scene;
    EXPECT_EQ(from_least(scene.walls.at(0).points), layout.cell);
    EXPECT_EQ(all_quads(scene.art).at(0).corners[0], layout.tile);
    EXPECT_EQ(scene.bounds, layout.bounds);
  }
}

TEST(TiledLayout, MergedCellsCoverJustWhatSingleCellsDo) {
  std::mt19937 random(5);
  for (const char* attributes :
       {R"(orientation="isometric")", R"(orientation="staggered" staggerindex="even")",
        R"(orientation="staggered" staggeraxis="x")", R"(orientation="hexagonal" hexsidelength="8")",
        R"(orientation="hexagonal" hexsidelength="8" staggeraxis="x" staggerindex="even")",
        R"(orientation="oblique" skewx="6")"}) {
    std::string cells;
    std::string singles;
    const std::string start = R"(<layer name="Walls"><data encoding="csv"><chunk x=")";
    for (int i = 0; i < 64; ++i) {
      const bool solid = random() % 4 != 0;
      cells.append(i == 0 ? "" : ",").append(solid ? "1" : "0");
      if (!solid) continue;
      singles += start + std::to_string(i % 8 - 3) + R"(" y=")" + std::to_string(i / 8 - 1) +
                 R"(" width="1" height="1">1</chunk></data></layer>)";
    }
    cells.insert(0, start + R"(-3" y="-1" width="8" height="8">)").append("</chunk></data></layer>");
    const std::string infinite = std::string(R"(infinite="1" )") + attributes;
    const Scene merged = load(laid_out(infinite, cells), {.walls = {"Walls"}}).scene;
    const Scene apart = load(laid_out(infinite, singles), {.walls = {"Walls"}}).scene;
    EXPECT_LT(merged.walls.size(), 8U);
    const SceneWorld one = build_world(merged).value();
    const SceneWorld many = build_world(apart).value();
    const Rect box = bounds_of(apart);
    for (int i = 0; i < 1000; ++i) {
      const glm::vec2 point = glm::mix(box.min, box.max, glm::vec2(random() % 997, random() % 991) / 991.0F);
      ASSERT_EQ(!one.world.solid_at(point), !many.world.solid_at(point)) << attributes;
    }
  }
}

TEST(TiledLayout, IsometricObjectsAreProjectedAndThenTurned) {
  const auto wall = [](const std::string& object) {
    return load(laid_out(isometric, "<objectgroup name=\"Walls\">" + object + "</objectgroup>"))
        .scene.walls.at(0);
  };
  EXPECT_EQ(wall(R"(<object x="16" width="16" height="8"/>)").points,
            (Points{{48, 8}, {64, 16}, {56, 20}, {40, 12}}));
  EXPECT_EQ(wall(R"(<object x="16" width="16" height="8" rotation="90"/>)").points[1], glm::vec2(40, 24));
  EXPECT_EQ(box_of(wall(R"(<object x="16" gid="1"/>)")), Rect({32, -16}, {64, 8})) << "by its bottom centre";
  EXPECT_EQ(wall(R"(<object x="16" gid="2"/>)").points, (Points{{48, -8}, {56, -4}, {40, 4}, {32, 0}}))
      << "the tileset's own grid";
}

TEST(TiledLayout, TilesAreDrawnFromTheBackAndHexagonsTurn) {
  const Art art = load(laid_out(isometric, csv_layer(R"(name="Walls")", "0,0,1,1,0,0"))).scene.art;
  EXPECT_EQ(all_quads(art).at(0).corners[0], glm::vec2(0, 0)) << "cell (0, 1) is behind cell (2, 0)";
  const std::string half_turn = std::to_string(0x30000001) + ",0,0,0,0,0";
  const Art turned =
      load(laid_out(R"(orientation="hexagonal" hexsidelength="8")", csv_layer(R"(name="Walls")", half_turn)))
          .scene.art;
  EXPECT_EQ(corners_of(all_quads(turned).at(0)), (Points{{32, 16}, {0, 16}, {0, -8}, {32, -8}}));
}

TEST(TiledLayout, ARepeatingImageCoversAnInfiniteMapsCells) {
  const Scene scene =
      load(laid_out(R"(infinite="1")",
                    R"(<imagelayer repeatx="1" repeaty="1"><image source="t.png"/></imagelayer>
      <layer name="Walls" visible="0"><data encoding="csv"><chunk x="-10" y="5" width="4" height="1">1,0,1,0</chunk></data></layer>)"))
          .scene;
  EXPECT_EQ(bounds_of({.art = scene.art}), Rect({-320, 80}, {-224, 96}));
}

Files world_of(const std::string& fields) {
  const std::string room = tmx(csv_layer(R"(name="Walls")", "1,0,0,0,0,0"));
  return {{"w/a.world", "// Rooms\n{" + fields + "}"},
          {"w/r1_2.tmx", room},
          {"w/r-1_0.tmx", room},
          {"w/other.tmx", room}};
}

TEST(TiledWorld, MapsStandInTheirPlaces) {
  const Files files = world_of(
      R"("maps": [{"fileName": "r1_2.tmx", "x": 48, "y": -8}, {"fileName": "other.tmx", "x": 0, "y": 0}])");
  const LoadedScene loaded = load(files);
  EXPECT_EQ(loaded.scene.walls.at(0).position, glm::vec2(48, -8));
  EXPECT_EQ(loaded.scene.bounds, Rect({0, -8}, {96, 32}));
  EXPECT_EQ(loaded.levels, (Lines{"r1_2", "other"}));
  EXPECT_TRUE(mentions(loaded.notes.at(1), {"\"Walls\"", "2 cells"}));
  EXPECT_EQ(load(files, {.level = "Other"}).scene.bounds, Rect({0, 0}, {48, 32}));
  EXPECT_TRUE(refused(try_load(files, {.level = "cellar"}), {"\"cellar\"", "\"other\""}));
  EXPECT_TRUE(refused(try_load({files[0]}), {"maps[0].fileName", "cannot read the map w/r1_2.tmx"}));
  EXPECT_TRUE(
      refused(try_load(world_of(R"("type": "world", "maps": [{"fileName": "a.world"}])")), {"is not a map"}));
}

TEST(TiledWorld, PatternsPlaceTheFilesBesideIt) {
  const auto open = [](const std::string& pattern) {
    const ScratchFolder folder;
    for (const auto& [name, text] : world_of(R"("patterns": [{"regexp": ")" + pattern +
                                             R"(", "multiplierX": 100, "multiplierY": 50, "offsetY": 1}])"))
      folder.write(name, text);
    folder.write("w/" + std::string(60, 'a'), "");
    return load_scene(folder / "w/a.world");
  };
  const Scene scene = must(open(R"(r(-?\\d+)_(\\d{1,2})\\.tmx)")).scene;
  ASSERT_EQ(scene.walls.size(), 2U);
  EXPECT_EQ(scene.walls[0].position, glm::vec2(-100, 1));
  EXPECT_EQ(scene.walls[1].position, glm::vec2(100, 101));
  EXPECT_TRUE(refused(open("r(1)"), {"patterns[0].regexp", "two groups"}));
  EXPECT_TRUE(refused(open("r(1"), {"not a regular expression"}));
  EXPECT_TRUE(refused(open("(a+)+(b)"), {"too long to match"}));
  EXPECT_TRUE(refused(open("((a){99}){99}"), {"repeats too much"}));
  EXPECT_TRUE(refused(try_load(world_of(R"j("patterns": [{"regexp": "(1)_(2)"}])j")), {"list_folder"}));
}

/// A world that lists one map so many times, each 100 pixels below the last.
Files repeating_world(int copies, const std::string& body) {
  std::string maps;
  for (int i = 0; i < copies; ++i) maps += R"({"fileName": "a.tmx", "y": )" + std::to_string(100 * i) + "},";
  return {{"a.world", R"({"maps": [)" + maps + "]}"}, {"a.tmx", tmx(body)}};
}

TEST(TiledWorld, EveryCopyOfAMapIsWhole) {
  const Scene scene =
      load(repeating_world(2000, csv_layer(R"(name="Walls" offsetx="5")", "1,0,0,0,0,1"))).scene;
  ASSERT_EQ(scene.walls.size(), 2000U);
  EXPECT_EQ(rows_of(scene.walls.back()), "#../..#");
  EXPECT_EQ(scene.walls.back().position, glm::vec2(5, 199900));
  EXPECT_EQ(scene.bounds, Rect({0, 0}, {48, 199932}));
}

TEST(TiledWorld, CopiesThatWouldPassALimitAreRefusedWithinTheFirst) {
  // The map's last object is out of range, so an importer that finished one copy would complain of that.
  const auto world = [](int copies, int count, const std::string& object) {
    std::string objects;
    for (int i = 0; i < count; ++i) objects += object;
    return try_load(repeating_world(copies, R"(<objectgroup name="Walls">)" + objects +
                                                R"(<object x="1e9" width="1" height="1"/></objectgroup>)"));
  };
  const std::string ellipse = R"(<object width="4" height="4"><ellipse/></object>)";
  EXPECT_TRUE(refused(world(2, 200, ellipse), {"out of range"}));
  EXPECT_TRUE(refused(world(4096, 200, ellipse), {"2^24 corners"}));
  EXPECT_TRUE(refused(world(4096, 300, R"(<object type="Light"><point/></object>)"), {"2^20 lights"}));
  EXPECT_TRUE(refused(world(4096, 1100, "<object><point/></object>"), {"2^22 layers and objects"}));
}

TEST(TiledFiles, OnesThatHaveMovedAreFoundBesideTheLevel) {
  const std::string walls = csv_layer(R"(name="Walls")", "1,0,0\n0,0,1");
  const LoadedScene loaded =
      load({{"maps/a.tmx", tmx(R"(<tileset firstgid="1" source="../sets/set.tsx"/>)" + walls)},
            {"maps/set.tsx",
             R"(<tileset tilewidth="16" tileheight="16"><image source="C:\art\t.png"/></tileset>)"},
            {"maps/t.png", png_header(16, 16)}});
  EXPECT_EQ(loaded.scene.art.pictures.at(0).image.file, std::filesystem::absolute("maps/t.png"));
  EXPECT_TRUE(mentions(joined(loaded.notes),
                       {"sets/set.tsx, so took maps/set.tsx", "art/t.png, so took maps/t.png"}));
  EXPECT_EQ(loaded.warnings, Lines{});
  EXPECT_EQ(loaded.pixels_per_grid, 16);
}

}  // namespace
}  // namespace sightline::scene_test
