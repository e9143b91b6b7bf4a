// Which storey of a Foundry scene to take, and how high things stand on it.
//
// Release 14 has storeys of its own, as `levels`, and each wall and light lists those that it is on. Before
// that, the Wall Height module gave walls a bottom and a top, and the Levels module named ranges of
// elevation. Elevations here are in the scene's units of distance, such as feet.
#pragma once

#include <limits>
#include <optional>
#include <string>

#include "scene/loader.hpp"

namespace sightline::detail {

inline constexpr double endless_elevation = std::numeric_limits<double>::infinity();

struct ElevationRange {
  double bottom = -endless_elevation;
  double top = endless_elevation;
};

struct Storey {
  std::string name{};  ///< As LoadOptions::level takes it.
  JsonField level{};   ///< Its entry in release 14's `levels`, if it has one.
  double floor = 0;
  double ceiling = endless_elevation;
  bool alone = false;  ///< The scene shows no sign of storeys, so every light is on this one.

  /// A wall's heights above the floor, or nothing if it is on another storey. One that reaches the ceiling
  /// has no top.
  std::optional<ElevationRange> place_wall(const JsonField& wall) const;
  /// A light's height above the floor, or nothing if it is on another storey.
  std::optional<double> place_light(const JsonField& light) const;
};

/// The storey that the options name, or else the one that the scene opens on. If there are several, they are
/// listed in the loader's result, and the user is told.
Storey choose_storey(const JsonField& scene, Loader& loader);

}  // namespace sightline::detail
