#include "lighting/shadows/outline.hpp"

namespace sightline::detail::lighting {

void append_outline(const VisibilityPolygon& polygon, std::vector<OutlinePoint>& out) {
  out.push_back({polygon.eye()});
  const glm::vec2* vertex = polygon.vertices().data();
  const std::size_t first = out.size();
  out.resize(first + polygon.edges().size());
  OutlinePoint* point = out.data() + first;
  for (const Edge& edge : polygon.edges())
    *point++ = {*vertex++, edge.kind == EdgeKind::shadow, edge.kind == EdgeKind::arc,
                edge.kind == EdgeKind::wall};
}

void add_edge(Vec from, Vec to, float step, Smoothing smoothing, const Bounds& bounds,
              std::vector<PlacedEdge>& out) {
  const auto add = [&](Vec start, Vec end) {
    const glm::vec2 a = narrow(start);
    const glm::vec2 b = narrow(end);
    if (a.y == b.y) return;
    // Half of the edges go each way, so this is written with no branch on that.
    const float down = std::copysign(1.0F, b.y - a.y);
    const float xs[2] = {b.x, a.x};
    const float slope = down * (b.x - a.x) / std::max(std::abs(b.y - a.y), 1e-9F);
    const auto kind = static_cast<Smoothing>(static_cast<int>(smoothing) * static_cast<int>(a.x != b.x));
    out.emplace_back() = {xs[a.y < b.y ? 1 : 0], std::min(a.y, b.y), std::max(a.y, b.y), slope,
                          std::min(a.x, b.x),    std::max(a.x, b.x), down * step,        kind};
  };
  const auto pressed = [&](Vec point) { return clamp_between(point, bounds.min, bounds.max); };
  if (pressed(from) == from && pressed(to) == to) return add(from, to);
  if (pressed(from).y == pressed(to).y) return;
  // What lies outside runs along the box's sides, where only the upright parts count.
  Interval inside = bounds.clip(from, to);
  if (inside.empty())
    inside.low = inside.high = ((pressed(from).y + pressed(to).y) / 2 - from.y) / (to.y - from.y);
  const Vec enter = pressed(inside.low == 0 ? from : mix(from, to, inside.low));
  const Vec leave = pressed(inside.high == 1 ? to : mix(from, to, inside.high));
  if (inside.empty()) return add({enter.x, pressed(from).y}, {enter.x, pressed(to).y});
  add({enter.x, pressed(from).y}, enter);
  add(enter, leave);
  add(leave, {leave.x, pressed(to).y});
}

void place(std::span<const OutlinePoint> outline, const Canvas& canvas, const PixelBox& box,
           Smoothing shadows, std::vector<PlacedEdge>& out) {
  out.clear();
  if (outline.size() < 2 || box.empty()) return;
  // A lamp's chords reach a little past its box, and leaving room for them saves cutting them.
  const double room = std::max(box.x1 - box.x0, box.y1 - box.y0) / 40.0;
  const Bounds bounds = cropped(box.bounds().grown(room), canvas.area());
  const float step = perp_dot(canvas.from_world.x, canvas.from_world.y) < 0 ? 1 : -1;
  const Smoothing kinds[3] = {Smoothing::exact, shadows, Smoothing::upright};
  const OutlinePoint* start = &outline.back();
  Vec from = canvas.from_world(widen(start->point));
  for (const OutlinePoint& vertex : outline.subspan(1)) {
    const Vec to = canvas.from_world(widen(vertex.point));
    const Smoothing kind = kinds[int{start->shadow_follows} + 2 * int{start->arc_follows}];
    add_edge(std::exchange(from, to), to, step, kind, bounds, out);
    start = &vertex;
  }
}

}  // namespace sightline::detail::lighting
