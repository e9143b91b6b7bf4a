// What a layer of tiles looks like, judged by its shape and by where the level's things are.
#pragma once

#include <vector>

#include "scene/import/guess/survey.hpp"

namespace sightline::detail {

/// A side view's ground leaves room for the level's players, enemies and items. A floor lies under them.
bool looks_like_ledges(const Footprint& layer, const Footprint& things);
/// Ledges that are mostly straight, and mostly low in the level.
bool looks_like_side_view(const Footprint& layer, const Footprint& things);
/// A side view, a ring around the level, or straight runs that the things keep out of or that stand before a
/// backdrop. That is enough to go by, for a layer whose name says nothing.
bool looks_like_walls(const Footprint& layer, const Footprint& things, bool before_backdrop);
/// Blocks or straight runs on a floor, which leave most of it free and which the things keep out of.
bool looks_like_buildings(const Footprint& layer, const Footprint& floor, const Footprint& things);

/// The kinds of cell that ring a full layer.
struct Ring {
  std::vector<std::size_t>
      pieces{};             ///< Into SurveyLayer::pieces. There are none if nothing rings the layer.
  double share_inside = 0;  ///< The part of the layer within its rim that they also cover.
};

/// One tile may make the ring, or a frame of edges and corners. A floor's tiles reach the rim too, but are no
/// commoner there than elsewhere.
Ring ring_of(const SurveyLayer& layer);

}  // namespace sightline::detail
