#include "lighting/glow/placed_glow.hpp"

#include <utility>

#include "lighting/glow/standing.hpp"

namespace sightline::detail::lighting {
namespace {

/// Within this many pixels of the canvas, floats are fine enough to place a corner.
constexpr double glow_guard = 1024;

void add_top_down(const GlowCorner* a, const GlowCorner* b, const GlowCorner* c,
                  std::vector<GlowTriangle>& out) {
  if (b->at.y < a->at.y) std::swap(a, b);
  if (c->at.y < b->at.y) std::swap(b, c);
  if (b->at.y < a->at.y) std::swap(a, b);
  GlowTriangle& triangle = out.emplace_back();
  int i = 0;
  for (const GlowCorner* corner : {a, b, c}) {
    triangle.corners[i] = narrow(corner->at);
    triangle.colors[i++] = corner->color;
  }
}

/// A convex polygon. Even if rounding makes it concave, a cut adds at most half as many corners again.
struct GlowPolygon {
  std::array<GlowCorner, 13> corners;
  std::size_t count;

  /// Keeps the points where `dot(normal, point) <= limit`.
  void clip(Vec normal, double limit) {
    const GlowPolygon whole = *this;
    count = 0;
    for (std::size_t i = 0; i < whole.count; ++i) {
      const GlowCorner* inner = &whole.corners[i];
      const GlowCorner* outer = &whole.corners[(i + 1) % whole.count];
      const bool starts_inside = dot(normal, inner->at) <= limit;
      if (starts_inside) corners[count++] = *inner;
      if (starts_inside == (dot(normal, outer->at) <= limit)) continue;
      // The triangle on the other side of this edge finds the same point.
      if (!starts_inside) std::swap(inner, outer);
      const double t = (limit - dot(normal, inner->at)) / dot(normal, outer->at - inner->at);
      corners[count++] = {mix(inner->at, outer->at, t),
                          inner->color + (outer->color - inner->color) * static_cast<float>(t)};
    }
  }
};

/// Appends a triangle of the canvas, or the parts of it that are near. Returns whether any are.
bool add_clipped(const std::array<GlowCorner, 3>& corners, const Canvas& canvas,
                 std::vector<GlowTriangle>& out) {
  const auto& [a, b, c] = corners;
  Bounds box{a.at, a.at};
  box.add(b.at);
  box.add(c.at);
  if (!box.touches(canvas.area().grown(1))) return false;
  const Bounds guard = canvas.area().grown(glow_guard);
  if (box_holds(guard, box)) {
    add_top_down(&a, &b, &c, out);
    return true;
  }
  GlowPolygon polygon{{a, b, c}, 3};
  polygon.clip({1, 0}, guard.max.x);
  polygon.clip({-1, 0}, -guard.min.x);
  polygon.clip({0, 1}, guard.max.y);
  polygon.clip({0, -1}, -guard.min.y);
  for (std::size_t i = 2; i < polygon.count; ++i)
    add_top_down(polygon.corners.data(), &polygon.corners[i - 1], &polygon.corners[i], out);
  return true;
}

}  // namespace

void GlowPlacer::start(const Canvas& canvas) {
  canvas_ = canvas;
  floor_.clear();
  edges_.clear();
  asked_.clear();
  points_across_.clear();
}

void GlowPlacer::add(const std::array<GlowCorner, 3>& corners, int near_sides, int far_sides) {
  if (corners[0].color + corners[1].color + corners[2].color == Color(0)) return;
  std::array placed = corners;
  for (GlowCorner& corner : placed) corner.at = canvas_.from_world(corner.at);
  if (!add_clipped(placed, canvas_, floor_)) return;
  for (int i = 0; (near_sides | far_sides) >> i != 0; ++i) {
    const Vec from = corners[i].at;
    const Vec to = corners[(i + 1) % 3].at;
    const Edge edge{{placed[i], placed[(i + 1) % 3]}, (near_sides >> i & 1) != 0, (far_sides >> i & 1) != 0};
    if (!(edge.near_side || edge.far_side) || placed[i].at == placed[(i + 1) % 3].at) continue;
    const Vec outward = unit(left_of(from - to)) * (float_step_at(from) + float_step_at(to));
    asked_.push_back(edge);
    points_across_.insert(points_across_.end(),
                          {mix(from, to, 1.0 / 128) + outward, mix(to, from, 1.0 / 128) + outward});
  }
}

void GlowPlacer::add_edge(const std::array<GlowCorner, 2>& ends, const std::array<Color, 2>& across,
                          Vec inward) {
  std::array on_wall = ends;
  bool shows = false;
  for (std::size_t end = 0; end < 2; ++end) {
    for (int c = 0; c < 3; ++c) {
      shows = shows || ends[end].color[c] - across[end][c] > 1.0F / 255;
      on_wall[end].color[c] = std::min(ends[end].color[c], across[end][c]);
    }
  }
  if (!shows) return;
  const GlowCorner first{ends[0].at + inward, ends[0].color};
  add_clipped({on_wall[0], on_wall[1], first}, canvas_, edges_);
  add_clipped({on_wall[1], first, {ends[1].at + inward, ends[1].color}}, canvas_, edges_);
}

PlacedGlow GlowPlacer::finish(std::span<const Color> across) {
  const double half_pixel = perp_dot(canvas_.from_world.x, canvas_.from_world.y) > 0 ? 0.5 : -0.5;
  for (std::size_t i = 0; i < asked_.size(); ++i) {
    const auto& [from, to] = asked_[i].ends;
    const Vec inward = unit(left_of(to.at - from.at)) * half_pixel;
    if (asked_[i].near_side) add_edge({from, to}, {across[2 * i], across[2 * i + 1]}, inward);
    if (asked_[i].far_side)
      add_edge({{{from.at, across[2 * i]}, {to.at, across[2 * i + 1]}}}, {from.color, to.color}, inward * -1);
  }
  return {floor_, edges_};
}

}  // namespace sightline::detail::lighting
