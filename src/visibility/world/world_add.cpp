// Checking new shapes and adding them.
#include <algorithm>
#include <array>
#include <string>

#include "visibility/world/ring_winding.hpp"
#include "visibility/world/world_data.hpp"

namespace sightline {

namespace detail {

Error bad_point(const char* what) {
  return {ErrorCode::bad_coordinate, std::string(what) + " is NaN or outside ±16777216"};
}

Error too_many_walls() { return {ErrorCode::too_large, "a world holds at most 67108864 walls"}; }

Result<void> check_transform(const Transform& transform) {
  if (!within_limit(transform.position)) return bad_point("the position");
  if (!is_finite(transform.rotation)) return Error{ErrorCode::bad_argument, "the rotation is not finite"};
  return {};
}

Result<void> check_grid_placement(const TileGrid& grid, const Placement& placement) {
  const Grid& layout = grid.layout();
  double largest = 1;
  for (const int x : {0, layout.width}) {
    for (const int y : {0, layout.height}) {
      const Vec corner = placement.unrounded(grid.corner({x, y}));
      if (!in_world(corner) || !within_limit(grid.corner({x, y}))) return bad_point("a corner of the grid");
      largest = std::max({largest, std::abs(corner.x), std::abs(corner.y)});
    }
  }
  if (std::min(layout.cell_size.x, layout.cell_size.y) < 0x1p-20 * largest) {
    return Error{ErrorCode::bad_argument, "the grid's cells are too small for a float to tell apart there"};
  }
  return {};
}

namespace {

using Ring = std::span<const glm::vec2>;

Result<void> check_options(const ShapeOptions& options, ShapeKind kind) {
  if (options.one_way && kind != ShapeKind::thin) {
    return Error{ErrorCode::bad_argument, "only lines and loops can be one-way"};
  }
  if (Result<void> checked = check_traits(ShapeTraits::of(options), kind); !checked) return checked;
  return check_transform(options.transform);
}

/// `hole` counts from 1, with 0 for the outline.
Result<void> check_ring(Ring ring, std::size_t hole, const Placement& placement) {
  const auto name = [hole] {
    return hole == 0 ? std::string("the shape") : "hole " + std::to_string(hole - 1);
  };
  if (ring.size() < 2) return Error{ErrorCode::bad_argument, name() + " needs at least two points"};
  for (std::size_t i = 0; i < ring.size(); ++i) {
    if (!within_limit(ring[i]) || !in_world(placement.unrounded(snap(widen(ring[i]))))) {
      return bad_point(("point " + std::to_string(i) + " of " + name()).c_str());
    }
  }
  return {};
}

ShapeId new_shape(WorldData& world, ShapeKind kind, const ShapeOptions& options) {
  if (world.free_shapes.empty()) {
    world.free_shapes.push_back(static_cast<std::uint32_t>(world.shapes.size()));
    world.shapes.emplace_back();
    world.log.allow_for(world.shapes.size());
  }
  const std::uint32_t index = world.free_shapes.back();
  world.free_shapes.pop_back();
  ShapeRecord& shape = world.shapes[index];
  shape = {.serial = world.shapes_added++,
           .user_data = options.user_data,
           .box = {},
           .transform = options.transform,
           .generation = shape.generation + 1,
           .layers = options.layers,
           .kind = kind,
           .enabled = options.enabled,
           .one_way = options.one_way};
  world.log.mix(shape.active_layers() | static_cast<std::uint64_t>(kind) << 32 |
                static_cast<std::uint64_t>(shape.one_way) << 40);
  world.add_traits(index, ShapeTraits::of(options));
  return {index, shape.generation};
}

Result<ShapeId> add_rings(WorldData& world, ShapeKind kind, bool closed, Ring outline,
                          std::span<const std::vector<glm::vec2>> holes, const ShapeOptions& options) {
  if (const Result<void> checked = check_options(options, kind); !checked) return checked.error();
  const Placement placement(options.transform);
  const auto ring_at = [&](std::size_t i) { return i == 0 ? outline : Ring(holes[i - 1]); };
  std::size_t walls = world.walls.size();
  for (std::size_t i = 0; i <= holes.size(); ++i) {
    walls += ring_at(i).size();
    if (walls > WallStore::capacity) return too_many_walls();
    if (const Result<void> checked = check_ring(ring_at(i), i, placement); !checked) return checked.error();
  }

  const ShapeId id = new_shape(world, kind, options);
  WallRecord like = world.wall_like(id);
  std::vector<std::uint32_t> chunks;
  for (std::size_t i = 0; i <= holes.size(); ++i) {
    const Ring ring = ring_at(i);
    const std::size_t count = ring.size() - (closed ? 0 : 1);
    for (std::size_t done = 0; done < count;) {
      std::array<Segment, WallStore::chunk_size> local;
      std::size_t size = 0;
      for (; size < local.size() && done < count; ++size, ++done) {
        local[size] = {snap(widen(ring[done])), snap(widen(ring[(done + 1) % ring.size()]))};
        world.log.mix(local[size].from);
        world.log.mix(local[size].to);
      }
      const std::uint32_t chunk = world.walls.make_chunk({local.data(), size}, like, placement);
      if (!chunks.empty()) world.walls.set_next(chunks.back(), chunk);
      chunks.push_back(chunk);
      like.number += static_cast<std::uint32_t>(size);
    }
  }
  world.walls.publish(chunks);
  world.shapes[id.index].body = chunks.front();
  world.shapes[id.index].walls = like.number;
  world.shapes[id.index].is_small = chunks.size() <= 32;
  if (closed && holes.empty() && !options.one_way && outline.size() <= most_ring_corners) {
    std::array<Vec, most_ring_corners> room;
    ShapeRecord& shape = world.shapes[id.index];
    shape.winding = static_cast<std::int8_t>(simple_winding(world.corners_of(shape, room)));
  }
  world.refit(id.index);
  return id;
}

}  // namespace

}  // namespace detail

using detail::ShapeKind;

Result<ShapeId> World::add_line(std::span<const glm::vec2> points, const ShapeOptions& options) {
  return detail::add_rings(*data_, ShapeKind::thin, false, points, {}, options);
}

Result<ShapeId> World::add_line(glm::vec2 from, glm::vec2 to, const ShapeOptions& options) {
  return add_line(std::array{from, to}, options);
}

Result<ShapeId> World::add_loop(std::span<const glm::vec2> points, const ShapeOptions& options) {
  return detail::add_rings(*data_, ShapeKind::thin, true, points, {}, options);
}

Result<ShapeId> World::add_solid(std::span<const glm::vec2> outline, const ShapeOptions& options) {
  return add_solid_with_holes(outline, {}, options);
}

Result<ShapeId> World::add_solid_with_holes(std::span<const glm::vec2> outline,
                                            std::span<const std::vector<glm::vec2>> holes,
                                            const ShapeOptions& options) {
  return detail::add_rings(*data_, ShapeKind::solid, true, outline, holes, options);
}

Result<ShapeId> World::add_box(glm::vec2 half_size, const ShapeOptions& options) {
  const float x = half_size.x;
  const float y = half_size.y;
  if (x < 0 || y < 0) return Error{ErrorCode::bad_argument, "a box's half size is negative"};
  return add_solid(std::array<glm::vec2, 4>{{{-x, -y}, {x, -y}, {x, y}, {-x, y}}}, options);
}

Result<ShapeId> World::add_circle(float radius, const ShapeOptions& options, int sides) {
  if (radius < 0) return Error{ErrorCode::bad_argument, "a circle's radius is negative"};
  if (sides < 3 || sides > 65536) return Error{ErrorCode::bad_argument, "a circle needs 3 to 65536 sides"};
  std::vector<glm::vec2> points(sides);
  for (int i = 0; i < sides; ++i)
    points[i] = detail::snap(detail::unit_at(2 * detail::pi * i / sides) * radius);
  return add_solid(points, options);
}

Result<ShapeId> World::add_grid(const Grid& grid, std::span<const std::uint8_t> tiles,
                                const ShapeOptions& options) {
  if (const auto checked = detail::check_options(options, ShapeKind::grid); !checked) return checked.error();
  if (grid.width < 1 || grid.height < 1)
    return Error{ErrorCode::bad_argument, "a grid needs at least one cell"};
  const std::uint64_t cells = static_cast<std::uint64_t>(grid.width) * grid.height;
  if (grid.width > 32768 || grid.height > 32768 || cells > 1 << 26) {
    return Error{ErrorCode::too_large, "a grid has at most 32768 cells a side and 67108864 in all"};
  }
  if (!tiles.empty() && tiles.size() != cells) {
    return Error{ErrorCode::bad_argument, "the grid has " + std::to_string(cells) + " cells, but " +
                                              std::to_string(tiles.size()) + " tiles were given"};
  }
  detail::TileGrid body(grid, tiles);
  if (const auto checked = detail::check_grid_placement(body, detail::Placement(options.transform));
      !checked) {
    return checked.error();
  }
  // A cell adds at most four walls, so only a very large grid needs counting.
  const std::size_t room = detail::WallStore::capacity - data_->walls.size();
  if (4 * cells > room && body.count_runs() > room) return detail::too_many_walls();

  if (data_->free_grids.empty()) {
    data_->free_grids.push_back(static_cast<std::uint32_t>(data_->grids.size()));
    data_->grids.emplace_back();
  }
  const ShapeId id = detail::new_shape(*data_, ShapeKind::grid, options);
  const std::uint32_t slot = data_->shapes[id.index].body = data_->free_grids.back();
  data_->free_grids.pop_back();
  data_->grids[slot] = std::move(body);
  data_->grids[slot].make_walls(data_->grid_target(id));
  data_->refit(id.index);
  return id;
}

}  // namespace sightline
