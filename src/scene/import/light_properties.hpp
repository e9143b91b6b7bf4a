// Lights from the custom properties of a Tiled object or an LDtk entity. Neither editor has lights of its
// own.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "scene/loader.hpp"

namespace sightline::detail {

/// Custom properties, by `property_key`.
using LevelProperties = std::map<std::string, JsonField, std::less<>>;

/// Lower case, without spaces, dashes and underscores.
std::string property_key(std::string_view name);

/// Whether a property such as `light_radius` makes a light of something whose class does not.
bool has_light_range(const LevelProperties& properties);

struct LightUnits {
  double cell = 1;             ///< The side of a cell in the level's units.
  double range_unit = 0;       ///< What a range is counted in, or 0 if the level does not say.
  double default_range = 0;    ///< Or 0 for eight cells.
  bool prefixed_only = false;  ///< Only properties that start with "light" are about the light.
};

/// A light at the origin. A property that makes no sense for a light is a warning.
Light light_from(const LevelProperties& properties, const LightUnits& units, Loader& loader);

}  // namespace sightline::detail
