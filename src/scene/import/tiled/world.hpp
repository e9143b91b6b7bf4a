// Which maps a Tiled file stands for: itself, or those of a world (docs/manual/worlds.rst in
// mapeditor/tiled).
#pragma once

#include <vector>

#include "scene/import/tiled/assets.hpp"

namespace sightline::detail {

struct PlacedMap {
  JsonField map;
  glm::dvec2 offset;
};

/// Never empty. Of a world, the options may name one map, and the choices are listed in the loader's result.
/// Refuses Tiled's other files.
std::vector<PlacedMap> choose_tiled_maps(const JsonField& root, TiledAssets& assets, Loader& loader);

}  // namespace sightline::detail
