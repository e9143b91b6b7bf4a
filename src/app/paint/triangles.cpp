#include "app/paint/triangles.hpp"

namespace sightline::app {

void add_quad(std::vector<Vertex>& triangles, const std::array<glm::vec2, 4>& corners, const Rect& source,
              Pixel color) {
  const std::array<glm::vec2, 4> uv{
      source.min, {source.max.x, source.min.y}, source.max, {source.min.x, source.max.y}};
  for (const int corner : {0, 1, 2, 0, 2, 3}) triangles.push_back({corners[corner], uv[corner], color});
}

}  // namespace sightline::app
