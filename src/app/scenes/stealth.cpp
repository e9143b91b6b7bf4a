// A museum at night: sight apart from light, fog of war, and guards with spot lights.
#include <algorithm>
#include <array>
#include <cmath>

#include "app/paint/bake.hpp"
#include "app/scenes/built_in.hpp"
#include "app/scenes/guards.hpp"
#include "app/scenes/swatches.hpp"

namespace sightline::app {
namespace {

struct Patrol {
  const char* guard;
  Round round;
};

constexpr std::array<Patrol, 4> patrols{{
    {"hall guard", {{{790, 300}, {790, 440}, {490, 440}, {490, 290}}}},
    {"west guard", {{{110, 100}, {320, 100}, {320, 255}, {110, 255}}}},
    {"east guard", {{{1170, 250}, {960, 250}, {960, 100}, {1170, 100}}}},
    {"south guard", {{{850, 600}, {440, 600}, {440, 640}, {850, 640}}}},
}};

void add_museum_walls(Scene& scene) {
  SceneWall shell = solid("wall", corners_of({{24, 24}, {1256, 696}}));
  shell.holes = {corners_of({{40, 40}, {1240, 680}})};
  scene.walls = {shell};
  // Each is the two ends of a wall's middle line.
  // clang-format off
  for (const glm::vec4 run : {
           glm::vec4{390, 40, 390, 90}, {390, 170, 390, 400}, {390, 490, 390, 580}, {390, 660, 390, 680},
           {890, 40, 890, 90}, {890, 170, 890, 330}, {890, 420, 890, 580}, {890, 660, 890, 680},
           {40, 320, 170, 320}, {260, 320, 390, 320}, {890, 320, 1020, 320}, {1110, 320, 1240, 320},
           {390, 200, 590, 200}, {690, 200, 890, 200}, {390, 545, 520, 545}, {600, 545, 680, 545},
           {760, 545, 890, 545}, {1060, 500, 1240, 500}, {1060, 500, 1060, 560}, {1060, 640, 1060, 680}}) {
    // clang-format on
    const Rect line({run.x, run.y}, {run.z, run.w});
    scene.walls.push_back(box_solid("wall", center_of(line), (line.max - line.min) / 2.0F + 8.0F));
  }
  for (SceneWall door : {box_solid("door", {1060, 600}, {4, 32}), box_solid("door", {390, 130}, {4, 32})}) {
    door.role = WallRole::door;
    scene.walls.push_back(door);
  }
}

void add_museum_exhibits(Scene& scene) {
  for (const float x : {550.0F, 730.0F}) {
    for (const float y : {250.0F, 490.0F}) {
      scene.walls.push_back(round_solid("pillar", {x, y}, 16));
    }
  }
  for (const glm::vec2 place : {glm::vec2{570, 365}, {710, 365}, {480, 120}, {800, 120}, {1065, 175}}) {
    scene.walls.push_back(round_solid("pillar", place, 21));
  }
  scene.walls.push_back(box_solid("tomb", {215, 178}, {50, 24}));
  scene.walls.push_back(box_solid("tomb", {975, 480}, {42, 20}, full_turn / 4));
  for (const glm::vec4 crate : {glm::vec4{80, 372, 24, 0},
                                {132, 364, 17, 0.3F},
                                {200, 470, 25, 0.15F},
                                {246, 512, 17, 0.7F},
                                {110, 560, 21, -0.2F},
                                {310, 620, 24, 0.1F},
                                {1180, 400, 20, 0.4F}}) {
    scene.walls.push_back(box_solid("crate", crate, glm::vec2(crate.z), crate.w));
  }
  for (const glm::vec2 place : {glm::vec2{640, 365}, {640, 110}, {1160, 590}}) {
    scene.walls.push_back(box_solid("case", place, {17, 17}));
    scene.walls.back().role = WallRole::window;
    add_light(scene, "exhibit", {place, 150, rgb(0x30d8a0), 0.5F, 6});
  }
}

/// Two discs of mist, one within the other, so that it is thickest in the middle.
void add_smoke_bomb(Scene& scene) {
  for (const float radius : {78.0F, 48.0F}) {
    SceneWall& puff = scene.walls.emplace_back(round_solid("smoke", {640, 452}, radius, 20));
    puff.material = ShapeMaterial::mist;
    puff.color = Color(0.4F);
    puff.thickness = 60;
  }
}

Scene build_stealth() {
  Scene scene;
  scene.bounds = Rect({0, 0}, {1280, 720});
  scene.settings = {.ambient = rgb(0x2c3a70), .wall_depth = 14, .remembered = rgb(0x505050)};
  add_museum_walls(scene);
  add_museum_exhibits(scene);
  add_smoke_bomb(scene);
  scene.zones.push_back({{.points = regular_polygon({740, 620}, 74, 32),
                          .ambient = rgb(0x0c0418),
                          .fade = 22,
                          .light = Color(0)},
                         "darkness spell"});
  for (const Patrol& patrol : patrols) {
    add_light(scene, patrol.guard,
              {.position = patrol.round[0],
               .range = 380,
               .color = rgb(0xffd060),
               .intensity = 0.95F,
               .source_radius = 2,
               .cone = 0.85F,
               .cone_softness = 0.35F,
               .height = 150});
  }
  for (const glm::vec2 place : {glm::vec2{660, 668}, {215, 50}, {1228, 400}, {52, 640}}) {
    add_light(scene, "night light", {place, 230, rgb(0xff9850), 0.75F, 5});
  }
  scene.viewers.push_back({.position = {452, 445},
                           .range = 900,
                           .name = "thief",
                           .night_vision = rgb(0x6078b8),
                           .night_range = 210});
  return scene;
}

void dress_stealth(const Layout& layout, const Framing& /*view*/, Drawing& drawing) {
  const Placement boards{{0, 0}, {440, 0}, {0, 220}};
  drawing.fill(sides_of(Rect({30, 30}, {1250, 690})), swatches::planks(), boards, {1, 1.05F, 1.15F, 1});
  drawing.fill(sides_of(Rect({390, 200}, {890, 545})), swatches::marble(),
               Placement::around({640, 365}, 200));
  drawing.fill(sides_of(Rect({30, 320}, {390, 690})), swatches::flagstones(), Placement::around({0, 0}, 200));
  drawing.stamp(swatches::carpet(), {{440, 580}, {400, 0}, {0, 76}});
  drawing.stamp(swatches::carpet(), {{530, 76}, {220, 0}, {0, 68}});
  shade_corners(layout, 10, 0.45F, drawing);
  // Outlines go down first, so that walls which overlap join up.
  for (std::size_t i = 0; i < layout.outlines.size(); ++i) {
    const SceneWall& wall = layout.scene.walls[i];
    if (wall.name == "wall" || wall.name.empty()) drawing.stroke(layout.outlines[i], {rgba(0x20222c), 3});
  }
  for (std::size_t i = 0; i < layout.outlines.size(); ++i) {
    const SceneWall& wall = layout.scene.walls[i];
    const std::vector<Segment>& outline = layout.outlines[i];
    if (wall.material == ShapeMaterial::mist) continue;
    if (wall.role == WallRole::door) {
      drawing.fill(outline, rgba(0xd08840, wall.open ? 0.25F : 1));
    } else if (wall.role == WallRole::window) {
      drawing.fill(outline, rgba(0x284858, 0.85F));
      drawing.stroke(outline, {rgba(0xe0f4ff), 2});
      drawing.stamp(swatches::crystal(), {wall.position + glm::vec2(-11, 4), {16, -16}, {7, 7}});
    } else if (const Swatch* stamp = swatches::stamp_named(wall.name)) {
      drawing.stamp(*stamp, placement_of(wall));
    } else if (is_solid(wall)) {
      drawing.fill(outline, rgba(0xe8e4dc));
    }
  }
}

/// The bomb bursts every twelve seconds, and then thins out. Gives the part of its smoke that is left.
float billow_smoke(const Scene& scene, double seconds, Cast& cast) {
  const auto age = static_cast<float>(std::fmod(seconds + 2, 12));
  const float density = std::max(ramp(0, 0.8F, age) * ramp(12, 5, age), 0.01F);
  for (std::size_t i = 0; i < scene.walls.size(); ++i) {
    const SceneWall& wall = scene.walls[i];
    if (wall.name != "smoke" || wall.points.empty()) continue;
    ShapeOptions options = options_of(wall, i);
    options.thickness = std::min(wall.thickness / density, coordinate_limit);
    cast.changes.push_back({.shape = cast.shapes[i], .options = options});
    const float radius = glm::length(wall.points[0]);
    for (int puff = 0; puff < 7; ++puff) {
      const float turn = full_turn * float(puff) / 7 + 0.05F * age;
      cast.props.push_back(
          {.kind = PropKind::smoke,
           .position = wall.position + heading(turn) * radius * 0.55F * ramp(-0.8F, 0.8F, age),
           .radius = 0.8F * radius,
           .rotation = 3 * turn + 0.1F * age,
           .opacity = 0.9F * density});
    }
  }
  return density;
}

/// A guard sees through thin smoke but not thick, and not into the spell.
bool shows_through(const World& world, const Cast& cast, float smoke, glm::vec2 guard, glm::vec2 thief) {
  const Color clear = world.transmission({guard, 0}, {thief, 0});
  const auto hides = [&](const AmbientZone& zone) {
    const Rect box = box_of(sides_of(zone.points));
    return zone.light == Color(0) && glm::distance(center_of(box), thief) < longer_side(box) / 2 - zone.fade;
  };
  return std::pow(clear.g, smoke) > 0.3F && std::none_of(cast.zones.begin(), cast.zones.end(), hides);
}

/// Null for a light that is no guard's.
const Patrol* patrol_of(const SceneLight& light) {
  for (const Patrol& patrol : patrols) {
    if (light.name == patrol.guard) return &patrol;
  }
  return nullptr;
}

/// A guard for each of their lights. They start afresh on their rounds if one is edited, or time jumps.
Watch& watch_for(const Scene& scene, double seconds, Cast& cast) {
  std::vector<Round> rounds;
  for (const SceneLight& light : scene.lights) {
    const Patrol* patrol = patrol_of(light);
    if (patrol == nullptr) continue;
    for (glm::vec2& corner : rounds.emplace_back(patrol->round))
      corner += light.light.position - patrol->round[0];
  }
  Watch& watch = cast.watch;
  const auto keeps = [](const Guard& guard, const Round& round) { return guard.round == round; };
  if (watch.is_at(seconds) &&
      std::equal(watch.guards.begin(), watch.guards.end(), rounds.begin(), rounds.end(), keeps))
    return watch;
  watch = {};
  for (const Round& round : rounds) watch.post(round, seconds);
  return watch;
}

void animate_stealth(const Scene& scene, const World& world, double seconds, Cast& cast) {
  if (cast.viewers.empty()) return;
  const glm::vec2 thief = cast.viewers[0].eye;
  for (std::size_t i = 0; i < scene.zones.size(); ++i) {
    if (scene.zones[i].name != "darkness spell") continue;
    const Rect box = box_of(sides_of(scene.zones[i].zone.points));
    for (const glm::vec2 spark : regular_polygon(center_of(box), 0.4F * longer_side(box), 12,
                                                 float(std::fmod(seconds / 3, full_turn))))
      cast.props.push_back({PropKind::halo, spark, 14, rgb(0xa050ff)});
  }
  const float smoke = billow_smoke(scene, seconds, cast);
  Watch& watch = watch_for(scene, seconds, cast);
  watch.advance(world, thief, seconds);
  bool spotted = false;
  auto guard = watch.guards.begin();
  for (std::size_t i = 0; i < scene.lights.size(); ++i) {
    if (patrol_of(scene.lights[i]) == nullptr) continue;
    Light& light = cast.lights[i];
    light.direction = guard->facing + (guard->sees_thief ? 0.05F : 0.3F) * flicker(seconds, 0.4F, int(i));
    light.position = guard->place + rotated({12, 5}, light.direction);
    VisibilityPolygon beam;
    world.visibility({light.position, light.range * 0.7F, light.direction, light.cone}, beam);
    guard->sees_thief = beam.contains(thief) && shows_through(world, cast, smoke, light.position, thief);
    spotted = spotted || guard->sees_thief;
    if (guard->duty == Guard::Duty::search) light.color = rgb(0xff9040);
    if (guard->sees_thief || guard->duty == Guard::Duty::chase) light.color = rgb(0xff5040);
    cast.props.push_back({PropKind::figure, guard->place, 17, rgb(0xffc0a0), light.direction});
    cast.props.push_back({PropKind::halo, guard->place, 40, rgb(0x803018)});
    cast.props.push_back({PropKind::halo, light.position, 16, light.color});
    ++guard;
  }
  cast.props.push_back({PropKind::figure, thief, 16, rgb(0x80ffb0)});
  cast.props.push_back({PropKind::halo, thief, 44, spotted ? rgb(0xc02010) : rgb(0x186038)});
}

}  // namespace

BuiltIn stealth_scene() {
  return {"demo:stealth",
          "You are a thief: you see what it sees, and remember the rest in grey. Guards hear you run, chase "
          "you and search by shortest paths. Smoke and the spell hide you.",
          build_stealth,
          dress_stealth,
          animate_stealth,
          {.position = {452, 445}, .range = 110, .color = rgb(0xb0c8ff), .intensity = 0.3F},
          {{70, 640},
           {170, 600},
           {160, 430},
           {215, 330},
           {215, 270},
           {300, 400},
           {330, 540},
           {420, 620},
           {560, 600},
           {560, 530}}};
}

}  // namespace sightline::app
