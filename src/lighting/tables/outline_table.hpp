// Polygons on a canvas, as a Table: the zones, the lids, the bodies, the memory or the night vision in view.
//
// The first word is the number of the grid's first word. The grid's cells are squares of `outline_cell`
// pixels, row by row. An item is a texel of floats that depends on what the polygon is, a texel with the
// number of its edges, and then a texel for each edge: the x and y of its two ends, in pixels. A polygon of
// many edges is one item for each row of cells, with only the edges that come near that row.
//
// After a zone's number of edges come its bottom and its top.
//
// After a body's number of edges come two links: the first texel of the walls near it, and the one past them.
// A wall is a texel for its ends, and one for its bottom, its top and a solid's `winding` on the canvas.
#pragma once

#include "lighting/fog/explored_window.hpp"
#include "lighting/fog/viewer.hpp"
#include "lighting/masks/lids.hpp"
#include "lighting/tables/table.hpp"
#include "lighting/zones/zones.hpp"

namespace sightline::detail::lighting {

inline constexpr int outline_cell = 32;

/// Each call replaces the table, and returns null if it has no polygon.
class OutlineTable {
 public:
  explicit OutlineTable(std::size_t id) { table_.id = id; }

  /// In order, each with what it adds to one of the settings' colours, and its `fade`.
  const Table* of_zones(const Zones& zones, ZoneField field, const LightingSettings& settings,
                        const Canvas& canvas);
  /// Their convex parts from the highest down, each with its height.
  const Table* of_lids(const World& world, const Canvas& canvas, float floor);
  /// Each with how well it is seen and how well it is known, and listed as far again as its width to each
  /// side.
  const Table* of_bodies(const World& world, const Sight& sight, const ExploredMap* explored,
                         const Canvas& canvas);

  /// The unseen pieces, each with 1, 0 and 0, and the dim ones, each with 0, 1 and its dimming.
  const Table* of_memory(const ExploredWindow& window, const Canvas& canvas);

  /// Night vision is put together by `start`, these two and `finish`. Each outline has its colour.
  void start(const Canvas& canvas);
  /// Takes an eye, and then its polygon.
  void add_night_sight(std::span<const OutlinePoint> outline, Color color);
  /// A body hides its own inside, so each that night vision shows has the box round it.
  void add_night_bodies(const World& world, const Sight& sight);
  const Table* finish();

  /// After `of_lids`: the lowest height and the highest.
  Interval lid_heights() const { return {lids_.all().back().height, lids_.all().front().height}; }
  /// After `of_bodies`: the greatest width, in pixels.
  double widest_body() const { return widest_body_; }

 private:
  /// Lists them in `solids_`.
  void find_bodies(const World& world);
  /// Adds the polygon that `edges_` holds, for the points within `reach` pixels of it each way. An edge
  /// matters to those within `depth` pixels.
  void add(const Texel& values, Vec reach, double depth, Texel links = {});
  /// Returns the links to them. `area` is on the canvas.
  Texel add_walls_near(const World& world, const Bounds& area);
  void add(Ring ring, const Texel& values, Vec reach);
  void press_edges(const Bounds& near);

  Canvas canvas_;
  int columns_ = 0;
  Table table_;
  std::vector<Texel> next_;
  GridWriter grid_;
  std::vector<std::array<Vec, 2>> edges_;  // In the world, and then on the canvas.
  std::vector<std::array<Vec, 2>> pressed_;

  std::vector<std::size_t> zones_;
  ShownLids lids_;
  std::vector<ShapeId> solids_;
  std::vector<Wall> walls_;
  double widest_body_ = 0;
};

}  // namespace sightline::detail::lighting
