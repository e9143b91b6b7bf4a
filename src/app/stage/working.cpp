#include "app/stage/working.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

#include "app/common/shapes.hpp"

namespace sightline::app {
namespace {

// The web demo's key has the same colours.
constexpr std::uint32_t ray_color = 0xffe070;
constexpr std::uint32_t wall_color = 0xff70e0;
constexpr std::uint32_t hit_color = 0xffffff;
constexpr std::uint32_t open_color = 0x60c8ff;

/// The same line, with `a² + b² = 1`, so that its numbers stay short.
Line line_along(const Segment& segment) {
  const Line line = line_through(segment.from, segment.to);
  const double length = std::hypot(line.a, line.b);
  return {line.a / length, line.b / length, line.c / length};
}

/// With a dark edge, to show on any picture.
void stroke_clearly(std::span<const Segment> segments, std::uint32_t color, float pixels, Drawing& drawing) {
  drawing.stroke(segments, {rgba(0x000000, 0.55F), pixels + 2});
  drawing.stroke(segments, {rgba(color), pixels});
}

void draw_whole_line(const Segment& part, std::uint32_t color, const Framing& view, Drawing& drawing) {
  const float reach = 2 * longer_side(view.area()) + glm::distance(part.from, view.center);
  const glm::vec2 far = glm::normalize(part.to - part.from) * reach;
  drawing.stroke(std::array{Segment{part.from - far, part.from + far}}, {rgba(color, 0.7F), 1.5F});
  stroke_clearly({&part, 1}, color, 4, drawing);
}

void draw_outline(const VisibilityPolygon& seen, Lesson step, const Framing& view, Drawing& drawing) {
  const std::vector<Segment> outline = sides_of(seen.vertices());
  std::vector<Segment> rays, hits, walls, open;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const bool on_wall = seen.edges()[i].kind == EdgeKind::wall;
    (on_wall ? walls : open).push_back(outline[i]);
    if (!on_wall && seen.edges()[(i + outline.size() - 1) % outline.size()].kind != EdgeKind::wall) continue;
    rays.push_back({seen.eye(), outline[i].from});
    hits.push_back({outline[i].from, outline[i].from});
  }
  if (step == Lesson::polygon) {
    std::vector<Segment> outside = sides_of(square(view.center, longer_side(view.area())));
    outside.insert(outside.end(), outline.begin(), outline.end());
    drawing.fill(outside, rgba(0x05060c, 0.5F));
    drawing.fill(outline, rgba(0xfff0c0, 0.16F));
    stroke_clearly(open, open_color, 1.5F, drawing);
  }
  drawing.stroke(rays, {rgba(ray_color, step == Lesson::rays ? 0.9F : 0.3F)});
  stroke_clearly(walls, wall_color, 2, drawing);
  stroke_clearly(hits, hit_color, hits.size() > 200 || step == Lesson::polygon ? 3 : 5, drawing);
}

}  // namespace

std::optional<Working> draw_working(const World& world, const Light& light, float height, Lesson step,
                                    const Framing& view, Drawing& drawing) {
  VisibilityPolygon seen;
  world.visibility({.eye = light.position,
                    .range = light.range,
                    .direction = light.direction,
                    .cone = light.cone,
                    .mask = light.mask,
                    .ignore = light.ignore,
                    .height = height},
                   seen);
  std::vector<VisibilityPolygon::Span> spans;
  seen.seen_spans(spans);
  Segment wall{};
  for (const VisibilityPolygon::Span& span : spans) {
    if (glm::distance(span.segment.from, span.segment.to) > glm::distance(wall.from, wall.to))
      wall = span.segment;
  }
  const Segment ray{light.position, (wall.from + wall.to) / 2.0F};
  std::optional<glm::dvec2> point;
  if (wall.from != wall.to && ray.from != ray.to) point = intersect(line_along(ray), line_along(wall));

  if (step != Lesson::polygon)
    drawing.fill(sides_of(square(view.center, longer_side(view.area()))), rgba(0x05060c, 0.45F));
  if (step >= Lesson::rays) draw_outline(seen, step, view, drawing);
  if (step < Lesson::rays && point) {
    draw_whole_line(wall, wall_color, view, drawing);
    draw_whole_line({ray.from, step == Lesson::lines ? (ray.from + ray.to) / 2.0F : ray.to}, ray_color, view,
                    drawing);
    if (step == Lesson::meeting) stroke_clearly(std::array{Segment{*point, *point}}, hit_color, 13, drawing);
  }
  stroke_clearly(std::array{Segment{ray.from, ray.from}}, ray_color, 10, drawing);
  if (!point) return std::nullopt;
  return Working{line_along(ray), line_along(wall), determinant(line_along(ray), line_along(wall)), *point,
                 seen.vertices().size()};
}

}  // namespace sightline::app
