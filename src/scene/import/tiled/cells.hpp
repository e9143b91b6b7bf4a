// The cells of a Tiled tile layer, in every encoding.
#pragma once

#include <cstdint>
#include <vector>

#include "scene/import/level_builder.hpp"

namespace sightline::detail {

/// A rectangle of a layer.
struct CellPatch {
  glm::ivec2 corner{0, 0};  ///< In cells.
  glm::ivec2 size{0, 0};
  std::vector<std::uint32_t> gids{};  ///< Row by row, with their flags.

  /// In the map, from an index into `gids`.
  glm::ivec2 cell(std::size_t index) const {
    return corner + glm::ivec2(static_cast<int>(index) % size.x, static_cast<int>(index) / size.x);
  }
};

/// One patch, with an infinite map's chunks merged; or a patch for each chunk, if they lie far apart.
std::vector<CellPatch> read_cells(const JsonField& layer, LevelBuilder& level);

}  // namespace sightline::detail
