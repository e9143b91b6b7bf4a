// Fills a polygon into the cells of an explored map, by the exact area that it covers of each.
//
// Each edge adds, to the cells that it passes through, how the covered area changes from one cell of a row to
// the next. A bit marks each such cell. Between two marked cells the area does not change, so the whole run
// is skipped or set at once, and the cost follows the outline far more than the area.
//
// Games in lockstep compare these cells. So this is plain arithmetic in doubles and integers, in a fixed
// order, with no vector kernels and nothing from the C library that is not exactly rounded.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "lighting/math/canvas.hpp"

namespace sightline::detail::lighting {

/// Rows of bytes with no padding.
struct CellGrid {
  std::uint8_t* cells;
  int width;
  int height;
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
  /// at its centre. The ring is in cells. Returns how many cells it read or wrote.
  std::size_t fill(std::span<const Vec> ring, const RangeFade& fade, const CellGrid& grid);

 private:
  static constexpr int strip_rows = 32;

  /// It runs down from `top` to `bottom`, within the box's columns and counted from its left side.
  struct Side {
    Vec top;
    Vec bottom;
    double slope;
    int sign;
  };

  void add_edge(Vec from, Vec to);
  void add_side(Vec from, Vec to);
  void add_steps(const Side& side, int first_row);
  void add_step(std::size_t at, std::int32_t step) {
    steps_[at] += static_cast<std::uint32_t>(step);
    marks_[at / 64] |= std::uint64_t{step != 0} << at % 64;
  }
  template <bool fades>
  std::size_t write_row(std::size_t row, int y, const RangeFade& fade, std::uint8_t* cells);

  PixelBox box_;
  std::size_t stride_ = 0;  // A multiple of 64.
  std::vector<Side> sides_;
  std::vector<std::uint32_t> steps_;  // For a strip of rows. All zero between strips,
  std::vector<std::uint64_t> marks_;  // and so are these.
};

}  // namespace sightline::detail::lighting
