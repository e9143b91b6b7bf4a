// One Shadow as a Table of slivers, its fan included. shaders/sliver.vert places them on the canvas.
//
// Lengths are in the world's units. A sliver's *origin* is the point of the area that is nearest to its apex,
// and counts from the area's centre. Its four planes are distances that count from there, as in PlacedSliver.
//
//   0  `first`, and the origin's x      3  `along`, and the step
//   1  `second`, and the origin's y     4  The value's first four terms
//   2  `end`, and the longer side       5  Its last two, and `step_mix`
#pragma once

#include "lighting/shadows/shadow.hpp"
#include "lighting/tables/table.hpp"

namespace sightline::detail::lighting {

inline constexpr std::uint32_t sliver_texels = 6;

/// Replaces `out` with those that may touch the area. `fan` is scratch memory.
void write_slivers(const Shadow& shadow, const Bounds& area, std::vector<Sliver>& fan,
                   std::vector<Texel>& out);

}  // namespace sightline::detail::lighting
