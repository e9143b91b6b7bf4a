// How a light's polygon comes about, as a lesson in four steps.
#pragma once

#include <cstdint>
#include <optional>

#include "app/paint/drawing.hpp"
#include "sightline/world.hpp"

namespace sightline::app {

enum class Lesson : std::uint8_t {
  lines,    ///< One ray and one wall, each as an endless line.
  meeting,  ///< The point that lies on both.
  rays,     ///< A ray past each corner, to the nearest wall that it meets.
  polygon,  ///< Those points, joined up.
};

/// The numbers of the first two steps, for the longest stretch of wall that the light sees.
struct Working {
  Line ray;
  Line wall;
  double determinant = 0;
  glm::dvec2 point{0, 0};
  std::size_t corners = 0;  ///< Of the whole polygon.
};

/// Draws one step, for the walls at that height. There are no numbers if the light sees no wall.
std::optional<Working> draw_working(const World& world, const Light& light, float height, Lesson step,
                                    const Framing& view, Drawing& drawing);

}  // namespace sightline::app
