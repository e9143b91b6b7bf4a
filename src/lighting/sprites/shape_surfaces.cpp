// A shape's sides and lid, as surfaces.
#include "geometry/sort.hpp"
#include "geometry/trig.hpp"
#include "lighting/casters/prisms.hpp"
#include "lighting/glow/standing.hpp"
#include "lighting/math/canvas.hpp"
#include "lighting/math/rules.hpp"
#include "sightline/surface.hpp"

namespace sightline {
namespace detail::lighting {
namespace {

/// Whether a solid's inside is on the wall's left.
bool is_filled_on_left(const World& world, const Wall& wall) {
  if (wall.winding != 0) return wall.winding > 0;
  const Vec middle = bounds_of(wall.segment).centre();
  return world.covers(wall.shape, narrow(middle + unit(left_of(step_of(wall.segment))) *
                                                      (8 * float_step_in(bounds_of(wall.segment)))));
}

/// A part with four corners whose opposite sides are alike is one surface. Any other is a fan of triangles.
void add_lid(Ring ring, float height, ShapeId shape, std::vector<Surface>& out) {
  const auto add = [&](Vec right, Vec below, bool triangle) {
    const glm::vec2 across = narrow(right - ring[0]);
    const glm::vec2 down = narrow(below - ring[0]);
    if (std::abs(perp_dot(widen(across), widen(down))) > 1e-6 * length(widen(across)) * length(widen(down)))
      out.push_back({.corner = {narrow(ring[0]), height},
                     .across = {across, 0},
                     .down = {down, 0},
                     .shape = shape,
                     .triangle = triangle});
  };
  if (ring.size() == 4 && length(ring[0] + ring[2] - ring[1] - ring[3]) <= 4 * float_step_in(bounds_of(ring)))
    return add(ring[1], ring[3], false);
  for (std::size_t i = 2; i < ring.size(); ++i) add(ring[i - 1], ring[i], true);
}

/// Tile by tile, so that each takes a whole picture, and no corner lies along another's edge to open a crack.
Result<void> add_tiles(const World& world, ShapeId shape, const ShapeOptions& options, const Grid& grid,
                       Vec front, const Bounds& area, std::vector<Surface>& out) {
  const Vec origin = widen(options.transform.position);
  const Vec turn = unit_at(options.transform.rotation);
  Bounds within;
  for (const Vec corner : {area.min, {area.max.x, area.min.y}, area.max, {area.min.x, area.max.y}}) {
    const Vec own = rotate(corner - origin, {turn.x, -turn.y});
    within.add({own.x / grid.cell_size.x, own.y / grid.cell_size.y});
  }
  const Vec size{static_cast<double>(grid.width), static_cast<double>(grid.height)};
  const glm::ivec2 first(narrow(clamp_between(within.min, {0, 0}, size)));
  const glm::ivec2 end(narrow(clamp_between(within.max + Vec{1, 1}, {0, 0}, size)));
  if (static_cast<double>(end.x - first.x) * (end.y - first.y) > 1 << 20)
    return Error{ErrorCode::too_large, "the area must hold at most 1048576 of the grid's cells"};
  const auto place_of = [&](glm::ivec2 corner) {
    return narrow(origin + rotate(widen(glm::vec2(corner) * grid.cell_size), turn));
  };
  const Vec own_front = rotate(front, {turn.x, -turn.y});
  const glm::ivec2 nearer(sign_of(own_front.x), sign_of(own_front.y));
  const float height = options.top - options.bottom;
  const auto add_side = [&](glm::ivec2 from, glm::ivec2 to) {
    glm::vec2 ends[] = {place_of(from), place_of(to)};
    const double rightward = perp_dot(widen(ends[1] - ends[0]), front);
    if (rightward < 0) std::swap(ends[0], ends[1]);
    if (height > 0 && std::abs(rightward) > 1e-4 * length(widen(ends[1] - ends[0])))
      out.push_back({{ends[0], options.top}, {ends[1] - ends[0], 0}, {0, 0, -height}, shape});
  };
  // Diagonal by diagonal, from the far corner.
  const glm::ivec2 count = end - first;
  for (int diagonal = 0; diagonal < count.x + count.y - 1; ++diagonal) {
    for (int x = std::max(diagonal - count.y + 1, 0); x <= std::min(diagonal, count.x - 1); ++x) {
      const int y = diagonal - x;
      const glm::ivec2 cell(nearer.x < 0 ? end.x - 1 - x : first.x + x,
                            nearer.y < 0 ? end.y - 1 - y : first.y + y);
      if (!world.tile(shape, cell)) continue;
      const glm::ivec2 near_corner(cell.x + (nearer.x > 0 ? 1 : 0), cell.y + (nearer.y > 0 ? 1 : 0));
      if (!world.tile(shape, {cell.x + nearer.x, cell.y}))
        add_side({near_corner.x, cell.y}, {near_corner.x, cell.y + 1});
      if (!world.tile(shape, {cell.x, cell.y + nearer.y}))
        add_side({cell.x, near_corner.y}, {cell.x + 1, near_corner.y});
      const glm::vec2 corner = place_of(cell);
      out.push_back({{corner, options.top},
                     {place_of({cell.x + 1, cell.y}) - corner, 0},
                     {place_of({cell.x, cell.y + 1}) - corner, 0},
                     shape});
    }
  }
  return {};
}

}  // namespace
}  // namespace detail::lighting

Result<void> surfaces_of(const World& world, ShapeId shape, const Camera& camera, std::vector<Surface>& out,
                         const Rect& area) {
  using namespace detail;
  using namespace detail::lighting;
  const Result<ShapeOptions> options = world.options(shape);
  if (!options) return options.error();
  if (auto checked = validate_camera(camera); !checked) return checked;
  const float top = options.value().top;
  const float height = top - options.value().bottom;
  if (top > coordinate_limit)
    return Error{ErrorCode::bad_argument, "the shape must have a top, of at most 16777216"};

  const ShapeExtent extent = world.extent(shape).value();
  const ScreenAxes axes(camera);
  if (!(area.min.x <= area.max.x && area.min.y <= area.max.y))
    return Error{ErrorCode::bad_argument, "the area must be a rectangle"};
  if (extent.grid.width > 0) {
    const Bounds wanted{kept_in_world(widen(area.min)), kept_in_world(widen(area.max))};
    return add_tiles(world, shape, options.value(), extent.grid, axes.front, wanted, out);
  }
  std::vector<Wall> walls;
  world.walls_of(shape, extent.bounds, walls);
  const auto first = static_cast<std::ptrdiff_t>(out.size());
  for (const Wall& wall : walls) {
    const Vec step = step_of(wall.segment);
    const double rightward = dot(axes.right, step);
    const bool shows_left = dot(axes.front, left_of(step)) > 0;
    if (height == 0 || std::abs(rightward) < 1e-4 * length(step) ||
        (wall.solid && is_filled_on_left(world, wall) == shows_left))
      continue;
    const auto [from, to] = rightward > 0 ? wall.segment : Segment{wall.segment.to, wall.segment.from};
    out.push_back({.corner = {from, top}, .across = {to - from, 0}, .down = {0, 0, -height}, .shape = shape});
  }
  const auto nearness = [&](const Surface& side) {
    return dot(axes.front, widen(glm::vec2(side.corner + side.across / 2.0F)));
  };
  sort_items(out.begin() + first, out.end(),
             [&](const Surface& a, const Surface& b) { return nearness(a) < nearness(b); });
  if (!extent.solid) return {};

  Prisms prisms;
  const auto add = [&](Ring ring) { add_lid(ring, top, shape, out); };
  const Ring whole = prisms.whole(world, shape, extent);
  whole.empty() ? prisms.for_each_part(
                      world, shape, extent, bounds_of(extent.bounds), [](const Bounds&) { return true; }, add)
                : add(whole);
  return {};
}

}  // namespace sightline
