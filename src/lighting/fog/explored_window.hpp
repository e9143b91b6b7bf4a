// The part of an explored map that a canvas shows, as plain data for a back end.
#pragma once

#include "lighting/fog/explored.hpp"

namespace sightline::detail::lighting {

/// What stands in for the light on ground that is out of sight, and known so well.
inline Color memory_of(const LightingSettings& settings, float known) {
  return settings.unexplored * (1 - known) + settings.remembered * known;
}

/// Memory at a pixel is the blend of the levels there, times `explored_gain` over 255, on the part of the
/// pixel that no unseen piece covers. The levels are the highest of all sheets, so on the darker side of a
/// wall dim pieces hold the blend down: there it is at most 1 less their mean dimming. Half of a pixel counts
/// for all, as the blend is taken at its centre.
class ExploredWindow {
 public:
  void fill(const ExploredMap* map, const Canvas& canvas);

  int width = 0;  ///< 0 if the canvas shows no memory.
  int height = 0;
  std::vector<std::uint8_t> levels;  ///< At the centres of a grid's squares, about one a pixel at most.
  Affine from_canvas;                ///< To that grid.
  Pieces unseen;                     ///< In the world. They do not overlap each other.
  Pieces dim;                        ///< Likewise.
  std::vector<float> dimming;        ///< For each of those, from 0 to 1.

 private:
  std::vector<const ExploredTile*> graded_;
  std::vector<Vec> stack_;
};

}  // namespace sightline::detail::lighting
