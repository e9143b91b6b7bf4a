// Scales a canvas of half resolution up to the screen, as frame/pixel_sources.hpp describes.
#pragma once

#include "lighting/cpu/kernels.hpp"

namespace sightline::detail::lighting {

/// Fills row y of the screen. `row` has `most_lanes` floats to spare.
void enlarge_row(const PreparedFrame& frame, const FloatGrid& texels, int y, const Channels& row);

}  // namespace sightline::detail::lighting
