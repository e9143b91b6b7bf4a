#include "sightline/scene_data.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "scene/art_layout.hpp"

#include "scene/generated/fields.hpp"

namespace sightline {
namespace {

void take_in(std::optional<Rect>& box, const Rect& more) { box = box ? enclose(*box, more) : more; }

void take_in(std::optional<Rect>& box, const SceneWall& wall) {
  const float cosine = std::cos(wall.rotation);
  const float sine = std::sin(wall.rotation);
  const auto take = [&](glm::vec2 point) {
    point = wall.position + glm::vec2(cosine * point.x - sine * point.y, sine * point.x + cosine * point.y);
    take_in(box, {point, point});
  };
  for (glm::vec2 point : wall.points) take(point);
  for (const std::vector<glm::vec2>& hole : wall.holes) {
    for (glm::vec2 point : hole) take(point);
  }
  if (wall.kind == WallKind::grid) {
    for (int i = 0; i < 4; ++i) take(glm::vec2(i % 2, i / 2) * glm::vec2(wall.size) * wall.cell_size);
  }
}

float longer_side(const Rect& box) { return std::max(box.max.x - box.min.x, box.max.y - box.min.y); }

}  // namespace

Rect bounds_of(const Scene& scene) {
  if (scene.bounds) return *scene.bounds;
  std::optional<Rect> level;
  for (const SceneWall& wall : scene.walls) take_in(level, wall);
  for (const SceneZone& zone : scene.zones) {
    for (glm::vec2 point : zone.zone.points) take_in(level, {point, point});
  }
  for (const ArtLayer& layer : scene.art.layers) {
    if (!layer.sprites.empty()) take_in(level, detail::art_layer_box(layer));
  }

  // An eye outside the level brings in what it reaches, up to the level's own size.
  std::optional<Rect> all = level;
  const auto take_eye = [&](glm::vec2 eye, float range) {
    if (level && intersects(*level, {eye, eye})) return;
    const float reach = level ? std::min(range, longer_side(*level)) : range;
    take_in(all, {eye - reach, eye + reach});
  };
  for (const SceneLight& lamp : scene.lights) take_eye(lamp.light.position, lamp.light.range);
  for (const SceneViewer& viewer : scene.viewers) {
    take_eye(viewer.position, viewer.range < unlimited_range ? viewer.range : 0);
  }

  Rect box = all.value_or(Rect{{0, 0}, {640, 360}});
  const auto within = [](glm::vec2 point) { return glm::clamp(point, -coordinate_limit, coordinate_limit); };
  box = {within(box.min), within(box.max)};
  const float side = longer_side(box);
  for (int axis = 0; axis < 2; ++axis) {
    if (box.min[axis] < box.max[axis]) continue;
    const float margin = std::max(side > 0 ? side / 2 : 1, std::abs(box.min[axis]) / 1024);
    box.min[axis] -= margin;
    box.max[axis] += margin;
  }
  return {within(box.min), within(box.max)};
}

ShapeOptions options_of(const SceneWall& wall, std::uint64_t user_data) {
  ShapeOptions options{.transform = {.position = wall.position, .rotation = wall.rotation},
                       .layers = wall.layers,
                       .user_data = user_data,
                       .enabled = !wall.open && wall.role != WallRole::window,
                       .one_way = wall.one_way};
  detail::for_each_trait([&](auto own, auto option) { options.*option = wall.*own; });
  return options;
}

Result<ShapeId> add_wall(World& world, const SceneWall& wall, std::uint64_t user_data) {
  const ShapeOptions options = options_of(wall, user_data);
  switch (wall.kind) {
    case WallKind::line:
      return world.add_line(wall.points, options);
    case WallKind::loop:
      return world.add_loop(wall.points, options);
    case WallKind::solid:
      return world.add_solid_with_holes(wall.points, wall.holes, options);
    case WallKind::grid:
      return world.add_grid({.width = wall.size.x, .height = wall.size.y, .cell_size = wall.cell_size},
                            wall.tiles, options);
  }
  return Error{ErrorCode::bad_argument, "kind is not a WallKind"};
}

Result<SceneWorld> build_world(const Scene& scene) {
  SceneWorld built;
  built.shapes.reserve(scene.walls.size());
  for (std::size_t i = 0; i < scene.walls.size(); ++i) {
    const Result<ShapeId> shape = add_wall(built.world, scene.walls[i], i);
    if (!shape)
      return Error{shape.error().code, "walls[" + std::to_string(i) + "]: " + shape.error().message};
    built.shapes.push_back(shape.value());
  }
  for (const SceneLight& lamp : scene.lights) built.lights.push_back(lamp.light);
  for (const SceneViewer& viewer : scene.viewers) built.viewers.push_back(viewer.query());
  for (const SceneSun& sun : scene.suns) built.suns.push_back(sun.sun);
  for (const SceneZone& zone : scene.zones) built.zones.push_back(zone.zone);
  return built;
}

}  // namespace sightline
