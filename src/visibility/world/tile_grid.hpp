// A grid of tiles, kept as the straight runs of its outline.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "visibility/world/change_log.hpp"
#include "visibility/world/wall_store.hpp"

namespace sightline::detail {

/// Each run is one wall in a chunk of its own, and always as long as it can be, so the walls depend on the
/// tiles alone and not on the edits that led to them.
class TileGrid {
 public:
  /// Where runs become walls, and what they look like.
  struct Target {
    WallStore& store;
    ChangeLog& log;
    WallRecord like;
    Placement placement;
    ChangeKind kind;
  };

  TileGrid() = default;
  TileGrid(const Grid& layout, std::span<const std::uint8_t> tiles);

  const Grid& layout() const { return layout_; }
  bool holds(glm::ivec2 cell) const {
    return cell.x >= 0 && cell.y >= 0 && cell.x < layout_.width && cell.y < layout_.height;
  }
  /// False outside the grid.
  bool is_solid(glm::ivec2 cell) const { return holds(cell) && tiles_[offset(cell)] != 0; }
  /// The low corner of a cell, before the transform.
  glm::vec2 corner(glm::ivec2 cell) const;
  /// The box round the cells from `low` up to but not including `high`.
  Rect box(glm::ivec2 low, glm::ivec2 high, const Placement& placement) const;
  /// The solid cell `share` of the way along one of the grid's walls.
  glm::ivec2 cell_along(std::uint32_t number, double share) const;

  std::size_t count_runs() const;
  void make_walls(const Target& target);
  void toggle(glm::ivec2 cell, const Target& target);

  template <class Visit>
  void for_each_chunk(Visit&& visit) const {
    for (const std::vector<Run>& line : lines_) {
      for (const Run& run : line) visit(run.chunk);
    }
  }

 private:
  /// The grid line at `across`, running along x or y.
  struct GridLine {
    bool along_y;
    int across;

    glm::ivec2 cell(int along, int step = 0) const {
      return along_y ? glm::ivec2(across + step, along) : glm::ivec2(along, across + step);
    }
  };

  struct Run {
    std::uint16_t from;
    std::uint16_t to;
    std::uint32_t chunk;
  };

  std::size_t offset(glm::ivec2 cell) const {
    return static_cast<std::size_t>(cell.y) * layout_.width + cell.x;
  }
  std::size_t slot(GridLine line) const { return line.across + (line.along_y ? layout_.height + 1 : 0); }
  /// 1 if only the cell after the line is solid, -1 if only the one before, else 0.
  int facing(GridLine line, int along) const {
    return static_cast<int>(is_solid(line.cell(along))) - static_cast<int>(is_solid(line.cell(along, -1)));
  }
  /// The first run that ends after `along`.
  std::size_t run_after(GridLine line, int along) const;
  template <class Visit>
  void scan(Visit&& visit) const;
  Run make_run(GridLine line, int from, int to, const Target& target) const;
  void mend(GridLine line, int along, const Target& target);

  Grid layout_;
  std::vector<std::uint8_t> tiles_;
  std::vector<std::vector<Run>> lines_;  ///< Each sorted.
};

}  // namespace sightline::detail
