// How long a scene's light maps take.
#pragma once

#include <glm/vec2.hpp>

#include "app/document/document.hpp"

namespace sightline::app {

struct Timing {
  double first_ms = 0;
  double median_ms = 0;
};

/// Draws 60 light maps of the scene's bounds, on the CPU with one thread. Unless `still`, every light moves
/// between them, so that no shadow can be kept.
Result<Timing> time_light_maps(const Document& document, glm::ivec2 size, bool still);

}  // namespace sightline::app
