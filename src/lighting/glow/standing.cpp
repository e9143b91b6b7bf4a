#include "lighting/glow/standing.hpp"

namespace sightline::detail::lighting {

void standing_walls_in(const World& world, const Bounds& area, float floor, bool with_tints,
                       std::vector<Wall>& out) {
  world.walls_in(area.rect(), out);
  keep_walls(world, out, [&](const ShapeOptions& shape) {
    return with_tints ? shape.material != ShapeMaterial::body && stands_at(shape, floor)
                      : stands_opaque(shape, floor);
  });
}

ShapeId highest_standing(const World& world, std::span<const ShapeId> solids, glm::vec2 point, float floor) {
  std::pair<float, ShapeId> highest{0, {}};
  for (ShapeId shape : solids) {
    const ShapeOptions options = world.options(shape).value();
    const float top = std::min(options.top, unlimited_height);
    if (stands_opaque(options, floor) && top > highest.first && world.covers(shape, point))
      highest = {top, shape};
  }
  return highest.second;
}

void add_joined(std::vector<Bounds>& boxes, const Bounds& box) {
  const auto joins = [&](const Bounds& other) {
    const auto girth = [](const Bounds& one) { return one.size().x + one.size().y; };
    return other.touches(box) && girth(joined(box, other)) <= 1.5 * std::max(girth(box), girth(other));
  };
  // A long list of edits has its neighbours close together.
  const auto first = boxes.size() > 16 ? boxes.end() - 16 : boxes.begin();
  const auto other = std::find_if(first, boxes.end(), joins);
  other == boxes.end() ? boxes.push_back(box) : other->enclose(box);
}

}  // namespace sightline::detail::lighting
