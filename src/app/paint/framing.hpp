// Which part of the world a picture shows. Y points down.
#pragma once

#include <algorithm>
#include <glm/vec2.hpp>

#include "sightline/camera.hpp"

namespace sightline::app {

struct Framing {
  glm::vec2 center{0, 0};
  double zoom = 1;  ///< Pixels to a world unit.
  glm::ivec2 size{1, 1};

  /// The whole of `bounds`, centred.
  static Framing fitting(const Rect& bounds, glm::ivec2 size) {
    const glm::dvec2 extent = glm::dvec2(bounds.max) - glm::dvec2(bounds.min);
    const double units = std::max(extent.x / size.x, extent.y / size.y);
    return {(bounds.min + bounds.max) / 2.0F, std::min(1 / units, 0x1p30), size};
  }

  glm::dvec2 to_screen(glm::vec2 point) const {
    return (glm::dvec2(point) - glm::dvec2(center)) * zoom + glm::dvec2(size) / 2.0;
  }
  glm::vec2 to_world(glm::dvec2 pixel) const {
    return (pixel - glm::dvec2(size) / 2.0) / zoom + glm::dvec2(center);
  }
  /// A length on screen, in world units.
  float units(double pixels) const { return static_cast<float>(pixels / zoom); }
  Camera camera() const {
    return {.target = center, .offset = glm::vec2(size) / 2.0F, .zoom = static_cast<float>(zoom)};
  }
  Rect area() const { return {to_world({0, 0}), to_world(size)}; }

  friend bool operator==(const Framing&, const Framing&) = default;
};

}  // namespace sightline::app
