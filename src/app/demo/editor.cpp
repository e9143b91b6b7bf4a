#include "app/demo/editor.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <utility>

namespace sightline::app {

Result<void> Editor::press(const Pointer& pointer, const Light& lamp) {
  document_.end_step();
  Grip grip{.pressed = pointer.point};
  if (pointer.tool == Tool::wall) {
    grip_ = grip;
    return add_corner(pointer);
  }
  cancel();
  if (pointer.tool == Tool::light) {
    return step([&](Scene& scene) { scene.lights.push_back({lamp}); });
  }
  pick(pointer);
  if (light_) grip.anchor = document_.scene().lights[*light_].light.position;
  if (wall_) {
    const SceneWall& wall = document_.scene().walls[*wall_];
    grip.position = grip.anchor = wall.position;
    for (std::size_t i = 0; i < wall.points.size(); ++i) {
      const glm::vec2 corner = placed(wall, wall.points[i]);
      if (i > 0 && glm::distance(corner, pointer.point) >= glm::distance(grip.anchor, pointer.point))
        continue;
      grip.anchor = corner;
      if (glm::distance(corner, pointer.point) < pointer.reach * 0.6F) grip.corner = i;
    }
  }
  grip_ = grip;
  return {};
}

Result<void> Editor::move(const Pointer& pointer) {
  if (!grip_) return {};
  Grip& grip = *grip_;
  grip.moved = grip.moved || glm::distance(pointer.point, grip.pressed) > pointer.reach / 2;
  if (!grip.moved || (!light_ && !wall_)) return {};
  const glm::vec2 target = snapped(grip.anchor + (pointer.point - grip.pressed), pointer);
  return document_.edit([&](Scene& scene) {
    if (light_) scene.lights[*light_].light.position = target;
    if (!wall_) return;
    SceneWall& wall = scene.walls[*wall_];
    if (grip.corner) {
      wall.points[*grip.corner] = rotated(target - wall.position, -wall.rotation);
    } else {
      wall.position = grip.position + (target - grip.anchor);
    }
  });
}

Result<void> Editor::release(const Pointer& pointer) {
  const bool dragged = grip_ && grip_->moved;
  grip_.reset();
  document_.end_step();
  // A drag draws one straight wall.
  if (!dragged || corners_.size() != 1 || snapped(pointer.point, pointer) == corners_[0]) return {};
  corners_.push_back(snapped(pointer.point, pointer));
  return finish_wall();
}

Result<void> Editor::finish_wall() { return add_wall(WallKind::line); }

bool Editor::cancel() {
  const bool busy = drawing() || light_ || wall_;
  corners_.clear();
  light_.reset();
  wall_.reset();
  grip_.reset();
  return busy;
}

Result<void> Editor::erase(const Pointer& pointer) {
  if (drawing()) {
    corners_.pop_back();
    return {};
  }
  if (!light_ && !wall_) pick(pointer);
  Result<void> done = step([&](Scene& scene) {
    if (light_) scene.lights.erase(scene.lights.begin() + std::ptrdiff_t(*light_));
    if (wall_) scene.walls.erase(scene.walls.begin() + std::ptrdiff_t(*wall_));
  });
  cancel();
  return done;
}

Result<void> Editor::toggle_door(const Pointer& pointer) {
  const std::optional<std::size_t> door = wall_near(pointer, true);
  if (!door) return {};
  return step([&](Scene& scene) { scene.walls[*door].open = !scene.walls[*door].open; });
}

void Editor::undo() {
  if (!drawing()) document_.undo();
  cancel();
}

void Editor::redo() {
  cancel();
  document_.redo();
}

Drawing Editor::marks(const Pointer& pointer) const {
  Drawing marks;
  const glm::vec4 accent = rgba(0x50ffb0);
  if (pointer.tool == Tool::select) {
    for (const SceneLight& each : document_.scene().lights) {
      marks.dot(each.light.position, {rgba(0x000000, 0.8F), 11});
      marks.dot(each.light.position, {{glm::min(each.light.color, 1.0F), 1}, 7});
    }
  }
  if (light_) {
    const Light& light = document_.scene().lights[*light_].light;
    marks.stroke(sides_of(regular_polygon(light.position, light.range, 96)), {rgba(0x50ffb0, 0.6F)});
    marks.stroke(sides_of(regular_polygon(light.position, pointer.reach, 24)), {accent, 2});
  }
  if (wall_) {
    const SceneWall& wall = document_.scene().walls[*wall_];
    marks.stroke(document_.outlines()[*wall_], {accent, 2});
    for (const glm::vec2 point : wall.points) marks.dot(placed(wall, point), {accent, 6});
  }
  if (pointer.tool == Tool::wall) {
    std::vector<glm::vec2> path = corners_;
    path.push_back(snapped(pointer.point, pointer));
    marks.stroke(sides_of(path, false), {accent, 2});
    for (const glm::vec2 corner : path) marks.dot(corner, {accent, 7});
  }
  return marks;
}

void Editor::pick(const Pointer& pointer) {
  const std::vector<SceneLight>& lights = document_.scene().lights;
  float nearest = pointer.reach;
  for (std::size_t i = 0; i < lights.size(); ++i) {
    const float distance = glm::distance(lights[i].light.position, pointer.point);
    if (distance > nearest) continue;
    nearest = distance;
    light_ = i;
  }
  if (!light_) wall_ = wall_near(pointer, false);
}

std::optional<std::size_t> Editor::wall_near(const Pointer& pointer, bool doors_only) const {
  std::optional<std::size_t> found;
  float nearest = pointer.reach;
  for (std::size_t i = 0; i < document_.outlines().size(); ++i) {
    if (doors_only && document_.scene().walls[i].role != WallRole::door) continue;
    for (const Segment& side : document_.outlines()[i]) {
      const float distance = glm::distance(nearest_on(side, pointer.point), pointer.point);
      if (distance > nearest) continue;
      nearest = distance;
      found = i;
    }
  }
  if (found || doors_only) return found;
  const Result<ShapeOptions> solid = document_.world().options(document_.world().solid_at(pointer.point));
  return solid ? std::optional<std::size_t>(solid.value().user_data) : std::nullopt;
}

/// To the nearest corner within reach of a wall that is not selected, or else to the squares.
glm::vec2 Editor::snapped(glm::vec2 point, const Pointer& pointer) const {
  if (pointer.snap <= 0) return point;
  glm::vec2 best = glm::round(point / pointer.snap) * pointer.snap;
  float nearest = light_ ? 0 : pointer.reach;
  std::vector<Wall> walls;
  document_.world().walls_in(square(point, pointer.reach), walls);
  for (const Wall& wall : walls) {
    if (wall_ == document_.world().options(wall.shape).value().user_data) continue;
    for (const glm::vec2 corner : {wall.segment.from, wall.segment.to}) {
      if (glm::distance(corner, point) >= nearest) continue;
      nearest = glm::distance(corner, point);
      best = corner;
    }
  }
  return best;
}

Result<void> Editor::add_corner(const Pointer& pointer) {
  light_.reset();
  wall_.reset();
  const glm::vec2 corner = snapped(pointer.point, pointer);
  const auto is_at = [&](glm::vec2 other) {
    return corner == other || glm::distance(pointer.point, other) < pointer.reach / 2;
  };
  if (corners_.size() >= 3 && is_at(corners_.front())) return add_wall(WallKind::solid);
  if (drawing() && is_at(corners_.back())) return finish_wall();
  corners_.push_back(corner);
  return {};
}

Result<void> Editor::add_wall(WallKind kind) {
  const SceneWall wall{.kind = kind, .points = std::exchange(corners_, {})};
  if (wall.points.size() < 2) return {};
  return step([&](Scene& scene) { scene.walls.push_back(wall); });
}

Result<void> Editor::step(const std::function<void(Scene&)>& change) {
  document_.end_step();
  Result<void> done = document_.edit(change);
  document_.end_step();
  return done;
}

}  // namespace sightline::app
