// A village in three-quarter view: heights, a sun, stained glass, a zone under a roof, and upright sprites.
// This file makes it live: the time of day, the villagers' walks, and which pictures stand where.
#include <algorithm>
#include <cmath>

#include "app/paint/bake.hpp"
#include "app/scenes/village/plan.hpp"

namespace sightline::app {
namespace village {
namespace {

constexpr float opening_hour = 19;
constexpr float sunrise = 5.25F;
constexpr float sunset = 19.75F;

const CutoutSheet& pictures() {
  static const CutoutSheet made = [] {
    CutoutSheet sheet({1024, 1024});
    draw_buildings(sheet);
    draw_things(sheet);
    return sheet;
  }();
  return made;
}

struct Daylight {
  Color ambient;
  SunLight sun;  ///< By night, the moon.
  float lamps;   ///< From 0 for out to 1 for fully lit.
};

Daylight daylight_at(float hour) {
  struct Key {
    float hour;
    std::uint32_t ambient;
    std::uint32_t sun;
  };
  constexpr std::array<Key, 12> keys{{{0, 0x283260, 0x243454},
                                      {4.25F, 0x283260, 0x243454},
                                      {sunrise, 0x484878, 0x000000},
                                      {6.25F, 0x7074a0, 0xa87450},
                                      {8.5F, 0x8c98bc, 0x84704c},
                                      {12.5F, 0x98a4c4, 0x78684c},
                                      {16.5F, 0x8c90b4, 0x90744c},
                                      {18.2F, 0x646494, 0xb07840},
                                      {opening_hour, 0x484c80, 0x744020},
                                      {sunset, 0x3c4074, 0x000000},
                                      {21, 0x283260, 0x243454},
                                      {24, 0x283260, 0x243454}}};
  std::size_t next = 1;
  while (next + 1 < keys.size() && keys[next].hour < hour) ++next;
  const Key& before = keys[next - 1];
  const float part = (hour - before.hour) / (keys[next].hour - before.hour);
  // The sun rises on the right, passes behind the viewer and sets on the left. The moon stands still.
  const float day = (hour - sunrise) / (sunset - sunrise);
  const bool is_day = day > 0 && day < 1;
  const float degree = full_turn / 360;
  return {glm::mix(rgb(before.ambient), rgb(keys[next].ambient), part),
          {.direction = degree * (is_day ? 352 - 180 * (1 - day) * (1 - day) : 215),
           .elevation = degree * (is_day ? 15 + 33 * std::sin(day * full_turn / 2) : 42),
           .color = glm::mix(rgb(before.sun), rgb(keys[next].sun), part),
           .source_angle = 0.7F * degree},
          std::max(ramp(6.4F, 5.2F, hour), ramp(17.9F, opening_hour, hour))};
}

/// A walk that ends where it began.
struct Route {
  std::vector<glm::vec2> stops;
  float speed;
};

const std::array<Route, villager_looks>& routes() {
  static const std::array<Route, villager_looks> all{{
      {{{134, 166}, {92, 180}, {120, 180}, {120, 228}, {250, 228}, {120, 228}, {120, 180}, {150, 174}}, 15},
      {{{248, 238}, {310, 226}, {400, 238}, {610, 238}, {400, 238}, {310, 226}, {60, 246}}, 19},
      {{{352, 190}, {300, 190}, {296, 262}, {334, 296}, {334, 352}, {334, 296}, {392, 262}, {396, 190}}, 17},
      {{{472, 249}, {529, 246}, {529, 162}, {529, 246}, {420, 249}}, 13},
      {{{478, 278}, {540, 274}, {536, 312}, {468, 314}}, 10},
      {{{398, 220}, {446, 222}, {398, 220}, {272, 176}, {272, 148}, {272, 176}}, 14},
  }};
  return all;
}

struct Pace {
  glm::vec2 offset;  ///< From the first stop.
  glm::vec2 way;
  int frame;
};

Pace pace_at(const Route& route, double seconds) {
  const std::vector<Segment> legs = sides_of(route.stops);
  double length = 0;
  for (const Segment& leg : legs) length += glm::distance(leg.from, leg.to);
  auto left = static_cast<float>(std::fmod(seconds * route.speed, length));
  const int frame = stride_frame(left);
  std::size_t leg = 0;
  for (; leg + 1 < legs.size() && left > glm::distance(legs[leg].from, legs[leg].to); ++leg)
    left -= glm::distance(legs[leg].from, legs[leg].to);
  const glm::vec2 way = glm::normalize(legs[leg].to - legs[leg].from);
  return {legs[leg].from + way * left - route.stops[0], way, frame};
}

Scene build() {
  Scene scene;
  lay_out(scene);
  for (const Route& route : routes()) {
    SceneWall& body = scene.walls.emplace_back(round_solid("villager", route.stops[0], 3.2F, 8));
    body.top = 23;
    body.material = ShapeMaterial::body;
  }
  const Daylight daylight = daylight_at(opening_hour);
  scene.settings.ambient = daylight.ambient;
  scene.suns.push_back({daylight.sun, "sun"});
  return scene;
}

/// Does nothing if there is no such picture.
void stand(Cast& cast, const std::string& picture, glm::vec3 origin, Form form, float opacity = 1,
           bool mirrored = false, ShapeId body = {}, bool moves = false) {
  if (const Cutout* cutout = pictures().find(picture))
    cast.uprights.push_back({*cutout, origin, form, opacity, mirrored, body, moves});
}

/// 1 for a place in the inn, falling to 0 a few steps from its door.
float presence_in_inn(glm::vec2 place) {
  const glm::vec2 door = inn.front + glm::vec2(inn_openings[1].x, 0);
  return touches(inn.floor(), {place, place}) ? 1 : ramp(16, 8, glm::distance(place, door));
}

/// Returns how far the inn's roof should be off for them.
float walk_villagers(const Scene& scene, double seconds, Cast& cast) {
  float indoors = 0;
  int look = 0;
  for (std::size_t i = 0; i < scene.walls.size(); ++i) {
    const SceneWall& wall = scene.walls[i];
    if (wall.name != "villager") continue;
    const Pace pace = pace_at(routes()[look], seconds);
    const glm::vec2 place =
        glm::clamp(wall.position + pace.offset, -coordinate_limit / 2, coordinate_limit / 2);
    const Facing facing = std::abs(pace.way.x) > 0.6F ? Facing::right
                          : pace.way.y > 0            ? Facing::toward
                                                      : Facing::away;
    cast.changes.push_back({cast.shapes[i], Transform{place, wall.rotation}});
    stand(cast, villager_picture(look, facing, pace.frame), {place, 0}, Form::column, 1, pace.way.x < 0,
          cast.shapes[i], true);
    indoors = std::max(indoors, presence_in_inn(place));
    look = (look + 1) % villager_looks;
  }
  return indoors;
}

void stand_things(const Scene& scene, float lamps, Cast& cast) {
  for (std::size_t i = 0; i < scene.walls.size(); ++i) {
    const SceneWall& wall = scene.walls[i];
    const glm::vec3 foot(wall.position, 0);
    if (wall.name == "low wall") {
      stand(cast, wall.name, foot + glm::vec3(0, 2, 0), Form::wall);
    } else if (wall.kind == WallKind::line) {
      stand(cast, wall.name, foot + glm::vec3(0, 0, wall.bottom), Form::wall);
    } else if (wall.material == ShapeMaterial::body) {
      stand(cast, wall.name, foot, Form::column, 1, false, cast.shapes[i]);
      stand(cast, wall.name + " crown", {wall.position, crown_height}, Form::ball);
      if (wall.name == "street lamp") stand(cast, "lantern", foot, Form::shining, lamps);
    }
  }
}

/// The slope rises away from the eaves at 45 degrees, just clear of the slabs that cast its shadow.
void lay_roof(const Building& building, ShapeId eaves, float opacity, Cast& cast) {
  const Cutout& picture = *pictures().find(std::string(building.name) + " roof");
  const glm::vec3 origin(building.front + glm::vec2(0, overhang), building.eaves + 0.5F);
  const glm::vec3 down_slope(0, 0.5F, -0.5F);
  const glm::vec2 size = picture.box.max - picture.box.min;
  cast.uprights.push_back(
      {.cutout = picture,
       .origin = origin,
       .form = Form::plane,
       .opacity = opacity,
       .surface = {.corner = origin + glm::vec3(picture.box.min.x, 0, 0) + down_slope * picture.box.min.y,
                   .across = {size.x, 0, 0},
                   .down = down_slope * size.y,
                   .shape = eaves,
                   .shading = 0.3F}});
}

/// Under fog a whole building shows if any part of the shape at its middle does: its eaves, or the tower.
void stand_building(const Scene& scene, const Building& building, float opacity, float lamps, Cast& cast) {
  const auto found = std::find_if(scene.walls.begin(), scene.walls.end(), [&](const SceneWall& wall) {
    return wall.position == center_of(building.floor());
  });
  const ShapeId whole = found == scene.walls.end() ? ShapeId() : cast.shapes[found - scene.walls.begin()];
  const std::string name = building.name;
  stand(cast, name + " front", {building.front, 0}, Form::wall, opacity, false, whole);
  stand(cast, name + " windows", {building.front, 0}, Form::shining, opacity * lamps);
  if (name != tower.name) return lay_roof(building, whole, opacity, cast);
  stand(cast, "tower roof", {building.front + glm::vec2(0, 1), building.eaves}, Form::wall, opacity, false,
        whole);
}

/// Dims and flickers the scene's lights, and gives them their flames and halos.
void tend_lights(const Scene& scene, double seconds, float lamps, float inn_open, Cast& cast) {
  for (std::size_t i = 0; i < scene.lights.size(); ++i) {
    const std::string& name = scene.lights[i].name;
    Light& light = cast.lights[i];
    const bool hearth = name == "hearth";
    if (name == "street lamp" || name == "candles" || name == "campfire") light.intensity *= lamps;
    if (name == "indoors") light.intensity *= 0.15F + 0.85F * lamps;
    if (name == "street lamp") {
      cast.props.push_back({PropKind::halo, light.position - glm::vec2(0, light.height), 30,
                            light.color * 0.8F * lamps, 0, light.position});
    } else if (hearth || name == "campfire") {
      light.intensity *= 1 + 0.14F * flicker(seconds, 5, int(i));
      add_flames(cast, light.position - glm::vec2(0, hearth ? 8 : 3), hearth ? 4 : 6, seconds,
                 hearth ? inn_open : lamps);
    } else if (name.empty()) {
      cast.props.push_back({PropKind::halo, light.position, 10, light.color});
    }
  }
}

void add_fireflies(double seconds, float lamps, Cast& cast) {
  for (int i = 0; i < 26 && lamps > 0; ++i) {
    const glm::vec2 home = i % 2 == 0 ? center_of(garden) : glm::vec2(150 + 18 * i, 60 + 260 * (i % 4 / 2));
    const glm::vec2 drift(flicker(seconds, 0.12F, 2 * i), flicker(seconds, 0.12F, 2 * i + 1));
    const glm::vec2 place = home + heading(float(i) * 2.4F) * glm::vec2(70, 30) * chance(i) + 30.0F * drift;
    cast.props.push_back({PropKind::halo, place, 5,
                          rgb(0xe0ff70) * lamps * ramp(-0.1F, 0.3F, flicker(seconds, 0.6F, i + 60))});
  }
}

void animate(const Scene& scene, const World& /*world*/, double seconds, Cast& cast) {
  // Until an hour is chosen, the scene's own sun and ambient hold, so that they can be edited.
  const Daylight daylight = daylight_at(cast.hour.value_or(opening_hour));
  if (cast.hour) cast.settings.ambient = daylight.ambient;
  for (std::size_t i = 0; i < scene.suns.size(); ++i) {
    if (cast.hour && scene.suns[i].name == "sun") cast.suns[i] = daylight.sun;
  }
  float inn_open = walk_villagers(scene, seconds, cast);
  if (cast.lights.size() > scene.lights.size())
    inn_open = std::max(inn_open, presence_in_inn(cast.lights.back().position));
  tend_lights(scene, seconds, daylight.lamps, inn_open, cast);

  add_fireflies(seconds, daylight.lamps, cast);
  stand_things(scene, daylight.lamps, cast);
  stand(cast, "inn inside", {inn.front - glm::vec2(0, inn.depth - wall_thickness), 0}, Form::wall, inn_open);
  stand(cast, "inn cutaway", {inn.front, 0}, Form::wall, inn_open);
  stand_building(scene, inn, 1 - inn_open, daylight.lamps, cast);
  for (const Building& building : {chapel, tower, cottage})
    stand_building(scene, building, 1, daylight.lamps, cast);
}

}  // namespace
}  // namespace village

BuiltIn village_scene() {
  return {
      .name = "demo:village",
      .about = "Heights, a sun, stained glass and upright sprites. Take the light into the inn, on the left.",
      .build = village::build,
      .dress = village::dress_ground,
      .animate = village::animate,
      .lamp = {.position = {268, 286},
               .range = 80,
               .color = rgb(0xffe0b0),
               .intensity = 0.5F,
               .source_radius = 1,
               .height = 18},
      .cutouts = []() -> const Bitmap& { return village::pictures().bitmap(); },
      .hour = village::opening_hour};
}

}  // namespace sightline::app
