// Glow on a canvas, as plain data.
#pragma once

#include "lighting/math/canvas.hpp"
#include "sightline/light.hpp"

namespace sightline::detail::lighting {

/// Glow is blended from corner to corner, and a pixel takes that of a triangle that holds its centre. Only
/// floats: `gl` hands them to shaders/glow.vert as they are.
struct GlowTriangle {
  static constexpr int attributes = 4;  ///< Of four floats each.

  std::array<glm::vec2, 3> corners;  ///< From the top down, and never far outside the canvas.
  std::array<Color, 3> colors;
  float spare;
};
static_assert(sizeof(GlowTriangle) == sizeof(float) * 4 * GlowTriangle::attributes);

struct PlacedGlow {
  std::span<const GlowTriangle> floor;
  /// These lie along walls, half a pixel wide, and may overlap. A pixel takes the least of their glow and the
  /// floor's. So the brighter side of a wall fades to the darker, which is smooth and can never leak.
  std::span<const GlowTriangle> edges;
};

struct GlowCorner {
  Vec at;
  Color color;
};

/// Takes corners on the canvas, in any order.
inline GlowTriangle triangle_of(const std::array<GlowCorner, 3>& corners) {
  std::array<const GlowCorner*, 3> down{&corners[0], &corners[1], &corners[2]};
  for (int i : {0, 1, 0}) {
    if (down[i + 1]->at.y < down[i]->at.y) std::swap(down[i], down[i + 1]);
  }
  return {{narrow(down[0]->at), narrow(down[1]->at), narrow(down[2]->at)},
          {down[0]->color, down[1]->color, down[2]->color},
          0};
}

class GlowPlacer {
 public:
  void start(const Canvas& canvas);
  /// Adds a triangle of the world, whose corners turn toward +y. Bit i of each mask asks for a smooth edge
  /// from corner i to the next: on the triangle's own side of the wall there, or on the far one.
  void add(const std::array<GlowCorner, 3>& corners, int near_sides, int far_sides);
  /// The points just across the walls from those edges.
  std::span<const Vec> points_across() const { return points_across_; }
  /// Takes the glow at each of those. Unless the edges are to be smooth, it only seals the floor along them.
  PlacedGlow finish(std::span<const Color> across, bool smooth);

 private:
  struct Edge {
    std::array<GlowCorner, 2> ends;  ///< On the canvas.
    bool is_far;
  };

  Canvas canvas_;
  std::vector<GlowTriangle> floor_;
  std::vector<GlowTriangle> edges_;
  std::vector<Edge> asked_;
  std::vector<Vec> points_across_;  // Two for each of those.
};

}  // namespace sightline::detail::lighting
