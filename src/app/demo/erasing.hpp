// What one click takes from a shape. A level's walls may all be one shape, so that is seldom all of it.
#pragma once

#include <cstddef>

#include "sightline/scene_data.hpp"

namespace sightline::app {

/// Takes the nearest tile of a grid, the nearest side of a line or a loop, or the whole of a solid.
void erase_part(Scene& scene, std::size_t wall, glm::vec2 point, float reach);

/// Whether it is a solid that may be much of a level, and so is worth a second click.
bool is_large_solid(const SceneWall& wall);

}  // namespace sightline::app
