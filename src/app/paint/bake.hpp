// Tools for making the built-in scenes' swatches from formulas.
#pragma once

#include <functional>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "app/paint/drawing.hpp"

namespace sightline::app {

struct Texel {
  Color color{0, 0, 0};
  float height = 0;  ///< In texels. Its slope makes the normal.
  float alpha = 1;
  Color emissive{0, 0, 0};
};

/// Calls `texel` at the centre of each texel. A little of the relief goes into the colours too, for the
/// back ends that have no normal maps.
Swatch bake(glm::ivec2 size, const std::function<Texel(glm::vec2)>& texel);

/// 0 to 1, always the same for the same numbers.
float chance(int a, int b = 0, int c = 0);
/// Smooth noise, 0 to 1, that changes over about `scale` and repeats every 512. `scale` divides 512.
float noise(glm::vec2 point, float scale, int seed = 0);
/// Noise with finer noise added.
float grain(glm::vec2 point, float scale, int seed = 0);

/// 0 at `from` to 1 at `to`, easing at both. Either may be the larger.
inline float ramp(float from, float to, float value) {
  const float t = glm::clamp((value - from) / (to - from), 0.0F, 1.0F);
  return t * t * (3 - 2 * t);
}

/// How far a point is inside a box with round corners that reaches from the origin to `size`.
inline float inset(glm::vec2 point, glm::vec2 size, float corner = 0) {
  const glm::vec2 past = glm::abs(point - size / 2.0F) - size / 2.0F + corner;
  return corner - glm::length(glm::max(past, 0.0F)) - glm::min(glm::max(past.x, past.y), 0.0F);
}

}  // namespace sightline::app
