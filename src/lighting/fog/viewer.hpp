// A viewer: a VisibilityQuery whose sight is shown or remembered.
//
// At a distance d from the eye, within its polygon, its sight is `smoothstep((range - d) / (range *
// range_softness))`, or 1 with no softness.
#pragma once

#include <algorithm>

#include "sightline/query.hpp"
#include "sightline/result.hpp"

namespace sightline::detail::lighting {

Result<void> validate_viewer(const VisibilityQuery& viewer);

inline float range_of(const VisibilityQuery& viewer) { return std::min(viewer.range, unlimited_range); }

}  // namespace sightline::detail::lighting
