#include "scene/level_reference.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "io/files.hpp"
#include "scene/failure.hpp"
#include "scene/loader.hpp"

namespace sightline {
namespace detail {
namespace {

template <class Item>
void mark_from_level(std::vector<Item>& items) {
  for (Item& item : items) item.from_level = true;
}

template <class Item>
void drop_from_level(std::vector<Item>& items) {
  std::erase_if(items, [](const Item& item) { return item.from_level; });
}

template <class Item>
void move_into(std::vector<Item>& items, typename std::vector<Item>::iterator place,
               std::vector<Item>& more) {
  items.insert(place, std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
}

/// The level's pictures go, so the scene's own sprites must count theirs afresh.
void drop_level_art(Art& art) {
  drop_from_level(art.layers);
  std::vector<int> renumbered;
  renumbered.reserve(art.pictures.size());
  int kept = 0;
  for (const Picture& picture : art.pictures) renumbered.push_back(picture.from_level ? -1 : kept++);
  drop_from_level(art.pictures);
  for (ArtLayer& layer : art.layers) {
    for (Sprite& sprite : layer.sprites) {
      if (sprite.picture < 0) continue;
      sprite.picture = renumbered[sprite.picture];
      if (sprite.picture < 0)
        fail("art: the scene's own layer " + in_quotes(layer.name) + " uses a picture of the level's",
             ErrorCode::bad_argument);
    }
  }
  if (art.layers.empty()) art.shows_walls = art.baked_lighting = false;
}

/// The level's layers go behind the scene's, and its pictures after them.
void add_level_art(LoadedScene& level, Art& own) {
  Art& art = level.scene.art;
  const int shift = static_cast<int>(own.pictures.size());
  for (ArtLayer& layer : art.layers) {
    for (Sprite& sprite : layer.sprites) sprite.picture += sprite.picture < 0 ? 0 : shift;
  }
  for (WallCandidate& candidate : level.wall_candidates)
    candidate.picture += candidate.picture < 0 ? 0 : shift;
  if (own.layers.empty()) {
    own.shows_walls = art.shows_walls;
    own.baked_lighting = art.baked_lighting;
  }
  mark_from_level(art.pictures);
  mark_from_level(art.layers);
  move_into(own.pictures, own.pictures.end(), art.pictures);
  move_into(own.layers, own.layers.begin(), art.layers);
}

Result<LoadedScene> import_level(const SceneLevel& level, const std::vector<std::string>& walls,
                                 LoadOptions options) {
  options.walls = walls;
  options.level = level.name;
  options.top = level.top;
  options.alpha_tolerance = level.alpha_tolerance;
  options.unsquash = level.unsquash;
  const std::string name = path_text(level.file) + ": ";
  const auto load = [&] {
    // A pipe may never end, and only a user may name one.
    std::error_code missing;
    if (!options.read_file && std::filesystem::is_other(level.file, missing))
      fail(name + "it is not an ordinary file");
    LoadedScene loaded = load_one_file(level.file, options);
    if (loaded.format == SceneFormat::sightline)
      fail(name + "it is a scene file, not another editor's level");
    return loaded;
  };
  return catch_failure(load, name);
}

/// The level with as many of the chosen walls as it still has.
Result<LoadedScene> import_what_is_left(const SceneLevel& level, const LoadOptions& options) {
  constexpr std::size_t most_tries = 64;  // Each reads the level again.
  std::vector<std::string> found{"none"};
  Result<LoadedScene> best = import_level(level, found, options);
  for (std::size_t i = 0; best && i < std::min(level.walls.size(), most_tries); ++i) {
    found.push_back(level.walls[i]);
    if (Result<LoadedScene> next = import_level(level, found, options)) {
      best = std::move(next);
    } else {
      found.pop_back();
    }
  }
  return best;
}

/// What all the overrides of one name do to a wall, in turn. After each, a top that lies below the wall's
/// bottom is raised to it.
struct MergedOverride {
  LevelOverride change{};  ///< The last value of each field.
  float least_top = 0;     ///< The highest bottom that they have given the wall since they last set its top.
  bool keeps_bottom = false;  ///< The wall's own bottom has also stood since then.
  std::size_t last = 0;       ///< The index of the last of them.
  bool used = false;
  bool crossed = false;

  void add(const LevelOverride& next, std::size_t index) {
    if (next.bottom) change.bottom = next.bottom;
    if (next.top) change.top = next.top;
    if (next.material) change.material = next.material;
    if (next.color) change.color = next.color;
    if (next.emission) change.emission = next.emission;
    if (next.thickness) change.thickness = next.thickness;
    least_top = std::max(next.top ? 0 : least_top, change.bottom.value_or(0));
    if (next.top) keeps_bottom = !change.bottom;
    last = index;
  }

  void apply_to(SceneWall& wall) {
    const float least = std::max(least_top, keeps_bottom ? wall.bottom : 0);
    apply_override(change, wall);
    used = true;
    crossed = crossed || wall.top < wall.bottom;
    wall.top = std::max(wall.top, least);
  }
};

void apply_overrides(const SceneLevel& level, LoadedScene& imported, const std::string& prefix) {
  std::map<std::string_view, MergedOverride> by_name;
  for (std::size_t i = 0; i < level.overrides.size(); ++i)
    by_name[level.overrides[i].name].add(level.overrides[i], i);
  for (SceneWall& wall : imported.scene.walls) {
    if (const auto found = by_name.find(wall.name); found != by_name.end()) found->second.apply_to(wall);
  }
  for (std::size_t i = 0; i < level.overrides.size(); ++i) {
    const std::string& name = level.overrides[i].name;
    const MergedOverride& merged = by_name.at(name);
    if (merged.last != i || (merged.used && !merged.crossed)) continue;
    imported.warnings.push_back(printable(prefix) + "level.overrides[" + std::to_string(i) + "]: " +
                                (merged.used ? "it leaves a wall's top below its bottom, so that wall is flat"
                                             : "no wall of the level is named " + in_quotes(name)));
  }
}

}  // namespace

void apply_override(const LevelOverride& change, SceneWall& wall) {
  wall.bottom = change.bottom.value_or(wall.bottom);
  wall.top = change.top.value_or(wall.top);
  wall.material = change.material.value_or(wall.material);
  wall.color = change.color.value_or(wall.color);
  wall.emission = change.emission.value_or(wall.emission);
  wall.thickness = change.thickness.value_or(wall.thickness);
}

Scene own_part(Scene scene) {
  drop_from_level(scene.walls);
  drop_from_level(scene.lights);
  drop_from_level(scene.zones);
  drop_level_art(scene.art);
  if (std::exchange(scene.level->gave_floor, false)) scene.settings.floor = 0;
  if (std::exchange(scene.level->gave_bounds, false)) scene.bounds.reset();
  return scene;
}

void add_level(LoadedScene& loaded, const LoadOptions& options, const std::string& prefix) {
  Scene& scene = loaded.scene;
  SceneLevel& reference = *scene.level;
  Result<LoadedScene> imported = import_level(reference, reference.walls, options);
  if (!imported) {
    const std::string cause = printable(prefix) + "level: " + imported.error().message;
    if (options.require_walls) fail(cause, imported.error().code);
    loaded.warnings.insert(loaded.warnings.begin(), cause);
    imported = import_what_is_left(reference, options);
    if (!imported) return loaded.files.push_back(full_path(reference.file));
  }

  LoadedScene& level = imported.value();
  apply_overrides(reference, level, prefix);
  mark_from_level(level.scene.walls);
  mark_from_level(level.scene.lights);
  move_into(scene.walls, scene.walls.begin(), level.scene.walls);
  if (reference.lights) move_into(scene.lights, scene.lights.begin(), level.scene.lights);
  mark_from_level(level.scene.zones);
  if (reference.lights) move_into(scene.zones, scene.zones.begin(), level.scene.zones);
  reference.gave_floor = scene.settings.floor == 0 && level.scene.settings.floor > 0;
  if (reference.gave_floor) scene.settings.floor = level.scene.settings.floor;
  if (scene.view.squash == 1) scene.view.squash = level.scene.view.squash;
  add_level_art(level, scene.art);
  reference.gave_bounds = !scene.bounds;
  if (reference.gave_bounds) scene.bounds = level.scene.bounds;
  move_into(loaded.notes, loaded.notes.end(), level.notes);
  move_into(loaded.warnings, loaded.warnings.end(), level.warnings);
  move_into(loaded.files, loaded.files.end(), level.files);
  loaded.pixels_per_grid = level.pixels_per_grid;
  loaded.levels = std::move(level.levels);
  loaded.wall_candidates = std::move(level.wall_candidates);
}

}  // namespace detail

Result<LoadedScene> follow_level(Scene scene, const LoadOptions& options) {
  return detail::catch_failure([&] {
    detail::value_or_fail(validate(scene));
    if (!scene.level) return LoadedScene{.scene = std::move(scene)};
    LoadedScene loaded{.scene = detail::own_part(std::move(scene))};
    detail::add_level(loaded, options, "");
    return loaded;
  });
}

}  // namespace sightline
