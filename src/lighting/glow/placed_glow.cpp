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

}  // namespace

void place(const std::array<GlowCorner, 3>& corners, const Canvas& canvas, std::vector<GlowTriangle>& out) {
  const auto& [a, b, c] = corners;
  Bounds box{a.at, a.at};
  box.add(b.at);
  box.add(c.at);
  if (!box.touches(canvas.area())) return;
  const Bounds guard = canvas.area().grown(glow_guard);
  if (box_holds(guard, box)) return add_top_down(&a, &b, &c, out);
  GlowPolygon polygon{{a, b, c}, 3};
  polygon.clip({1, 0}, guard.max.x);
  polygon.clip({-1, 0}, -guard.min.x);
  polygon.clip({0, 1}, guard.max.y);
  polygon.clip({0, -1}, -guard.min.y);
  for (std::size_t i = 2; i < polygon.count; ++i)
    add_top_down(polygon.corners.data(), &polygon.corners[i - 1], &polygon.corners[i], out);
}

}  // namespace sightline::detail::lighting
