#include "web/demo/engine/working.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

namespace sightline::app {
namespace {

/// The same line, with `a² + b² = 1`, so that its numbers stay short.
Line normalized(const Line& line) {
  const double length = std::hypot(line.a, line.b);
  return {line.a / length, line.b / length, line.c / length};
}

}  // namespace

std::optional<Working> work_out(const World& world, const Light& lamp, Drawing& marks) {
  VisibilityPolygon seen;
  world.visibility({.eye = lamp.position,
                    .range = lamp.range,
                    .direction = lamp.direction,
                    .cone = lamp.cone,
                    .mask = lamp.mask},
                   seen);
  std::vector<VisibilityPolygon::Span> spans;
  seen.seen_spans(spans);
  if (spans.empty()) return std::nullopt;
  const auto length_of = [](const VisibilityPolygon::Span& span) {
    return glm::distance(span.segment.from, span.segment.to);
  };
  const Segment wall = std::ranges::max(spans, {}, length_of).segment;
  const Segment ray{lamp.position, (wall.from + wall.to) / 2.0F};
  if (ray.from == ray.to || wall.from == wall.to) return std::nullopt;

  Working working{normalized(line_through(ray.from, ray.to)), normalized(line_through(wall.from, wall.to))};
  const std::optional<glm::dvec2> point = intersect(working.ray, working.wall);
  if (!point) return std::nullopt;
  working.determinant = determinant(working.ray, working.wall);
  working.point = *point;
  working.corners = seen.vertices().size();
  marks.stroke({&wall, 1}, {rgba(0xff70e0), 9});
  marks.stroke({&ray, 1}, {rgba(0x58f0d0), 6});
  marks.dot(*point, {rgba(0xffffff), 14});
  return working;
}

}  // namespace sightline::app
