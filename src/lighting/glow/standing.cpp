#include "lighting/glow/standing.hpp"

namespace sightline::detail::lighting {
void standing_walls_in(const World& world, const Bounds& area, std::vector<Wall>& out) {
  world.walls_in(area.rect(), out);
  if (world.summary().raised == 0) return;
  ShapeId last;
  bool stands = false;
  std::size_t kept = 0;
  for (const Wall& wall : out) {
    if (wall.shape != last) stands = stands_opaque(world.options(last = wall.shape).value());
    if (stands) out[kept++] = wall;
  }
  out.resize(kept);
}

void StandingSolids::find(const World& world, const Bounds& area) {
  world.solids_in(area.rect(), solids_);
  std::erase_if(solids_, [&](ShapeId shape) { return !stands_opaque(world.options(shape).value()); });
}

ShapeId StandingSolids::highest_at(const World& world, glm::vec2 point) const {
  const auto top_of = [&](ShapeId shape) {
    return std::min(world.options(shape).value().top, unlimited_height);
  };
  ShapeId highest;
  for (ShapeId shape : solids_) {
    if ((!highest || top_of(shape) > top_of(highest)) && world.covers(shape, point)) highest = shape;
  }
  return highest;
}

void add_joined(std::vector<Bounds>& boxes, const Bounds& box) {
  const auto joins = [&](const Bounds& other) {
    Bounds both = other;
    both.enclose(box);
    const auto girth = [](const Bounds& one) { return one.max.x - one.min.x + one.max.y - one.min.y; };
    return other.touches(box) && girth(both) <= 1.5 * std::max(girth(box), girth(other));
  };
  // A long list of edits has its neighbours close together.
  const auto other =
      std::find_if(boxes.end() - std::min<std::ptrdiff_t>(std::ssize(boxes), 16), boxes.end(), joins);
  other == boxes.end() ? boxes.push_back(box) : other->enclose(box);
}

}  // namespace sightline::detail::lighting
