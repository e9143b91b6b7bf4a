// From one set of coordinates to another, such as from the world to pixels.
#pragma once

#include "lighting/math/bounds.hpp"

namespace sightline::detail::lighting {

/// Takes `p` to `to + x * (p.x - from.x) + y * (p.y - from.y)`. Naming both points keeps it precise far from
/// the origin.
struct Affine {
  Vec x{1, 0};
  Vec y{0, 1};
  Vec from{0, 0};
  Vec to{0, 0};

  Vec vector(Vec v) const { return x * v.x + y * v.y; }
  Vec operator()(Vec point) const { return to + vector(point - from); }
  /// How much `dot(normal, point)` changes for a step along each axis, before the point is taken through
  /// this.
  Vec transposed(Vec normal) const { return {dot(normal, x), dot(normal, y)}; }
  Affine inverse() const {
    const double scale = 1 / perp_dot(x, y);
    return {Vec{y.y, -x.y} * scale, Vec{-y.x, x.x} * scale, to, from};
  }
  /// This, followed by `next`.
  Affine then(const Affine& next) const { return {next.vector(x), next.vector(y), from, next(to)}; }
  Bounds operator()(const Bounds& box) const {
    Bounds image;
    for (Vec corner : {box.min, box.max, Vec{box.min.x, box.max.y}, Vec{box.max.x, box.min.y}}) {
      image.add((*this)(corner));
    }
    return image;
  }

  friend bool operator==(const Affine&, const Affine&) = default;
};

}  // namespace sightline::detail::lighting
