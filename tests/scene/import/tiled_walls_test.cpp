// Which parts of a Tiled map become walls and art.
#include "scene/scene_support.hpp"

namespace sightline::scene_test {
namespace {

/// Tile 0 is plain, 1 has a triangle, 2 is filled, 3 is of class Wall, and 4 `collides`.
const std::string shaped_tiles = R"(<tileset name="t" tilewidth="16" tileheight="16" margin="1" spacing="2">
    <image source="t.png" trans="ff00ff"/>
    <tile id="1"><objectgroup><object type="Ramp" x="1" y="2"><polygon points="0,0 7,0 0,3"/></object></objectgroup></tile>
    <tile id="2"><objectgroup><object width="16" height="16"/></objectgroup></tile>
    <tile id="3" class="Wall"/>
    <tile id="4"><properties><property name="collides" type="bool" value="true"/></properties></tile>
  </tileset>)";

Files tile_map(const std::string& layers, const std::string& attributes = "") {
  return {{"maps/a.tmx", tmx(R"(<tileset firstgid="1" source="..\sets\t.tsx"/>)" + layers, attributes)},
          {"sets/t.tsx", shaped_tiles},
          {"sets/t.png", png_header(54, 36)}};
}

TEST(TiledWalls, LayersAreFoundByName) {
  const auto found = [](const std::string& attributes) {
    return try_load(tile_map(csv_layer(attributes, "1,0,0,0,0,0"))).ok();
  };
  for (const std::string name :
       {"wall", "WALLS", "Collision Layer", "innerWalls2", "SOLID", "occluders", "Colliders"}) {
    EXPECT_TRUE(found("name=\"" + name + '"')) << name;
  }
  for (const std::string name : {"Things", "Wallpaper", "wall_shadows", "NonSolid", "no collision"}) {
    EXPECT_FALSE(found("name=\"" + name + '"')) << name;
  }
  EXPECT_TRUE(found(R"(name="x" class="Occluder" visible="0")"));
}

TEST(TiledWalls, ItSaysWhatItTookOrWhatThereIs) {
  const Files files =
      tile_map(csv_layer(R"(name="Ground")", "1,1,1,1,1,1") + csv_layer(R"(name="Extras")", "0,1,0,0,0,0"));
  EXPECT_TRUE(
      refused(try_load(files), {"a.tmx: found no walls", R"(tile layer "Ground", tile layer "Extras")"}));
  EXPECT_TRUE(refused(try_load(files, {.walls = {"Extras", "Exrtas"}}), {"\"Exrtas\"", "\"Ground\""}));
  EXPECT_EQ(load(files, {.walls = {"extras"}}).notes,
            (Lines{"walls from tile layer \"Extras\": 1 cell", "art from 1 picture"}));
}

TEST(TiledWalls, TilesBlockByShapeClassOrProperty) {
  const Files files = tile_map(csv_layer(R"(name="Ground")", "1,2,3,4,5,0"));
  const Scene scene = load(files).scene;
  ASSERT_EQ(scene.walls.size(), 2U);
  EXPECT_EQ(scene.walls[0].points, (Points{{17, 2}, {24, 2}, {17, 5}}));
  EXPECT_EQ(rows_of(scene.walls[1]), "..#/##.");
  EXPECT_EQ(load(files, {.walls = {"ramp"}}).scene.walls, std::vector{scene.walls[0]})
      << "a choice overrides";
  EXPECT_EQ(rows_of(load(files, {.walls = {"Ground"}}).scene.walls.at(1)), "#.#/##.");
  EXPECT_FALSE(try_load(tile_map(csv_layer(R"(name="Things" visible="0")", "1,2,3,0,0,0"))));
}

TEST(TiledWalls, ShapesAndArtFollowEveryFlip) {
  // Where the triangle's corners go, by the flags H, V and D.
  const std::array<Points, 8> expected{{{{1, 2}, {8, 2}, {1, 5}},
                                        {{2, 1}, {2, 8}, {5, 1}},
                                        {{1, 14}, {8, 14}, {1, 11}},
                                        {{2, 15}, {2, 8}, {5, 15}},
                                        {{15, 2}, {8, 2}, {15, 5}},
                                        {{14, 1}, {14, 8}, {11, 1}},
                                        {{15, 14}, {8, 14}, {15, 11}},
                                        {{14, 15}, {14, 8}, {11, 15}}}};
  for (std::uint32_t flags = 0; flags < 16; ++flags) {
    const Scene scene = load(tile_map(csv_layer("", std::to_string(flags << 28 | 2) + ",0,0,0,0,0"))).scene;
    EXPECT_EQ(scene.walls.at(0).points, expected[flags / 2]) << flags;
    const Sprite& sprite = scene.art.layers.at(0).sprites.at(0);
    EXPECT_EQ(sprite.position + sprite.across / 2.0F + sprite.down / 8.0F, expected[flags / 2][1]) << flags;
  }
}

TEST(TiledWalls, GroupsPassDownOffsetsNamesAndLooks) {
  const Scene scene =
      load(
          tile_map(
              R"(<group name="Walls" offsetx="5" opacity="0.5"><group offsetx="1" offsety="-3" tintcolor="#ff0000">)" +
              csv_layer(R"(offsety="0.5" opacity="0.5")", "1,0,0,0,0,0") +
              R"(</group></group><group visible="0">)" + csv_layer("", "1,1,1,1,1,1") + "</group>"))
          .scene;
  EXPECT_EQ(scene.walls.at(0).position, glm::vec2(6, -2.5F));
  const std::vector<ArtQuad> quads = all_quads(scene.art);
  ASSERT_EQ(quads.size(), 1U);
  EXPECT_EQ(quads[0].corners[0], glm::vec2(6, -2.5F));
  EXPECT_EQ(quads[0].sprite->tint, glm::vec4(1, 0, 0, 0.25F));
}

TEST(TiledWalls, OversizedTilesSitOnTheBottomLeft) {
  const auto box = [](const std::string& attributes, const std::string& gid) {
    return box_of(
        load({{"a.tmx",
               tmx(R"(<tileset firstgid="1" tilewidth="16" tileheight="16"/><tileset firstgid="10" )" +
                   attributes +
                   R"(><tileoffset x="2" y="4"/><tile id="5"><image source="tree.png" width="32" height="64"/>
        <objectgroup><object width="32" height="64"/></objectgroup></tile></tileset>)" +
                   csv_layer("", gid + ",0,0,0,0,0"))}})
            .scene.walls.at(0));
  };
  EXPECT_EQ(box("", "15"), Rect({2, -44}, {34, 20}));
  EXPECT_EQ(box("", "536870927"), Rect({2, -12}, {66, 20}));
  EXPECT_EQ(box(R"(tilerendersize="grid")", "15"), Rect({1, 1}, {17, 17}));
  EXPECT_EQ(box(R"(tilerendersize="grid" fillmode="preserve-aspect-fit")", "15"),
            Rect({4.5F, 1}, {12.5F, 17}));
}

TEST(TiledArt, TilesAreCutFromTheSheetInRenderOrder) {
  const Art art = load(tile_map(csv_layer(R"(name="walls")", "1,0,0,0,0,6"),
                                R"(renderorder="left-up" backgroundcolor="#102030")"))
                      .scene.art;
  EXPECT_EQ(art.pictures.at(0).image.file, std::filesystem::absolute("sets/t.png"));
  EXPECT_EQ(art.pictures[0].color_key, rgb(0xff00ff));
  EXPECT_TRUE(art.shows_walls);
  const std::vector<ArtQuad> quads = all_quads(art);
  ASSERT_EQ(quads.size(), 3U);
  EXPECT_EQ(quads[0].sprite->tint, glm::vec4(rgb(0x102030), 1));
  EXPECT_EQ(quads[1].sprite->source, Rect({37, 19}, {53, 35}));
  EXPECT_EQ(quads[1].corners[0], glm::vec2(32, 16));
  EXPECT_EQ(quads[2].corners[0], glm::vec2(0, 0));
}

TEST(TiledArt, ARepeatingImageCoversTheMap) {
  Files files =
      tile_map(R"(<imagelayer offsetx="5" offsety="7" repeatx="1"><image source="sky.png"/></imagelayer>)" +
               csv_layer(R"(name="walls")", "1,0,0,0,0,0"));
  files.emplace_back("maps/sky.png", png_header(20, 10));
  const Art art = load(files).scene.art;
  const std::vector<ArtQuad> quads = all_quads(art);
  ASSERT_EQ(quads.size(), 5U) << "a cut copy, two whole ones, another cut one, and the tile";
  EXPECT_EQ(corners_of(quads[0]), (Points{{0, 7}, {5, 7}, {5, 17}, {0, 17}}));
  EXPECT_EQ(quads[0].sprite->source, Rect({15, 0}, {20, 10}));
  EXPECT_EQ(quads[2].corners[0], glm::vec2(25, 7));
  EXPECT_EQ(quads[3].corners[2], glm::vec2(48, 17));
  EXPECT_EQ(quads[3].sprite->source, Rect({0, 0}, {3, 10}));
}

TEST(TiledArt, MissingArtIsAWarningButAMissingTilesetIsAnError) {
  Files files = tile_map(csv_layer("", "3,0,0,0,0,0"), R"(backgroundcolor="#102030")");
  files.pop_back();
  const LoadedScene loaded = load(files);
  EXPECT_EQ(loaded.warnings, Lines{"maps/a.tmx: missing art: the picture sets/t.png: no such file"});
  EXPECT_EQ(loaded.scene.art, Art{});
  EXPECT_EQ(loaded.files.size(), 4U) << "the picture is also looked for beside the level";
  files.pop_back();
  EXPECT_TRUE(refused(try_load(files), {"maps/a.tmx: line 3: source: cannot read the tileset sets/t.tsx"}));
  files.emplace_back("sets/t.tsx", R"(<tileset source="t.tsx"/>)");
  EXPECT_TRUE(refused(try_load(files), {"sets/t.tsx", "cannot refer to another"}));
}

TEST(TiledWalls, ReadsFilesAsWindowsSavesThem) {
  const ScratchFolder folder;
  folder.write(u8"地图/tuiles é.TSX", "\xef\xbb\xbf" + shaped_tiles);
  const std::string map =
      tmx("<tileset firstgid=\"1\" source=\"tuiles é.TSX\"/>\r\n" + csv_layer("", "3,0,0,\r\n0,0,3"));
  EXPECT_EQ(rows_of(must(load_scene(folder.write(u8"地图/A.TMX", "\xef\xbb\xbf" + map))).scene.walls.at(0)),
            "#../..#");
}

}  // namespace
}  // namespace sightline::scene_test
