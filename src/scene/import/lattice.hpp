// Merges the solid cells of a grid of squares, diamonds or hexagons into outlines.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <glm/vec2.hpp>
#include <vector>

namespace sightline::detail {

/// How cells meet. Their sides are numbered clockwise, and side n starts at corner n.
struct Lattice {
  int sides = 4;
  /// Whether every other row (1) or column (0) is shifted.
  int stagger_axis = 0;
  /// From a cell to its neighbour across each side: for even rows or columns, then for odd ones.
  std::array<std::array<glm::ivec2, 6>, 2> steps{};
};

/// Side 0 is the top.
Lattice square_lattice();

struct LatticeCorner {
  glm::ivec2 cell{0, 0};
  int corner = 0;
};

/// A closed outline, with a corner only where it turns.
using LatticeLoop = std::vector<LatticeCorner>;

/// Calls `found` with the loops of each island: its outline, then its holes. Cells that meet only at a corner
/// are not joined. `cells` goes row by row, 1 for solid and 0 for empty. Gives up, and returns false, past
/// `most_corners` in all.
bool trace_islands(std::vector<std::uint8_t> cells, glm::ivec2 size, const Lattice& lattice,
                   std::size_t most_corners,
                   const std::function<void(const std::vector<LatticeLoop>&)>& found);

}  // namespace sightline::detail
