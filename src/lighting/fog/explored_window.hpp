// The part of an explored map that a canvas shows, as plain data for a back end.
#pragma once

#include "lighting/fog/explored.hpp"

namespace sightline::detail::lighting {

/// Memory at a pixel is the blend of the levels there, times `explored_gain` over 255, on the part of the
/// pixel that no unseen piece covers.
struct ExploredWindow {
  void fill(const ExploredMap* map, const Canvas& canvas);

  int width = 0;  ///< 0 if the canvas shows no memory.
  int height = 0;
  std::vector<std::uint8_t> levels;  ///< At the centres of a grid's squares, about one a pixel at most.
  Affine from_canvas;                ///< To that grid.
  Pieces unseen;                     ///< In the world. They do not overlap.
};

}  // namespace sightline::detail::lighting
