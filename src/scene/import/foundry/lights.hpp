// Foundry's rings of bright and dim light, and its sources of darkness.
#pragma once

#include <vector>

#include "sightline/scene_data.hpp"

namespace sightline::detail {

/// `bright` is the inner ring's part of the range. `attenuation`, from 0 to 1, softens both rings' edges.
std::vector<RampStop> ring_ramp(float bright, float attenuation);

/// The black zone that covers what a source of darkness reaches among the walls as they stand. It has no
/// points if that is nothing.
AmbientZone darkness_zone(const World& world, const Light& source, float floor);

}  // namespace sightline::detail
