// How the canvas lies on the screen.
#pragma once

#include "lighting/math/canvas.hpp"
#include "sightline/frame.hpp"

namespace sightline::detail::lighting {

struct ScreenLayout {
  int width = 0;  ///< Of the screen, in pixels.
  int height = 0;
  Canvas canvas;
  Affine screen_to_canvas;
  bool texels = false;  ///< Whether the canvas is a grid of the world's. If not, it is the screen's own.
};

/// `scale` is pixels for each of the camera's screen units. The frame must be valid.
Result<ScreenLayout> lay_out(const Frame& frame, glm::ivec2 size, Vec scale);

}  // namespace sightline::detail::lighting
