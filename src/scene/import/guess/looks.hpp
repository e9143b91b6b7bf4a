// What a layer of tiles looks like, judged by its shape and by where the level's things are.
#pragma once

#include "scene/import/guess/footprint.hpp"

namespace sightline::detail {

/// A side view's ground leaves room for the level's players, enemies and items. A floor lies under them.
bool looks_like_ledges(const Footprint& layer, const Footprint& things);
/// Ledges that are mostly straight, and mostly low in the level.
bool looks_like_side_view(const Footprint& layer, const Footprint& things);
/// A side view, a ring around the level, or straight runs that the things keep out of or that stand before a
/// backdrop. That is enough to go by, for a layer whose name says nothing.
bool looks_like_walls(const Footprint& layer, const Footprint& things, bool before_backdrop);

}  // namespace sightline::detail
