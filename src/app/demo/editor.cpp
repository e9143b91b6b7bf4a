#include "app/demo/editor.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <utility>

#include "app/demo/erasing.hpp"
#include "app/demo/tiles.hpp"
#include "app/document/level_edits.hpp"

namespace sightline::app {
namespace {

bool draws_corners(Tool tool) { return tool == Tool::wall || tool == Tool::zone || tool == Tool::block; }

bool is_on(const AmbientZone& zone, const Pointer& pointer) {
  const std::vector<Segment> sides = sides_of(zone.points);
  return std::any_of(sides.begin(), sides.end(), [&](const Segment& side) {
    return glm::distance(nearest_on(side, pointer.point), pointer.point) <= pointer.reach;
  });
}

/// The uppermost whose outline is within reach.
std::optional<std::size_t> zone_near(const Scene& scene, const Pointer& pointer) {
  for (std::size_t i = scene.zones.size(); i-- > 0;) {
    if (is_on(scene.zones[i].zone, pointer)) return i;
  }
  return std::nullopt;
}

/// Of those that cover the point, at any height, the one whose bottom is lowest: a crate before the roof.
std::optional<std::size_t> solid_under(const Document& document, glm::vec2 point) {
  const World& world = document.world();
  std::vector<ShapeId> solids;
  world.solids_in({point, point}, solids);
  std::optional<ShapeOptions> lowest;
  for (const ShapeId solid : solids) {
    const ShapeOptions options = world.options(solid).value();
    if (world.covers(solid, point) && (!lowest || options.bottom < lowest->bottom)) lowest = options;
  }
  return lowest ? std::optional<std::size_t>(lowest->user_data) : std::nullopt;
}

}  // namespace

Result<void> Editor::press(const Pointer& pointer, const Light& lamp) {
  document_.end_step();
  Grip grip{.pressed = pointer.point};
  if (draws_corners(pointer.tool)) {
    grip_ = grip;
    return add_corner(pointer);
  }
  // A zone that is selected stays so, though a wall lies along it.
  const std::optional<std::size_t> held =
      zone_ && is_on(document_.scene().zones[*zone_].zone, pointer) ? zone_ : std::nullopt;
  cancel();
  if (pointer.tool == Tool::light) {
    return step([&](Scene& scene) { scene.lights.push_back({lamp}); });
  }
  if (pointer.tool == Tool::tile) return start_painting(pointer);
  if (pointer.tool == Tool::path) {
    path_tool_.press(pointer.point);
    return {};
  }
  zone_ = held;
  if (!zone_) pick(pointer);
  if (light_) grip.anchor = document_.scene().lights[*light_].light.position;
  if (wall_) grip.position = grip.anchor = document_.scene().walls[*wall_].position;
  grip.points = handles();
  for (std::size_t i = 0; i < grip.points.size(); ++i) {
    const float distance = glm::distance(grip.points[i], pointer.point);
    if (i > 0 && distance >= glm::distance(grip.anchor, pointer.point)) continue;
    grip.anchor = grip.points[i];
    if (distance < pointer.reach * 0.6F) grip.corner = i;
  }
  grip_ = grip;
  return {};
}

Result<void> Editor::move(const Pointer& pointer) {
  path_tool_.move(pointer.point);
  if (brush_) return paint_to(pointer.point);
  if (!grip_) return {};
  Grip& grip = *grip_;
  grip.moved = grip.moved || glm::distance(pointer.point, grip.pressed) > pointer.reach / 2;
  if (!grip.moved || !selected()) return {};
  const glm::vec2 target = snapped(grip.anchor + (pointer.point - grip.pressed), pointer);
  return document_.edit([&](Scene& scene) { move_selection(scene, target); });
}

Result<void> Editor::release(const Pointer& pointer) {
  path_tool_.release();
  const bool dragged = grip_ && grip_->moved;
  grip_.reset();
  brush_.reset();
  document_.end_step();
  // A drag draws one straight wall, or a block or a zone with four sides.
  const glm::vec2 end = snapped(pointer.point, pointer);
  if (!dragged || corners_.size() != 1 || end == corners_[0]) return {};
  corners_ = draws_area() ? corners_of(Rect(corners_[0], end)) : std::vector{corners_[0], end};
  return finish_wall();
}

Result<void> Editor::finish_wall() {
  if (drawing_with_ == Tool::zone) return add_zone();
  return add_wall(draws_area() && corners_.size() > 2 ? WallKind::solid : WallKind::line);
}

Result<void> Editor::put_down() {
  Result<void> done = finish_wall();
  cancel();
  return done;
}

bool Editor::cancel() {
  const bool busy = path_tool_.forget() || drawing() || selected();
  corners_.clear();
  light_.reset();
  wall_.reset();
  zone_.reset();
  grip_.reset();
  brush_.reset();
  return busy;
}

Result<void> Editor::erase(const Pointer& pointer) {
  if (drawing()) {
    corners_.pop_back();
    return {};
  }
  const std::optional<std::size_t> was_selected = wall_;
  cancel();
  pick(pointer);
  if (!wall_ || (wall_ == was_selected && document_.scene().walls[*wall_].kind != WallKind::grid))
    return erase_selected();
  if (is_large_solid(document_.scene().walls[*wall_])) return {};
  const std::size_t wall = *std::exchange(wall_, std::nullopt);
  return step([&](Scene& scene) { erase_part(scene, wall, pointer.point, pointer.reach); });
}

Result<void> Editor::erase_selected() {
  Result<void> done = step([&](Scene& scene) {
    if (light_) scene.lights.erase(scene.lights.begin() + std::ptrdiff_t(*light_));
    if (wall_) scene.walls.erase(scene.walls.begin() + std::ptrdiff_t(*wall_));
    if (zone_) scene.zones.erase(scene.zones.begin() + std::ptrdiff_t(*zone_));
  });
  cancel();
  return done;
}

Result<void> Editor::toggle_door(const Pointer& pointer) {
  const std::optional<std::size_t> door = wall_near(pointer, true);
  if (!door) return {};
  return step([&](Scene& scene) { scene.walls[*door].open = !scene.walls[*door].open; });
}

Result<void> Editor::undo() {
  if (drawing()) {
    grip_.reset();
    corners_.pop_back();
    return {};
  }
  cancel();
  return document_.undo();
}

Result<void> Editor::redo() {
  if (!drawing()) cancel();
  return document_.redo();
}

Drawing Editor::marks(const Pointer& pointer) {
  Drawing marks;
  const glm::vec4 accent = rgba(0x50ffb0);
  if (pointer.tool == Tool::select) {
    for (const SceneLight& each : document_.scene().lights) {
      marks.dot(each.light.position, {rgba(0x000000, 0.8F), 11});
      marks.dot(each.light.position, {{glm::min(each.light.color, 1.0F), 1}, 7});
    }
  }
  if (pointer.tool == Tool::select || pointer.tool == Tool::zone) {
    for (const SceneZone& each : document_.scene().zones)
      marks.stroke(sides_of(each.zone.points), {rgba(0xc090ff), 1.5F});
  }
  if (pointer.tool == Tool::path) path_tool_.mark(document_, pointer.point, marks);
  if (pointer.tool == Tool::tile) mark_tiles(document_, pointer.point, pointer.cell, {accent, 1.5F}, marks);
  if (light_) {
    const Light& light = document_.scene().lights[*light_].light;
    marks.stroke(sides_of(regular_polygon(light.position, light.range, 96)), {rgba(0x50ffb0, 0.6F)});
    marks.stroke(sides_of(regular_polygon(light.position, pointer.reach, 24)), {accent, 2});
  }
  if (wall_) marks.stroke(document_.outlines()[*wall_], {accent, 2});
  if (zone_) marks.stroke(sides_of(handles()), {accent, 2});
  for (const glm::vec2 handle : handles()) marks.dot(handle, {accent, 6});
  if (draws_corners(pointer.tool)) {
    std::vector<glm::vec2> path = corners_;
    path.push_back(snapped(pointer.point, pointer));
    const bool box = draws_area() && path.size() == 2 && grip_ && grip_->moved;
    marks.stroke(box ? sides_of(Rect(path[0], path[1])) : sides_of(path, false), {accent, 2});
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
  if (light_) return;
  // A zone often lies along a room's walls. The panel lists the zones, so there the wall is taken.
  const std::optional<std::size_t> zone = zone_near(document_.scene(), pointer);
  wall_ = wall_near(pointer, false);
  if (!wall_ && !zone) wall_ = solid_under(document_, pointer.point);
  if (!wall_) zone_ = zone;
}

std::vector<glm::vec2> Editor::handles() const {
  if (zone_) return document_.scene().zones[*zone_].zone.points;
  if (!wall_) return {};
  const SceneWall& wall = document_.scene().walls[*wall_];
  std::vector<glm::vec2> corners = wall.points;
  for (glm::vec2& corner : corners) corner = placed(wall, corner);
  return corners;
}

/// `target` is where the grip's anchor goes.
void Editor::move_selection(Scene& scene, glm::vec2 target) const {
  const Grip& grip = *grip_;
  if (light_) scene.lights[*light_].light.position = target;
  if (zone_) {
    std::vector<glm::vec2>& points = scene.zones[*zone_].zone.points;
    for (std::size_t i = 0; i < points.size(); ++i) {
      if (grip.corner.value_or(i) == i) points[i] = target + (grip.points[i] - grip.anchor);
    }
  }
  if (!wall_) return;
  SceneWall& wall = scene.walls[*wall_];
  if (grip.corner) {
    wall.points[*grip.corner] = rotated(target - wall.position, -wall.rotation);
  } else {
    wall.position = grip.position + (target - grip.anchor);
  }
}

/// A stroke erases if it starts on a solid tile, and paints if not.
Result<void> Editor::start_painting(const Pointer& pointer) {
  const TileTarget target = tile_target(document_, pointer.point, pointer.cell);
  if (target.new_grid) {
    Result<void> added = document_.edit([&](Scene& scene) { add_own_wall(scene, *target.new_grid); });
    if (!added) return added;
  }
  brush_ = Brush{target.grid, std::uint8_t(target.solid ? 0 : 1), pointer.point};
  return paint_to(pointer.point);
}

Result<void> Editor::paint_to(glm::vec2 point) {
  const glm::vec2 from = std::exchange(brush_->last, point);
  return document_.edit(
      [&](Scene& scene) { paint_tiles(scene.walls[brush_->grid], from, point, brush_->tile); });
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
  return found;
}

/// To the nearest corner within reach of a wall that is not selected; or else to the squares, or with none
/// to such a wall's side.
glm::vec2 Editor::snapped(glm::vec2 point, const Pointer& pointer) const {
  std::vector<Wall> walls;
  if (pointer.snaps_to_walls && !light_) document_.world().walls_in(square(point, pointer.reach), walls);
  std::erase_if(walls, [&](const Wall& wall) {
    return wall_ == document_.world().options(wall.shape).value().user_data;
  });
  glm::vec2 best = pointer.snap > 0 ? glm::round(point / pointer.snap) * pointer.snap : point;
  float nearest = pointer.reach;
  const auto consider = [&](glm::vec2 place) {
    if (glm::distance(place, point) >= nearest) return;
    nearest = glm::distance(place, point);
    best = place;
  };
  for (const Wall& wall : walls) {
    consider(wall.segment.from);
    consider(wall.segment.to);
  }
  if (pointer.snap > 0 || nearest < pointer.reach) return best;
  for (const Wall& wall : walls) consider(nearest_on(wall.segment, point));
  return best;
}

Result<void> Editor::add_corner(const Pointer& pointer) {
  light_.reset();
  wall_.reset();
  zone_.reset();
  drawing_with_ = pointer.tool;
  const glm::vec2 corner = snapped(pointer.point, pointer);
  const auto is_at = [&](glm::vec2 other) {
    return corner == other || glm::distance(pointer.point, other) < pointer.reach * 0.8F;
  };
  if (corners_.size() >= 3 && is_at(corners_.front()))
    return draws_area() ? finish_wall() : add_wall(WallKind::loop);
  if (drawing() && is_at(corners_.back())) return finish_wall();
  corners_.push_back(corner);
  return {};
}

Result<void> Editor::add_wall(WallKind kind) {
  const SceneWall wall{.kind = kind, .points = std::exchange(corners_, {})};
  if (wall.points.size() < 2) return {};
  return step([&](Scene& scene) { add_own_wall(scene, wall); });
}

/// It is left selected, for its ambient to be set.
Result<void> Editor::add_zone() {
  const AmbientZone zone{.points = std::exchange(corners_, {}), .ambient = rgb(0x101010)};
  if (zone.points.size() < 3) return {};
  Result<void> added = step([&](Scene& scene) { scene.zones.push_back({zone}); });
  if (added) select_zone(document_.scene().zones.size() - 1);
  return added;
}

void Editor::select_zone(std::size_t index) {
  cancel();
  zone_ = index;
}

Result<void> Editor::step(const std::function<void(Scene&)>& change) {
  document_.end_step();
  Result<void> done = document_.edit(change);
  document_.end_step();
  return done;
}

}  // namespace sightline::app
