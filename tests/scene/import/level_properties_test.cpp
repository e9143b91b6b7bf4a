// Heights, materials, lights and settings from a Tiled map's custom properties.
#include "scene/scene_support.hpp"

namespace sightline::scene_test {
namespace {

/// From names and values in turn.
std::string properties(const Lines& words) {
  std::string text = "<properties>";
  for (std::size_t i = 0; i < words.size(); i += 2)
    text += "<property name=\"" + words[i] + "\" value=\"" + words[i + 1] + "\"/>";
  return text + "</properties>";
}

std::string wall_layer(const std::string& of_layer, const std::string& of_object) {
  return "<objectgroup name=\"Walls\">" + of_layer + R"(<object width="8" height="8">)" + of_object +
         "</object></objectgroup>";
}

TEST(LevelProperties, AWallsOwnFieldsOutrankItsLayers) {
  const std::string layer =
      wall_layer(properties({"top", "10", "Material", "glass", "color", "#ff0000"}),
                 properties({"bottom", "20", "wall_top", "30", "emission", "#ff000080", "rotation", "45"}));
  const LoadedScene loaded = load({{"a.tmx", tmx(layer)}});
  EXPECT_EQ(loaded.scene.walls.at(0), (SceneWall{.kind = WallKind::solid,
                                                 .points = {{0, 0}, {8, 0}, {8, 8}, {0, 8}},
                                                 .name = "Walls",
                                                 .bottom = 20,
                                                 .top = 30,
                                                 .material = ShapeMaterial::glass,
                                                 .color = {1, 0, 0},
                                                 .emission = rgb(0x000080)}));
  EXPECT_EQ(loaded.warnings, Lines{});
}

TEST(LevelProperties, GiveMistRampsAndHaze) {
  const std::string lamp = R"(<objectgroup name="Lights"><object type="light" x="40" y="4"><point/>)" +
                           properties({"ramp", "0.5 #ffffff, 0.5 #404040", "receivers", "2"}) +
                           "</object></objectgroup>";
  const LoadedScene loaded =
      load({{"a.tmx", tmx(properties({"haze", "#202020", "floor", "4", "blend", "brightest"}) +
                          wall_layer("", properties({"material", "mist", "thickness", "12"})) + lamp)}});
  EXPECT_EQ(loaded.warnings, Lines{});
  const Scene& scene = loaded.scene;
  EXPECT_EQ(std::pair(scene.walls.at(0).material, scene.walls[0].thickness),
            std::pair(ShapeMaterial::mist, 12.0F));
  EXPECT_EQ(scene.lights.at(0).light.ramp, (std::vector<RampStop>{{0.5F, Color(1)}, {0.5F, rgb(0x404040)}}));
  EXPECT_EQ(scene.lights[0].light.receivers, 2U);
  EXPECT_EQ(std::tuple(scene.settings.haze, scene.settings.floor, scene.settings.blend),
            std::tuple(rgb(0x202020), 4.0F, LightBlend::brightest));
}

TEST(LevelProperties, AValueThatMakesNoSenseIsAWarning) {
  const LoadedScene loaded =
      load({{"a.tmx", tmx(properties({"bounce", "2", "exposure", "3"}) +
                          wall_layer("", properties({"bottom", "9", "top", "3", "material", "wood"})))}});
  EXPECT_EQ(loaded.scene.walls.at(0).bottom, 9);
  EXPECT_EQ(loaded.scene.walls[0].top, unlimited_height);
  EXPECT_EQ(loaded.scene.settings.bounce, 0);
  EXPECT_EQ(loaded.scene.settings.exposure, 3);
  EXPECT_EQ(loaded.warnings.size(), 3U);
  EXPECT_TRUE(mentions(
      joined(loaded.warnings),
      {"a.tmx: line 3", "\"top\" is ignored", "no lower than bottom", "\"glass\"", "\"bounce\" is ignored"}));
}

TEST(LevelProperties, TilesOfEachHeightMakeAGridAndTheOptionFillsIn) {
  const Files files{{"a.tmx", tmx(R"(<tileset firstgid="1"><tile id="1">)" + properties({"top", "4"}) +
                                  "</tile></tileset>" + csv_layer(R"(name="Walls")", "1,2,2,0,0,1"))}};
  const Scene scene = load(files, {.top = 24}).scene;
  ASSERT_EQ(scene.walls.size(), 2U);
  EXPECT_EQ(rows_of(scene.walls[0]), "#../..#");
  EXPECT_EQ(scene.walls[0].top, 24);
  EXPECT_EQ(rows_of(scene.walls[1]), ".##/...");
  EXPECT_EQ(scene.walls[1].top, 4);
  EXPECT_TRUE(refused(try_load(files, {.top = -1}), {"a.tmx", "top"}));
}

TEST(LevelProperties, ALightTakesEveryFieldAndMayStandOverALowWall) {
  const std::string lamp =
      R"(<objectgroup><object type="Light" x="4" y="4">)" +
      properties({"range", "90", "cone", "90", "coneSoftness", "0.5", "falloff", "inverse square",
                  "light_height", "12", "mask", "3", "texture", "beam.png"}) +
      "</object></objectgroup>";
  const Files files{{"a.tmx", tmx(wall_layer("", "") + lamp)}, {"beam.png", png_header(4, 4)}};
  const SceneLight light = load(files, {.top = 10}).scene.lights.at(0);
  EXPECT_EQ(light.light, (Light{.position = {4, 4},
                                .range = 90,
                                .cone = quarter_turn,
                                .cone_softness = 0.5F,
                                .falloff = Falloff::inverse_square,
                                .height = 12,
                                .mask = 3}));
  EXPECT_EQ(light.texture.file, std::filesystem::absolute("beam.png"));
  const LoadedScene without = load({files[0]});
  EXPECT_TRUE(without.scene.lights.at(0).texture.empty());
  EXPECT_TRUE(mentions(without.warnings.at(0), {"beam.png", "no such file"}));
  EXPECT_TRUE(
      refused(try_load({files[0], {"beam.png", png_header(4097, 4)}}), {"a.tmx", "beam.png", "4096"}));
  EXPECT_NE(load(files, {.top = 20}).scene.lights.at(0).light.position, glm::vec2(4, 4));
}

TEST(LevelProperties, AMapsPropertiesSetTheLighting) {
  const Scene scene =
      load({{"a.tmx",
             tmx(properties({"ambient", "#102030", "bounce", "0.5", "glow_range", "300", "sky", "#ff0000",
                             "sky_direction", "90", "sun_elevation", "90", "shadow_quality", "hard"}) +
                 wall_layer("", ""))}})
          .scene;
  EXPECT_EQ(scene.settings, (LightingSettings{.ambient = rgb(0x102030),
                                              .shadow_quality = ShadowQuality::hard,
                                              .wall_depth = 32,
                                              .bounce = 0.5F,
                                              .sky = SkyLight{.color = {1, 0, 0}, .direction = quarter_turn},
                                              .glow_range = 300}));
  EXPECT_EQ(scene.suns.at(0).sun, SunLight{.elevation = quarter_turn});
}

TEST(LevelProperties, ClassesAndListsReadAlikeFromXmlAndJson) {
  const Scene xml = load({{"a.tmx", tmx(R"(<objectgroup><object x="20" width="8" height="8"><properties>
      <property name="tags" type="list"><item value="mossy"/><item value="wall"/></property>
      <property name="wall" type="class"><properties><property name="top" type="float" value="6"/></properties></property>
    </properties></object><object><properties><property name="glow" type="class" propertytype="PointLight">
      <properties><property name="range" value="72"/></properties></property></properties></object></objectgroup>)")}})
                        .scene;
  const Scene json =
      load({{"a.tmj", R"({"width": 3, "height": 2, "tilewidth": 16, "tileheight": 16, // A comment.
      "layers": [{"type": "objectgroup", "objects": [{"x": 20, "width": 8, "height": 8, "properties": [
        {"name": "tags", "type": "list", "value": [{"type": "string", "value": "mossy"}, {"type": "string", "value": "wall"}]},
        {"name": "wall", "type": "class", "value": {"top": 6}}]},
        {"properties": [{"name": "glow", "type": "class", "propertytype": "PointLight", "value": {"range": 72}}]}]}]})"}})
          .scene;
  EXPECT_EQ(xml.walls.at(0).top, 6);
  EXPECT_EQ(xml.lights.at(0).light.range, 72);
  EXPECT_EQ(xml, json);
}

TEST(LevelProperties, OldTilesetsKeepThemElsewhere) {
  const Files files{
      {"a.json",
       R"({"tilewidth": 16, "tileheight": 16, "tilesets": [{"firstgid": 1, "tileproperties": {"1": {"solid": "true"}},
      "terrains": [{"name": "Wall"}], "tiles": {"2": {"terrain": [0, 0, -1, -1]}}}],
      "layers": [{"type": "tilelayer", "width": 3, "height": 1, "data": [1, 2, 3]}]})"}};
  EXPECT_EQ(rows_of(load(files).scene.walls.at(0)), ".##");
}

TEST(LevelProperties, ANullPositionIsRefused) {
  EXPECT_TRUE(refused(
      try_load(
          {{"a.tmj",
            R"({"tilewidth": 1, "tileheight": 1, "layers": [{"type": "objectgroup", "objects": [{"y": null}]}]})"}}),
      {"objects[0].y: expected a number, found null"}));
}

}  // namespace
}  // namespace sightline::scene_test
