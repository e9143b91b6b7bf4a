#include <cmath>

#include "scene/scene_support.hpp"

namespace sightline::scene_test {
namespace {

Files object_map(const std::string& objects, const std::string& tileset_attributes = "") {
  return {{"a.tmx", tmx(R"(<tileset firstgid="1" tilewidth="16" tileheight="16" )" + tileset_attributes +
                        R"(><image source="t.png"/>
      <tile id="1"><objectgroup><object width="4" height="8"/></objectgroup></tile>
      <tile id="2" type="Light"><properties><property name="range" value="50"/><property name="color" value="#ff0000"/></properties></tile>
      </tileset><objectgroup name="Collision">)" +
                        objects + "</objectgroup>")},
          {"t.png", png_header(64, 16)}};
}

SceneWall only_wall(const Files& files) {
  const Scene scene = load(files).scene;
  EXPECT_EQ(scene.walls.size(), 1U);
  return scene.walls.at(0);
}

double area_of(const Points& points) {
  double twice = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const glm::dvec2 next = points[(i + 1) % points.size()];
    twice += points[i].x * next.y - points[i].y * next.x;
  }
  return std::abs(twice) / 2;
}

TEST(TiledObjects, ShapesTurnClockwiseAboutTheirPosition) {
  const auto shape = [](const std::string& child) {
    return only_wall(
        object_map(R"(<object x="100" y="50" width="20" height="10" rotation="90">)" + child + "</object>"));
  };
  EXPECT_EQ(shape("").points, (Points{{100, 50}, {100, 70}, {90, 70}, {90, 50}}));
  EXPECT_EQ(shape("").kind, WallKind::solid);
  EXPECT_EQ(shape(R"(<polygon points="0,0 4,0 0,-2.5"/>)").points,
            (Points{{100, 50}, {100, 54}, {102.5F, 50}}));
  EXPECT_EQ(shape(R"(<polyline points="0,0 4,0 4,4"/>)").kind, WallKind::line);
  EXPECT_EQ(shape(R"(<polyline points="0,0 4,0 4,4 0,0"/>)").kind, WallKind::loop);
  EXPECT_EQ(box_of(shape("<ellipse/>")), Rect({90, 50}, {100, 70}));
  EXPECT_NEAR(area_of(shape("<ellipse/>").points), std::numbers::pi * 50, 1.1);
  EXPECT_EQ(box_of(shape("<capsule/>")), Rect({90, 50}, {100, 70}));
  EXPECT_NEAR(area_of(shape("<capsule/>").points), std::numbers::pi * 25 + 100, 0.6);
  const glm::vec2 corner =
      only_wall(object_map(R"(<object width="2" height="1" rotation="-330"/>)")).points[1];
  EXPECT_NEAR(corner.x, std::sqrt(3), 1e-6);
  EXPECT_NEAR(corner.y, 1, 1e-6);
}

TEST(TiledObjects, PointsAndTextAreNotWalls) {
  const SceneWall flat = only_wall(object_map(R"(<object x="1" y="1"><point/></object><object x="2" y="2"/>
      <object width="9" height="9"><text>hi</text></object><object class="Door" x="3" y="3" width="5"/>)"));
  EXPECT_EQ(flat.points, (Points{{3, 3}, {8, 3}}));
  EXPECT_EQ(flat.role, WallRole::door);
}

TEST(TiledObjects, TileObjectsAnchorScaleAndFlip) {
  const auto box = [](const std::string& attributes, const std::string& tileset = "") {
    return box_of(only_wall(object_map(R"(<object x="100" y="100" )" + attributes + "/>", tileset)));
  };
  EXPECT_EQ(box(R"(gid="1")"), Rect({100, 84}, {116, 100}));
  EXPECT_EQ(box(R"(gid="1" width="32" height="8" rotation="90")"), Rect({100, 100}, {108, 132}));
  EXPECT_EQ(box(R"(gid="1")", R"(objectalignment="center")"), Rect({92, 92}, {108, 108}));
  EXPECT_EQ(box(R"(gid="1")", R"(objectalignment="topright")"), Rect({84, 100}, {100, 116}));
  EXPECT_EQ(box(R"(gid="2" width="32" height="32")"), Rect({100, 68}, {108, 84}));
  EXPECT_EQ(box(R"(gid="2147483650" width="32" height="32")"), Rect({124, 68}, {132, 84}));
  EXPECT_EQ(box(R"(gid="1073741826" width="32" height="32" rotation="180")"), Rect({92, 100}, {100, 116}));
}

TEST(TiledObjects, InstancesOverrideTheirTemplate) {
  const auto instance = [](const std::string& attributes) {
    Files files = object_map(R"(<object x="10" y="20" )" + attributes + "/>");
    files.emplace_back("kit/box.tj",
                       R"({"type": "template", "object": {"width": 4, "height": 2, "rotation": 180}})");
    files.emplace_back("kit/post.tx",
                       R"(<template><tileset firstgid="1" source="own.tsj"/><object gid="1"/></template>)");
    files.emplace_back("kit/own.tsj", R"({"tilewidth": 2, "tileheight": 6})");
    return box_of(only_wall(files));
  };
  EXPECT_EQ(instance(R"(template="kit/box.tj")"), Rect({6, 18}, {10, 20}));
  EXPECT_EQ(instance(R"(template="kit/box.tj" width="8" rotation="0")"), Rect({10, 20}, {18, 22}));
  EXPECT_EQ(instance(R"(template="kit/post.tx")"), Rect({10, 14}, {12, 20})) << "the template's tileset";
  EXPECT_EQ(instance(R"(template="kit/post.tx" gid="1")"), Rect({10, 4}, {26, 20})) << "the map's";
}

TEST(TiledObjects, BrokenTemplatesAreRefused) {
  Files files = object_map(R"(<object template="a.tx"/>)");
  EXPECT_TRUE(refused(try_load(files), {"a.tmx", "cannot read the template a.tx"}));
  files.emplace_back("a.tx", R"(<template><object template="./a.tx"/></template>)");
  EXPECT_TRUE(refused(try_load(files), {"a.tx: line 1", "refers to itself"}));
  files.back().second = R"(<template><object template="b.tx"/></template>)";
  EXPECT_TRUE(refused(try_load(files), {"a.tx", "refers to another"}));
  EXPECT_TRUE(refused(try_load(object_map(R"(<object template="a.tmx"/>)")), {"a.tmx is not a template"}));
}

TEST(TiledObjects, LightsTakeTheirProperties) {
  const LoadedScene loaded = load(object_map(R"(<object x="0" y="0" width="40" height="40"/>
      <object name="lamp" type="LIGHT" x="90" y="10" rotation="60"><properties>
        <property name="Radius" type="float" value="120"/><property name="color" type="color" value="#80ffcc88"/>
        <property name="intensity" value="1.5"/><property name="source_radius" value="3"/>
        <property name="direction" value="30"/><property name="cone" value="90"/></properties><point/></object>
      <object class="Light" x="100" y="100" width="60" height="60"><ellipse/></object>
      <object gid="3" x="200" y="16"><properties><property name="color" value="#00ff00"/></properties></object>
      <object x="300" y="0"><properties><property name="light_distance" value="1.5"/>
        <property name="light_color" value="CC1100FF"/><property name="intensity" value="9"/></properties></object>
      <object type="Light" x="38" y="20"><properties><property name="range" value="far"/></properties></object>
      <object type="Light" visible="0"/><object type="Highlight"/>)"));
  const std::vector<SceneLight>& lights = loaded.scene.lights;
  ASSERT_EQ(lights.size(), 5U);
  EXPECT_EQ(loaded.scene.walls.size(), 1U);
  EXPECT_EQ(lights[0], (SceneLight{{.position = {90, 10},
                                    .range = 120,
                                    .color = rgb(0xffcc88),
                                    .intensity = 1.5F,
                                    .source_radius = 3,
                                    .direction = quarter_turn,
                                    .cone = quarter_turn},
                                   "lamp"}));
  EXPECT_EQ(lights[1].light, (Light{.position = {130, 130}, .range = 30}));
  EXPECT_EQ(lights[2].light, (Light{.position = {208, 8}, .range = 50, .color = rgb(0x00ff00)}));
  EXPECT_EQ(lights[3].light, (Light{.position = {300, 0}, .range = 24, .color = rgb(0xcc1100)}));
  EXPECT_NEAR(lights[4].light.position.x, 42, 1e-3) << "pushed out of the wall";
  EXPECT_EQ(lights[4].light.range, 128);
  EXPECT_TRUE(mentions(loaded.warnings.at(0), {"a.tmx: line", "a light needs a number"}));
  EXPECT_TRUE(mentions(loaded.notes.at(1), {"5 lights, 1 of them pushed"}));
}

}  // namespace
}  // namespace sightline::scene_test
