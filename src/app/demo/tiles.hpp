// The tile tool: which grid a stroke goes into, and the cells that it crosses.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "app/document/document.hpp"
#include "app/paint/drawing.hpp"

namespace sightline::app {

struct TileTarget {
  std::size_t grid = 0;                 ///< In Scene::walls, once any `new_grid` is added at the end.
  bool solid = false;                   ///< Whether the tile there is.
  std::optional<SceneWall> new_grid{};  ///< An empty one, if the scene has none to paint into there.
};

/// A grid with a solid tile at the point comes first, then one with an empty tile. New tiles never go into
/// the grid of a level that the scene refers to, but into a twin. `cell` is the side of the tiles of a grid
/// that has none to copy.
TileTarget tile_target(const Document& document, glm::vec2 point, float cell);

/// Sets every tile along a line, so that a quick stroke leaves no gaps.
void paint_tiles(SceneWall& grid, glm::vec2 from, glm::vec2 to, std::uint8_t tile);

/// The outlines of the grids, which art may hide, and the cell that a click would change.
void mark_tiles(const Document& document, glm::vec2 point, float cell, const Pen& pen, Drawing& marks);

}  // namespace sightline::app
