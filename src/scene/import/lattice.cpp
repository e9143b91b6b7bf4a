#include "scene/import/lattice.hpp"

#include <algorithm>
#include <deque>

namespace sightline::detail {
namespace {

class IslandTracer {
 public:
  IslandTracer(std::vector<std::uint8_t> cells, glm::ivec2 size, const Lattice& lattice,
               std::size_t most_corners)
      : cells_(std::move(cells)), size_(size), lattice_(lattice), corners_left_(most_corners) {}

  bool starts_island(glm::ivec2 cell) { return at(cell) == solid; }

  /// Floods the island, and walks each side of it that faces an empty cell. Gives nothing past the limit.
  std::vector<LatticeLoop> trace(glm::ivec2 first) {
    std::vector<LatticeLoop> loops;
    at(first) |= flooded;
    for (waiting_.assign(1, first); !waiting_.empty(); waiting_.pop_front()) {
      const glm::ivec2 cell = waiting_.front();
      for (int side = 0; side < lattice_.sides; ++side) {
        const glm::ivec2 next = neighbour(cell, side);
        if (!is_solid(next)) {
          if ((at(cell) & walked(side)) == 0 && !walk(cell, side, loops.emplace_back())) return {};
        } else if ((at(next) & flooded) == 0) {
          at(next) |= flooded;
          waiting_.push_back(next);
        }
      }
    }
    // Outlines and holes are walked with the solid on the same hand, so only the outline turns a full turn
    // clockwise.
    std::iter_swap(loops.begin(), std::find_if(loops.begin(), loops.end(),
                                               [&](const LatticeLoop& loop) { return turns(loop) > 0; }));
    return loops;
  }

 private:
  // The bits of a cell.
  static constexpr std::uint8_t solid = 1;
  static constexpr std::uint8_t flooded = 2;
  static std::uint8_t walked(int side) { return static_cast<std::uint8_t>(4 << side); }

  std::uint8_t& at(glm::ivec2 cell) { return cells_[static_cast<std::size_t>(cell.y) * size_.x + cell.x]; }
  bool is_solid(glm::ivec2 cell) {
    return cell.x >= 0 && cell.y >= 0 && cell.x < size_.x && cell.y < size_.y && at(cell) != 0;
  }
  glm::ivec2 neighbour(glm::ivec2 cell, int side) const {
    return cell + lattice_.steps[cell[lattice_.stagger_axis] & 1][side];
  }

  /// How many more of its corners turn clockwise than the other way.
  int turns(const LatticeLoop& loop) const {
    int sum = 0;
    int before = loop.back().corner;
    for (const LatticeCorner& next : loop) {
      sum += next.corner == (before + 1) % lattice_.sides ? 1 : -1;
      before = next.corner;
    }
    return sum;
  }

  bool walk(glm::ivec2 cell, int side, LatticeLoop& loop) {
    while ((at(cell) & walked(side)) == 0) {
      at(cell) |= walked(side);
      // Turn about the corner at the side's end, through solid cells, to the next side that faces out.
      const int before = side;
      side = (side + 1) % lattice_.sides;
      while (is_solid(neighbour(cell, side))) {
        cell = neighbour(cell, side);
        side = (side + lattice_.sides / 2 + 1) % lattice_.sides;
      }
      if (side == before) continue;
      if (corners_left_-- == 0) return false;
      loop.push_back({cell, side});
    }
    return true;
  }

  std::vector<std::uint8_t> cells_;
  glm::ivec2 size_;
  const Lattice& lattice_;
  std::size_t corners_left_;
  std::deque<glm::ivec2> waiting_;
};

}  // namespace

Lattice square_lattice() {
  const std::array<glm::ivec2, 6> steps{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
  return {.steps = {steps, steps}};
}

bool trace_islands(std::vector<std::uint8_t> cells, glm::ivec2 size, const Lattice& lattice,
                   std::size_t most_corners,
                   const std::function<void(const std::vector<LatticeLoop>&)>& found) {
  IslandTracer tracer(std::move(cells), size, lattice, most_corners);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      if (!tracer.starts_island({x, y})) continue;
      const std::vector<LatticeLoop> loops = tracer.trace({x, y});
      if (loops.empty()) return false;
      found(loops);
    }
  }
  return true;
}

}  // namespace sightline::detail
