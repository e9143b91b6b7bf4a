// What a World holds.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "sightline/world.hpp"
#include "visibility/world/box_tree.hpp"
#include "visibility/world/change_log.hpp"
#include "visibility/world/shape_traits.hpp"
#include "visibility/world/tile_grid.hpp"
#include "visibility/world/wall_store.hpp"

namespace sightline::detail {

enum class ShapeKind : std::uint8_t { removed, thin, solid, grid };

struct ShapeRecord {
  std::uint64_t serial = 0;  ///< Its place in the order of adding.
  std::uint64_t user_data = 0;
  Rect box;
  Transform transform;
  std::uint32_t generation = 0;
  std::uint32_t layers = 0;
  std::uint32_t body = none;  ///< Its first chunk, or its index in `grids`.
  std::uint32_t leaf = none;  ///< In `solids`.
  std::uint32_t walls = 0;    ///< How many it has, if it is no grid.
  ShapeKind kind = ShapeKind::removed;
  bool enabled = true;
  bool one_way = false;
  /// 1 or -1 if it is one closed outline that blocks both ways and is known not to meet itself, by which way
  /// it turns. Otherwise 0.
  std::int8_t winding = 0;
  bool is_small = false;  ///< It is no grid, and has at most a few hundred walls.
  bool raised = false;    ///< As in WallRecord.
  bool has_moved = false;

  std::uint32_t active_layers() const { return enabled ? layers : 0; }
};

struct WorldData {
  WallStore walls;
  std::vector<ShapeRecord> shapes;
  TraitTable traits;
  std::vector<TileGrid> grids;
  std::vector<std::uint32_t> free_shapes;
  std::vector<std::uint32_t> free_grids;
  BoxTree solids;  ///< Each leaf's item starts with a shape's index.
  ChangeLog log;
  std::uint64_t shapes_added = 0;
  std::size_t moved_shapes = 0;
  Rect bounds;  ///< Holds every shape. It does not shrink as they move or go.

  bool contains(ShapeId id) const {
    return id.index < shapes.size() && shapes[id.index].generation == id.generation &&
           shapes[id.index].kind != ShapeKind::removed;
  }

  /// Appends a wall as the public interface shows it.
  void append_wall(const WallRecord& wall, std::vector<Wall>& out) const;

  ShapeId id_of(std::uint32_t shape) const { return {shape, shapes[shape].generation}; }

  /// The order in which walls were added. The coordinate limit comes last.
  bool is_earlier(ShapeId a, std::uint32_t a_number, ShapeId b, std::uint32_t b_number) const {
    if (a == b) return a_number < b_number;
    return a && (!b || shapes[a.index].serial < shapes[b.index].serial);
  }
  bool is_earlier(std::uint32_t a, std::uint32_t b) const {
    return is_earlier(walls[a].shape, walls[a].number, walls[b].shape, walls[b].number);
  }

  /// `visit` may remove the chunk that it is given.
  template <class Visit>
  void for_each_chunk(const ShapeRecord& shape, Visit&& visit) const {
    if (shape.kind == ShapeKind::grid) return grids[shape.body].for_each_chunk(visit);
    for (std::uint32_t chunk = shape.body; chunk != none;) visit(std::exchange(chunk, walls.next(chunk)));
  }

  /// Calls `visit(index)` for each of a shape's walls of some length whose box touches `area`.
  template <class Visit>
  void for_each_wall_near(ShapeId id, const Rect& area, Visit&& visit) const {
    const ShapeRecord& shape = shapes[id.index];
    // A small shape's own walls are quicker to go through than the trees.
    if (!shape.is_small) {
      return walls.for_each_in(area, [&](std::uint32_t index) {
        if (walls[index].shape == id) visit(index);
      });
    }
    for_each_chunk(shape, [&](std::uint32_t chunk) {
      for (const WallRecord& wall : walls.walls(chunk)) {
        if (touches(wall.box(), area) && wall.has_length())
          visit(static_cast<std::uint32_t>(&wall - walls.data()));
      }
    });
  }

  /// The fields that all of a shape's walls share.
  WallRecord wall_like(ShapeId id) const;
  TileGrid::Target grid_target(ShapeId id) {
    return {walls, log, wall_like(id), Placement(shapes[id.index].transform), traits[id.index].change_kind()};
  }
  /// Brings `box` up to date with the walls, and logs it.
  void refit(std::uint32_t shape);
  /// The corners of a small shape that is one closed outline, in `room`, which must be large enough.
  std::span<const Vec> corners_of(const ShapeRecord& shape, std::span<Vec> room) const;
  /// Logs a change over the shape's box.
  void log_change(ShapeId shape) {
    log.record(shape, shapes[shape.index].box, traits[shape.index].change_kind());
  }
  /// Gives a shape that has none its traits.
  void add_traits(std::uint32_t shape, const ShapeTraits& added);

  /// Asserts everything that must hold between edits, down to the mesh, the trees and the log.
  void validate() const;
};

/// An error if any trait is outside the limits stated in ShapeOptions, for a shape of that kind.
Result<void> check_traits(const ShapeTraits& traits, ShapeKind kind);
/// An error if the transform is bad in itself.
Result<void> check_transform(const Transform& transform);
/// An error if the transform would take the grid past the limit, or its cells below a float's precision.
Result<void> check_grid_placement(const TileGrid& grid, const Placement& placement);
Error bad_point(const char* what);
Error too_many_walls();

struct PolygonData;

/// The library's own way into its public classes.
struct Access {
  static const WorldData& data(const World& world) { return *world.data_; }
  static std::unique_ptr<PolygonData>& data(VisibilityPolygon& polygon) { return polygon.data_; }
  static const PolygonData& data(const VisibilityPolygon& polygon) { return *polygon.data_; }
  static Revision revision(const ChangeLog& log) {
    Revision now;
    now.edits_ = log.now().count;
    now.fingerprint_ = log.now().fingerprint;
    return now;
  }
  static ChangeLog::Moment moment(Revision revision) { return {revision.edits_, revision.fingerprint_}; }
};

}  // namespace sightline::detail
