#include "lighting/shadows/outline.hpp"

namespace sightline::detail::lighting {

void append_outline(const VisibilityPolygon& polygon, std::vector<OutlinePoint>& out) {
  out.push_back({polygon.eye(), false});
  const auto vertices = polygon.vertices();
  const auto edges = polygon.edges();
  for (std::size_t i = 0; i < vertices.size(); ++i)
    out.push_back({vertices[i], edges[i].kind == EdgeKind::shadow});
}

void place(std::span<const OutlinePoint> outline, const Canvas& canvas, const PixelBox& box,
           std::vector<PlacedEdge>& out) {
  out.clear();
  if (outline.size() < 2 || box.empty()) return;
  const auto polygon = outline.subspan(1);
  const Bounds bounds{widen(glm::vec2(box.x0, box.y0)), widen(glm::vec2(box.x1, box.y1))};
  const double winding = perp_dot(canvas.from_world.x, canvas.from_world.y);
  bool shadow = polygon.back().shadow_follows;
  const auto add = [&](Vec from, Vec to) {
    const bool down = from.y < to.y;
    const glm::vec2 top = narrow(down ? from : to);
    const glm::vec2 bottom = narrow(down ? to : from);
    if (top.y == bottom.y) return;
    out.push_back({top.x, top.y, bottom.y, (bottom.x - top.x) / std::max(bottom.y - top.y, 1e-9F),
                   std::min(top.x, bottom.x), std::max(top.x, bottom.x), down == (winding < 0) ? 1.0F : -1.0F,
                   shadow});
  };
  const auto pressed = [&](Vec point) { return clamp_between(point, bounds.min, bounds.max); };

  Vec from = canvas.from_world(widen(polygon.back().point));
  for (const OutlinePoint& vertex : polygon) {
    const Vec to = canvas.from_world(widen(vertex.point));
    if (bounds.touches({from, from}) && bounds.touches({to, to})) {
      add(from, to);
    } else if (const Interval inside = bounds.clip(from, to); !inside.empty()) {
      // What lies outside runs along the box's sides, where only the upright parts count.
      const Vec enter = pressed(mix(from, to, inside.low));
      const Vec leave = pressed(mix(from, to, inside.high));
      add({enter.x, pressed(from).y}, enter);
      add(enter, leave);
      add(leave, {leave.x, pressed(to).y});
    } else if (pressed(from).y != pressed(to).y) {
      const double middle = (pressed(from).y + pressed(to).y) / 2;
      const double x = pressed(mix(from, to, (middle - from.y) / (to.y - from.y))).x;
      add({x, pressed(from).y}, {x, pressed(to).y});
    }
    from = to;
    shadow = vertex.shadow_follows;
  }
}

}  // namespace sightline::detail::lighting
