// A torch-lit dungeon: soft shadows, lit wall faces, normal maps, emissive surfaces and tone mapping.
#include <algorithm>
#include <cmath>

#include "app/paint/bake.hpp"
#include "app/scenes/built_in.hpp"
#include "app/scenes/swatches.hpp"

namespace sightline::app {
namespace {

constexpr glm::vec2 shrine{1100, 210};
constexpr float masonry_depth = 20;

void add_dungeon_rock(Scene& scene) {
  SceneWall rock = solid("rock", corners_of({{-400, -400}, {1680, 1120}}));
  // Clockwise from the hall's top left: the cell, the shrine, the crypt, the store, the cave, the guardroom.
  // clang-format off
  rock.holes = {{
      {400, 200}, {440, 160}, {590, 160}, {590, 45}, {690, 45}, {690, 160}, {840, 160}, {880, 200}, {880, 210},
      {960, 210}, {960, 152}, {1042, 70}, {1158, 70}, {1240, 152}, {1240, 268}, {1158, 350}, {1130, 350},
      {1130, 420}, {1235, 420}, {1235, 675}, {950, 675}, {950, 520}, {880, 520}, {840, 560}, {675, 560},
      {675, 600}, {820, 600}, {820, 685}, {460, 685}, {460, 600}, {605, 600}, {605, 560}, {440, 560},
      {400, 520}, {355, 520}, {338, 570}, {300, 610}, {285, 660}, {215, 682}, {150, 660}, {95, 672}, {52, 620},
      {66, 555}, {44, 490}, {78, 430}, {135, 405}, {150, 370}, {150, 310}, {50, 310}, {50, 50}, {330, 50},
      {330, 210}, {400, 210}}};
  scene.walls = {
      rock,
      solid("rock", {{880, 268}, {960, 268}, {1042, 350}, {1070, 350}, {1070, 420}, {950, 420}, {950, 455},
                     {880, 455}}),
      solid("rock", {{400, 268}, {400, 455}, {345, 452}, {305, 418}, {240, 410}, {210, 375}, {210, 310},
                     {330, 310}, {330, 268}})};
  // clang-format on
}

void add_dungeon_furniture(Scene& scene) {
  std::vector<SceneWall>& walls = scene.walls;
  for (const float x : {490.0F, 590.0F, 690.0F, 790.0F}) {
    for (const float y : {268.0F, 452.0F}) walls.push_back(round_solid("pillar", {x, y}, 19));
  }
  for (const glm::vec2 place : regular_polygon(shrine, 92, 7, -full_turn / 4)) {
    walls.push_back(round_solid("pillar", place, 9, 12));
  }
  for (int bar = 0; bar < 6; ++bar)
    walls.push_back(round_solid("bar", {602.5F + 15 * float(bar), 150}, 3.2F, 8));
  for (const float x : {1015.0F, 1170.0F}) {
    for (const float y : {490.0F, 555.0F, 620.0F}) {
      if (x > 1100 || y > 500) walls.push_back(box_solid("tomb", {x, y}, {34, 16}));
    }
  }
  // Each is x, y, half its width and its rotation.
  for (const glm::vec4 crate : {glm::vec4{82, 82, 21, 0.05F},
                                {126, 76, 15, -0.2F},
                                {84, 124, 14, 0.5F},
                                {262, 226, 16, 0.35F},
                                {492, 652, 19, 0.1F},
                                {536, 660, 14, -0.4F},
                                {722, 648, 15, 0.7F}}) {
    walls.push_back(box_solid("crate", crate, glm::vec2(crate.z), crate.w));
  }
  for (const glm::vec2 place :
       {glm::vec2{76, 284}, {108, 288}, {78, 252}, {302, 78}, {794, 660}, {792, 626}, {764, 664}}) {
    walls.push_back(round_solid("barrel", place, 14));
  }
  walls.push_back(box_solid("table", {176, 178}, {38, 19}, -0.3F));
  for (const glm::vec2 place : {glm::vec2{152, 222}, {202, 134}})
    walls.push_back(round_solid("barrel", place, 8, 12));
  // Each is x, y and its radius.
  for (const glm::vec3 stone :
       {glm::vec3{128, 500, 17}, {248, 478, 13}, {262, 572, 20}, {118, 602, 12}, {196, 624, 9}}) {
    walls.push_back(round_solid("boulder", stone, stone.z, 9));
  }
  for (SceneWall door :
       {box_solid("door", {365, 239}, {29, 4}, full_turn / 4), box_solid("door", {1100, 385}, {30, 4})}) {
    door.role = WallRole::door;
    door.open = door.position.x < 640;
    walls.push_back(door);
  }
}

Scene build_dungeon() {
  Scene scene;
  scene.bounds = Rect({0, 0}, {1280, 720});
  scene.settings = {.ambient = rgb(0x141628),
                    .wall_depth = 26,
                    .tone_mapping = ToneMapping::filmic,
                    .exposure = 0.72F,
                    .bounce = 0.5F};
  add_dungeon_rock(scene);
  add_dungeon_furniture(scene);
  const auto add = [&](const char* name, glm::vec2 position, float range, std::uint32_t color,
                       float intensity) -> Light& {
    add_light(scene, name, {position, range, rgb(color), intensity, 6});
    scene.lights.back().light.height = 56;
    return scene.lights.back().light;
  };
  add("brazier", {452, 360}, 295, 0xff8434, 1.2F);
  add("brazier", {828, 360}, 295, 0xff8434, 1.2F);
  add("torch", {230, 62}, 290, 0xff9040, 1.25F);
  add("torch", {62, 190}, 160, 0xff7830, 0.7F);
  add("torch", {640, 673}, 230, 0xff9040, 1.1F);
  add("crystal", {186, 542}, 235, 0x28a0ff, 1.3F);
  add("orb", shrine, 225, 0x9050ff, 1.15F);
  add("orb", {1093, 586}, 230, 0x58f098, 1.1F);
  Light& moon = add("moon", {640, 56}, 400, 0x6098ff, 1.15F);
  moon.source_radius = 2;
  moon.direction = full_turn / 4;
  moon.cone = 1.5F;
  moon.cone_softness = 0.5F;
  moon.height = 110;
  return scene;
}

/// A course of blocks along each side, to the side that `inward` (1 or -1) says.
void lay_masonry(std::span<const Segment> sides, float inward, Drawing& drawing) {
  for (const Segment& side : sides) {
    const float length = glm::distance(side.from, side.to);
    if (length == 0) continue;
    const glm::vec2 along = (side.to - side.from) / length;
    const glm::vec2 depth = glm::vec2(-along.y, along.x) * inward * masonry_depth;
    const int count = std::clamp(int(std::lround(length / 31)), 1, 200);
    const glm::vec2 step = along * length / float(count);
    for (int i = 0; i < count; ++i) {
      const float tone = 0.72F + 0.28F * chance(int(side.from.x), int(side.from.y), i);
      drawing.stamp(swatches::block(), {side.from + step * float(i), step, depth}, {tone, tone, tone, 1});
    }
  }
}

void dress_rock(const SceneWall& wall, std::span<const Segment> outline, Drawing& drawing) {
  drawing.fill(outline, swatches::rock(), Placement::around({0, 0}, 256));
  // Around a hole, only the hole's sides can be seen. All of these are wound clockwise.
  const std::span<const Segment> seen = outline.subspan(wall.holes.empty() ? 0 : wall.points.size());
  lay_masonry(seen, wall.holes.empty() ? 1 : -1, drawing);
}

void dress_dungeon_floor(const Framing& view, Drawing& drawing) {
  drawing.fill(sides_of(view.area()), swatches::flagstones(), Placement::around({0, 0}, 200));
  drawing.stamp(swatches::carpet(), {{484, 321}, {312, 0}, {0, 78}});
  drawing.stamp(swatches::runes(), Placement::around(shrine, 76));
  for (int i = 0; i < 260; ++i) {
    // Rubble lies everywhere, and thickest in the cave.
    const glm::vec2 part(chance(i, 1), chance(i, 2));
    const glm::vec2 place = i % 3 == 0 ? glm::vec2(40, 400) + part * 300.0F : part * glm::vec2(1280, 720);
    const glm::vec2 across = heading(chance(i, 3) * full_turn) * (4 + 8 * chance(i, 4) * chance(i, 5));
    drawing.stamp(swatches::pebble(), {place, across, glm::vec2(-across.y, across.x) * 0.8F});
  }
  for (const float x : {452.0F, 828.0F}) drawing.stamp(swatches::brazier(), Placement::around({x, 360}, 19));
  for (int i = 0; i < 9; ++i) {
    const glm::vec2 across = heading(float(i) * 2.4F) * (36 - 2.4F * float(i));
    const glm::vec2 down = glm::vec2(-across.y, across.x) * 0.42F;
    drawing.stamp(swatches::crystal(), {glm::vec2(186, 542) - down / 2.0F, across, down});
  }
}

void dress_dungeon(const Layout& layout, const Framing& view, Drawing& drawing) {
  dress_dungeon_floor(view, drawing);
  shade_corners(layout, 13, 0.6F, drawing);
  for (std::size_t i = 0; i < layout.outlines.size(); ++i) {
    const SceneWall& wall = layout.scene.walls[i];
    const std::vector<Segment>& outline = layout.outlines[i];
    if (wall.role == WallRole::door || wall.name == "table") {
      const Placement boards{wall.position, rotated({300, 0}, wall.rotation),
                             rotated({0, 150}, wall.rotation)};
      drawing.fill(outline, swatches::planks(), boards, {1, 0.9F, 0.8F, wall.open ? 0.3F : 1});
      drawing.stroke(outline, {rgba(0x281808, wall.open ? 0.3F : 0.8F), 1.5F});
    } else if (const Swatch* stamp = swatches::stamp_named(wall.name)) {
      drawing.stamp(*stamp, placement_of(wall));
    } else if (wall.name == "boulder") {
      drawing.stamp(swatches::pebble(), placement_of(wall, 1.25F));
    } else if (wall.name == "rock") {
      dress_rock(wall, outline, drawing);
    } else {
      if (is_solid(wall))
        drawing.fill(outline, swatches::rock(), Placement::around({0, 0}, 256), {2, 2, 2, 1});
      drawing.stroke(outline, {rgba(0xc4beb4), 3});
    }
  }
}

void animate_dungeon(const Scene& scene, const World& /*world*/, double seconds, Cast& cast) {
  for (std::size_t i = 0; i < scene.lights.size(); ++i) {
    const std::string& name = scene.lights[i].name;
    Light& light = cast.lights[i];
    const int seed = 4 * int(i);
    if (name == "torch" || name == "brazier") {
      const glm::vec2 sway(flicker(seconds, 3, seed), flicker(seconds, 3, seed + 1));
      light.intensity *= 1 + 0.14F * flicker(seconds, 5, seed + 2);
      light.position += 1.5F * sway;
      add_flames(cast, light.position, name == "torch" ? 7 : 11, seconds + double(i));
    } else if (name != "moon") {
      if (!name.empty()) light.intensity *= 1 + 0.12F * flicker(seconds, 0.7F, seed);
      cast.props.push_back({PropKind::halo, light.position, name.empty() ? 20.0F : 52.0F, light.color});
      cast.props.push_back({PropKind::halo, light.position, 14});
    }
  }
}

}  // namespace

BuiltIn dungeon_scene() {
  return {"demo:dungeon",
          "Torches, soft shadows, lit walls and bounced light. OpenGL adds normal maps and shining runes.",
          build_dungeon,
          dress_dungeon,
          animate_dungeon,
          {.position = {920, 490},
           .range = 280,
           .color = rgb(0xffe0b0),
           .intensity = 0.8F,
           .source_radius = 5,
           .height = 56}};
}

}  // namespace sightline::app
