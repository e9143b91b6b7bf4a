// Lines on a grid of pixels, in the floats that kernels and shaders read.
#pragma once

#include <algorithm>
#include <cmath>

namespace sightline::detail::lighting {

/// A linear function of a pixel's place: `x * dx + y * dy + at_origin`.
struct Plane {
  float x;
  float y;
  float at_origin;
};

/// How the part of a pixel in which a plane is positive follows the plane's value at its centre: in a
/// straight line, and then in a parabola at each end.
struct PixelCut {
  float reach;     ///< Past this, the plane's line misses the pixel.
  float straight;  ///< Past this, it cuts off only a corner.
  float slope;
  float bend;
};

/// For a plane that changes so much from one column, and from one row, to the next.
inline PixelCut pixel_cut(float x, float y) {
  const float more = std::max({std::abs(x), std::abs(y), 1e-4F});
  const float less = std::max(std::min(std::abs(x), std::abs(y)), 1e-4F);
  return {(more + less) / 2, (more - less) / 2, 1 / more, 0.5F / (more * less)};
}

}  // namespace sightline::detail::lighting
