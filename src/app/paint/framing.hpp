// Which part of the world a picture shows. Y points down.
#pragma once

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/mat2x2.hpp>
#include <glm/matrix.hpp>

#include "sightline/scene_data.hpp"

namespace sightline::app {

/// How the floor is turned and squashed on screen, before the zoom.
struct Tilt {
  Tilt() = default;
  explicit Tilt(const SceneView& view) : camera(view.camera()) {
    const double cosine = std::cos(double{view.rotation});
    const double sine = std::sin(double{view.rotation});
    flatten = glm::dmat2(cosine, -sine * view.squash, sine, cosine * view.squash);
    unflatten = glm::inverse(flatten);
  }

  Camera camera{};
  glm::dmat2 flatten{1};
  glm::dmat2 unflatten{1};

  /// Half the size of the box around what `matrix` makes of a box of this half size.
  static glm::dvec2 reach(const glm::dmat2& matrix, glm::dvec2 half) {
    return glm::abs(matrix[0]) * half.x + glm::abs(matrix[1]) * half.y;
  }
  friend bool operator==(const Tilt&, const Tilt&) = default;
};

struct Framing {
  glm::vec2 center{0, 0};
  double zoom = 1;  ///< Pixels to a world unit, across the screen.
  glm::ivec2 size{1, 1};
  Tilt tilt{};

  /// The whole of `bounds`, centred.
  static Framing fitting(const Rect& bounds, glm::ivec2 size, const Tilt& tilt = {}) {
    const glm::dvec2 extent = Tilt::reach(tilt.flatten, glm::dvec2(bounds.max) - glm::dvec2(bounds.min));
    const double units = std::max(extent.x / size.x, extent.y / size.y);
    return {(bounds.min + bounds.max) / 2.0F, std::min(1 / units, 0x1p30), size, tilt};
  }

  /// What a step in the world is on screen, and the other way round.
  glm::dvec2 screen_step(glm::dvec2 step) const { return tilt.flatten * step * zoom; }
  glm::dvec2 world_step(glm::dvec2 pixels) const { return tilt.unflatten * (pixels / zoom); }

  glm::dvec2 to_screen(glm::vec2 point) const {
    return screen_step(glm::dvec2(point) - glm::dvec2(center)) + glm::dvec2(size) / 2.0;
  }
  /// Of a point that is so far above the floor.
  glm::dvec2 to_screen(glm::vec2 point, float height) const {
    return to_screen(point) - glm::dvec2(0, height * zoom * tilt.camera.height_scale);
  }
  glm::vec2 to_world(glm::dvec2 pixel) const {
    return world_step(pixel - glm::dvec2(size) / 2.0) + glm::dvec2(center);
  }
  /// A length across the screen, in world units.
  float units(double pixels) const { return static_cast<float>(pixels / zoom); }

  Camera camera() const {
    Camera camera = tilt.camera;
    camera.target = center;
    camera.offset = glm::vec2(size) / 2.0F;
    camera.zoom = static_cast<float>(zoom);
    return camera;
  }
  /// The box around the floor that is shown.
  Rect area() const {
    const glm::dvec2 half = Tilt::reach(tilt.unflatten, glm::dvec2(size) / 2.0 / zoom);
    return {glm::dvec2(center) - half, glm::dvec2(center) + half};
  }

  friend bool operator==(const Framing&, const Framing&) = default;
};

}  // namespace sightline::app
