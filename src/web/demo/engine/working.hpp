// One ray of the lamp's polygon, worked out in numbers for the page to show.
#pragma once

#include <optional>

#include "app/paint/drawing.hpp"
#include "sightline/world.hpp"

namespace sightline::app {

struct Working {
  Line ray;
  Line wall;
  double determinant = 0;
  glm::dvec2 point{0, 0};
  std::size_t corners = 0;  ///< Of the whole polygon.
};

/// For the ray to the middle of the longest stretch of wall that the lamp sees, if it sees any. Adds that ray
/// and that stretch to `marks`.
std::optional<Working> work_out(const World& world, const Light& lamp, Drawing& marks);

}  // namespace sightline::app
