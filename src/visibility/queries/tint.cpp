// A line is followed a hair to its left, as rays are, so one that runs along the joint between two pieces of
// mist is in just one of them. It is inside a solid or outside at the eye, and changes at each wall that it
// crosses.
#include "visibility/queries/tint.hpp"

#include "geometry/sort.hpp"
#include "geometry/trig.hpp"
#include "visibility/queries/rays.hpp"

namespace sightline {
namespace detail {
namespace {

/// Where the line crosses a shape's outline, as a part of its length. It is 0 for a solid that holds the eye.
struct OutlineCrossing {
  ShapeId shape;
  double at;
};

/// What one shape lets through. `rise` and `size` are the line's, and the crossings are in order.
glm::vec3 tint_of(const WorldData& world, std::span<const OutlineCrossing> crossings, double eye_height,
                  double rise, double size) {
  const std::uint32_t shape = crossings[0].shape.index;
  const ShapeTraits& traits = world.traits[shape];
  if (rise == 0 && !(traits.bottom <= eye_height && eye_height < traits.top)) return glm::vec3(1);
  const auto part_at = [&](double height) { return (height - eye_height) / rise; };
  const double first = rise == 0 ? -1 : std::min(part_at(traits.bottom), part_at(traits.top));
  const double last = rise == 0 ? 2 : std::max(part_at(traits.bottom), part_at(traits.top));

  double inside = 0;
  bool is_crossed = false;
  for (std::size_t i = 0; i < crossings.size(); ++i) {
    const double from = crossings[i].at;
    is_crossed = is_crossed || (from > 0 && first <= from && from <= last);
    if (world.shapes[shape].kind == ShapeKind::thin || i % 2 == 1) continue;
    const double to = i + 1 < crossings.size() ? crossings[i + 1].at : 1;
    inside += std::max(std::min(to, last) - std::max(from, first), 0.0);
    for (const double lid : {first, last}) is_crossed = is_crossed || (from < lid && lid < to);
  }
  if (traits.material == ShapeMaterial::glass) return is_crossed ? traits.color : glm::vec3(1);
  const auto left = [&](float channel) {
    return static_cast<float>(power_of(channel, inside * size / traits.thickness));
  };
  return {left(traits.color.x), left(traits.color.y), left(traits.color.z)};
}

}  // namespace

glm::vec3 tint_along(const World& whole, glm::vec3 eye, Vec ray, double rise, const Filter& filter) {
  const WorldData& world = Access::data(whole);
  const Viewpoint viewpoint(world, {eye.x, eye.y},
                            WallFilter::at_any_height(world, filter.mask, filter.ignore));
  // Up to some tens of crossings need no heap.
  std::array<OutlineCrossing, 64> few;
  std::vector<OutlineCrossing> many;
  std::size_t count = 0;
  const auto add = [&](ShapeId shape, double at) {
    if (count == few.size()) many.assign(few.begin(), few.end());
    (count < few.size() ? few[count] : many.emplace_back()) = {shape, at};
    ++count;
  };
  const bool is_upright = ray == Vec{0, 0};
  world.solids.for_each({narrow(viewpoint.eye), narrow(viewpoint.eye)}, [&](BoxTree::Item item) {
    const ShapeId solid = world.id_of(item[0]);
    if (world.traits[solid.index].tints() && viewpoint.filter.takes(solid) &&
        is_inside(world, solid, {viewpoint.eye, is_upright ? Vec{1, 0} : ray, 1}))
      add(solid, 0);
  });
  RaySearch(viewpoint.eye, ray).for_each_wall(world.walls, is_upright ? -1 : 1, [&](std::uint32_t index) {
    const ShapeId shape = world.walls[index].shape;
    const WallSide met = world.traits[shape.index].tints() ? side_met(viewpoint, ray, 1, index) : open;
    if (met != open && viewpoint.filter.blocks(world.walls.data(), met) && viewpoint.piece(met).side(ray) < 0)
      add(shape, Stop::on(viewpoint, ray, met).at);
  });

  const std::span<OutlineCrossing> all(many.empty() ? few.data() : many.data(), count);
  sort_items(all.begin(), all.end(), [&](const OutlineCrossing& a, const OutlineCrossing& b) {
    return a.shape == b.shape ? a.at < b.at : world.is_earlier(a.shape, 0, b.shape, 0);
  });
  glm::vec3 tint(1);
  for (std::size_t first = 0, end = 0; first < count; first = end) {
    while (end < count && all[end].shape == all[first].shape) ++end;
    const glm::vec3 own =
        tint_of(world, all.subspan(first, end - first), eye.z, rise, std::sqrt(dot(ray, ray) + rise * rise));
    tint = {tint.x * own.x, tint.y * own.y, tint.z * own.z};
  }
  return tint;
}

void tinting_boxes(const World& whole, float height, std::size_t most, std::vector<Rect>& out) {
  const WorldData& world = Access::data(whole);
  out.clear();
  if (world.traits.tinting().size() > most) return out.push_back(world.bounds);
  for (const std::uint32_t shape : world.traits.tinting()) {
    const ShapeTraits& traits = world.traits[shape];
    if (world.shapes[shape].active_layers() != 0 && traits.bottom <= height && height < traits.top)
      out.push_back(world.shapes[shape].box);
  }
}

}  // namespace detail

glm::vec3 World::transmission(glm::vec3 eye, glm::vec3 target, const Filter& filter) const {
  if (!line_of_sight_3d(eye, target, filter)) return glm::vec3(0);
  if (data_->traits.tinting().empty()) return glm::vec3(1);
  const detail::Vec ray = detail::stored({target.x, target.y}) - detail::stored({eye.x, eye.y});
  return detail::tint_along(*this, eye, ray, double{target.z} - eye.z, filter);
}

}  // namespace sightline
