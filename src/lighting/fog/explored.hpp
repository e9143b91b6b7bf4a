// The explored map's insides.
#pragma once

#include "lighting/fog/cell_filler.hpp"
#include "lighting/fog/explored_window.hpp"
#include "lighting/shadows/outline.hpp"

namespace sightline::detail::lighting {

struct ExploredData {
  static const ExploredData* of(const ExploredMap* map) {
    return map == nullptr ? nullptr : map->data_.get();
  }

  glm::vec2 corner{0, 0};
  float cell_size = 1;
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> cells;

  // Scratch memory for `reveal`.
  struct Scratch {
    Scratch() = default;
    Scratch(const Scratch& /*other*/) {}

    VisibilityQuery query;
    VisibilityPolygon polygon;
    std::vector<OutlinePoint> outline;
    std::vector<OutlinePoint> in_range;
    std::vector<Vec> ring;
    CellFiller filler;
  } scratch;
  std::size_t cells_visited = 0;  ///< By all the reveals so far.

  /// Fills the scratch ring, which is in cells.
  void fill(const RangeFade& fade) {
    cells_visited += scratch.filler.fill(scratch.ring, fade, {cells.data(), width, height});
  }

  Canvas grid() const {
    return {width, height, {{1.0 / cell_size, 0}, {0, 1.0 / cell_size}, widen(corner), {0, 0}}};
  }
  /// 0 outside the grid.
  std::uint8_t cell(int x, int y) const {
    return x >= 0 && y >= 0 && x < width && y < height ? cells[static_cast<std::size_t>(y) * width + x] : 0;
  }
};

}  // namespace sightline::detail::lighting
