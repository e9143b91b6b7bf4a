#include "lighting/shadows/outline.hpp"

#include <utility>

#include "lighting/math/lanes.hpp"

namespace sightline::detail::lighting {

void append_outline(const VisibilityPolygon& polygon, std::vector<OutlinePoint>& out) {
  out.push_back({polygon.eye(), false});
  const auto vertices = polygon.vertices();
  const auto edges = polygon.edges();
  const std::size_t first = out.size();
  out.resize(first + vertices.size());
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    OutlinePoint& point = out[first + i];
    point.point = vertices[i];
    point.shadow_follows = edges[i].kind == EdgeKind::shadow;
    point.arc_follows = edges[i].kind == EdgeKind::arc;
  }
}

void place(std::span<const OutlinePoint> outline, const Canvas& canvas, const PixelBox& box,
           std::vector<PlacedEdge>& out) {
  out.clear();
  if (outline.size() < 2 || box.empty()) return;
  // Among many lamps, neither list is in the cache.
  for (int i = 0; i < std::min(static_cast<int>(outline.size()), 64); i += 2) {
    scalar::prefetch(outline.data(), 3 * i);
    scalar::prefetch(out.data(), 8 * i);
  }
  const auto polygon = outline.subspan(1);
  // A lamp's chords reach a little past its box, and leaving room for them saves cutting them.
  const Bounds roomy = Bounds{widen(glm::vec2(box.x0, box.y0)), widen(glm::vec2(box.x1, box.y1))}.grown(
      std::max(box.x1 - box.x0, box.y1 - box.y0) / 40.0);
  const Bounds bounds{clamp_between(roomy.min, {0, 0}, canvas.area().max),
                      clamp_between(roomy.max, {0, 0}, canvas.area().max)};
  const float sign_if_down = perp_dot(canvas.from_world.x, canvas.from_world.y) < 0 ? 1 : -1;
  const OutlinePoint* start = &polygon.back();
  const auto add = [&](Vec from, Vec to) {
    const glm::vec2 a = narrow(from);
    const glm::vec2 b = narrow(to);
    if (a.y == b.y) return;
    // Half of the edges go each way, so this is written with no branch on that.
    const float down = std::copysign(1.0F, b.y - a.y);
    const float xs[2] = {b.x, a.x};
    PlacedEdge& edge = out.emplace_back();
    edge.x = xs[a.y < b.y ? 1 : 0];
    edge.top = std::min(a.y, b.y);
    edge.bottom = std::max(a.y, b.y);
    edge.slope = down * (b.x - a.x) / std::max(edge.bottom - edge.top, 1e-9F);
    edge.left = std::min(a.x, b.x);
    edge.right = std::max(a.x, b.x);
    edge.steepness =
        std::abs(b.y - a.y) / std::sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y) + 1e-30F);
    edge.sign = static_cast<std::int8_t>(down * sign_if_down);
    edge.shadow = start->shadow_follows;
    edge.arc = start->arc_follows;
  };
  const auto pressed = [&](Vec point) { return clamp_between(point, bounds.min, bounds.max); };

  Vec from = canvas.from_world(widen(polygon.back().point));
  bool starts_inside = bounds.holds(from);
  for (const OutlinePoint& vertex : polygon) {
    const Vec to = canvas.from_world(widen(vertex.point));
    const bool ends_inside = bounds.holds(to);
    if (std::exchange(starts_inside, ends_inside) && ends_inside) {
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
    start = &vertex;
  }
}

}  // namespace sightline::detail::lighting
