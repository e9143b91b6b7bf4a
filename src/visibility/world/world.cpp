// Changing a world's shapes, and reading them back.
#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "geometry/sort.hpp"
#include "visibility/world/ring_winding.hpp"
#include "visibility/world/wall_filter.hpp"

namespace sightline {

using detail::none;
using detail::ShapeKind;
using detail::ShapeRecord;
using detail::WorldData;

namespace {

Error stale_handle() { return {ErrorCode::stale_shape, "the handle names no shape in this world"}; }

Result<void> check_cell(const WorldData& world, ShapeId id, glm::ivec2 cell) {
  if (!world.contains(id)) return stale_handle();
  const ShapeRecord& shape = world.shapes[id.index];
  if (shape.kind != ShapeKind::grid) return Error{ErrorCode::bad_argument, "the shape is not a tile grid"};
  if (!world.grids[shape.body].holds(cell))
    return Error{ErrorCode::bad_argument, "the cell is outside the grid"};
  return {};
}

Result<void> check_placement(const WorldData& world, const ShapeRecord& shape,
                             const detail::Placement& placement) {
  if (shape.kind == ShapeKind::grid) return detail::check_grid_placement(world.grids[shape.body], placement);
  bool inside = true;
  world.for_each_chunk(shape, [&](std::uint32_t chunk) {
    for (const Segment& wall : world.walls.local(chunk)) {
      inside = inside && in_world(placement.unrounded(wall.from)) && in_world(placement.unrounded(wall.to));
    }
  });
  if (!inside) return detail::bad_point("a moved corner");
  return {};
}

void set_activity(WorldData& world, std::uint32_t index, bool enabled, std::uint32_t layers) {
  ShapeRecord& shape = world.shapes[index];
  const std::uint32_t before = shape.active_layers();
  shape.enabled = enabled;
  shape.layers = layers;
  if (shape.active_layers() == before) return;
  if (before == 0 || shape.active_layers() == 0) world.traits.note_activity(index, before == 0);
  world.for_each_chunk(shape, [&](std::uint32_t chunk) {
    world.walls.set_filtering(chunk, shape.active_layers(), shape.raised);
  });
  world.log.mix(std::uint64_t{index} << 32 | shape.active_layers());
  world.log_change(world.id_of(index));
}

/// Lets `edit` change a copy of the shape's traits, and keeps the copy if it is valid.
template <class Edit>
Result<void> edit_traits(WorldData& world, ShapeId id, Edit&& edit) {
  if (!world.contains(id)) return stale_handle();
  const detail::ShapeTraits before = world.traits[id.index];
  detail::ShapeTraits after = before;
  edit(after);
  if (Result<void> checked = detail::check_traits(after, world.shapes[id.index].kind); !checked)
    return checked;
  if (after == before) return {};

  world.traits.remove(id.index, world.shapes[id.index].active_layers() != 0);
  world.add_traits(id.index, after);
  const ShapeRecord& shape = world.shapes[id.index];
  if (after.is_raised() != before.is_raised()) {
    world.for_each_chunk(shape, [&](std::uint32_t chunk) {
      world.walls.set_filtering(chunk, shape.active_layers(), shape.raised);
    });
  }
  const bool only_looks =
      after.bottom == before.bottom && after.top == before.top && after.material == before.material;
  world.log.mix(id.index);
  const auto kind_of = [&](const detail::ShapeTraits& traits) {
    return only_looks && !traits.tints() ? ChangeKind::looks : traits.change_kind();
  };
  // A reader may care for glass and not for floating shapes, so a shape that changes its kind logs both.
  if (kind_of(before) != kind_of(after)) world.log.record(id, shape.box, kind_of(before));
  world.log.record(id, shape.box, kind_of(after));
  return {};
}

}  // namespace

detail::WallRecord WorldData::wall_like(ShapeId id) const {
  const ShapeRecord& shape = shapes[id.index];
  return {{}, id, 0, shape.kind != ShapeKind::thin, shape.one_way, 0, shape.raised, shape.active_layers()};
}

void WorldData::refit(std::uint32_t index) {
  ShapeRecord& shape = shapes[index];
  if (shape.kind == ShapeKind::grid) {
    const TileGrid& grid = grids[shape.body];
    shape.box = grid.box({0, 0}, {grid.layout().width, grid.layout().height}, Placement(shape.transform));
  } else {
    shape.box = walls.box(shape.body);
    for_each_chunk(shape, [&](std::uint32_t chunk) { shape.box = enclose(shape.box, walls.box(chunk)); });
  }
  if (shape.leaf != none) {
    solids.move(shape.leaf, shape.box);
  } else if (shape.kind != ShapeKind::thin) {
    shape.leaf = solids.insert(shape.box, {index, 0});
  }
  log.mix(std::uint64_t{index} << 32 | std::bit_cast<std::uint32_t>(shape.transform.rotation));
  log_change(id_of(index));
  bounds = shapes_added == 1 ? shape.box : enclose(bounds, shape.box);
}

std::span<const detail::Vec> WorldData::corners_of(const ShapeRecord& shape, std::span<Vec> room) const {
  std::size_t count = 0;
  for_each_chunk(shape, [&](std::uint32_t chunk) {
    for (const WallRecord& wall : walls.walls(chunk)) room[count++] = widen(wall.ends[0]);
  });
  return room.first(count);
}

void WorldData::add_traits(std::uint32_t shape, const ShapeTraits& added) {
  traits.add(shape, added, shapes[shape].active_layers() != 0);
  shapes[shape].raised = added.is_raised();
  log.mix(glm::vec2(added.bottom, added.top));
  log.mix(glm::vec2(static_cast<float>(added.material), added.thickness));
  for (int channel = 0; channel < 3; ++channel)
    log.mix(glm::vec2(added.color[channel], added.emission[channel]));
}

World::World() noexcept : data_(std::make_unique<WorldData>()) {}
World::World(const World& other) : data_(std::make_unique<WorldData>(*other.data_)) {}
World::World(World&& other) noexcept : World() { data_.swap(other.data_); }
World::~World() = default;

World& World::operator=(const World& other) {
  if (this != &other) *data_ = *other.data_;
  return *this;
}

World& World::operator=(World&& other) noexcept {
  World taken(std::move(other));
  data_.swap(taken.data_);
  return *this;
}

Result<void> World::remove(ShapeId shape) {
  if (!contains(shape)) return stale_handle();
  ShapeRecord& gone = data_->shapes[shape.index];
  data_->for_each_chunk(gone, [this](std::uint32_t chunk) { data_->walls.remove(chunk); });
  if (gone.kind == ShapeKind::grid) {
    data_->grids[gone.body] = {};
    data_->free_grids.push_back(gone.body);
  }
  if (gone.leaf != none) data_->solids.remove(gone.leaf);
  gone.kind = ShapeKind::removed;
  // A slot whose generations are used up is retired, so that no old handle comes back to life.
  if (gone.generation != none) data_->free_shapes.push_back(shape.index);
  data_->log.mix(shape.index);
  data_->log_change(shape);
  data_->moved_shapes -= gone.has_moved ? 1 : 0;
  data_->traits.remove(shape.index, gone.active_layers() != 0);
  return {};
}

Result<void> World::set_transform(ShapeId shape, const Transform& transform) {
  if (!contains(shape)) return stale_handle();
  if (Result<void> checked = detail::check_transform(transform); !checked) return checked;
  ShapeRecord& moved = data_->shapes[shape.index];
  if (detail::widen(moved.transform.position) == detail::widen(transform.position) &&
      moved.transform.rotation == transform.rotation) {
    return {};
  }
  const detail::Placement placement(transform);
  if (Result<void> checked = check_placement(*data_, moved, placement); !checked) return checked;

  data_->log_change(shape);
  moved.transform = transform;
  data_->moved_shapes += std::exchange(moved.has_moved, true) ? 0 : 1;
  data_->for_each_chunk(moved, [&](std::uint32_t chunk) { data_->walls.place(chunk, placement); });
  if (moved.winding != 0) {
    // Rounding can fold a thin outline. Only the quick test is made again, so that moving stays cheap.
    std::array<detail::Vec, detail::most_ring_corners> room;
    moved.winding = static_cast<std::int8_t>(detail::convex_winding(data_->corners_of(moved, room)));
  }
  data_->refit(shape.index);
  return {};
}

Result<void> World::set_enabled(ShapeId shape, bool enabled) {
  if (!contains(shape)) return stale_handle();
  set_activity(*data_, shape.index, enabled, data_->shapes[shape.index].layers);
  return {};
}

Result<void> World::set_layers(ShapeId shape, std::uint32_t layers) {
  if (!contains(shape)) return stale_handle();
  set_activity(*data_, shape.index, data_->shapes[shape.index].enabled, layers);
  return {};
}

Result<void> World::set_user_data(ShapeId shape, std::uint64_t user_data) {
  if (!contains(shape)) return stale_handle();
  data_->shapes[shape.index].user_data = user_data;
  return {};
}

Result<void> World::set_heights(ShapeId shape, float bottom, float top) {
  return edit_traits(*data_, shape, [&](detail::ShapeTraits& traits) {
    traits.bottom = bottom;
    traits.top = top;
  });
}

Result<void> World::set_material(ShapeId shape, ShapeMaterial material) {
  return edit_traits(*data_, shape, [&](detail::ShapeTraits& traits) { traits.material = material; });
}

Result<void> World::set_color(ShapeId shape, glm::vec3 color) {
  return edit_traits(*data_, shape, [&](detail::ShapeTraits& traits) { traits.color = color; });
}

Result<void> World::set_emission(ShapeId shape, glm::vec3 emission) {
  return edit_traits(*data_, shape, [&](detail::ShapeTraits& traits) { traits.emission = emission; });
}

Result<void> World::set_options(ShapeId shape, const ShapeOptions& options) {
  if (!contains(shape)) return stale_handle();
  if (options.one_way != data_->shapes[shape.index].one_way)
    return Error{ErrorCode::bad_argument, "one_way cannot be changed: add the shape anew"};
  const auto wanted = detail::ShapeTraits::of(options);
  if (Result<void> checked = detail::check_traits(wanted, data_->shapes[shape.index].kind); !checked)
    return checked;
  if (Result<void> moved = set_transform(shape, options.transform); !moved) return moved;
  set_activity(*data_, shape.index, options.enabled, options.layers);
  data_->shapes[shape.index].user_data = options.user_data;
  return edit_traits(*data_, shape, [&](detail::ShapeTraits& traits) { traits = wanted; });
}

Result<void> World::set_tile(ShapeId grid, glm::ivec2 cell, bool solid) {
  if (Result<void> checked = check_cell(*data_, grid, cell); !checked) return checked;
  detail::TileGrid& tiles = data_->grids[data_->shapes[grid.index].body];
  if (tiles.is_solid(cell) == solid) return {};
  if (data_->walls.size() + 4 > detail::WallStore::capacity) return detail::too_many_walls();
  tiles.toggle(cell, data_->grid_target(grid));
  return {};
}

void World::optimize() {
  std::vector<ShapeRecord>& shapes = data_->shapes;
  shapes.shrink_to_fit();
  std::vector<std::uint32_t> order;
  std::size_t solid_count = 0;
  for (std::uint32_t index = 0; index < shapes.size(); ++index) {
    if (shapes[index].kind == ShapeKind::removed) continue;
    order.push_back(index);
    if (shapes[index].leaf != none) ++solid_count;
  }
  detail::sort_items(order.begin(), order.end(),
                     [&](auto a, auto b) { return shapes[a].serial < shapes[b].serial; });

  std::vector<std::uint32_t> chunks;
  std::vector<std::uint32_t> leaves;
  data_->solids.reset(solid_count);
  for (const std::uint32_t index : order) {
    ShapeRecord& shape = shapes[index];
    data_->for_each_chunk(shape, [&](std::uint32_t chunk) { chunks.push_back(chunk); });
    if (shape.leaf != none) leaves.push_back(shape.leaf = data_->solids.make_leaf(shape.box, {index, 0}));
  }
  data_->solids.insert(leaves);
  data_->walls.optimize(chunks);
}

bool World::contains(ShapeId shape) const { return data_->contains(shape); }

Result<ShapeOptions> World::options(ShapeId shape) const {
  if (!contains(shape)) return stale_handle();
  return detail::ShapeTraits::with_record(data_->traits[shape.index], data_->shapes[shape.index]);
}

Result<ShapeExtent> World::extent(ShapeId shape) const {
  if (!contains(shape)) return stale_handle();
  const ShapeRecord& record = data_->shapes[shape.index];
  if (record.kind != ShapeKind::grid)
    return ShapeExtent{record.box, record.walls, record.kind == ShapeKind::solid, record.has_moved};
  const Grid& grid = data_->grids[record.body].layout();
  return ShapeExtent{record.box, static_cast<std::size_t>(grid.width) * grid.height / 4, true,
                     record.has_moved, grid};
}

bool World::tile(ShapeId grid, glm::ivec2 cell) const {
  return check_cell(*data_, grid, cell) && data_->grids[data_->shapes[grid.index].body].is_solid(cell);
}

/// It is filled in place, as a copy would have to wait for each of the small fields to be stored.
void detail::WorldData::append_wall(const WallRecord& wall, std::vector<Wall>& out) const {
  Wall& found = out.emplace_back();
  found.segment = {wall.ends[0], wall.ends[1]};
  found.shape = wall.shape;
  found.wall = wall.number;
  found.solid = wall.solid != 0;
  found.one_way = wall.one_way != 0;
  // A grid's walls all run toward +x or +y, and each one's number tells which side of its cell it is.
  const ShapeRecord& shape = shapes[wall.shape.index];
  found.has_moved = shape.has_moved;
  const int for_grid = 1 - static_cast<int>(wall.number & 2);
  found.winding = static_cast<std::int8_t>(shape.kind == ShapeKind::grid ? for_grid : shape.winding);
}

namespace {

void list_walls(const detail::WorldData& world, const Rect& area, const Filter& filter, bool with_solids,
                std::vector<Wall>& out) {
  const detail::WallStore& walls = world.walls;
  const auto wanted = detail::WallFilter::at_any_height(world, filter.mask, filter.ignore);
  // A chunk's walls are already in order, so only the chunks are sorted. Up to a few hundred need no heap.
  struct Found {
    std::uint64_t order;
    detail::BoxTree::Item walls;
  };
  std::array<Found, 512> few;
  std::vector<Found> many;
  std::size_t count = 0;
  for (const detail::BoxTree* tree : {&walls.loose(), &walls.settled()}) {
    tree->for_each(area, [&](detail::BoxTree::Item item) {
      const detail::WallRecord& first = walls[item[0]];
      if ((first.solid != 0 && !with_solids) || !wanted.takes(first)) return;
      const Found found{world.shapes[first.shape.index].serial << 28 | first.number, item};
      if (count == few.size()) many.assign(few.begin(), few.end());
      (count < few.size() ? few[count] : many.emplace_back()) = found;
      ++count;
    });
  }
  const std::span<Found> chunks(many.empty() ? few.data() : many.data(), count);
  detail::sort_items(chunks.begin(), chunks.end(),
                     [](const Found& a, const Found& b) { return a.order < b.order; });
  out.clear();
  for (const Found& chunk : chunks) {
    for (std::uint32_t index = chunk.walls[0]; index < chunk.walls[1]; ++index) {
      const detail::WallRecord& wall = walls[index];
      if (touches(wall.box(), area) && wall.has_length()) world.append_wall(wall, out);
    }
  }
}

}  // namespace

void World::walls_in(const Rect& area, std::vector<Wall>& out, const Filter& filter) const {
  list_walls(*data_, area, filter, true, out);
}

void World::walls_edge_on(glm::vec2 eye, const Rect& area, std::vector<Wall>& out,
                          const Filter& filter) const {
  using namespace detail;
  out.clear();
  if (!within_limit(eye)) return;
  const WallStore& walls = data_->walls;
  const auto wanted = WallFilter::at_any_height(*data_, filter.mask, filter.ignore);
  const Vec from = stored(eye);
  for (const BoxTree* tree : {&walls.loose(), &walls.settled()}) {
    tree->for_each(area, [&](BoxTree::Item item) {
      for (const WallRecord& wall : std::span(&walls[item[0]], item[1] - item[0])) {
        if (cross_sign(widen(wall.ends[0]) - from, widen(wall.ends[1]) - from) == 0 &&
            touches(wall.box(), area) && wall.has_length() && wanted.takes(wall))
          data_->append_wall(wall, out);
      }
    });
  }
}

void World::all_walls_in(const Rect& area, std::vector<Wall>& out) const {
  out.clear();
  data_->walls.for_each_in(area, [&](std::uint32_t index) { data_->append_wall(data_->walls[index], out); });
  detail::sort_items(out.begin(), out.end(), [this](const Wall& a, const Wall& b) {
    return data_->is_earlier(a.shape, a.wall, b.shape, b.wall);
  });
}

void World::lines_in(const Rect& area, std::vector<Wall>& out, const Filter& filter) const {
  list_walls(*data_, area, filter, false, out);
}

void World::walls_of(ShapeId shape, const Rect& area, std::vector<Wall>& out) const {
  out.clear();
  if (!contains(shape)) return;
  data_->for_each_wall_near(shape, area,
                            [&](std::uint32_t index) { data_->append_wall(data_->walls[index], out); });
  if (data_->shapes[shape.index].is_small) return;
  detail::sort_items(out.begin(), out.end(), [](const Wall& a, const Wall& b) { return a.wall < b.wall; });
}

void World::solids_in(const Rect& area, std::vector<ShapeId>& out, const Filter& filter) const {
  const auto wanted = detail::WallFilter::at_any_height(*data_, filter.mask, filter.ignore);
  out.clear();
  data_->solids.for_each(area, [&](detail::BoxTree::Item item) {
    const ShapeId id = data_->id_of(item[0]);
    if (wanted.takes(id)) out.push_back(id);
  });
  detail::sort_items(out.begin(), out.end(), [this](ShapeId a, ShapeId b) {
    return data_->shapes[a.index].serial < data_->shapes[b.index].serial;
  });
}

void World::endless_shapes(std::vector<ShapeId>& out) const {
  out.clear();
  for (std::uint32_t shape : data_->traits.endless()) out.push_back(data_->id_of(shape));
  detail::sort_items(out.begin(), out.end(),
                     [this](ShapeId a, ShapeId b) { return data_->is_earlier(a, 0, b, 0); });
}

WorldSummary World::summary() const {
  WorldSummary summary = data_->traits.summary();
  summary.bounds = data_->bounds;
  summary.walls = data_->walls.size();
  summary.moved = data_->moved_shapes;
  return summary;
}

Revision World::revision() const { return detail::Access::revision(data_->log); }

bool World::changed_since(Revision moment, const Rect& area, ChangeKind least) const {
  const bool is_rectangle = area.min.x <= area.max.x && area.min.y <= area.max.y;
  return !is_rectangle || data_->log.changed_since(detail::Access::moment(moment), area, least).changed;
}

bool World::changes_since(Revision moment, std::vector<WorldChange>& out) const {
  return data_->log.changes_since(detail::Access::moment(moment), out);
}

}  // namespace sightline
