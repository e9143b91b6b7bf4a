#include "app/document/document.hpp"

#include <algorithm>
#include <utility>

#include "app/common/shapes.hpp"
#include "app/common/text.hpp"
#include "app/document/level_edits.hpp"
#include "app/scenes/built_in.hpp"

namespace sightline::app {
namespace {

constexpr std::size_t undo_steps = 500;

/// Whether a World can turn one into the other without adding it anew.
bool same_shape(const SceneWall& a, const SceneWall& b) {
  return a.kind == b.kind && a.one_way == b.one_way && a.points == b.points && a.holes == b.holes &&
         a.size == b.size && a.cell_size == b.cell_size && a.tiles.size() == b.tiles.size();
}

bool lacks_its_level(const Scene& scene) {
  const auto has_any = [](const auto& items) {
    return std::any_of(items.begin(), items.end(), [](const auto& item) { return item.from_level; });
  };
  return scene.level && !has_any(scene.walls) && !has_any(scene.lights) && !has_any(scene.art.layers);
}

}  // namespace

Result<Document> Document::open(const SceneRequest& request) {
  Result<LoadedScene> loaded = load(request);
  if (!loaded) return loaded.error();
  Document document;
  document.request_ = request;
  document.loaded_ = std::move(loaded).value();
  refer_to_level(document.loaded_, request);
  document.built_in_ = find_built_in(document.scene().art.built_in);
  document.bounds_ = bounds_of(document.scene());
  if (const Result<void> built = document.follow({}); !built) {
    return in_place(request.name, built.error());
  }
  return document;
}

Frame Document::frame() const {
  return {.lights = built_.lights,
          .camera = scene().view.camera(),
          .settings = scene().settings,
          .suns = built_.suns,
          .zones = built_.zones};
}

Result<void> Document::edit(const std::function<void(Scene&)>& change) {
  State before = state();
  change(loaded_.scene);
  State after = state();
  if (after.scene == before.scene) return {};
  const bool reread = after.scene.level && after.scene.level != before.scene.level;
  const std::string note = record_level_edits(before.scene, after.scene);
  Result<void> done = validate(after.scene);
  if (done && before.scene.level && !after.scene.level) done = check_nothing_missing();
  restore(std::move(after));
  if (done && reread) done = import_level(false);
  if (done) done = follow(before.scene);
  if (!done) {
    restore(std::move(before));
    if (reread) import_level(false);
    rebuild();
    follow(scene());
    return done;
  }
  note_ = note;
  if (!step_open_) undo_.push_back(std::move(before));
  if (undo_.size() > undo_steps) undo_.pop_front();
  redo_.clear();
  step_open_ = true;
  serial_ = ++last_serial_;
  return {};
}

/// A copy of a level cannot take in the files that come later.
Result<void> Document::check_nothing_missing() const {
  if (!request_.files || request_.files->missing().empty()) return {};
  return Error{ErrorCode::bad_file, "That would turn the level into a copy without " +
                                        *request_.files->missing().begin() + ". Drop that first."};
}

Result<void> Document::refresh_level() {
  const State before = state();
  // A level that is being saved, or has broken, should not take the last good walls with it.
  const auto& walls = before.scene.walls;
  const bool had_walls =
      std::any_of(walls.begin(), walls.end(), [](const SceneWall& wall) { return wall.from_level; });
  if (Result<void> done = import_level(had_walls); !done) return done;
  return follow(before.scene);
}

Result<void> Document::save_as(const std::filesystem::path& file, bool copy_level) {
  if (copy_level && lacks_its_level(scene())) {
    return Error{ErrorCode::bad_file,
                 path_text(scene().level->file) +
                     ": nothing has been read from it, so there is nothing to copy. Refer to it instead"};
  }
  State before = state();
  if (copy_level) copy_level_in(loaded_.scene);
  if (Result<void> saved = save_from(loaded_, file); !saved) {
    restore(std::move(before));
    return saved;
  }
  std::vector<std::filesystem::path> of_level;
  if (scene().level) {
    of_level.assign(loaded_.files.begin() + (has_own_file() ? 1 : 0), loaded_.files.end());
  } else {
    loaded_ = {.scene = std::move(loaded_.scene)};
    // If an undo brings the reference back, it must read the level again.
    ++art_version_;
  }
  request_ = {.name = path_text(file), .require_walls = request_.require_walls};
  loaded_.format = SceneFormat::sightline;
  loaded_.files = {detail::full_path(file)};
  list_files(of_level);
  saved_serial_ = serial_;
  end_step();
  return {};
}

Result<void> Document::import_level(bool require_walls) {
  Result<LoadedScene> followed =
      follow_level(scene(), options_for({.require_walls = require_walls, .files = request_.files}));
  if (!followed) return followed.error();
  const std::vector<std::filesystem::path> of_level = std::exchange(followed.value().files, loaded_.files);
  followed.value().format = loaded_.format;
  std::shared_ptr<const Art> old_art;
  for (State& later : redo_) {
    if (later.scene.level || later.art) continue;
    if (!old_art) old_art = std::make_shared<Art>(scene().art);
    later.art = old_art;
  }
  loaded_ = std::move(followed).value();
  list_files(of_level);
  take_in_pictures(request_, loaded_);
  if (scene().bounds) bounds_ = *scene().bounds;
  textures_ = {};
  ++art_version_;
  return {};
}

void Document::list_files(const std::vector<std::filesystem::path>& of_level) {
  std::vector<std::filesystem::path>& files = loaded_.files;
  files.resize(has_own_file() ? 1 : 0);
  const auto add = [&](const std::filesystem::path& file) {
    if (!file.empty() && std::find(files.begin(), files.end(), file) == files.end()) files.push_back(file);
  };
  for (const std::filesystem::path& file : of_level) add(file);
  for (const Picture& picture : scene().art.pictures) {
    for (const Image* image : {&picture.image, &picture.normal_map, &picture.emissive}) add(image->file);
  }
  for (const SceneLight& light : scene().lights) add(light.texture.file);
}

Document::State Document::state() {
  Art art = std::exchange(loaded_.scene.art, {});
  State now{loaded_.scene, serial_, art_version_};
  now.scene.art.shows_walls = art.shows_walls;
  loaded_.scene.art = std::move(art);
  return now;
}

void Document::restore(State state) {
  state.scene.art = std::move(loaded_.scene.art);
  loaded_.scene = std::move(state.scene);
  serial_ = state.serial;
}

Result<void> Document::travel(std::deque<State>& from, std::deque<State>& to) {
  if (from.empty()) return {};
  to.push_back(state());
  // The history must not bring back a level as it was before it last changed.
  const bool stale = from.back().scene.level && from.back().art_version != art_version_;
  if (from.back().art) {
    loaded_.scene.art = *from.back().art;
    ++art_version_;
  }
  restore(std::move(from.back()));
  from.pop_back();
  end_step();
  const Result<void> imported = stale ? import_level(false) : Result<void>();
  const Result<void> followed = follow(to.back().scene);
  return imported ? followed : imported;
}

Result<void> Document::follow(const Scene& before) {
  if (Result<void> done = follow_walls(before.walls); !done) return done;
  built_.lights.clear();
  for (const SceneLight& light : scene().lights) built_.lights.push_back(light.light);
  built_.suns.clear();
  built_.zones.clear();
  for (const SceneSun& sun : scene().suns) built_.suns.push_back(sun.sun);
  for (const SceneZone& zone : scene().zones) built_.zones.push_back(zone.zone);
  return textures_.dress(scene().lights, built_.lights);
}

Result<void> Document::follow_walls(const std::vector<SceneWall>& before) {
  const std::vector<SceneWall>& walls = scene().walls;
  if (walls.size() != before.size()) return rebuild();
  for (std::size_t i = 0; i < walls.size(); ++i) {
    if (walls[i] == before[i]) continue;
    if (!same_shape(before[i], walls[i])) return rebuild();
    if (Result<void> done = follow_wall(i, before[i]); !done) return done;
    ++walls_version_;
  }
  return {};
}

/// Only a move can fail: the scene is valid.
Result<void> Document::follow_wall(std::size_t index, const SceneWall& before) {
  const SceneWall& wall = scene().walls[index];
  const ShapeId shape = built_.shapes[index];
  World& world = built_.world;
  const bool moved = wall.position != before.position || wall.rotation != before.rotation;
  if (Result<void> done = world.set_options(shape, options_of(wall, index)); !done) return done;
  for (int cell = 0; cell < int(wall.tiles.size()); ++cell) {
    if (wall.tiles[cell] != before.tiles[cell])
      world.set_tile(shape, {cell % wall.size.x, cell / wall.size.x}, wall.tiles[cell] != 0);
  }
  if (moved || wall.tiles != before.tiles) outlines_[index] = outline_of(wall);
  return {};
}

Result<void> Document::rebuild() {
  Result<SceneWorld> built = build_world(scene());
  if (!built) return built.error();
  built_ = std::move(built).value();
  built_.world.optimize();
  outlines_.clear();
  for (const SceneWall& wall : scene().walls) outlines_.push_back(outline_of(wall));
  ++walls_version_;
  return {};
}

}  // namespace sightline::app
