// The part of an explored map that a frame shows.
#pragma once

#include <vector>

#include "lighting/math/canvas.hpp"
#include "sightline/explored_map.hpp"

namespace sightline::detail::lighting {

/// A wall cuts the explored cells along it in half. Counting them double keeps memory whole up to the wall.
inline constexpr float explored_gain = 2;

/// The cells that a canvas shows, thinned to about one a pixel, with a border. A back end uploads this.
struct ExploredWindow {
  void fill(const ExploredMap* map, const Canvas& canvas);

  int width = 0;  ///< 0 if the canvas shows none.
  int height = 0;
  std::vector<std::uint8_t> cells;
  Affine from_canvas;
};

}  // namespace sightline::detail::lighting
