#include "lighting/glow/patches.hpp"

#include "lighting/glow/plan.hpp"

namespace sightline::detail::lighting {
namespace {

std::uint64_t key_of_wall(ShapeId shape, std::uint32_t wall) { return shape.index * (1ULL << 32) + wall; }

Color rounded_up(Color light) {
  for (int c = 0; c < 3; ++c) {
    int exponent = 0;
    std::frexp(std::max(light[c] * 0.99F, 0.2F), &exponent);
    if (light[c] > 0) light[c] = std::ldexp(1.0F, exponent);
  }
  return light;
}

/// Round the patch, with room for rounding and for that part of its piece's size.
Bounds box_along(const WallPatch& patch, double spare) {
  const Vec start = widen(patch.segment.from);
  const Vec along = unit(step_of(patch.segment));
  return between(start + along * patch.along.low, start + along * patch.along.high)
      .grown(patch.size * spare + 8 * float_step_in(bounds_of(patch.segment)));
}

}  // namespace

std::uint32_t WallPatches::known_emitter(ShapeId shape) const {
  const std::uint32_t slot = shape.index < emitter_slots_.size() ? emitter_slots_[shape.index] : no_slot;
  return slot != no_slot && emitters_[slot].shape == shape ? slot : no_slot;
}

std::uint32_t WallPatches::emitter_of(const World& world, ShapeId shape) {
  const Color emission = world.options(shape).value().emission;
  if (emission == Color(0)) return known_emitter(shape);
  if (shape.index >= emitter_slots_.size()) emitter_slots_.resize(shape.index + 1, no_slot);
  std::uint32_t& slot = emitter_slots_[shape.index];
  if (slot == no_slot) slot = add_slot(emitters_);
  emitters_[slot] = {shape, emission, rounded_up(emission)};
  return slot;
}

bool WallPatches::follow(const World& world, std::span<const Bounds> recoloured, std::vector<Bounds>& moved) {
  bool stepped = false;
  for (Emitter& emitter : emitters_) {
    if (!world.contains(emitter.shape)) continue;
    emitter.emission = world.options(emitter.shape).value().emission;
    const Color rounded = rounded_up(emitter.emission);
    stepped = std::exchange(emitter.rounded, rounded) != rounded || stepped;
  }
  // Those who see a shape that has begun to shine have no form factor for it.
  for (std::size_t i = 0; i < recoloured.size() && has_emitters(world, floor_); ++i) {
    standing_walls_in(world, recoloured[i], floor_, false, near_);
    for (const Wall& wall : near_) {
      if (known_emitter(wall.shape) != no_slot || emitter_of(world, wall.shape) == no_slot) continue;
      // Its own edit, which holds all of it, is one of those that hold this wall.
      for (const Bounds& place : recoloured) {
        if (place.holds(widen(wall.segment.from))) add_joined(moved, place);
      }
    }
  }
  if (moved.empty()) return stepped;

  gone_.clear();
  edited_ = {};
  for (const Bounds& place : moved) edited_.enclose(place);
  for (SeenWall& wall : walls_) {
    if (touches_any(bounds_of(wall.segment), moved)) wall.shape = {};
  }
  for (WallPatch& patch : patches_) {
    if (!patch.box.touches(edited_) || !touches_any(patch.box, moved)) continue;
    WallPatch now = patch;
    const bool stands = lay(world, now, patch.along.at(0.5));
    if (stands && now.along == patch.along && now.from == patch.from && now.lift == patch.lift) continue;
    add_joined(gone_, box_along(patch, 0));
    patch = {.next = patch.next};
  }
  for (const Bounds& place : gone_) edited_.enclose(place);
  return stepped;
}

const SeenWall& WallPatches::wall_of(const World& world, const Edge& edge, Vec near) {
  std::uint32_t& slot = wall_slots_.at(key_of_wall(edge.shape, edge.wall));
  if (slot == no_slot) slot = add_slot(walls_);
  SeenWall& wall = walls_[slot];
  if (wall.shape == edge.shape) return wall;

  const auto is_it = [&](const Wall& one) { return one.wall == edge.wall; };
  auto found = near_.end();
  for (double reach = 4 * float_step_at(near); found == near_.end(); reach *= 16) {
    world.walls_of(edge.shape, around(near, reach).rect(), near_);
    found = std::find_if(near_.begin(), near_.end(), is_it);
  }
  const Segment segment = found->segment;
  const Vec along = unit(step_of(segment));
  // The greater turn, to the wall before it or the one after. A free end counts as a right angle.
  double turn = pi / 32;
  for (const glm::vec2 end : {segment.from, segment.to}) {
    world.walls_of(edge.shape, {end, end}, near_);
    Vec onward = left_of(along);
    for (const Wall& other : near_) {
      if ((end == segment.to ? other.segment.from : other.segment.to) == end) onward = step_of(other.segment);
    }
    turn = std::clamp(std::abs(angle_between(along, onward)), turn, pi / 2);
  }
  wall = {edge.shape, edge.wall, segment, along, length_of(segment)};
  wall.heading = static_cast<float>(std::atan2(along.y, along.x) / (2 * pi));
  wall.scale = static_cast<float>(wall.length * pi / 2 / turn);
  wall.emitter = emitter_of(world, edge.shape);
  return wall;
}

/// Works out the rest of a patch from its piece and a place in it. False if its wall is no longer there.
bool WallPatches::lay(const World& world, WallPatch& patch, double place) {
  const Vec start = widen(patch.segment.from);
  const Vec along = unit(step_of(patch.segment));
  const double whole = length_of(patch.segment);
  const std::uint32_t pieces = std::bit_floor(patch.piece.number);
  const double size = whole / pieces;
  patch.normal = left_of(along) * (patch.piece.on_left ? 1 : -1);
  patch.size = static_cast<float>(size);
  patch.along = {size * (patch.piece.number - pieces), size * (patch.piece.number - pieces + 1)};
  const double rounding = float_step_at(start + along * patch.along.at(0.5)) + size * 0x1p-23;
  double lift = std::max({size / 256, 3 * rounding, float_step_in(bounds_of(patch.segment))});
  const double band = lift + 2 * rounding;

  standing_walls_in(world, box_along(patch, 1.0 / 16), floor_, false, near_);
  const auto is_own = [&](const Wall& wall) {
    return wall.shape == patch.shape && wall.wall == patch.wall && wall.segment.from == patch.segment.from &&
           wall.segment.to == patch.segment.to;
  };
  if (std::erase_if(near_, is_own) == 0) return false;
  // A point as its distance along the wall, and out from this side of it.
  const auto beside = [&](glm::vec2 point) {
    return Vec{dot(along, widen(point) - start), dot(patch.normal, widen(point) - start)};
  };
  const auto cut = [&](double at) {
    if (at > place) patch.along.high = std::min(patch.along.high, at);
    if (at <= place) patch.along.low = std::max(patch.along.low, at);
  };
  // A patch ends wherever a wall enters or leaves the band in front of it. It also ends where a wall comes
  // close and stops, as a door does that leaves a crack.
  std::erase_if(near_, [&](const Wall& other) {
    const Vec a = beside(other.segment.from);
    const Vec b = beside(other.segment.to);
    if (std::max(a.y, b.y) <= whole * 0x1p-44) return true;
    const Vec nearer = a.y < b.y ? a : b;
    if (nearer.y > 0 && nearer.y < std::min(size, std::abs(a.y - b.y)) / 16) cut(nearer.x);
    Interval low;
    low.keep_positive(a.y, b.y);
    low.keep_positive(band - a.y, band - b.y);
    if (low.empty()) return true;
    const double first = mix(a, b, low.low).x;
    const double second = mix(a, b, low.high).x;
    cut(first);
    cut(second);
    return (first > place) == (second > place);
  });
  // The walls that are left lie in the band all along the patch, which then takes its light at one point.
  const double middle = patch.along.at(0.5);
  const double half = patch.along.size() / 2;
  for (const Wall& other : near_) {
    const Vec a = beside(other.segment.from);
    const Vec b = beside(other.segment.to);
    lift = std::min(lift, mix(a, b, (middle - a.x) / (b.x - a.x)).y / 2);
  }
  const double reach = near_.empty() ? std::max(half * (63.0 / 64) - 2 * rounding, 0.0) : 0;
  const Vec eye = start + along * middle + patch.normal * lift;
  patch.lift = lift > rounding && half > rounding && in_world(eye) ? static_cast<float>(lift) : 0;
  patch.from = eye - along * reach;
  patch.to = eye + along * reach;
  patch.box = box_along(patch, 1.0 / 16);
  return true;
}

std::uint32_t& WallPatches::first_of(ShapeId shape, std::uint32_t wall, WallPiece piece) {
  return patch_slots_.at(key_of_wall(shape, wall), 2 * piece.number + (piece.on_left ? 1 : 0));
}

std::uint32_t WallPatches::patch_at(const World& world, const SeenWall& wall, WallPiece piece, double along) {
  std::uint32_t& first = first_of(wall.shape, wall.number, piece);
  std::uint32_t live = no_slot;
  for (std::uint32_t slot = first; slot != no_slot; slot = patches_[slot].next) {
    const WallPatch& patch = patches_[slot];
    if (!patch.shape) continue;
    if (patch.along.low <= along && along < patch.along.high) return slot;
    if (live == no_slot) live = slot;
  }
  first = add_slot(patches_);
  patches_.back() = {{}, {}, wall.shape, live, wall.number, wall.segment, piece};
  lay(world, patches_.back(), along);
  return first;
}

void WallPatches::renumber(std::span<const std::uint32_t> new_slots) {
  walls_.clear();
  wall_slots_.clear();
  patch_slots_.clear();
  std::uint32_t count = 0;
  for (std::size_t slot = 0; slot < new_slots.size(); ++slot) {
    if (new_slots[slot] == no_slot) continue;
    WallPatch& patch = patches_[count] = patches_[slot];
    patch.next = std::exchange(first_of(patch.shape, patch.wall, patch.piece), count++);
  }
  patches_.resize(count);
}

}  // namespace sightline::detail::lighting
