#include "visibility/sectors.hpp"

#include <algorithm>

#include "visibility/solids.hpp"

namespace sightline::detail {

void Sectors::build(const Viewpoint& view, const std::optional<Cone>& cone) {
  boundaries_.clear();
  darkness_ = 0;
  add_solids(view);
  if (cone) add_wedge(cone->last, cone->first);
  if (!Mesh::surrounds(view.eye)) {
    for (const Vec outward : {Vec{1, 0}, Vec{0, 1}, Vec{-1, 0}, Vec{0, -1}}) {
      if (dot(view.eye, outward) == coordinate_limit)
        add_wedge(Vec{0, 0} - left_of(outward), left_of(outward));
    }
  }

  // Rays in line are ordered by length, so the one that stands for them does not depend on the trees.
  std::sort(boundaries_.begin(), boundaries_.end(), [](const Boundary& a, const Boundary& b) {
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
    const Face face = darkness_ > 0 ? dark : open;
    if (face != spans_[spans_.size() - 1].face) spans_.push_back({{ray}, face});
  }
}

/// Each wall that leaves the eye passes between the inside of its solid and the outside.
void Sectors::add_solids(const Viewpoint& view) {
  view.for_each_touched([&](std::uint32_t index) {
    const WallRecord& wall = view.world.walls[index];
    for (const glm::vec2 end : wall.ends) {
      if (widen(end) != view.eye) boundaries_.push_back({widen(end) - view.eye, wall.shape, 0});
    }
  });
  std::sort(boundaries_.begin(), boundaries_.end(), [](const Boundary& a, const Boundary& b) {
    return a.region != b.region ? a.region < b.region : comes_before(a.ray, b.ray);
  });
  ShapeId solid;
  bool inside = false;
  for (Boundary& boundary : boundaries_) {
    if (boundary.region != solid) {
      solid = boundary.region;
      inside = is_inside(view.world, solid, {view.eye, plus_x, 1});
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
