// From an isometric map's picture to its floor.
#pragma once

#include "sightline/scene_data.hpp"

namespace sightline::detail {

/// Multiplies every y of an imported level by `stretch`, and gives it the view that undoes that. Its walls
/// must not be turned.
void unsquash(Scene& scene, float stretch);

}  // namespace sightline::detail
