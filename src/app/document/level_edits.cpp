#include "app/document/level_edits.hpp"

#include <algorithm>

#include "app/common/text.hpp"

namespace sightline::app {
namespace {

template <class Items>
auto from_level(Items& items) {
  std::vector<decltype(items.data())> found;
  for (auto& item : items) {
    if (item.from_level) found.push_back(&item);
  }
  return found;
}

/// Whether the scene can go on following the level: only a door's state, or what an override holds, differs.
bool can_follow(const SceneWall* before, const SceneWall* after) {
  if (*before == *after) return true;
  SceneWall undone = *after;
  const auto undo = [&](auto... fields) { ((undone.*fields = before->*fields), ...); };
  undo(&SceneWall::open, &SceneWall::bottom, &SceneWall::top, &SceneWall::material, &SceneWall::color,
       &SceneWall::emission, &SceneWall::thickness);
  return undone == *before;
}

/// If the field changed on one wall, sets it on all of that name, and in their override.
template <class Value>
void record_field(const SceneWall& before, const SceneWall& after, Value SceneWall::*field,
                  std::optional<Value> LevelOverride::*kept, Scene& scene) {
  if (before.*field == after.*field) return;
  std::vector<LevelOverride>& overrides = scene.level->overrides;
  // Of several with one name, the last counts.
  const auto last = std::find_if(overrides.rbegin(), overrides.rend(),
                                 [&](const LevelOverride& each) { return each.name == after.name; });
  LevelOverride& change =
      last != overrides.rend() ? *last : overrides.emplace_back(LevelOverride{after.name});
  if (change.*kept == after.*field) return;
  change.*kept = after.*field;
  for (SceneWall& wall : scene.walls) {
    if (wall.from_level && wall.name == after.name) wall.*field = *(change.*kept);
  }
}

std::string record_wall_edits(const Scene& before, Scene& after) {
  const auto old_walls = from_level(before.walls);
  const auto new_walls = from_level(after.walls);
  if (!std::equal(old_walls.begin(), old_walls.end(), new_walls.begin(), new_walls.end(), can_follow)) {
    const std::string name = path_text(after.level->file.filename());
    copy_level_in(after);
    return "That changed a wall of " + name +
           ", so the scene now holds a copy of the level, and no longer follows it. Undo brings it back.";
  }
  std::string note;
  for (std::size_t i = 0; i < old_walls.size(); ++i) {
    const SceneWall& was = *old_walls[i];
    const SceneWall& now = *new_walls[i];
    record_field(was, now, &SceneWall::bottom, &LevelOverride::bottom, after);
    record_field(was, now, &SceneWall::top, &LevelOverride::top, after);
    record_field(was, now, &SceneWall::material, &LevelOverride::material, after);
    record_field(was, now, &SceneWall::color, &LevelOverride::color, after);
    record_field(was, now, &SceneWall::emission, &LevelOverride::emission, after);
    record_field(was, now, &SceneWall::thickness, &LevelOverride::thickness, after);
    if (was.open != now.open)
      note = "The level says whether its doors start open. Only a copy of it would save this.";
  }
  return note;
}

std::string record_light_edits(const Scene& before, Scene& after) {
  const auto old_lights = from_level(before.lights);
  const auto new_lights = from_level(after.lights);
  const auto old_zones = from_level(before.zones);
  const auto new_zones = from_level(after.zones);
  const auto same = [](const auto* a, const auto* b) { return *a == *b; };
  if (std::equal(old_lights.begin(), old_lights.end(), new_lights.begin(), new_lights.end(), same) &&
      std::equal(old_zones.begin(), old_zones.end(), new_zones.begin(), new_zones.end(), same))
    return {};
  for (SceneLight* light : new_lights) light->from_level = false;
  for (SceneZone* zone : new_zones) zone->from_level = false;
  after.level->lights = false;
  return "The level's lights are now the scene's own, and no longer follow it. Undo brings them back.";
}

}  // namespace

bool refer_to_level(LoadedScene& loaded, const SceneRequest& request) {
  std::error_code unknown;
  if (loaded.format == SceneFormat::sightline || request.weld ||
      !(request.files || std::filesystem::is_regular_file(loaded.files.front(), unknown)))
    return false;
  Scene& scene = loaded.scene;
  scene.level = SceneLevel{.file = loaded.files.front(),
                           .name = request.level,
                           .walls = request.walls,
                           .top = request.top,
                           .alpha_tolerance = request.alpha_tolerance,
                           .gave_bounds = true,
                           .unsquash = request.unsquash && (scene.view.squash < 1),
                           .gave_floor = scene.settings.floor > 0};
  const auto mark = [](auto& items) {
    for (auto& item : items) item.from_level = true;
  };
  mark(scene.walls);
  mark(scene.lights);
  mark(scene.zones);
  mark(scene.art.pictures);
  mark(scene.art.layers);
  return true;
}

bool came_with_art(const Scene& scene, const SceneWall& wall) {
  return scene.level ? wall.from_level : scene.art.shows_walls && !wall.over_art;
}

void add_own_wall(Scene& scene, SceneWall wall) {
  wall.over_art = !scene.level && scene.art.shows_walls;
  scene.walls.push_back(std::move(wall));
}

void copy_level_in(Scene& scene) {
  if (scene.level && scene.art.shows_walls) {
    for (SceneWall& wall : scene.walls) wall.over_art = !wall.from_level;
  }
  scene.level.reset();
}

std::string record_level_edits(const Scene& before, Scene& after) {
  if (!before.level || !after.level) return {};
  if (after.settings.floor != before.settings.floor) after.level->gave_floor = false;
  const std::string of_walls = record_wall_edits(before, after);
  return after.level && of_walls.empty() ? record_light_edits(before, after) : of_walls;
}

void choose_walls(std::vector<std::string>& walls, const std::string& selector, bool chosen) {
  if (walls.empty()) walls.emplace_back("auto");
  std::erase_if(walls,
                [&](const std::string& each) { return each == selector || each == "not:" + selector; });
  walls.push_back(chosen ? selector : "not:" + selector);
}

void give_top(Scene& scene, float top) {
  for (SceneWall& wall : scene.walls) {
    if (wall.top >= unlimited_height && !(scene.level && wall.from_level))
      wall.top = std::max(top, wall.bottom);
  }
  if (!scene.level) return;
  if (scene.level->top >= unlimited_height) scene.level->top = top;
  for (LevelOverride& change : scene.level->overrides) {
    if (change.top >= unlimited_height) change.top = std::max(top, change.bottom.value_or(0));
  }
}

}  // namespace sightline::app
