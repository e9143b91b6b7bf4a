// The explored map's insides, and the part of one that a frame shows.
#pragma once

#include "lighting/masks/polygon_fill.hpp"
#include "sightline/explored_map.hpp"

namespace sightline::detail::lighting {

struct ExploredData {
  static const ExploredData* of(const ExploredMap* map) { return map ? map->data_.get() : nullptr; }

  Canvas grid() const {
    return {width, height, {{1.0 / cell_size, 0}, {0, 1.0 / cell_size}, widen(corner), {0, 0}}};
  }
  /// 0 outside the grid.
  std::uint8_t cell(int x, int y) const {
    return x >= 0 && y >= 0 && x < width && y < height ? cells[static_cast<std::size_t>(y) * width + x] : 0;
  }
  /// Raises each cell to 255 times the part of it that the scratch ring covers by the even-odd rule, times
  /// what is left of the viewer's sight at its centre.
  void fill(const VisibilityQuery& viewer);
  void raise_tile(int x, int y, const std::uint8_t* covered, const VisibilityQuery& viewer);
  std::uint8_t& is_whole(int x, int y) { return whole_tiles[x * ((height + tile_side - 1) / tile_side) + y]; }

  glm::vec2 corner{0, 0};
  float cell_size = 1;
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> cells{};
  std::vector<std::uint8_t> whole_tiles{};  ///< For each tile, 1 if all its cells are known to be 255.
  std::size_t tiles_visited = 0;            ///< By all the reveals so far.

  /// Memory for `reveal`, which is not copied.
  struct Scratch {
    Scratch() = default;
    Scratch(const Scratch& /*other*/) {}

    VisibilityPolygon polygon;
    std::vector<OutlinePoint> outline;
    std::vector<OutlinePoint> in_range;
    std::vector<Vec> ring;
    PolygonFill fill;
    ByteTiles covered;
  } scratch{};
};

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
