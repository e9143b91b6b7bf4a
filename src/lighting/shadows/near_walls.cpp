#include "lighting/shadows/near_walls.hpp"

#include <bit>
#include <utility>

#include "geometry/assert.hpp"

#define SIGHTLINE_KERNELS "lighting/shadows/near_walls_kernel.inl"
#include "lighting/math/compile_kernels.inl"

namespace sightline::detail::lighting {

void NearWalls::reset(std::span<const Wall> walls, Vec eye, double radius, double range) {
  entries_.clear();
  const auto start = [&](Vec end) { return dot(end, end) > range * range ? Corner::done : Corner::waiting; };
  const Bounds disc = around({0, 0}, radius);
  for (const Wall& wall : walls) {
    const Vec a = widen(wall.segment.from) - eye;
    const Vec b = widen(wall.segment.to) - eye;
    // A one-way wall blocks all of the lamp or none of it, as it does the centre.
    if (wall.one_way && cross_sign(a, b) >= 0) continue;
    if (start(a) == Corner::done && start(b) == Corner::done && within_circle(a, b, range).empty()) continue;
    Bounds box{a, a};
    box.add(b);
    entries_.push_back(
        {{a, b}, {start(a), start(b)}, box.touches(disc) && !within_circle(a, b, radius).empty()});
  }
  drop_smooth_corners(radius);

  blocks_.resize((entries_.size() + cull_block - 1) / cull_block);
  coordinates_.resize(blocks_.size() * cull_block * 4);
  slack_ = 0;
  walls_tested_ += walls.size();
  if (crowded()) {
    groups_.resize(blocks_.size());
    fill_tree(0, blocks_.size());
  } else {
    for (std::size_t block = 0; block < blocks_.size(); ++block) fill_block(block);
  }
}

Bounds NearWalls::fill_block(std::size_t block) {
  Bounds bounds;
  float* column = &coordinates_[block * cull_block * 4];
  for (std::size_t i = block * cull_block; i < std::min(entries_.size(), (block + 1) * cull_block); ++i) {
    for (int end = 0; end < 2; ++end) {
      const Vec point = entries_[i].ends[end];
      bounds.add(point);
      column[cull_block * 2 * end] = static_cast<float>(point.x);
      column[cull_block * (2 * end + 1)] = static_cast<float>(point.y);
    }
    ++column;
  }
  blocks_[block] = {bounds.centre(), bounds.radius()};
  slack_ = std::max(slack_, 2e-6 * (length(blocks_[block].centre) + blocks_[block].radius));
  return bounds;
}

/// Splits the walls of these blocks in two across their longer way, and so on down to single blocks.
Bounds NearWalls::fill_tree(std::size_t first, std::size_t end) {
  if (end - first == 1) return fill_block(first);
  const std::size_t middle = (first + end) / 2;
  const auto start_of = [&](std::size_t block) {
    return entries_.begin() + static_cast<std::ptrdiff_t>(std::min(block * cull_block, entries_.size()));
  };
  Bounds spread;
  std::for_each(start_of(first), start_of(end), [&](const Entry& wall) { spread.add(wall.ends[0]); });
  const auto axis = spread.max.x - spread.min.x > spread.max.y - spread.min.y ? &Vec::x : &Vec::y;
  std::nth_element(start_of(first), start_of(middle), start_of(end),
                   [axis](const Entry& a, const Entry& b) { return a.ends[0].*axis < b.ends[0].*axis; });
  Bounds bounds = fill_tree(first, middle);
  bounds.enclose(fill_tree(middle, end));
  groups_[middle] = {bounds.centre(), bounds.radius()};
  return bounds;
}

/// Where one wall leads on to the next and all of the disc is on one side of both, every ray from the disc
/// passes between them, so the corner casts no penumbra.
void NearWalls::drop_smooth_corners(double radius) {
  const auto side_of_disc = [&](const Entry& wall) {
    const Vec along = wall.ends[1] - wall.ends[0];
    const double offset = perp_dot(wall.ends[0], along);
    return sign_of(offset) * static_cast<int>(offset * offset > radius * radius * dot(along, along));
  };
  for (std::size_t i = 0, chain_start = 0; i < entries_.size(); ++i) {
    Entry& wall = entries_[i];
    const bool goes_on = i + 1 < entries_.size() && entries_[i + 1].ends[0] == wall.ends[1];
    Entry& next = entries_[goes_on ? i + 1 : std::exchange(chain_start, i + 1)];
    if (next.ends[0] == wall.ends[1] && side_of_disc(wall) * side_of_disc(next) > 0) {
      wall.corners[1] = next.corners[0] = Corner::done;
    }
  }
}

CullPlanes NearWalls::planes_of(const Sector& sector, double behind) const {
  const Vec normals[3] = {left_of(sector.first), left_of(sector.second), unit(sector.direction(0.5))};
  CullPlanes planes{};
  for (int i = 0; i < 3; ++i) {
    planes.planes[i] = {static_cast<float>(normals[i].x), static_cast<float>(normals[i].y),
                        static_cast<float>((i == 2 ? behind : 0) - dot(normals[i], sector.corner))};
  }
  planes.slack = static_cast<float>(slack_);
  return planes;
}

void NearWalls::cull_block_into(std::size_t block, const CullPlanes& planes,
                                std::vector<std::uint32_t>& out) {
  walls_tested_ += cull_block;
  const std::size_t count = entries_.size();
  for (std::uint32_t kept = SIGHTLINE_FASTEST(cull)(&coordinates_[block * cull_block * 4], planes); kept != 0;
       kept &= kept - 1) {
    const std::size_t wall = block * cull_block + std::countr_zero(kept);
    if (wall < count) out.push_back(static_cast<std::uint32_t>(wall));
  }
}

void NearWalls::cull(const Sector& sector, double behind, std::vector<std::uint32_t>& out) {
  const CullPlanes planes = planes_of(sector, behind);
  out.clear();
  for (std::size_t block = 0; block < blocks_.size(); ++block) {
    const Vec centre = blocks_[block].centre - sector.corner;
    const double radius = blocks_[block].radius + slack_;
    const double first = perp_dot(sector.first, centre);
    const double second = perp_dot(sector.second, centre);
    if (std::min(first, second) <= radius && std::max(first, second) >= -radius)
      cull_block_into(block, planes, out);
  }
}

struct NearWalls::Trace {
  const Sector& sector;
  CullPlanes planes;
  double spread;  // The distance between the sector's two unit vectors.
  NearestHits& hits;
  std::vector<std::uint32_t>& out;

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

void NearWalls::trace(const Sector& sector, NearestHits& hits, std::vector<std::uint32_t>& out) {
  SIGHTLINE_ASSERT(crowded());
  out.clear();
  trace_blocks({sector, planes_of(sector, 0), length(sector.first - sector.second), hits, out}, 0,
               blocks_.size());
}

void NearWalls::trace_blocks(const Trace& trace, std::size_t first, std::size_t end) {
  const Sector& sector = trace.sector;
  const Block& circle = around_blocks(first, end);
  if (trace.misses(circle.centre - sector.corner, circle.radius + slack_)) return;
  if (end - first == 1) {
    const std::size_t before = trace.out.size();
    cull_block_into(first, trace.planes, trace.out);
    for (std::uint32_t i : std::span(trace.out).subspan(before)) {
      const auto& [a, b] = entries_[i].ends;
      trace.hits.add_seen(sector.first, sector.second, a - sector.corner, b - sector.corner,
                          static_cast<int>(i));
    }
    return;
  }
  const std::size_t middle = (first + end) / 2;
  const bool in_order =
      dot(around_blocks(middle, end).centre - around_blocks(first, middle).centre, sector.direction(0.5)) > 0;
  if (in_order) trace_blocks(trace, first, middle);
  trace_blocks(trace, middle, end);
  if (!in_order) trace_blocks(trace, first, middle);
}

}  // namespace sightline::detail::lighting
