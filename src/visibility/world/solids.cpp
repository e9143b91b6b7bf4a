#include "visibility/world/solids.hpp"

#include <algorithm>

#include "visibility/world/wall_filter.hpp"

namespace sightline {

namespace detail {

namespace {

/// Whether a ray from the point toward +x crosses the wall.
bool is_crossed(const WallRecord& wall, const Nudged& at) {
  const Vec a = widen(wall.ends[0]) - at.point;
  const Vec b = widen(wall.ends[1]) - at.point;
  const auto is_above = [&](Vec end) { return end.y != 0 ? end.y > 0 : at.y_sign() < 0; };
  if (is_above(a) == is_above(b)) return false;
  int side = cross_sign(a, b);
  if (side == 0) side = cross_sign(b - a, at.ray);
  if (side == 0) side = at.side * dot_sign(b - a, at.ray);
  return (side > 0) == is_above(b);
}

/// The lines of an unrotated grid stay straight when they are rounded, so the cell can be looked up.
bool is_in_upright_grid(const TileGrid& grid, const Placement& placement, const Nudged& at) {
  const auto find = [&](int axis, double value, int nudge, int count) {
    int low = -1;
    int high = count + 1;
    while (high - low > 1) {
      const int middle = (low + high) / 2;
      const double line = placement(grid.corner({middle, middle}))[axis];
      (line < value || (line == value && nudge > 0) ? low : high) = middle;
    }
    return low;
  };
  return grid.is_solid({find(0, at.point.x, at.x_sign(), grid.layout().width),
                        find(1, at.point.y, at.y_sign(), grid.layout().height)});
}

}  // namespace

bool is_inside(const WorldData& world, ShapeId solid, const Nudged& at) {
  const ShapeRecord& shape = world.shapes[solid.index];
  if (shape.kind == ShapeKind::grid && shape.transform.rotation == 0) {
    return is_in_upright_grid(world.grids[shape.body], Placement(shape.transform), at);
  }
  bool inside = false;
  const glm::vec2 start = narrow(at.point);
  world.for_each_wall_near(solid, {start, {coordinate_limit, start.y}}, [&](std::uint32_t index) {
    inside = inside != is_crossed(world.walls[index], at);
  });
  return inside;
}

bool covers(const WorldData& world, ShapeId id, Vec point) {
  const ShapeRecord& shape = world.shapes[id.index];
  const Rect spot(narrow(point), narrow(point));
  if (shape.kind == ShapeKind::thin || !touches(shape.box, spot)) return false;
  if (is_inside(world, id, {point, {1, 0}, 1})) return true;
  bool is_on_outline = false;
  world.for_each_wall_near(id, spot, [&](std::uint32_t index) {
    const WallRecord& wall = world.walls[index];
    is_on_outline = is_on_outline || holds_origin(widen(wall.ends[0]) - point, widen(wall.ends[1]) - point);
  });
  return is_on_outline;
}

}  // namespace detail

bool World::covers(ShapeId shape, glm::vec2 point) const {
  return contains(shape) && detail::in_world(detail::widen(point)) &&
         detail::covers(*data_, shape, detail::stored(point));
}

ShapeId World::solid_at(glm::vec2 point, const Filter& filter) const {
  if (!within_limit(point) || !detail::is_height(filter.height)) return {};
  const detail::WorldData& world = *data_;
  const auto wanted = detail::WallFilter::for_touch(world, filter.mask, filter.ignore, filter.height);
  const detail::Vec at = detail::stored(point);
  ShapeId found;
  world.solids.for_each({narrow(at), narrow(at)}, [&](detail::BoxTree::Item item) {
    const ShapeId id = world.id_of(item[0]);
    if (wanted.takes(id) && world.is_earlier(id, 0, found, 0) && detail::covers(world, id, at)) found = id;
  });
  return found;
}

}  // namespace sightline
