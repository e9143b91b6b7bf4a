// Which way a closed outline is wound, if it neither crosses nor touches itself.
//
// From outside such an outline, the walls that face away are always hidden by those that face the eye. A
// query that knows the winding can leave out half of the shape's walls unseen.
#pragma once

#include <cstddef>
#include <span>

#include "geometry/vec.hpp"

namespace sightline::detail {

/// The most corners that are worth the test.
inline constexpr std::size_t most_ring_corners = 64;

/// Each gives 1 if the ring turns left and -1 if it turns right, exactly. This one takes linear time, and
/// gives 0 unless the ring is strictly convex.
int convex_winding(std::span<const Vec> ring);
/// This one tries every pair of walls, and gives 0 if any two meet other than end to end.
int simple_winding(std::span<const Vec> ring);

}  // namespace sightline::detail
