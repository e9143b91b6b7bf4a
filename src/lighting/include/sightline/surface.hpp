// Walls at any angle, roofs, decks and ramps, lit where they are in space.
#pragma once

#include <vector>

#include "sightline/camera.hpp"
#include "sightline/world.hpp"

namespace sightline {

/// A parallelogram in space, whose z is height above the ground. It is lit as the points a hair in front of
/// it, on the side that the camera sees. Its corners must be within the coordinate limit, and it must have an
/// area.
struct Surface {
  glm::vec3 corner{0, 0, 0};  ///< Where its picture's top left is.
  glm::vec3 across{0, 0, 0};  ///< From there to the top right,
  glm::vec3 down{0, 0, 0};    ///< and to the bottom left.
  /// Under fog it is as seen and as known as the best part of this shape's outline. With none, each part of
  /// it goes by the floor below. A tile grid counts only where the surface is: a side goes by the floor
  /// before it, and a lid by the best of the floor round it. A shape that has been removed is an error.
  ShapeId shape{};
  float shading = 0;           ///< 0 to 1: how far each lamp and sun is dimmed by the cosine to it.
  bool triangle = false;       ///< Leaves out the half at the bottom right, as for a gable.
  std::uint32_t receiver = 1;  ///< Only lights whose `receivers` share a bit with this light it.
  /// The columns and rows of the grid at whose corners light is measured, up to 256 each. With 0 they are
  /// about six screen units apart, and alike along an edge that two surfaces share.
  glm::ivec2 cells{0, 0};

  friend bool operator==(const Surface&, const Surface&) = default;
};

/// Appends the sides of a shape that the camera sees, from the back to the front, and then the lid of a
/// solid, in convex parts. A side's `down` points straight down, and a lid's is level. Each names the shape.
/// A line gives a side for each wall. A tile grid gives the open sides and the lid of each solid tile in
/// turn, from the back to the front, for those that touch `area`. The shape must have a `top`.
Result<void> surfaces_of(const World& world, ShapeId shape, const Camera& camera, std::vector<Surface>& out,
                         const Rect& area = {glm::vec2(-coordinate_limit), glm::vec2(coordinate_limit)});

}  // namespace sightline
