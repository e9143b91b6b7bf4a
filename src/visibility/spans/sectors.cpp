#include "visibility/spans/sectors.hpp"

#include <algorithm>

#include "geometry/sort.hpp"
#include "visibility/world/solids.hpp"

namespace sightline::detail {

void Sectors::build(const Viewpoint& viewpoint, const std::optional<Cone>& cone) {
  boundaries_.clear();
  darkness_ = 0;
  add_solids(viewpoint);
  if (cone) add_wedge(cone->last, cone->first);
  if (!Mesh::surrounds(viewpoint.eye)) {
    for (const Vec outward : {Vec{1, 0}, Vec{0, 1}, Vec{-1, 0}, Vec{0, -1}}) {
      if (dot(viewpoint.eye, outward) == coordinate_limit)
        add_wedge(Vec{0, 0} - left_of(outward), left_of(outward));
    }
  }

  // Rays in line are ordered by length, so the one that stands for them does not depend on the trees.
  sort_items(boundaries_.begin(), boundaries_.end(), [](const Boundary& a, const Boundary& b) {
    if (comes_before(a.ray, b.ray)) return true;
    if (comes_before(b.ray, a.ray)) return false;
    return a.ray.x != b.ray.x ? a.ray.x < b.ray.x : a.ray.y < b.ray.y;
  });
  spans_.resize(0);
  spans_.push_back({{plus_x}, darkness_ > 0 ? dark : open});
  for (std::size_t i = 0; i < boundaries_.size(); ++i) {
    const Vec ray = boundaries_[i].ray;
    darkness_ += boundaries_[i].change;
    if (i + 1 < boundaries_.size() && !comes_before(ray, boundaries_[i + 1].ray)) continue;
    const WallSide wall_side = darkness_ > 0 ? dark : open;
    if (wall_side != spans_[spans_.size() - 1].wall_side) spans_.push_back({{ray}, wall_side});
  }
}

/// Each wall that leaves the eye passes between the inside of its solid and the outside.
void Sectors::add_solids(const Viewpoint& viewpoint) {
  viewpoint.for_each_touched([&](std::uint32_t index) {
    const WallRecord& wall = viewpoint.world.walls[index];
    for (const glm::vec2 end : wall.ends) {
      if (widen(end) != viewpoint.eye) boundaries_.push_back({widen(end) - viewpoint.eye, wall.shape, 0});
    }
  });
  sort_items(boundaries_.begin(), boundaries_.end(), [](const Boundary& a, const Boundary& b) {
    return a.region != b.region ? a.region < b.region : comes_before(a.ray, b.ray);
  });
  ShapeId solid;
  bool inside = false;
  for (Boundary& boundary : boundaries_) {
    if (boundary.region != solid) {
      solid = boundary.region;
      inside = is_inside(viewpoint.world, solid, {viewpoint.eye, plus_x, 1});
      darkness_ += inside ? 1 : 0;
    }
    if (!comes_before(plus_x, boundary.ray)) continue;
    inside = !inside;
    boundary.change = inside ? 1 : -1;
  }
}

/// Darkens the directions from `first`, turning left, to `last`.
void Sectors::add_wedge(Vec first, Vec last) {
  const bool starts_later = comes_before(plus_x, first);
  if (starts_later) boundaries_.push_back({first, {}, 1});
  if (!comes_before(plus_x, last)) return;
  boundaries_.push_back({last, {}, -1});
  if (!starts_later || comes_before(last, first)) ++darkness_;
}

}  // namespace sightline::detail
