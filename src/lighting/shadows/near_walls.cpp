#include "lighting/shadows/near_walls.hpp"

#include "geometry/assert.hpp"
#include "lighting/math/tasks.hpp"

#define SIGHTLINE_KERNELS "lighting/shadows/near_walls_kernel.inl"
#include "lighting/math/compile_kernels.inl"

namespace sightline::detail::lighting {

void NearWalls::reset(const World& world, std::span<const Wall> walls, Vec eye, double radius, double range) {
  walls_tested_ += walls.size();
  read_walls(world, walls, eye, radius, range);
  find_corners(range);
  tree_.resize(crowded() ? (count_ + cull_block - 1) / cull_block * 2 : 0);
  if (crowded()) fill_tree(0, tree_.size() / 2);
  grow(found_, count_);
  grow(coordinates_, (count_ + most_lanes) * 4);
  double farthest = 0;
  for (std::size_t i = 0; i < count_; ++i) {
    const auto& [a, b] = entries_[i].ends;
    float* const column = &coordinates_[i / most_lanes * most_lanes * 4 + i % most_lanes];
    for (int row = 0; double value : {a.x, a.y, b.x, b.y})
      column[most_lanes * row++] = static_cast<float>(value);
    farthest = std::max(farthest, std::max(dot(a, a), dot(b, b)));
  }
  slack_ = 2e-6 * std::sqrt(farthest);
}

/// Each wall is written and some are kept, as no branch could tell which.
void NearWalls::read_walls(const World& world, std::span<const Wall> walls, Vec eye, double radius,
                           double range) {
  grow(entries_, walls.size());
  any_cuts_disc_ = false;
  std::uint32_t count = 0;
  std::uint32_t shape_start = 0;
  int is_outside = 0;
  for (std::size_t i = 0; i < walls.size(); ++i) {
    const Wall& wall = walls[i];
    if (i == 0 || wall.shape.index != walls[i - 1].shape.index) {
      shape_start = count;
      // From outside a solid, a wall that turns its back on all of the disc is hidden by the others.
      is_outside = int{wall.solid && wall.winding != 0 && !world.covers(wall.shape, narrow(eye))};
    }
    const Vec a = widen(wall.segment.from) - eye;
    const Vec b = widen(wall.segment.to) - eye;
    // A one-way wall blocks all of the lamp or none of it, as it does the centre.
    if (wall.one_way && cross_sign(a, b) >= 0) continue;
    const Vec along = b - a;
    const double squared = dot(along, along);
    const double offset = perp_dot(a, along);
    const int side = sign_of(offset) * static_cast<int>(offset * offset > radius * radius * squared);
    const double past_ends = std::max(std::max(dot(a, along), -dot(b, along)), 0.0);
    const double nearest = offset * offset + past_ends * past_ends;  // Squared, and times `squared`.
    const bool cuts_disc = nearest < radius * radius * squared;
    any_cuts_disc_ |= cuts_disc;
    entries_[count] = {{a, b}, {0, 0}, shape_start, static_cast<std::int8_t>(side), cuts_disc, false};
    count += static_cast<int>(nearest <= range * range * squared) &
             static_cast<int>(side * wall.winding * is_outside <= 0);
  }
  count_ = count;
}

/// Where one wall leads on to the next and all of the disc is on one side of both, every ray from the disc
/// passes between them, so the joint casts no penumbra. Any other end of a wall is a corner.
void NearWalls::find_corners(double range) {
  grow(corners_, 2 * count_ + 2);
  corners_[0].state = Corner::State::done;
  std::uint32_t count = 1;
  const auto add = [&](const Corner& corner, bool wanted) {
    corners_[count] = corner;
    const auto kept = static_cast<std::uint32_t>(wanted) &
                      static_cast<std::uint32_t>(dot(corner.at, corner.at) <= range * range);
    return std::exchange(count, count + kept) * kept;
  };
  for (std::uint32_t i = 0; i < count_; ++i) {
    Entry& wall = entries_[i];
    const auto follows = [&](std::uint32_t other) {
      const Vec gap = entries_[other].ends[0] - wall.ends[1];
      return dot(gap, gap) == 0;
    };
    const std::uint32_t after = i + 1 < count_ ? i + 1 : wall.shape_start;
    const std::uint32_t number = follows(after) ? after : follows(wall.shape_start) ? wall.shape_start : i;
    Entry& next = entries_[number];
    const bool joined = number != i;
    wall.corners[1] =
        add({wall.ends[1], {wall.ends[0], next.ends[joined]}, {i, number}, Corner::State::waiting},
            !joined | (wall.side * next.side <= 0));
    next.corners[!joined] = wall.corners[1];
    next.follows |= joined;
  }
  for (std::uint32_t i = 0; i < count_; ++i) {
    Entry& wall = entries_[i];
    wall.corners[0] +=
        add({wall.ends[0], {wall.ends[1], wall.ends[1]}, {i, i}, Corner::State::waiting}, !wall.follows);
  }
  corner_count_ = count;
}

/// Splits the walls of these blocks in two across their longer way, and so on down to single blocks.
void NearWalls::fill_tree(std::size_t first, std::size_t end) {
  const auto start_of = [&](std::size_t block) {
    return entries_.begin() + static_cast<std::ptrdiff_t>(std::min(block * cull_block, count_));
  };
  Bounds bounds;
  std::for_each(start_of(first), start_of(end), [&](const Entry& wall) {
    for (Vec point : wall.ends) bounds.add(point);
  });
  const std::size_t middle = (first + end) / 2;
  around_blocks(first, end) = {bounds.centre(), bounds.radius()};
  if (end - first == 1) return;
  const auto axis = bounds.size().x > bounds.size().y ? &Vec::x : &Vec::y;
  std::nth_element(start_of(first), start_of(middle), start_of(end),
                   [axis](const Entry& a, const Entry& b) { return a.ends[0].*axis < b.ends[0].*axis; });
  fill_tree(first, middle);
  fill_tree(middle, end);
}

CullPlanes NearWalls::planes_of(const Sector& sector, double behind) const {
  const auto plane = [&](Vec normal, double at) { return plane_of(normal, at - dot(normal, sector.corner)); };
  const Plane across = plane(sector.direction(0.5), behind * sector.cosine);
  return {{plane(left_of(sector.first), 0), plane(left_of(sector.second), 0), across},
          static_cast<float>(slack_)};
}

std::span<const std::uint32_t> NearWalls::cull(const Sector& sector, double behind, const Corner& corner) {
  SIGHTLINE_ASSERT(!crowded());
  walls_tested_ += count_;
  return {found_.data(), SIGHTLINE_FASTEST(cull)(coordinates_.data(), 0, count_, planes_of(sector, behind),
                                                 corner.walls, found_.data())};
}

struct NearWalls::Trace {
  const Sector& sector;
  CullPlanes planes;
  double spread;  // The distance between the sector's two unit vectors.
  NearestHits& hits;
  std::uint32_t* out;  // Where the list of walls that have been tried ends.

  /// Whether no ray can reach any of a circle. Its centre is counted from the sector's corner.
  bool misses(Vec centre, double radius) const {
    const double past_first = perp_dot(sector.first, centre);
    const double before_second = perp_dot(centre, sector.second);
    if (std::min(past_first, before_second) < -radius) return true;
    // A point's t is `past_first / depth`, and its nearness is the sector's opening over its depth.
    const double nearest = past_first + before_second - spread * radius;
    const double farthest = past_first + before_second + spread * radius;
    if (nearest <= 0) return farthest < 0;
    const Interval t{(past_first - radius) / farthest - 1e-4, (past_first + radius) / nearest + 1e-4};
    return hits.hides(t, perp_dot(sector.first, sector.second) * 1.002 / nearest);
  }
};

std::span<const std::uint32_t> NearWalls::trace(const Sector& sector, NearestHits& hits) {
  SIGHTLINE_ASSERT(crowded());
  Trace trace{sector, planes_of(sector, 0), length(sector.first - sector.second), hits, found_.data()};
  trace_blocks(trace, 0, tree_.size() / 2);
  return {found_.data(), trace.out};
}

void NearWalls::trace_blocks(Trace& trace, std::size_t first, std::size_t end) {
  const Sector& sector = trace.sector;
  const Block& circle = around_blocks(first, end);
  if (trace.misses(circle.centre - sector.corner, circle.radius + slack_)) return;
  if (end - first == 1) {
    std::uint32_t* const before = trace.out;
    walls_tested_ += cull_block;
    trace.out = SIGHTLINE_FASTEST(cull)(coordinates_.data(), first * cull_block,
                                        std::min(end * cull_block, count_), trace.planes, {~0U, ~0U}, before);
    for (std::uint32_t i : std::span(before, trace.out)) {
      const auto& [a, b] = entries_[i].ends;
      trace.hits.add_seen(sector.first, sector.second, a - sector.corner, b - sector.corner, i);
    }
    return;
  }
  const std::size_t middle = (first + end) / 2;
  const Vec onward = around_blocks(middle, end).centre - around_blocks(first, middle).centre;
  const bool in_order = dot(onward, sector.direction(0.5)) > 0;
  if (in_order) trace_blocks(trace, first, middle);
  trace_blocks(trace, middle, end);
  if (!in_order) trace_blocks(trace, first, middle);
}

}  // namespace sightline::detail::lighting
