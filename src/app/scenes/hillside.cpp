// A hill seen from the side. Nothing marks its caves as dark: they are lit by as much of the sun and the sky
// as finds its way in, by glowing crystals, and by a miner's lantern.
#include <algorithm>
#include <cmath>

#include "app/paint/bake.hpp"
#include "app/scenes/built_in.hpp"
#include "app/scenes/person.hpp"

namespace sightline::app {
namespace hillside {
namespace {

constexpr std::uint32_t turf = 0x54843c;
constexpr std::uint32_t pit_prop = 0x946840;
constexpr float miner_height = 22;
/// The lower gallery is open all along this line.
constexpr Segment gallery{{150, 306}, {510, 306}};

/// Cuts each corner of a ring in two places, and shakes the new corners by up to `roughness`.
std::vector<glm::vec2> weathered(const std::vector<glm::vec2>& ring, float roughness) {
  std::vector<glm::vec2> points;
  for (const auto& [from, to] : sides_of(ring)) {
    for (const float part : {0.25F, 0.75F}) {
      const int seed = int(points.size());
      const glm::vec2 shake(chance(seed, 1) - 0.5F, chance(seed, 2) - 0.5F);
      points.push_back(glm::mix(from, to, part) + 2 * roughness * shake);
    }
  }
  return points;
}

/// Both rings run clockwise.
void add_land(Scene& scene) {
  // clang-format off
  const std::vector<glm::vec2> ground{
      // The meadow, its lake, and the floor of the upper cave.
      {-600, 170}, {-300, 180}, {-100, 150}, {-10, 162}, {22, 166}, {44, 204}, {84, 228}, {128, 214}, {152, 172}, {178, 174}, {215, 200}, {260, 220},
      {310, 226}, {370, 230}, {420, 226}, {462, 234},
      // The lower gallery: leftward along its roof, and back along its floor.
      {476, 256}, {436, 276}, {370, 280}, {300, 272}, {230, 274}, {170, 258}, {110, 246}, {62, 266}, {50, 305},
      {80, 334}, {150, 336}, {220, 331}, {300, 334}, {380, 338}, {460, 335}, {535, 326},
      // Up the far side and the sinkhole, to the hilltop.
      {590, 298}, {604, 252}, {578, 210}, {528, 190}, {476, 178}, {438, 160}, {424, 128}, {410, 98}, {426, 84},
      {470, 80}, {530, 90}, {590, 106}, {660, 112}, {800, 90}, {1240, 130}, {1500, 900}, {-900, 900}};
  const std::vector<glm::vec2> arch{
      {120, 112}, {150, 96}, {200, 84}, {260, 74}, {320, 76}, {358, 86}, {370, 100}, {356, 126}, {336, 150},
      {295, 164}, {250, 158}, {205, 140}, {165, 130}};
  // clang-format on
  for (const std::vector<glm::vec2>& ring : {ground, arch})
    scene.walls.push_back(solid("land", weathered(ring, 2)));
  scene.walls.push_back(
      solid("stone", weathered({{-13, 8}, {-11, -9}, {4, -14}, {14, -4}, {15, 10}}, 1), {282, 218}));
  for (SceneWall& wall : scene.walls) wall.color = rgb(0xffe8c8);
}

void add_crystals(Scene& scene) {
  struct Crystal {
    glm::vec2 root;
    float turn;
    float length;
    std::uint32_t color;
  };
  for (const Crystal& crystal : {Crystal{{76, 330}, 0.45F, 40, 0x38c8ff},
                                 {{90, 337}, 0.9F, 26, 0x38c8ff},
                                 {{56, 308}, 1.1F, 22, 0x38c8ff},
                                 {{108, 246}, 3.3F, 25, 0xc060ff},
                                 {{96, 250}, 2.7F, 18, 0xc060ff}}) {
    const float side = crystal.length * 0.13F;
    const float shoulder = 1.6F * side - crystal.length;
    SceneWall wall = solid(
        "crystal",
        {{-0.7F * side, 0}, {-side, shoulder}, {0, -crystal.length}, {side, shoulder}, {0.7F * side, 0}},
        crystal.root, crystal.turn);
    wall.emission = 1.1F * rgb(crystal.color);
    scene.walls.push_back(wall);
  }
}

Scene build() {
  Scene scene;
  scene.bounds = Rect({0, 0}, {640, 360});
  scene.settings = {.ambient = rgb(0x1c1c28),
                    .wall_depth = 24,
                    .dither = true,
                    .bounce = 0.7F,
                    .sky = SkyLight{1.25F * rgb(0xc0d8ff), full_turn / 4, full_turn / 2}};
  scene.suns.push_back(
      {{.direction = 1.32F, .color = rgb(0xffe4b0), .intensity = 0.7F, .source_angle = 0.02F}, "sun"});
  add_land(scene);
  add_crystals(scene);
  // Red is the first to fade, so the deep is blue.
  SceneWall& lake =
      scene.walls.emplace_back(solid("lake", {{26, 177}, {152, 177}, {134, 220}, {84, 234}, {38, 208}}));
  lake.material = ShapeMaterial::mist;
  lake.color = rgb(0x287890);
  lake.thickness = 44;
  add_light(scene, "lantern", {{330, 320}, 90, rgb(0xffb060), 0.65F, 1.5F});
  return scene;
}

// The art.

/// Rounded stones of about 32 by 16 texels that fit together, and repeat every 256.
Texel stone_texel(glm::vec2 point, std::uint32_t dark, std::uint32_t light) {
  const glm::vec2 at = (point + 7 * grain(point * 2.0F, 64, 3)) / glm::vec2(32, 16);
  float nearest = 9;
  float second = 9;
  float shade = 0;
  for (int i = 0; i < 9; ++i) {
    const glm::ivec2 cell = glm::ivec2(at) + glm::ivec2(i % 3 - 1, i / 3 - 1);
    const glm::ivec2 seed(cell.x & 7, cell.y & 15);
    const glm::vec2 offset =
        at - glm::vec2(cell) - glm::vec2(chance(seed.x, seed.y), chance(seed.x, seed.y, 1));
    const float distance = glm::length(offset);
    second = std::min(second, std::max(nearest, distance));
    if (distance < nearest) shade = 0.55F + 0.3F * chance(seed.x, seed.y, 2) - 0.25F * offset.y;
    nearest = std::min(nearest, distance);
  }
  return {glm::mix(rgb(dark), rgb(light), shade * (0.3F + 0.7F * ramp(0.02F, 0.12F, second - nearest)))};
}

Swatch stones(std::uint32_t dark, std::uint32_t light) {
  return {bake({256, 256}, [=](glm::vec2 point) { return stone_texel(point, dark, light); }).color, {}, {}};
}

// Open air has a light of about 1.5, so what stands in it is painted darker than it is to look.
void draw_distance(const Rect& area, Brush& brush, Drawing& drawing) {
  static const Swatch air{bake({1, 64},
                               [](glm::vec2 point) {
                                 return Texel{glm::mix(rgb(0x305c9c), rgb(0x7c98a8), ramp(16, 64, point.y))};
                               })
                              .color,
                          {},
                          {}};
  drawing.fill(sides_of(area), rgba(0x305c9c));
  drawing.stamp(air, {{area.min.x, -80}, {area.max.x - area.min.x, 0}, {0, 270}});
  for (int cloud = 0; cloud < 12; ++cloud) {
    const glm::vec2 middle(-360 + 128 * float(cloud) + 50 * chance(cloud), 12 + 36 * chance(cloud, 1));
    for (const float lift : {0.0F, 2.0F}) {
      for (int puff = -3; puff <= 3; ++puff) {
        const float radius = 11 - 2.2F * float(std::abs(puff)) + 3 * chance(cloud, puff);
        brush.oval(middle + glm::vec2(9.0F * float(puff), -0.6F * radius - lift),
                   {1.3F * radius, 0.75F * radius}, tone(lift == 0 ? 0x8898b4 : 0xa8acb8));
      }
    }
  }
  constexpr std::array<std::uint32_t, 3> ranges{0x60789c, 0x486888, 0x386060};
  for (int range = 0; range < 3; ++range) {
    std::vector<glm::vec2> ridge{{1240, 300}, {-600, 300}};
    for (int x = -600; x <= 1240; x += 4) {
      ridge.emplace_back(x, 44 + 44 * float(range) + (76 - 20 * float(range)) * grain({x, 0}, 64, 5 * range));
    }
    brush.polygon(ridge, tone(ranges[range]));
  }
}

void draw_pine(Brush& brush, glm::vec2 foot, float height) {
  brush.box(foot - glm::vec2(1.4F, height / 2), foot + glm::vec2(1.4F, 4), tone(0x584030));
  for (int tier = 0; tier < 5; ++tier) {
    const glm::vec2 hem = foot - glm::vec2(0, height * (0.15F + 0.15F * float(tier)));
    const glm::vec2 tip = hem - glm::vec2(0, 0.3F * height);
    const glm::vec2 side(height * (0.25F - 0.04F * float(tier)), 0);
    brush.polygon({hem - side, tip, hem + side, hem + glm::vec2(0, 2)}, tone(0x204434));
    brush.polygon({hem - side, tip, hem + glm::vec2(0.1F * side.x, -1)}, tone(0x34603c));
  }
}

void draw_oak(Brush& brush, glm::vec2 foot) {
  brush.polygon({foot + glm::vec2(-6, 4), foot + glm::vec2(-2.5F, -8), foot + glm::vec2(-3, -34),
                 foot + glm::vec2(3, -34), foot + glm::vec2(2.5F, -8), foot + glm::vec2(6, 4)},
                tone(0x604430));
  int seed = 0;
  for (const glm::vec2 clump :
       {glm::vec2{-8, -56}, {8, -57}, {-19, -44}, {19, -45}, {-12, -34}, {12, -34}, {0, -44}})
    brush.foliage(foot + clump, 12, 0x447034, ++seed);
}

/// The timbers of the mine, which are long enough to end behind the rock.
void draw_mine(Brush& brush) {
  for (const float x : {214.0F, 306.0F, 398.0F}) {
    for (const float side : {-1.0F, 1.0F}) {
      brush.box({x + 20 * side - 2, 264}, {x + 20 * side + 2, 344}, tone(pit_prop, 0.9F));
      brush.line({x + 20 * side, 298}, {x + 8 * side, 285}, 2.6F, tone(pit_prop, 0.75F));
    }
    brush.box({x - 27, 282}, {x + 27, 286.5F}, tone(pit_prop));
  }
  for (const float x : {488.0F, 498.0F}) brush.line({x + 8, 336}, {x - 22, 222}, 1.6F, tone(pit_prop));
  for (int rung = 1; rung < 15; ++rung) {
    const glm::vec2 at = glm::mix(glm::vec2(496, 336), glm::vec2(466, 222), float(rung) / 15);
    brush.line(at, at + glm::vec2(10, 0), 1.2F, tone(pit_prop, 1.15F));
  }
  for (int i = 0; i < 7; ++i)
    brush.disc({341 + 3.6F * float(i), 319 - 3 * chance(i, 4)}, 3, tone(i % 3 == 1 ? 0xffd860 : 0x888090));
  brush.polygon({{336, 319}, {368, 319}, {364, 332}, {340, 332}}, tone(0x9c6450));
  brush.box({335, 318}, {369, 320.5F}, tone(0x787888));
  for (const float x : {344.0F, 360.0F}) brush.disc({x, 333}, 3.6F, tone(0x585868));
}

/// How well plants grow at a place on the land's outline, from 0 to 1: out of doors, and under the sinkhole.
float lushness(glm::vec2 at) {
  if (at.y < 120 || at.x > 640) return 1;
  return at.y > 240 ? 0 : std::max(ramp(215, 150, at.x), ramp(70, 25, std::abs(at.x - 408)));
}

/// Calls `visit(place, seed)` about every `spacing` along the sides that face up (`way` 1) or down (-1).
template <class Visit>
void along_sides(std::span<const Segment> outline, float way, float spacing, Visit visit) {
  int seed = 0;
  for (const auto& [from, to] : outline) {
    const float length = glm::distance(from, to);
    if ((to.x - from.x) * way < 0.55F * length) continue;
    const int count = int(std::min(length / spacing + chance(++seed), 400.0F));
    for (int i = 0; i < count; ++i) {
      ++seed;
      visit(glm::mix(from, to, (float(i) + chance(seed)) / float(count)), seed);
    }
  }
}

void draw_land(std::span<const Segment> outline, Brush& brush, Drawing& drawing) {
  static const Swatch earth = stones(0x5c4030, 0xb88c68);
  along_sides(outline, -1, 11, [&](glm::vec2 at, int seed) {
    const float length = 4 + 16 * chance(seed, 1) * chance(seed, 2);
    if (at.y > 150) {
      brush.polygon({at + glm::vec2(-3, -3), at + glm::vec2(3, -3), at + glm::vec2(0, length)},
                    tone(0xb09480));
      return;
    }
    for (int leaf = 0; leaf < int(length) + 4; ++leaf) {
      brush.oval(at + glm::vec2(leaf % 2 == 0 ? 1 : -1, 1.8F * float(leaf)), {1.7F, 1},
                 tone(turf, 0.8F + 0.4F * chance(seed, leaf)), leaf % 2 == 0 ? 0.6F : -0.6F);
    }
  });
  drawing.fill(outline, earth, Placement::around({0, 0}, 56));
  along_sides(outline, 1, 2, [&](glm::vec2 at, int seed) {
    const float lush = lushness(at);
    brush.disc(at + lush * glm::vec2(0, 2.5F + 2 * chance(seed, 1)), 2.8F * lush, tone(turf, 0.7F));
  });
  along_sides(outline, 1, 1.1F, [&](glm::vec2 at, int seed) {
    if (chance(seed, 6) >= lushness(at)) return;
    const glm::vec2 tip =
        at + glm::vec2(3 * chance(seed, 2) - 1.5F, -1.5F - 4 * chance(seed, 3) * chance(seed, 4));
    brush.polygon({at + glm::vec2(-1.5F, 3), tip, at + glm::vec2(1.5F, 3)},
                  tone(turf, 0.9F + 0.35F * chance(seed, 5)));
    if (seed % 17 == 0) brush.disc(tip, 1.1F, tone(seed % 3 == 0 ? 0xd8b838 : 0xd8c8c8));
  });
}

/// Its colour comes from the light that the mist lets down, so it is painted pale.
void draw_water(std::span<const Segment> outline, Brush& brush, Drawing& drawing) {
  drawing.fill(outline, rgba(0x80b0c0));
  const Rect box = box_of(outline);
  for (int weed = 0; weed < 22; ++weed) {
    const float x = glm::mix(box.min.x, box.max.x, 0.18F + 0.62F * chance(weed, 9));
    const float depth = (box.max.y - box.min.y) *
                        (0.95F - 1.8F * std::pow((x - center_of(box).x) / (box.max.x - box.min.x), 2.0F));
    const glm::vec2 root(x, box.min.y + depth);
    brush.polygon(
        {root - glm::vec2(1.2F, 0), root + glm::vec2(6 * chance(weed, 1) - 3, -12 - 14 * chance(weed, 2)),
         root + glm::vec2(1.2F, 0)},
        tone(0x48885c));
  }
  for (const glm::vec2 part : {glm::vec2{0.36F, 0.25F}, {0.45F, 0.36F}, {0.66F, 0.2F}}) {
    const glm::vec2 fish = glm::mix(box.min, box.max, part);
    brush.oval(fish, {4, 1.7F}, tone(0xffa050));
    brush.polygon({fish + glm::vec2(3, 0), fish + glm::vec2(7, -2), fish + glm::vec2(7, 2)}, tone(0xffa050));
  }
  along_sides(outline, 1, 3, [&](glm::vec2 at, int seed) {
    brush.oval(at, {3 + 2 * chance(seed, 1), 0.7F}, tone(0xd8f0f8));
  });
}

void draw_crystal(const SceneWall& wall, std::span<const Segment> outline, Drawing& drawing) {
  const Color hue = glm::min(wall.emission, 1.0F);
  drawing.fill(outline, {glm::mix(hue, Color(1), 0.4F), 1});
  drawing.stroke(outline, {glm::vec4(1), 1.5F});
}

void dress(const Layout& layout, const Framing& view, Drawing& drawing) {
  static const Swatch cave_wall = stones(0x84808c, 0xd8d0c8);
  Brush brush(drawing);
  draw_distance(view.area(), brush, drawing);
  draw_oak(brush, {10, 166});
  // Each is its foot and its height.
  for (const glm::vec3 pine : {glm::vec3{-36, 160, 58},
                               {196, 86, 44},
                               {226, 80, 60},
                               {312, 77, 38},
                               {486, 84, 56},
                               {514, 88, 40},
                               {604, 108, 64},
                               {668, 111, 48}})
    draw_pine(brush, pine, pine.z);
  const std::vector<glm::vec2> hollow{{134, 112}, {200, 100}, {350, 92},  {372, 104}, {392, 108},
                                      {416, 96},  {500, 110}, {680, 160}, {680, 400}, {0, 400},
                                      {0, 240},   {130, 226}, {156, 190}, {150, 166}, {136, 144}};
  drawing.fill(sides_of(weathered(weathered(hollow, 3), 1)), cave_wall, Placement::around({0, 0}, 110));
  draw_mine(brush);
  for (const bool land : {false, true}) {
    for (std::size_t i = 0; i < layout.outlines.size(); ++i) {
      const SceneWall& wall = layout.scene.walls[i];
      if (land != (wall.name == "land")) continue;
      if (land) {
        draw_land(layout.outlines[i], brush, drawing);
      } else if (wall.material == ShapeMaterial::mist) {
        draw_water(layout.outlines[i], brush, drawing);
      } else if (wall.name == "crystal") {
        draw_crystal(wall, layout.outlines[i], drawing);
      } else {
        if (is_solid(wall))
          drawing.fill(layout.outlines[i], cave_wall, Placement::around({0, 0}, 40), {1.3F, 1.15F, 1, 1});
        drawing.stroke(layout.outlines[i], {rgba(0x786454), 2});
      }
    }
  }
}

std::string miner_picture(int frame) { return std::to_string(frame); }

const CutoutSheet& pictures() {
  static const CutoutSheet made = [] {
    CutoutSheet sheet({256, 64});
    for (int frame = 0; frame < stride_frames; ++frame) {
      // About his middle, where he is lit: his feet are in the rock's outline.
      sheet.add(miner_picture(frame), [&](Brush& brush) {
        brush.move_origin({0, miner_height / 2});
        draw_person(brush, {0x4880d0, 0x905830, 0xf0bc90, false, true}, Facing::right, frame);
        brush.line({1, -13}, {7, -14}, 1.8F, tone(0x4880d0, 0.8F));
        brush.box({6, -14}, {10, -8}, tone(0x484454));
        brush.box({6.7F, -13}, {9.3F, -9}, tone(0xfff0b8));
      });
    }
    return sheet;
  }();
  return made;
}

/// He walks up and down the gallery, on whatever floor a ray finds beneath him.
void walk_miner(const World& world, double seconds, Light& lantern, Cast& cast) {
  const float length = gallery.to.x - gallery.from.x;
  const auto walked = static_cast<float>(std::fmod(seconds * 18 + 110, 2 * length));
  const float way = walked < length ? 1 : -1;
  const glm::vec2 above = gallery.to - glm::vec2(std::abs(length - walked), 0);
  const Result<RayHit> floor = world.raycast({.eye = above, .direction = {0, 1}, .range = 60});
  const glm::vec2 middle = (floor ? floor.value().point : above) - glm::vec2(0, miner_height / 2);
  cast.uprights.push_back({*pictures().find(miner_picture(stride_frame(walked))),
                           {middle, 0},
                           Form::column,
                           1,
                           way < 0,
                           {},
                           true});
  lantern.position = middle + glm::vec2(8 * way, 0);
  lantern.intensity *= 1 + 0.1F * flicker(seconds, 4, 1);
}

void animate(const Scene& scene, const World& world, double seconds, Cast& cast) {
  for (std::size_t i = 0; i < scene.suns.size(); ++i) {
    if (scene.suns[i].name == "sun") cast.suns[i].direction += 0.24F * float(std::sin(seconds / 6));
  }
  for (std::size_t i = 0; i < scene.lights.size(); ++i) {
    if (scene.lights[i].name == "lantern") walk_miner(world, seconds, cast.lights[i], cast);
    cast.props.push_back({PropKind::halo, cast.lights[i].position, 16, cast.lights[i].color});
  }
  for (const SceneWall& wall : scene.walls) {
    if (wall.name != "crystal" || wall.points.empty()) continue;
    const Rect box = box_of(sides_of(wall.points));
    cast.props.push_back(
        {PropKind::halo, placed(wall, center_of(box)), longer_side(box), 0.25F * wall.emission});
  }
}

}  // namespace
}  // namespace hillside

BuiltIn hillside_scene() {
  return {
      .name = "demo:hillside",
      .about = "A side view under a sun and a sky. The caves grow dark by themselves, and so does the lake.",
      .build = hillside::build,
      .dress = hillside::dress,
      .animate = hillside::animate,
      .lamp = {.position = {556, 262},
               .range = 70,
               .color = rgb(0xffe0b0),
               .intensity = 0.5F,
               .source_radius = 2},
      .cutouts = []() -> const Bitmap& { return hillside::pictures().bitmap(); }};
}

}  // namespace sightline::app
