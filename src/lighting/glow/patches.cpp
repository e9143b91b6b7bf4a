#include "lighting/glow/patches.hpp"

#include "geometry/sort.hpp"

namespace sightline::detail::lighting {
namespace {

/// A point as its distance along the wall, and out from one side of it.
Vec beside_wall(const PatchedWall& wall, int side, glm::vec2 point) {
  const Vec offset = widen(point) - wall.start;
  return {dot(wall.along, offset), perp_dot(wall.along, offset) * (side == 1 ? 1 : -1)};
}

double length_of(const Wall& wall) { return length(widen(wall.segment.to) - widen(wall.segment.from)); }

}  // namespace

/// A run also ends where a wall comes close and stops, as a door does that leaves a crack.
void WallPatches::find_cuts(const GlowPlan& plan, const PatchedWall& wall, double length, int side) {
  const double noise = (length + plan.spacing) * 0x1p-44;
  cuts_.assign({0, length});
  const auto cut = [&](double along) {
    if (along > noise && along < length - noise) cuts_.push_back(along);
  };
  for (const Wall& other : near_) {
    const Vec a = beside_wall(wall, side, other.segment.from);
    const Vec b = beside_wall(wall, side, other.segment.to);
    if (std::max(a.y, b.y) < -noise) continue;
    if (std::min(a.y, b.y) < -noise) {
      if (std::max(a.y, b.y) > noise) cut(a.x + (b.x - a.x) * a.y / (a.y - b.y));
      continue;
    }
    for (Vec end : {a, b}) {
      if (end.y < plan.spacing / 8 && end.y <= std::min(a.y, b.y) + noise) cut(end.x);
    }
  }
  sort_items(cuts_.begin(), cuts_.end());
  cuts_.erase(std::unique(cuts_.begin(), cuts_.end()), cuts_.end());
}

WallPatch WallPatches::make_patch(const GlowPlan& plan, const PatchedWall& wall, int side,
                                  Interval along) const {
  const Vec normal = left_of(wall.along) * (side == 1 ? 1 : -1);
  const double middle = along.at(0.5);
  const Vec foot = wall.start + wall.along * middle;
  const double lift = plan.clearance_at(foot);
  const double rounding = float_step_at(foot);
  const double noise = (middle + plan.spacing) * 0x1p-44;

  // Any wall that dips between this one and the lifted line shortens the line to the side of the middle.
  Interval clear = along;
  for (const Wall& other : near_) {
    const Vec a = beside_wall(wall, side, other.segment.from);
    const Vec b = beside_wall(wall, side, other.segment.to);
    if (std::max(a.y, b.y) <= noise) continue;
    Interval low;
    low.keep_positive(a.y, b.y);
    low.keep_positive(lift + 2 * rounding - a.y, lift + 2 * rounding - b.y);
    if (low.empty()) continue;
    const double first = mix(a, b, low.low).x;
    const double second = mix(a, b, low.high).x;
    if (std::min(first, second) > middle) {
      clear.high = std::min({clear.high, first, second});
    } else {
      clear.low = std::max({clear.low, first, second});
    }
  }
  const auto lifted = [&](double at) { return wall.start + wall.along * at + normal * lift; };
  const double room = std::min(middle - clear.low, clear.high - middle);
  const double inset = std::min(lift, room / 2);
  WallPatch patch{
      .along = along, .middle = foot, .from = lifted(clear.low + inset), .to = lifted(clear.high - inset)};
  patch.has_eye = room > 4 * rounding && in_world(lifted(middle));
  patch.outlook.eye = snap(lifted(middle));
  patch.outlook.normal = narrow(normal);
  return patch;
}

std::uint32_t WallPatches::take_slot() {
  if (free_slots_.empty()) {
    patches_.emplace_back();
    return static_cast<std::uint32_t>(patches_.size() - 1);
  }
  const std::uint32_t slot = free_slots_.back();
  free_slots_.pop_back();
  return slot;
}

void WallPatches::release(PatchedWall& wall) {
  for (std::vector<std::uint32_t>& slots : wall.slots) {
    free_slots_.insert(free_slots_.end(), slots.begin(), slots.end());
    slots.clear();
  }
}

void WallPatches::lay_side(const World& world, const GlowPlan& plan, PatchedWall& wall, int side,
                           std::vector<Bounds>* changed) {
  const double length = length_of(wall.wall);
  find_cuts(plan, wall, length, side);
  std::vector<std::uint32_t>& slots = wall.slots[side];
  std::vector<GlowKnot>& knots = wall.knots[side];
  old_slots_.assign(slots.begin(), slots.end());
  slots.clear();
  knots.clear();
  // A patch's light is blended as far as the middles of its neighbours.
  const auto report = [&](Interval along) {
    if (changed == nullptr) return;
    Bounds box;
    box.add(wall.start + wall.along * std::max(along.low - plan.spacing / 2, 0.0));
    box.add(wall.start + wall.along * std::min(along.high + plan.spacing / 2, length));
    changed->push_back(box);
  };
  auto old = old_slots_.begin();
  const auto drop_old_before = [&](double along) {
    for (; old != old_slots_.end() && patches_[*old].along.low < along; ++old) {
      report(patches_[*old].along);
      free_slots_.push_back(*old);
    }
  };
  const auto keep = [&](WallPatch patch, bool starts_run, bool ends_run) {
    drop_old_before(patch.along.low);
    const bool same = old != old_slots_.end() && patches_[*old].along.low == patch.along.low &&
                      patches_[*old].along.high == patch.along.high;
    const std::uint32_t slot = same ? *old++ : take_slot();
    if (!same) report(patch.along);
    if (same) std::swap(patch.outlook, patches_[slot].outlook);
    slots.push_back(slot);
    if (starts_run) knots.push_back({patch.along.low, slot});
    if (!starts_run || !ends_run) knots.push_back({patch.along.at(0.5), slot});
    if (ends_run) knots.push_back({patch.along.high, slot});
    patches_[slot] = std::move(patch);
  };

  const double count = std::ceil(length / plan.spacing);
  const double step = length / count;
  const Interval laid{std::floor(wall.laid.low * count) * step, std::ceil(wall.laid.high * count) * step};
  for (std::size_t cut = 0; cut + 1 < cuts_.size(); ++cut) {
    const Interval run =
        overlap(Interval{cuts_[cut], cuts_[cut + 1]}, {laid.low, wall.laid.high < 1 ? laid.high : length});
    bool in_open = false;
    for (double low = run.low, number = std::floor(low / step) + 1; low < run.high; ++number) {
      const double high = number >= count ? run.high : std::min(number * step, run.high);
      if (high <= low) continue;
      WallPatch patch = make_patch(plan, wall, side, {low, high});
      // No wall meets a run, so if one of its patches is in a solid, all are.
      if (patch.has_eye && !in_open && solids_.cover(world, patch.outlook.eye)) {
        knots.insert(knots.end(), {{low, black_slot}, {run.high, black_slot}});
        break;
      }
      in_open = in_open || patch.has_eye;
      keep(std::move(patch), low == run.low, high == run.high);
      low = high;
    }
  }
  drop_old_before(length);
}

bool WallPatches::lay(const World& world, const GlowPlan& plan, const Bounds& region,
                      std::vector<Bounds>& changed) {
  standing_walls_in(world, region, found_);
  const auto part_of = [&](const Wall& wall) {
    return region.grown(2 * plan.spacing).clip(widen(wall.segment.from), widen(wall.segment.to));
  };
  double needed = 0;
  for (const Wall& wall : found_) {
    const Interval part = part_of(wall);
    if (!part.empty()) needed += std::ceil((part.high - part.low) * length_of(wall) / plan.spacing);
  }
  if (needed > most_glow_patches) return false;

  ++calls_;
  wall_order_.clear();
  const std::size_t edits = changed.size();
  for (const Wall& standing : found_) {
    const Interval part = part_of(standing);
    if (part.empty()) continue;
    PatchedWall& wall = walls_[key_of(standing.shape, standing.wall)];
    wall.last_seen = calls_;
    wall_order_.push_back(&wall);
    const Vec from = widen(standing.segment.from);
    const Vec to = widen(standing.segment.to);
    const Bounds box = box_of({narrow(mix(from, to, part.low)), narrow(mix(from, to, part.high))});
    const Bounds close =
        box.grown(plan.spacing / 8 + 2 * plan.clearance_at(box.max) + 2 * plan.clearance_at(box.min));
    const bool same =
        wall.wall.shape == standing.shape && wall.start == from && widen(wall.wall.segment.to) == to;
    const bool edited = std::any_of(changed.begin(), changed.begin() + static_cast<std::ptrdiff_t>(edits),
                                    [&](const Bounds& area) { return area.touches(close); });
    if (same && !edited && wall.laid.low == part.low && wall.laid.high == part.high) continue;

    if (!same) release(wall);
    wall.wall = standing;
    wall.start = from;
    wall.along = unit(to - from);
    wall.laid = part;
    const Bounds reach = part.low > 0 || part.high < 1 ? close.grown(plan.spacing) : close;
    standing_walls_in(world, reach, near_);
    std::erase_if(near_, [&](const Wall& other) {
      return other.shape == standing.shape && other.wall == standing.wall;
    });
    solids_.find(world, reach);
    for (int side = 0; side < 2; ++side)
      lay_side(world, plan, wall, side, same && edited ? &changed : nullptr);
  }
  for (auto entry = walls_.begin(); entry != walls_.end();) {
    const bool gone = entry->second.last_seen != calls_;
    if (gone) release(entry->second);
    entry = gone ? walls_.erase(entry) : std::next(entry);
  }
  order_.clear();
  for (const PatchedWall* wall : wall_order_) {
    for (const std::vector<std::uint32_t>& slots : wall->slots)
      order_.insert(order_.end(), slots.begin(), slots.end());
  }
  return true;
}

void WallPatches::read_colors(const World& world) {
  ShapeId shape;
  ShapeOptions options;
  for (const PatchedWall* wall : wall_order_) {
    if (wall->wall.shape != shape) options = world.options(shape = wall->wall.shape).value();
    for (const std::vector<std::uint32_t>& slots : wall->slots) {
      for (std::uint32_t slot : slots) {
        patches_[slot].color = options.color;
        patches_[slot].emission = options.emission;
      }
    }
  }
}

}  // namespace sightline::detail::lighting
