#include "app/document.hpp"

#include <utility>

#include "app/scenes/built_in.hpp"
#include "app/shapes.hpp"
#include "app/text.hpp"

namespace sightline::app {
namespace {

constexpr std::size_t undo_steps = 500;

/// Whether a World can turn one into the other without adding it anew.
bool same_shape(SceneWall a, const SceneWall& b) {
  a.position = b.position;
  a.rotation = b.rotation;
  a.open = b.open;
  a.role = b.role;
  return a == b;
}

}  // namespace

Result<Document> Document::open(const Source& source) {
  Result<LoadedScene> loaded = load(source);
  if (!loaded) return loaded.error();
  Document document;
  document.source_ = source;
  document.loaded_ = std::move(loaded).value();
  document.built_in_ = find_built_in(source.name);
  document.bounds_ = bounds_of(document.scene());
  if (const Result<void> built = document.rebuild(); !built) {
    return in_place(source.name, built.error());
  }
  return document;
}

Result<void> Document::edit(const std::function<void(Scene&)>& change) {
  State before = state();
  change(loaded_.scene);
  const State after = state();
  if (after.scene == before.scene) return {};
  Result<void> done = validate(after.scene);
  if (done) done = follow_walls(before.scene.walls);
  if (!done) {
    restore(std::move(before));
    rebuild();
    return done;
  }
  if (!step_open_) undo_.push_back(std::move(before));
  if (undo_.size() > undo_steps) undo_.pop_front();
  redo_.clear();
  step_open_ = true;
  serial_ = ++last_serial_;
  return {};
}

Result<void> Document::save_as(const std::filesystem::path& file) {
  if (Result<void> saved = save_from(loaded_, file); !saved) return saved;
  source_ = {.name = path_text(file)};
  loaded_ = {.scene = std::move(loaded_.scene), .files = {std::filesystem::absolute(file)}};
  for (const Picture& picture : scene().art.pictures) {
    for (const Image* image : {&picture.image, &picture.normal_map, &picture.emissive}) {
      if (!image->file.empty()) loaded_.files.push_back(image->file);
    }
  }
  saved_serial_ = serial_;
  end_step();
  return {};
}

Document::State Document::state() {
  Art art = std::exchange(loaded_.scene.art, {});
  State now{loaded_.scene, serial_};
  loaded_.scene.art = std::move(art);
  return now;
}

void Document::restore(State state) {
  state.scene.art = std::move(loaded_.scene.art);
  loaded_.scene = std::move(state.scene);
  serial_ = state.serial;
}

void Document::travel(std::deque<State>& from, std::deque<State>& to) {
  if (from.empty()) return;
  to.push_back(state());
  restore(std::move(from.back()));
  from.pop_back();
  // Every state in the history was once built, so this cannot fail.
  follow_walls(to.back().scene.walls).value();
  end_step();
}

Result<void> Document::follow_walls(const std::vector<SceneWall>& before) {
  const std::vector<SceneWall>& walls = scene().walls;
  if (walls.size() != before.size()) return rebuild();
  for (std::size_t i = 0; i < walls.size(); ++i) {
    if (walls[i] == before[i]) continue;
    if (!same_shape(before[i], walls[i])) return rebuild();
    Result<void> moved = built_.world.set_transform(built_.shapes[i], {walls[i].position, walls[i].rotation});
    if (!moved) return moved;
    built_.world.set_enabled(built_.shapes[i], blocks(walls[i]));
    outlines_[i] = outline_of(walls[i]);
    ++walls_version_;
  }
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
