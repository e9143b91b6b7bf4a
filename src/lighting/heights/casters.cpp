#include "lighting/heights/casters.hpp"

#include <limits>
#include <tuple>

#include "geometry/sort.hpp"
#include "lighting/shadows/near_walls.hpp"

namespace sightline::detail::lighting {

void Territory::round_out() {
  const Bounds limit = around({0, 0}, coordinate_limit);
  area = {clamp_between(area.min, limit.min, limit.max), clamp_between(area.max, limit.min, limit.max)};
  const double least = std::max({area.radius() / 8, length(area.centre()) * 0x1p-16, 0x1p-20});
  const double cell = std::exp2(std::ceil(std::log2(least)));
  const auto down = [&](Vec p) { return Vec{std::floor(p.x / cell) * cell, std::floor(p.y / cell) * cell}; };
  area = {down(area.min), down(area.max) + Vec{cell, cell}};
}

bool Casters::gather(const World& world, const Territory& territory) {
  const auto changed = [&](const Bounds& box) { return world.changed_since(revision_, box.rect()); };
  const bool same =
      territory == territory_ &&
      (world.revision() == revision_ ||
       (!changed(territory.area) && std::none_of(territory.strips.begin(), territory.strips.end(), changed)));
  revision_ = world.revision();
  if (same) return false;
  territory_ = territory;

  shapes_.clear();
  walls_.clear();
  find_walls(world);
  world.solids_in(area().rect(), solids_);
  sort_items(solids_.begin(), solids_.end());
  // A solid may cover the whole area, and have no wall in it.
  std::size_t next_solid = 0;
  for (std::size_t i = 0; i < found_.size();) {
    const ShapeId id = found_[i].shape;
    for (; next_solid < solids_.size() && solids_[next_solid] < id; ++next_solid)
      add_shape(world, solids_[next_solid], true).bounds = area();
    const bool touches_area = next_solid < solids_.size() && solids_[next_solid] == id;
    next_solid += touches_area ? 1 : 0;
    Caster& shape = add_shape(world, id, found_[i].solid);
    for (; i < found_.size() && found_[i].shape == id; ++i) add_wall(found_[i], shape);
    if (!touches_area) continue;
    // The walls may yet be those of a hole.
    shape.whole = complete(world, shape) && !world.covers(id, narrow(with_margin(shape.bounds).min));
    if (!shape.whole) shape.bounds.enclose(area());
  }
  for (; next_solid < solids_.size(); ++next_solid)
    add_shape(world, solids_[next_solid], true).bounds = area();
  return true;
}

/// In the order of their shapes' indexes, and then of their own numbers.
void Casters::find_walls(const World& world) {
  world.walls_in(area().rect(), found_);
  const Rect near_area = area().rect();
  for (const Bounds& strip : territory_.strips) {
    world.walls_in(strip.rect(), more_);
    for (const Wall& wall : more_) {
      if (!touches({wall.segment.from, wall.segment.to}, near_area)) found_.push_back(wall);
    }
  }
  const auto key = [](const Wall& wall) { return std::tuple(wall.shape.index, wall.wall); };
  const auto earlier = [&](const Wall& a, const Wall& b) { return key(a) < key(b); };
  if (!std::is_sorted(found_.begin(), found_.end(), earlier))
    sort_items(found_.begin(), found_.end(), earlier);
  found_.erase(std::unique(found_.begin(), found_.end(),
                           [&](const Wall& a, const Wall& b) { return key(a) == key(b); }),
               found_.end());
}

/// Follows the walls of the latest shape out of the area, so that a small solid is cut into the same prisms
/// wherever the camera is. Returns false if they lead too far.
bool Casters::complete(const World& world, Caster& shape) {
  for (int round = 0; round < 6; ++round) {
    const Bounds around = with_margin(shape.bounds);
    if (area().holds(around.min) && area().holds(around.max)) return true;
    if (around.radius() > area().radius() / 2) return false;
    world.walls_in(around.rect(), more_);
    std::erase_if(more_, [&](const Wall& wall) { return wall.shape != shape.id; });
    if (more_.size() == shape.end_wall - shape.first_wall) return true;
    sort_items(more_.begin(), more_.end(), [](const Wall& a, const Wall& b) { return a.wall < b.wall; });
    walls_.resize(shape.first_wall);
    for (const Wall& wall : more_) add_wall(wall, shape);
  }
  return false;
}

void Casters::add_wall(const Wall& wall, Caster& shape) {
  walls_.push_back({widen(wall.segment.from), widen(wall.segment.to)});
  shape.bounds.add(walls_.back().from);
  shape.bounds.add(walls_.back().to);
  shape.end_wall = static_cast<std::uint32_t>(walls_.size());
}

Caster& Casters::add_shape(const World& world, ShapeId id, bool solid) {
  const ShapeOptions options = world.options(id).value();
  const auto wall = static_cast<std::uint32_t>(walls_.size());
  return shapes_.emplace_back(
      Caster{.id = id,
             .layers = options.layers,
             .bottom = options.bottom,
             .top = options.top >= unlimited_height ? std::numeric_limits<double>::infinity() : options.top,
             .color = options.color,
             .material = options.material,
             .solid = solid,
             .one_way = options.one_way,
             .flat = is_flat(options),
             .lid = solid && shows_lid(options),
             .whole = false,
             .bounds = {},
             .first_wall = wall,
             .end_wall = wall});
}

bool Casters::is_on_wall(const Caster& shape, Vec point) const {
  const auto walls = walls_of(shape);
  return std::any_of(walls.begin(), walls.end(), [&](const CasterWall& wall) {
    return holds_origin(wall.from - point, wall.to - point);
  });
}

}  // namespace sightline::detail::lighting
