// Fills a polygon into a grid of cells, by the exact area that it covers of each.
//
// Each edge adds, to the cells that it passes through, how the covered area changes from one cell of a row to
// the next, and a sum along the row gives the area. Cells are only ever raised, so a tile of them that is
// full is passed over, and within it an edge may as well be upright. Ground that is known costs little.
//
// Games in lockstep compare these cells. So this is plain arithmetic in doubles and integers, in a fixed
// order, with nothing that is not exactly rounded.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "lighting/math/tile_image.hpp"
#include "lighting/shadows/outline.hpp"

namespace sightline::detail::lighting {

/// Rows of bytes with no padding. A cell is full at 255.
struct CellGrid {
  void reset(int columns, int rows);
  int tiles_across() const { return width / tile_side + 2; }

  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> cells;
  std::vector<std::uint8_t> full_tiles;  ///< 1 for each tile that has been found to be full.
};

/// How sight fades toward the end of a viewer's range, in cells.
struct RangeFade {
  Vec eye{0, 0};
  double range = 0;
  double width = 0;  ///< Of the part that fades. With 0 nothing does.
};

/// Scratch memory.
class CellFiller {
 public:
  /// Raises each cell to 255 times the part of it that the ring covers by the even-odd rule, times the fade
  /// at its centre. Returns how many cells it covers in tiles that were not full.
  std::size_t fill(std::span<const OutlinePoint> ring, const Affine& to_grid, const RangeFade& fade,
                   CellGrid& grid);

 private:
  /// Sides are added to this many rows of tiles at a time.
  static constexpr int strip_tiles = 8;
  using Column = std::array<std::uint32_t, tile_side>;

  /// It runs down from `top` to `bottom`, within the box's columns and counted from its left side.
  struct Side {
    Vec top;
    Vec bottom;
    double slope;
    int sign;

    double x_at(double y) const {
      return std::min(std::max(top.x + (y - top.y) * slope, std::min(top.x, bottom.x)),
                      std::max(top.x, bottom.x));
    }
  };

  void add_edge(Vec from, Vec to);
  void add_side(Vec from, Vec to);
  void add_to_strip(const Side& side, int first_row, const CellGrid& grid);
  static void add_steps(const Side& side, double top, double last, Column* columns);
  std::size_t write_tiles(std::size_t at, glm::ivec2 tile, const RangeFade& fade, CellGrid& grid);
  static std::size_t write_tile(const Column* sums, glm::ivec2 tile, const RangeFade& fade, CellGrid& grid);

  PixelBox box_;
  std::size_t stride_ = 0;  // Tiles in a row of the strip, from the one that holds the box's left side.
  std::vector<Vec> ring_;
  std::vector<Side> sides_;
  std::vector<Column> steps_;         // For a strip. All zero between strips, and so are
  std::vector<std::uint8_t> marked_;  // these, which tell the tiles that have steps.
};

}  // namespace sightline::detail::lighting
