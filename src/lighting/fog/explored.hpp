// The explored map's insides.
#pragma once

#include "lighting/cpu/band.hpp"
#include "lighting/frame/back_end.hpp"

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

    FramePreparer preparer{ShadowForm::edges, {}};
    BandIndex index;
  } scratch;
  Band band;

  Canvas grid() const {
    return {width, height, {{1.0 / cell_size, 0}, {0, 1.0 / cell_size}, widen(corner), {0, 0}}};
  }
  /// 0 outside the grid.
  std::uint8_t cell(int x, int y) const {
    return x >= 0 && y >= 0 && x < width && y < height ? cells[static_cast<std::size_t>(y) * width + x] : 0;
  }
};

}  // namespace sightline::detail::lighting
