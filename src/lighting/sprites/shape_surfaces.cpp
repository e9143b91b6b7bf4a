// A shape's sides and lid, as surfaces.
#include "geometry/sort.hpp"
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

}  // namespace
}  // namespace detail::lighting

Result<void> surfaces_of(const World& world, ShapeId shape, const Camera& camera, std::vector<Surface>& out) {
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
  std::vector<Wall> walls;
  world.walls_of(shape, extent.bounds, walls);
  const auto first = static_cast<std::ptrdiff_t>(out.size());
  for (const Wall& wall : walls) {
    const Vec step = step_of(wall.segment);
    const double rightward = dot(axes.right, step);
    const bool shows_left = dot(axes.front, left_of(step)) > 0;
    if (height == 0 || std::abs(rightward) < 1e-6 * length(step) ||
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
