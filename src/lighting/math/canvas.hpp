// The grid that a light map is worked out on.
#pragma once

#include "lighting/math/bounds.hpp"
#include "sightline/camera.hpp"

namespace sightline::detail::lighting {

/// Takes `p` to `to + x * (p.x - from.x) + y * (p.y - from.y)`, which stays precise far from the origin.
struct Affine {
  Vec x{1, 0};
  Vec y{0, 1};
  Vec from{0, 0};
  Vec to{0, 0};

  Vec vector(Vec v) const { return x * v.x + y * v.y; }
  Vec operator()(Vec point) const { return to + vector(point - from); }
  /// How much `dot(normal, (*this)(point))` changes as the point steps along each axis.
  Vec transposed(Vec normal) const { return {dot(normal, x), dot(normal, y)}; }
  Affine inverse() const {
    const double scale = 1 / perp_dot(x, y);
    return {Vec{y.y, -x.y} * scale, Vec{-y.x, x.x} * scale, to, from};
  }
  /// This, followed by `next`.
  Affine then(const Affine& next) const { return {next.vector(x), next.vector(y), from, next(to)}; }
  Bounds operator()(const Bounds& box) const {
    const Affine& map = *this;
    const auto [low, high] = box;
    return bounds_of(std::array{map(low), map(high), map(Vec{low.x, high.y}), map(Vec{high.x, low.y})});
  }

  friend bool operator==(const Affine&, const Affine&) = default;
};

/// The screen's right and down, as unit vectors on the floor.
struct ScreenAxes {
  ScreenAxes() = default;
  explicit ScreenAxes(const Camera& camera)
      : right(heading(camera.rotation)), front(left_of(right) * (camera.y_up ? -1 : 1)) {}

  Vec right{1, 0};
  Vec front{0, 1};
};

/// Whole pixels, from (x0, y0) up to but not including (x1, y1).
struct PixelBox {
  int x0 = 0;
  int y0 = 0;
  int x1 = 0;
  int y1 = 0;

  bool empty() const { return x0 >= x1 || y0 >= y1; }
  Bounds bounds() const { return {widen(glm::vec2(x0, y0)), widen(glm::vec2(x1, y1))}; }
  /// Grows to hold that pixel.
  void add(int x, int y) {
    *this = {std::min(x0, x), std::min(y0, y), std::max(x1, x + 1), std::max(y1, y + 1)};
  }
};

inline PixelBox overlap(const PixelBox& a, const PixelBox& b) {
  const PixelBox both{std::max(a.x0, b.x0), std::max(a.y0, b.y0), std::min(a.x1, b.x1), std::min(a.y1, b.y1)};
  return both.empty() ? PixelBox{} : both;
}

/// A grid of pixels laid over the world. The first one's centre is at (0.5, 0.5).
struct Canvas {
  Canvas() = default;
  Canvas(int columns, int rows, const Affine& world_to_canvas)
      : width(columns),
        height(rows),
        from_world(world_to_canvas),
        to_world(world_to_canvas.inverse()),
        pixel(std::max(length(to_world.x), length(to_world.y))) {}

  int width = 0;
  int height = 0;
  Affine from_world;
  Affine to_world;
  double pixel = 1;  ///< A pixel's longer side, in world units.

  /// A pixel's shorter side. What is blurred by no more than that passes no wall but in the pixels that it
  /// cuts.
  double narrow_side() const { return std::min(length(to_world.x), length(to_world.y)); }
  bool has_square_pixels() const { return narrow_side() > 0.99 * pixel; }
  Bounds area() const { return {{0, 0}, {static_cast<double>(width), static_cast<double>(height)}}; }
  Bounds world_area() const { return to_world(area()); }
  /// The pixels that a box in canvas coordinates touches.
  PixelBox pixels_in(const Bounds& box) const {
    const auto fit = [](double x, double most) { return static_cast<int>(std::min(std::max(x, 0.0), most)); };
    const Vec end = box.max + Vec{1, 1};
    return {fit(box.min.x, width), fit(box.min.y, height), fit(end.x, width), fit(end.y, height)};
  }
  /// `dot(normal, p - through)` at the world point p of each pixel, for pixels counted from `origin`.
  Plane plane(Vec normal, Vec through, Vec origin) const {
    const Vec slope = to_world.transposed(normal);
    return plane_of(slope, dot(slope, origin - from_world(through)));
  }

  friend bool operator==(const Canvas&, const Canvas&) = default;
};

}  // namespace sightline::detail::lighting
