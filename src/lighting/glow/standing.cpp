#include "lighting/glow/standing.hpp"

namespace sightline::detail::lighting {
namespace {

bool stands_opaque(const World& world, ShapeId shape) {
  const ShapeOptions options = world.options(shape).value();
  return options.material == ShapeMaterial::opaque && options.bottom == 0 && options.top > 0;
}

}  // namespace

void standing_walls_in(const World& world, const Bounds& area, std::vector<Wall>& out) {
  world.walls_in(area.rect(), out);
  if (world.summary().raised == 0) return;
  ShapeId last;
  bool stands = false;
  std::size_t kept = 0;
  for (const Wall& wall : out) {
    if (wall.shape != last) stands = stands_opaque(world, last = wall.shape);
    if (stands) out[kept++] = wall;
  }
  out.resize(kept);
}

bool NearbyWalls::any_within(const World& world, Vec point, double reach, double first_reach) {
  const auto squared_gap = [&](const Segment& wall) {
    return squared_distance_to(point, widen(wall.from), widen(wall.to));
  };
  double least = last_ ? squared_gap(*last_) : reach * reach;
  for (double searched = 0; least >= reach * reach && searched < reach;) {
    searched = std::min(std::max(4 * searched, first_reach), reach);
    standing_walls_in(world, around(point, searched), walls_);
    for (const Wall& wall : walls_) {
      const double squared = squared_gap(wall.segment);
      if (squared >= least) continue;
      least = squared;
      last_ = wall.segment;
    }
  }
  return least < reach * reach;
}

void StandingSolids::find(const World& world, const Bounds& area) {
  world.solids_in(area.rect(), solids_);
  std::erase_if(solids_, [&](ShapeId shape) { return !stands_opaque(world, shape); });
}

bool StandingSolids::cover(const World& world, glm::vec2 point) const {
  return std::any_of(solids_.begin(), solids_.end(),
                     [&](ShapeId shape) { return world.covers(shape, point); });
}

}  // namespace sightline::detail::lighting
