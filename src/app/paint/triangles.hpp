// Textured triangles, as plain data for whatever draws them.
#pragma once

#include <array>
#include <vector>

#include "app/paint/bitmap.hpp"
#include "sightline/geometry.hpp"

namespace sightline::app {

struct Vertex {
  glm::vec2 position;  ///< In pixels, y down.
  glm::vec2 uv;        ///< 0 to 1, from the bitmap's top left corner.
  Pixel color;
};

/// Appends two triangles. The corners go clockwise from the source's top left.
void add_quad(std::vector<Vertex>& triangles, const std::array<glm::vec2, 4>& corners, const Rect& source,
              Pixel color);

}  // namespace sightline::app
