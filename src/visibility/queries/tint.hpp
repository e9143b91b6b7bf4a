// What glass and mist let through along a line. The lighting reads these for the sky.
#pragma once

#include "geometry/vec.hpp"
#include "sightline/world.hpp"

namespace sightline::detail {

/// From the eye, along a ray in the plane that climbs by `rise`, whatever opaque shapes and bodies are in the
/// way. The eye must be in the world, and the ray the difference of two floats within twice its limit.
glm::vec3 tint_along(const World& world, glm::vec3 eye, Vec ray, double rise, const Filter& filter = {});

/// Replaces `out` with the boxes of the glass and mist that count at a height. If the world has more than
/// `most` such shapes at any height, it is one box round the whole world.
void tinting_boxes(const World& world, float height, std::size_t most, std::vector<Rect>& out);

}  // namespace sightline::detail
