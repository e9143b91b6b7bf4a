// How well the ground of one tile of the explored map has been seen.
//
// A level is kept at each point of a lattice, and blended between them. Levels must reach a cell past the
// seen ground, or they would fade on the way to its edge, and so they reach past thin walls. A tile is
// therefore split along such walls into convex sheets, each with levels of its own. Places are in cells, from
// the tile's corner.
#pragma once

#include <bit>

#include "lighting/fog/outline_cutter.hpp"

namespace sightline::detail::lighting {

/// A level of 255 stands for this, and what is shown stops at 1. Maps of version 1 need that room.
inline constexpr float explored_gain = 2;
inline constexpr std::uint8_t full_level = 128;

inline constexpr int tile_cells = 16;  ///< Each way.
inline constexpr Bounds tile_square{{0, 0}, {tile_cells, tile_cells}};
inline constexpr int lattice_side = tile_cells + 1;
inline constexpr int lattice_points = lattice_side * lattice_side;

/// A bit for each of the lattice's points.
using LatticeRows = std::array<std::uint32_t, lattice_side>;

/// Adds the corners of the cells that a convex piece overlaps.
void add_points_round(Ring piece, LatticeRows& rows);

template <class Visit>
void for_each_point(const LatticeRows& rows, const Visit& visit) {
  for (int row = 0; row < lattice_side; ++row) {
    for (std::uint32_t left = rows[row]; left != 0; left &= left - 1) visit(std::countr_zero(left), row);
  }
}

struct LevelSheet {
  std::vector<Vec> outline;
  std::vector<std::uint8_t> levels{};  ///< Row by row, or empty if none of its ground has been seen.

  std::uint8_t level(int column, int row) const {
    return levels.empty() ? 0 : levels[row * lattice_side + column];
  }
  void raise(int column, int row, std::uint8_t to) {
    levels.resize(lattice_points);
    levels[row * lattice_side + column] = std::max(level(column, row), to);
  }
  /// From 0 to 1.
  float at(Vec place) const;
  bool is_full() const;
};

/// Makes and splits the sheets of one tile at a time. It is scratch memory.
class SheetCutter {
 public:
  /// No more are made for walls.
  static constexpr std::size_t most_sheets = 128;
  /// A door that swings, or the facets of a few pillars, would soon use up all of those.
  static constexpr std::size_t most_for_minor_walls = 8;

  /// Takes a tile's unseen ground, which must stay as it is, and how far floats may have moved its walls.
  void start(const Pieces& unseen, double rounding);
  /// Sheets that have all seen ground at the full level, and all the rest to themselves. If that would take
  /// half of `most_sheets`, there is just one.
  std::vector<LevelSheet> make_full();
  /// Halves a sheet, and puts one half at the end of the list. Each keeps the levels round its own seen
  /// ground.
  void split(std::vector<LevelSheet>& sheets, std::size_t number, const HalfPlane& line);
  /// Raises the sheets to the levels of another map's. With `splits`, they are first split as those are.
  void merge(std::vector<LevelSheet>& sheets, std::span<const LevelSheet> others, bool splits);
  /// The part of a ring that is in another, and clear of its sides by more than rounding. It may be empty,
  /// and lasts until the next call.
  Ring well_within(Ring ring, Ring other);

 private:
  void keep_round_seen(LevelSheet& sheet);

  const Pieces* unseen_ = nullptr;
  double rounding_ = 0;
  OutlineCutter cutter_;
  Pieces seen_;
  Pieces rest_;
  Pieces within_;
};

}  // namespace sightline::detail::lighting
