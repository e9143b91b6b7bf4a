// The keep as the lighting knows it. A shape's name says how it is drawn.
#include "app/scenes/keep/plan.hpp"

namespace sightline::app::keep {
namespace {

SceneWall& add_block(Scene& scene, const char* name, const Rect& area, float bottom, float top) {
  SceneWall& block = scene.walls.emplace_back(box_solid(name, center_of(area), (area.max - area.min) / 2.0F));
  block.bottom = bottom;
  block.top = top;
  return block;
}

void add_lamp(Scene& scene, const char* name, glm::vec3 place, float range, float intensity) {
  add_light(scene, name, {place, range, rgb(0xff9448), intensity, 1.5F});
  scene.lights.back().light.height = place.z;
}

/// The left one has three high windows, between piers.
void add_back_walls(Scene& scene) {
  constexpr float thick = wall_thickness;
  add_block(scene, "back wall", {{-thick, -thick}, {0, 0}}, 0, eaves);
  add_block(scene, "back wall", {{0, -thick}, {hall.max.x + thick, 0}}, 0, eaves);
  float from = 0;
  for (const float y : {56.0F, 88.0F, 120.0F}) {
    add_block(scene, "back wall", {{-thick, from}, {0, y}}, 0, eaves);
    from = y + 16;
    add_block(scene, "back wall", {{-thick, y}, {0, from}}, 0, 52);
    add_block(scene, "back wall", {{-thick, y}, {0, from}}, 84, eaves);
  }
  add_block(scene, "back wall", {{-thick, from}, {0, hall.max.y + thick}}, 0, eaves);
}

/// These and the roof are cut away in the picture, but still keep out the sun.
void add_front_walls(Scene& scene) {
  const glm::vec2 in = hall.max;
  const glm::vec2 out = hall.max + wall_thickness;
  add_block(scene, "front wall", {{in.x, 0}, {out.x, gallery_depth}}, 0, storey - 4);
  add_block(scene, "cut away", {{in.x, 0}, {out.x, gallery_depth}}, storey + 32, eaves);
  add_block(scene, "front wall", {{in.x, gallery_depth}, {out.x, 76}}, 0, eaves);
  add_block(scene, "cut away", {{in.x, 76}, {out.x, 104}}, 36, eaves);
  add_block(scene, "front wall", {{0, in.y}, {in.x, out.y}}, 0, eaves);
  add_block(scene, "front wall", {{in.x, 104}, out}, 0, eaves);
  add_block(scene, "cut away", {glm::vec2(-wall_thickness), out}, eaves, eaves + 2);
}

/// Posts and a rail, along x.
void add_railing(Scene& scene, const char* name, float from, float to, float y) {
  for (int i = 0; from + 16 * float(i) < to; ++i) {
    const float x = from + 16 * float(i);
    add_block(scene, name, {{x, y - 1}, {x + 2, y + 1}}, storey, storey + 10);
  }
  add_block(scene, name, {{from, y - 1}, {to, y + 1}}, storey + 10, storey + 12);
}

void add_upper_storey(Scene& scene) {
  for (int step = 0; step < 11; ++step) {
    const float y = gallery_depth + 6 * float(step);
    add_block(scene, "stonework", {{0, y}, {20, y + 6}}, 0, storey - 4 * float(step + 1));
  }
  for (const float x : {64.0F, 120.0F, 176.0F})
    add_block(scene, "stonework", {{x, gallery_depth - 8}, {x + 8, gallery_depth}}, 0, storey - 4);
  const float door = hall.max.x + wall_thickness;
  add_block(scene, "deck", {{0, 0}, {door, gallery_depth}}, storey - 4, storey);
  add_block(scene, "deck", {{door, 0}, {tower.min.x, gallery_depth}}, storey - 4, storey);
  add_railing(scene, "far rail", door + 2, tower.min.x, 1);
  add_railing(scene, "near rail", 22, hall.max.x - 8, gallery_depth - 1);
  add_railing(scene, "near rail", door + 2, tower.min.x, gallery_depth - 1);
}

void add_tower(Scene& scene) {
  constexpr float top = 88;
  add_block(scene, "tower", tower, 0, top);
  for (int i = 0; i < 16; ++i) {
    const glm::ivec2 place(i % 4, i / 4);
    if (place.x % 3 != 0 && place.y % 3 != 0) continue;
    const glm::vec2 corner = glm::mix(tower.min, tower.max - 8.0F, glm::vec2(place) / 3.0F);
    add_block(scene, "tower", {corner, corner + 8.0F}, top, top + 8);
  }
  add_lamp(scene, "beacon", {center_of(tower), top + 7}, 50, 0.45F);
}

void add_furniture(Scene& scene) {
  for (const Rect& table : {Rect({52, 112}, {92, 132}), Rect({216, 128}, {232, 156})}) {
    for (const glm::vec2 leg : corners_of({table.min + 3.0F, table.max - 3.0F}))
      add_block(scene, "woodwork", square(leg, 1), 0, 9);
    add_block(scene, "woodwork", table, 9, 11);
  }
  for (const glm::vec3 crate :
       {glm::vec3{176, 48, 6}, {178, 62, 4}, {12, 138, 6}, {324, 60, 6}, {338, 58, 4}})
    add_block(scene, "woodwork", square(crate, crate.z), 0, 2 * crate.z);
  for (const glm::vec2 place :
       {glm::vec2{-64, 150}, {24, 236}, {420, 10}, {150, 296}, {236, -116}, {330, -80}}) {
    SceneWall& trunk = scene.walls.emplace_back(round_solid("pine", place, 3, 6));
    trunk.top = 64;
    trunk.material = ShapeMaterial::body;
    for (int tier = 0; tier < 4; ++tier) {
      SceneWall& boughs =
          scene.walls.emplace_back(round_solid("cut away", place, 15 - 3.6F * float(tier), 9));
      boughs.bottom = 10 + 13 * float(tier);
      boughs.top = boughs.bottom + 13;
      boughs.material = ShapeMaterial::body;
    }
  }
}

/// Its puffs of smoke all stand at the fire, until the animation lifts them.
void add_fire(Scene& scene, glm::vec2 place) {
  add_lamp(scene, "fire", {place, 9}, 84, 0.8F);
  for (int puff = 0; puff < puffs_to_a_fire; ++puff) {
    SceneWall& smoke = scene.walls.emplace_back(round_solid("smoke", place, 12, 10));
    smoke.bottom = 16;
    smoke.top = 36;
    smoke.material = ShapeMaterial::mist;
    smoke.color = Color(0.5F);
    smoke.thickness = 30;
  }
}

}  // namespace

void lay_out(Scene& scene) {
  scene.bounds = Rect({-76, -168}, {300, 208});
  scene.view = {.rotation = -full_turn / 8, .squash = 0.5F};
  scene.settings = {.ambient = rgb(0x48548c),
                    .tone_mapping = ToneMapping::keep_hue,
                    .glow_quality = GlowQuality::high,
                    .haze_height = eaves};
  scene.suns.push_back({{.direction = -0.38F,
                         .elevation = 0.6F,
                         .color = rgb(0xffc488),
                         .intensity = 0.8F,
                         .source_angle = 0.012F},
                        "sun"});
  scene.zones.push_back({{.points = corners_of(hall), .ambient = rgb(0x484860), .top = eaves}, "hall"});
  const Rect by_the_windows({0, 8}, {112, hall.max.y - 4});
  scene.zones.push_back({{.points = corners_of(by_the_windows),
                          .fade = 4,
                          .has_ambient = false,
                          .haze = Color(3.2F),
                          .top = eaves},
                         "dust"});
  add_back_walls(scene);
  add_front_walls(scene);
  add_upper_storey(scene);
  add_tower(scene);
  add_furniture(scene);
  add_fire(scene, hearth);
  add_fire(scene, campfire);
  add_lamp(scene, "sconce", {150, 4, 20}, 60, 0.7F);
  add_lamp(scene, "sconce", {132, 4, storey + 24}, 50, 0.6F);
  add_lamp(scene, "sconce", {tower.max.x + 4, 30, 28}, 70, 0.7F);
}

}  // namespace sightline::app::keep
