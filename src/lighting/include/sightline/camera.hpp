// From the world to the screen.
#pragma once

#include <glm/vec2.hpp>

#include "sightline/geometry.hpp"

namespace sightline {

/// Screen coordinates start at the view's top left corner, with y down. The default camera makes them the
/// same as the world's.
struct Camera {
  glm::vec2 target{0, 0};  ///< This point of the world...
  glm::vec2 offset{0, 0};  ///< ...is shown at this point of the screen.
  float zoom = 1;          ///< Screen units for each world unit, 2^-30 to 2^30.
  float rotation = 0;      ///< The world direction that points right, in radians from +x toward +y.
  bool y_up = false;       ///< Whether the world's +y points up the screen when `rotation` is 0.
  /// Scales the floor up and down the screen, after the rotation: 1/16 to 1. A 2:1 isometric view has 0.5,
  /// with a rotation of an eighth of a turn.
  float squash = 1;
  /// A unit of height is drawn this many times `zoom` straight up the screen: 1/8 to 8.
  float height_scale = 1;

  glm::vec2 to_screen(glm::vec2 world) const;
  glm::vec2 to_world(glm::vec2 screen) const;
  /// The same for a point that is so far above the floor that the light map shows.
  glm::vec2 to_screen(glm::vec2 world, float height) const;
  glm::vec2 to_world(glm::vec2 screen, float height) const;

  /// Shows all of `area`, centred and as large as a view of this size allows.
  static Camera fit(const Rect& area, glm::vec2 view_size);

  friend bool operator==(const Camera&, const Camera&) = default;
};

}  // namespace sightline
