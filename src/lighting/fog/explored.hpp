// The explored map's insides.
//
// The map holds two things, and shows their product. *Where* ground has been seen is exact: each tile lists
// the convex pieces of it that never have. So memory ends at a thin wall, whatever the size of a cell. *How
// well* it has been seen is in the tile's sheets: see level_sheets.hpp.
//
// Places are in cells, with the lattice's points at whole numbers. Only the tiles with seen ground exist.
#pragma once

#include <deque>

#include "lighting/fog/level_sheets.hpp"
#include "lighting/math/slot_table.hpp"
#include "lighting/shadows/outline.hpp"
#include "sightline/explored_map.hpp"
#include "sightline/light.hpp"

namespace sightline::detail::lighting {

struct ExploredTile {
  /// The number of the tile that holds a place.
  static std::int64_t number_at(double place) {
    return static_cast<std::int64_t>(std::floor(place / tile_cells));
  }

  std::int64_t x = 0;
  std::int64_t y = 0;
  Pieces unseen{};                   ///< Counted from its corner.
  std::vector<LevelSheet> sheets{};  ///< They cover it, or there are none and it is plain.

  Vec corner() const { return Vec{static_cast<double>(x), static_cast<double>(y)} * tile_cells; }
  /// Whether all of its seen ground is known to be at the full level.
  bool is_plain() const { return sheets.empty(); }
  /// Makes it plain if all of it has been seen at the full level.
  void drop_full_sheets() {
    const auto is_full = [](const LevelSheet& sheet) { return sheet.is_full(); };
    if (unseen.size() == 0 && std::all_of(sheets.begin(), sheets.end(), is_full))
      sheets = std::vector<LevelSheet>();
  }
};

/// Sets each of `out` to the light on the ground at that point.
using GroundLight = std::function<Result<void>(std::span<const Vec> points, std::span<Color> out)>;

/// Memory for revealing, which is not copied.
struct RevealScratch {
  RevealScratch() = default;
  RevealScratch(const RevealScratch& /*other*/) {}

  VisibilityPolygon polygon;
  std::vector<OutlinePoint> outline;
  std::vector<OutlinePoint> in_range;
  std::vector<OutlineCutter::Corner> corners;
  OutlineCutter cutter;
  SheetCutter sheet_cutter;
  Pieces whole;  // One tile.
  Pieces rest;
  Pieces seen;
  Pieces spare;
  std::vector<glm::ivec3> points;  // Of the lattice: a column, a row and a sheet,
  std::vector<Vec> places;         // where in the world each one's level is measured,
  std::vector<Color> lights;       // and the light there.
};

struct ExploredData {
  /// A reveal may span this many tiles, which is 32,768 cells each way.
  static constexpr double most_tiles_revealed = 1 << 22;

  static const ExploredData* of(const ExploredMap* map) { return map ? map->data_.get() : nullptr; }

  /// The lattice's points are the centres of cells that are laid out from `corner`.
  Affine from_world() const {
    return {{1.0 / cell_size, 0}, {0, 1.0 / cell_size}, widen(corner), {-0.5, -0.5}};
  }
  Affine to_world() const { return {{cell_size, 0}, {0, cell_size}, {-0.5, -0.5}, widen(corner)}; }

  /// Null if it does not exist.
  const ExploredTile* find(std::int64_t x, std::int64_t y) const;
  /// A new one is all unseen. Tiles stay where they are in memory.
  ExploredTile& take(std::int64_t x, std::int64_t y);
  /// As `explored_at`, for a place in cells.
  float at(Vec place) const;
  /// Sets each pixel, row by row, to `scale` times the map at its centre.
  void read(const Affine& pixels_to_world, glm::ivec2 size, float scale, std::uint8_t* out) const;

  /// With no light, all that is seen counts as fully lit.
  Result<void> reveal(const World& world, const VisibilityQuery& viewer, const GroundLight& light);
  Result<void> reveal(std::span<const glm::vec2> outline);

  glm::vec2 corner{0, 0};
  float cell_size = 1;
  Rect area{};  ///< Nothing outside it is revealed.
  std::deque<ExploredTile> tiles{};
  SlotTable slots{};
  Bounds bounds{};                ///< Round all the tiles.
  std::size_t tiles_changed = 0;  ///< How many times a reveal has had to work out a tile's levels.
  RevealScratch scratch{};
};

inline bool is_cell_size(float size) { return size >= 0x1p-20F && size <= unlimited_range; }

}  // namespace sightline::detail::lighting
