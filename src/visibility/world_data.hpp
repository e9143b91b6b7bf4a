// What a World holds.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "sightline/world.hpp"
#include "visibility/box_tree.hpp"
#include "visibility/change_log.hpp"
#include "visibility/tile_grid.hpp"
#include "visibility/wall_store.hpp"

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
  ShapeKind kind = ShapeKind::removed;
  bool enabled = true;
  bool one_way = false;

  std::uint32_t active_layers() const { return enabled ? layers : 0; }
};

struct WorldData {
  WallStore walls;
  std::vector<ShapeRecord> shapes;
  std::vector<TileGrid> grids;
  std::vector<std::uint32_t> free_shapes;
  std::vector<std::uint32_t> free_grids;
  BoxTree solids;  ///< Each leaf's item starts with a shape's index.
  ChangeLog log;
  std::uint64_t shapes_added = 0;

  bool contains(ShapeId id) const {
    return id.index < shapes.size() && shapes[id.index].generation == id.generation &&
           shapes[id.index].kind != ShapeKind::removed;
  }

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

  /// The fields that all of a shape's walls share.
  WallRecord wall_like(ShapeId id) const;
  TileGrid::Target grid_target(ShapeId id) {
    return {walls, log, wall_like(id), Placement(shapes[id.index].transform)};
  }
  /// Brings `box` up to date with the walls, and logs it.
  void refit(std::uint32_t shape);
};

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
  static Revision revision(const ChangeLog& log) {
    Revision now;
    now.edits_ = log.count();
    now.fingerprint_ = log.fingerprint();
    return now;
  }
  static bool changed_since(const ChangeLog& log, Revision moment, const Rect& area) {
    return log.changed_since(moment.edits_, moment.fingerprint_, area);
  }
};

}  // namespace sightline::detail
