// Glow on a canvas, as plain data.
#pragma once

#include <array>
#include <vector>

#include "lighting/math/canvas.hpp"
#include "sightline/light.hpp"

namespace sightline::detail::lighting {

/// Glow is blended from corner to corner. Triangles never overlap, and a pixel takes the glow of the one
/// that holds its centre. Only floats: `gl` hands them to shaders/glow.vert as they are.
struct GlowTriangle {
  static constexpr int attributes = 4;  ///< Of four floats each.

  std::array<glm::vec2, 3> corners;  ///< From the top down, and never far outside the canvas.
  std::array<Color, 3> colors;
  float spare;
};
static_assert(sizeof(GlowTriangle) == sizeof(float) * 4 * GlowTriangle::attributes);

struct GlowCorner {
  Vec at;  ///< On the canvas.
  Color color;
};

/// Appends the triangle, or the parts of it that are near the canvas.
void place(const std::array<GlowCorner, 3>& corners, const Canvas& canvas, std::vector<GlowTriangle>& out);

}  // namespace sightline::detail::lighting
