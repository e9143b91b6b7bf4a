// A keep in isometric view: two storeys, a bridge, dust in the sunbeams, and smoke. Every wall is drawn as
// the surfaces of its shape. This file puts those in order, and makes the people walk and the smoke drift.
#include <algorithm>
#include <array>
#include <cmath>

#include "app/paint/bake.hpp"
#include "app/scenes/keep/plan.hpp"

namespace sightline::app {
namespace keep {
namespace {

const CutoutSheet& pictures() {
  static const CutoutSheet made = [] {
    CutoutSheet sheet({1024, 1024});
    draw_pictures(sheet);
    return sheet;
  }();
  return made;
}

/// From the back to the front. Within one, what is nearer is drawn later.
enum class Tier : std::uint8_t { behind, back, ground, front, yard, deck, upstairs, rail, tower, before };

float depth_of(Tier tier, glm::vec2 place = {0, 0}) { return 4096 * float(tier) + place.x + place.y; }

/// For what stands on the ground.
Tier tier_at(glm::vec2 place) {
  if (touches(hall, {place, place})) return Tier::ground;
  if (place.x < hall.max.x && place.y < hall.max.y) return Tier::behind;
  return place.x > tower.min.x && place.y > tower.min.y ? Tier::before : Tier::yard;
}

struct Finish {
  const char* name;
  const char* sides;
  const char* lid;
  std::optional<Tier> tier;  ///< If set, those of this name are drawn in the scene's order.
};

constexpr std::array<Finish, 8> finishes{{{"back wall", "stone", "flags", Tier::back},
                                          {"front wall", "stone", "flags", Tier::front},
                                          {"deck", "planks", "planks", Tier::deck},
                                          {"far rail", "planks", "planks", Tier::deck},
                                          {"near rail", "planks", "planks", Tier::rail},
                                          {"tower", "stone", "flags", Tier::tower},
                                          {"woodwork", "planks", "planks", {}},
                                          {"stonework", "stone", "flags", {}}}};

/// The part of a cloth that a surface takes. A side's goes by where it is, so that courses of stone line up.
Cutout cut_from(const char* name, const Surface& surface) {
  const Cutout& cloth = *pictures().find(name);
  const glm::vec2 whole = cloth.box.max - cloth.box.min;
  const glm::vec2 room = whole - 2 * cutout_step;
  const glm::vec2 size = glm::min({glm::length(surface.across), glm::length(surface.down)}, room);
  const glm::vec2 wanted(glm::dot(surface.corner, glm::normalize(surface.across)), -surface.corner.z - 2);
  const glm::vec2 first =
      cutout_step + glm::round(glm::min(glm::mod(wanted, glm::vec2(48, eaves + 6)), room - size));
  const auto place = [&](glm::vec2 at) { return glm::mix(cloth.source.min, cloth.source.max, at / whole); };
  return {{place(first), place(first + size)}, {{0, 0}, size}};
}

/// The hall's front walls are cut low, to show what is inside.
void cut_down(Surface& surface) {
  surface.corner.z = cut_height;
  if (surface.down.z != 0) surface.down.z = -cut_height;
}

void stand_walls(const Scene& scene, const World& world, Cast& cast) {
  std::vector<Surface> surfaces;
  for (std::size_t i = 0; i < scene.walls.size(); ++i) {
    const SceneWall& wall = scene.walls[i];
    if (wall.name == "pine") {
      cast.uprights.push_back({.cutout = *pictures().find("pine"),
                               .origin = {wall.position, 0},
                               .form = Form::column,
                               .body = cast.shapes[i],
                               .depth = depth_of(tier_at(wall.position), wall.position)});
    }
    if (wall.name == "cut away" || wall.material != ShapeMaterial::opaque) continue;
    const Finish& finish = *std::find_if(finishes.begin(), finishes.end() - 1,
                                         [&](const Finish& each) { return wall.name == each.name; });
    // What lies on top of other things is drawn after them all.
    const glm::vec2 nearest =
        wall.bottom > 0 ? placed(wall, box_of(sides_of(wall.points)).max) : wall.position;
    const float depth = finish.tier ? depth_of(*finish.tier) : depth_of(tier_at(wall.position), nearest);
    surfaces.clear();
    surfaces_of(world, cast.shapes[i], cast.camera, surfaces);
    for (Surface& surface : surfaces) {
      const bool is_lid = surface.down.z == 0;
      if (finish.tier == Tier::front) cut_down(surface);
      // Under fog, a wall shows where the floor before it does, and not all at once.
      if (!is_lid && wall.bottom == 0) surface.shape = {};
      surface.shading = 0.55F;
      cast.uprights.push_back({.cutout = cut_from(is_lid ? finish.lid : finish.sides, surface),
                               .form = Form::plane,
                               .depth = depth,
                               .surface = surface});
    }
  }
}

/// Lays a picture on a wall. `top` is the middle of its top, and `right` the way along the wall.
void hang(const char* name, glm::vec3 top, glm::vec2 right, Tier tier, Cast& cast) {
  const Cutout& picture = *pictures().find(name);
  const glm::vec2 size = picture.box.max - picture.box.min;
  cast.uprights.push_back(
      {.cutout = picture,
       .form = Form::plane,
       .depth = depth_of(tier, {1, 0}),
       .surface = {.corner = top + glm::vec3(right * picture.box.min.x, -picture.box.min.y),
                   .across = {right * size.x, 0},
                   .down = {0, 0, -size.y},
                   .shading = 0.55F}});
}

void hang_pictures(Cast& cast) {
  for (const float x : {48.0F, 104.0F, 160.0F}) hang("banner", {x, 0, 90}, {1, 0}, Tier::back, cast);
  hang("banner", {0, 28, 90}, {0, -1}, Tier::back, cast);
  hang("banner", {center_of(tower).x, tower.max.y, 80}, {1, 0}, Tier::tower, cast);
  hang("tower door", {tower.max.x, 12, 32}, {0, -1}, Tier::tower, cast);
  hang("loophole", {tower.max.x, 12, 70}, {0, -1}, Tier::tower, cast);
}

/// To and fro.
struct Walk {
  glm::vec2 from;
  glm::vec2 to;
  float height;
  float speed;
};

constexpr std::array<Walk, walker_looks> walks{
    {{{36, 13}, {272, 13}, storey, 17}, {{40, 62}, {160, 76}, 0, 12}, {{248, -70}, {248, 200}, 0, 20}}};

Scene build() {
  Scene scene;
  lay_out(scene);
  for (const Walk& walk : walks) {
    SceneWall& body = scene.walls.emplace_back(round_solid("walker", walk.from, 3.2F, 8));
    body.bottom = walk.height;
    body.top = walk.height + 23;
    body.material = ShapeMaterial::body;
  }
  add_light(scene, "torch", {walks[0].from, 70, rgb(0xffa050), 0.6F, 1});
  scene.lights.back().light.height = storey + 20;
  return scene;
}

void walk_people(const Scene& scene, double seconds, Cast& cast) {
  int look = 0;
  for (std::size_t i = 0; i < scene.walls.size(); ++i) {
    const SceneWall& wall = scene.walls[i];
    if (wall.name != "walker") continue;
    const Walk& walk = walks[look];
    const float length = glm::distance(walk.from, walk.to);
    const auto walked = static_cast<float>(std::fmod(seconds * walk.speed + 0.72F * length, 2 * length));
    const glm::vec2 way = (walk.to - walk.from) / (walked < length ? length : -length);
    const glm::vec2 offset = (walk.to - walk.from) * (1 - std::abs(1 - walked / length));
    const glm::vec2 place = glm::clamp(wall.position + offset, -coordinate_limit / 2, coordinate_limit / 2);
    cast.changes.push_back({cast.shapes[i], Transform{place, wall.rotation}});
    const Facing facing = way.x + way.y > 0 ? Facing::right : Facing::away;
    cast.uprights.push_back({*pictures().find(walker_picture(look, facing, stride_frame(walked))),
                             {place, wall.bottom},
                             Form::column,
                             1,
                             way.x < way.y,
                             cast.shapes[i],
                             true,
                             depth_of(wall.bottom > 0 ? Tier::upstairs : tier_at(place), place)});
    for (std::size_t lamp = 0; look == 0 && lamp < scene.lights.size(); ++lamp) {
      if (scene.lights[lamp].name == "torch") cast.lights[lamp].position = place + way * 11.0F;
    }
    look = (look + 1) % walker_looks;
  }
}

/// Each puff rises from its fire, thins out on the wind, and begins again.
void drift_smoke(const Scene& scene, double seconds, Cast& cast) {
  int puff = 0;
  for (std::size_t i = 0; i < scene.walls.size(); ++i) {
    const SceneWall& wall = scene.walls[i];
    if (wall.name != "smoke" || wall.top > coordinate_limit / 2) continue;
    const auto age = static_cast<float>(std::fmod(seconds / 9 + double(++puff) / puffs_to_a_fire, 1));
    const float density = std::max(ramp(0, 0.2F, age) * ramp(1, 0.35F, age), 0.01F);
    ShapeOptions options = options_of(wall, i);
    options.transform.position +=
        glm::vec2(6, -34) * age * age + 7 * age * heading(float(puff) * 2.4F + 3 * age);
    options.bottom += 56 * age;
    options.top += 56 * age;
    options.thickness = std::min(wall.thickness / density, coordinate_limit);
    cast.changes.push_back({.shape = cast.shapes[i], .options = options});
    Cutout picture = *pictures().find("smoke");
    const float growth = std::round(7 + 9 * age) / 10;
    picture.box = {picture.box.min * growth, picture.box.max * growth};
    cast.uprights.push_back({.cutout = picture,
                             .origin = {options.transform.position, (options.bottom + options.top) / 2},
                             .opacity = 0.8F * density,
                             .mirrored = puff % 2 == 0,
                             .moves = true,
                             .depth = depth_of(Tier::before, {999, 999})});
  }
}

void tend_flames(const Scene& scene, double seconds, Cast& cast) {
  for (std::size_t i = 0; i < scene.lights.size(); ++i) {
    const std::string& name = scene.lights[i].name;
    Light& light = cast.lights[i];
    light.intensity *= 1 + 0.12F * flicker(seconds, 5, int(i));
    const bool large = name == "fire" || name == "beacon";
    const glm::vec2 drawn =
        cast.camera.to_world(cast.camera.to_screen(light.position, light.height - (large ? 6.0F : 0.0F)));
    add_flames(cast, drawn, large ? 6 : 2.5F, seconds, 1, light.position);
  }
}

void animate(const Scene& scene, const World& world, double seconds, Cast& cast) {
  for (std::size_t i = 0; i < scene.suns.size(); ++i) {
    if (scene.suns[i].name == "sun") cast.suns[i].direction += 0.14F * float(std::sin(seconds / 9));
  }
  stand_walls(scene, world, cast);
  hang_pictures(cast);
  walk_people(scene, seconds, cast);
  drift_smoke(scene, seconds, cast);
  tend_flames(scene, seconds, cast);
}

}  // namespace
}  // namespace keep

BuiltIn keep_scene() {
  return {.name = "demo:keep",
          .about = "An isometric keep, cut open: two storeys, a bridge, dust in the sunbeams, and smoke.",
          .build = keep::build,
          .dress = keep::dress_ground,
          .animate = keep::animate,
          .lamp = {.position = {262, 64},
                   .range = 90,
                   .color = rgb(0xc0dcff),
                   .intensity = 0.5F,
                   .source_radius = 1,
                   .height = 18},
          .cutouts = []() -> const Bitmap& { return keep::pictures().bitmap(); }};
}

}  // namespace sightline::app
