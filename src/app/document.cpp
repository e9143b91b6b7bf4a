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
  a.bottom = b.bottom;
  a.top = b.top;
  a.material = b.material;
  a.color = b.color;
  a.emission = b.emission;
  a.tiles = b.tiles;
  return a == b;
}

}  // namespace

Result<Document> Document::open(const SceneRequest& request) {
  Result<LoadedScene> loaded = load(request);
  if (!loaded) return loaded.error();
  Document document;
  document.request_ = request;
  document.loaded_ = std::move(loaded).value();
  document.built_in_ = find_built_in(document.scene().art.built_in);
  document.bounds_ = bounds_of(document.scene());
  if (const Result<void> built = document.follow({}); !built) {
    return in_place(request.name, built.error());
  }
  return document;
}

Frame Document::frame() const {
  return {.lights = built_.lights, .settings = scene().settings, .suns = built_.suns, .zones = built_.zones};
}

Result<void> Document::edit(const std::function<void(Scene&)>& change) {
  State before = state();
  change(loaded_.scene);
  const State after = state();
  if (after.scene == before.scene) return {};
  Result<void> done = validate(after.scene);
  if (done) done = follow(before.scene);
  if (!done) {
    restore(std::move(before));
    rebuild();
    follow(scene());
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
  request_ = {.name = path_text(file)};
  loaded_ = {.scene = std::move(loaded_.scene), .files = {std::filesystem::absolute(file)}};
  for (const Picture& picture : scene().art.pictures) {
    for (const Image* image : {&picture.image, &picture.normal_map, &picture.emissive}) {
      if (!image->file.empty()) loaded_.files.push_back(image->file);
    }
  }
  for (const SceneLight& light : scene().lights) {
    if (!light.texture.file.empty()) loaded_.files.push_back(light.texture.file);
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
  follow(to.back().scene).value();
  end_step();
}

Result<void> Document::follow(const Scene& before) {
  if (Result<void> done = follow_walls(before.walls); !done) return done;
  Result<std::vector<Light>> lights = textures_.lights_of(scene().lights);
  if (!lights) return lights.error();
  built_.lights = std::move(lights).value();
  built_.suns.clear();
  built_.zones.clear();
  for (const SceneSun& sun : scene().suns) built_.suns.push_back(sun.sun);
  for (const SceneZone& zone : scene().zones) built_.zones.push_back(zone.zone);
  return {};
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
  if (moved) {
    if (Result<void> done = world.set_transform(shape, {wall.position, wall.rotation}); !done) return done;
  }
  world.set_enabled(shape, blocks(wall));
  world.set_heights(shape, wall.bottom, wall.top);
  world.set_material(shape, wall.material);
  world.set_color(shape, wall.color);
  world.set_emission(shape, wall.emission);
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
