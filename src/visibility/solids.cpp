#include "visibility/solids.hpp"

#include <algorithm>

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
  const auto count = [&](const WallRecord& wall) {
    if (wall.shape == solid && is_crossed(wall, at)) inside = !inside;
  };
  // A small shape's own walls are quicker to go through than all the walls along the ray.
  std::uint32_t rest = shape.kind == ShapeKind::grid ? 0 : shape.body;
  for (int chunks = 0; chunks < 64 && rest != none && shape.kind != ShapeKind::grid; ++chunks) {
    for (const WallRecord& wall : world.walls.walls(rest)) count(wall);
    rest = world.walls.next(rest);
  }
  if (rest == none) return inside;
  inside = false;
  const glm::vec2 start = narrow(at.point);
  world.walls.for_each_in({start, {coordinate_limit, start.y}},
                          [&](std::uint32_t index) { count(world.walls[index]); });
  return inside;
}

}  // namespace detail

ShapeId World::solid_at(glm::vec2 point, const Filter& filter) const {
  if (!within_limit(point)) return {};
  const detail::WorldData& world = *data_;
  const detail::WallFilter wanted(filter.mask, filter.ignore);
  const detail::Vec at = detail::stored(point);
  const Rect spot(narrow(at), narrow(at));

  ShapeId found;
  world.walls.for_each_in(spot, [&](std::uint32_t index) {
    const detail::WallRecord& wall = world.walls[index];
    if (wall.solid != 0 && wanted.takes(wall) && world.is_earlier(wall.shape, 0, found, 0) &&
        holds_origin(detail::widen(wall.ends[0]) - at, detail::widen(wall.ends[1]) - at)) {
      found = wall.shape;
    }
  });
  world.solids.for_each(spot, [&](detail::BoxTree::Item item) {
    const detail::ShapeRecord& shape = world.shapes[item[0]];
    const ShapeId id{item[0], shape.generation};
    if (wanted.takes(shape.active_layers(), id) && world.is_earlier(id, 0, found, 0) &&
        detail::is_inside(world, id, {at, {1, 0}, 1})) {
      found = id;
    }
  });
  return found;
}

}  // namespace sightline
