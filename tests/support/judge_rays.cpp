// The judges of rays, casts and their clear points.
#include <algorithm>
#include <cmath>

#include "support/judge.hpp"

namespace sightline::testing {

namespace {

Real magnitude(RealPoint v) { return std::hypot(v.x, v.y); }

Real distance_to(RealPoint point, RealPoint from, RealPoint to) {
  const RealPoint along = to - from;
  const RealPoint offset = point - from;
  if (offset.x * along.x + offset.y * along.y <= 0) return magnitude(offset);
  if ((point.x - to.x) * along.x + (point.y - to.y) * along.y >= 0) return magnitude(point - to);
  return std::abs(offset.x * along.y - offset.y * along.x) / magnitude(along);
}

/// The least distance between a path and a wall.
Real gap_between(RealPoint start, RealPoint end, RealPoint from, RealPoint to) {
  const auto side = [](RealPoint a, RealPoint b, RealPoint p) {
    return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
  };
  if (side(start, end, from) * side(start, end, to) < 0 && side(from, to, start) * side(from, to, end) < 0)
    return 0;
  return std::min({distance_to(start, from, to), distance_to(end, from, to), distance_to(from, start, end),
                   distance_to(to, start, end)});
}

glm::vec2 on_grid(glm::vec2 point) {
  return {std::rint(point.x * 0x1p28) * 0x1p-28, std::rint(point.y * 0x1p28) * 0x1p-28};
}

}  // namespace

bool has_exact_direction(glm::vec2 eye, glm::vec2 target) {
  // A direction is a float, and its two parts may differ in size by 2^28.
  const glm::vec2 direction = target - eye;
  return target != eye && RealPoint(direction) == RealPoint(target) - RealPoint(eye) &&
         on_grid(target) == target && on_grid(eye) == eye && magnitude(direction) < coordinate_limit;
}

void judge_all_hits(const World& world, const RayQuery& query, const std::vector<Prism>& prisms) {
  std::vector<RayHit> hits;
  world.raycast_all(query, hits).value();
  const std::vector<BruteHit> truth = brute_hits(prisms, query.eye, query.eye + query.direction, query.range);
  require(hits.size() == truth.size(), "the number of hits is wrong");
  for (std::size_t i = 0; i < hits.size(); ++i) {
    require(hits[i].shape == truth[i].shape && hits[i].wall == truth[i].wall, "a hit names the wrong wall");
    require(std::abs(hits[i].distance - truth[i].distance) <= 0x1p-22L * truth[i].distance,
            "a hit's distance is wrong");
  }
  const RayHit first = world.raycast(query).value();
  if (!first.shape) return;
  require(!hits.empty() && std::abs(hits[0].distance - first.distance) <= 0x1p-22F * first.distance,
          "the first of all hits is not the ray's");
}

void judge_clear_point(const RayHit& hit, glm::vec2 eye, const std::vector<Prism>& prisms) {
  if (!hit.shape || hit.clear_point == on_grid(eye)) return;
  std::vector<Prism> endless = prisms;
  for (Prism& prism : endless) {
    prism = {prism.id, prism.walls};
    for (const Wall& wall : prism.walls)
      require(!on_segment(hit.clear_point, wall.segment), "a clear point is on a wall");
  }
  // It may be round a corner that the ray grazed on its way, but never through a wall from the hit.
  const bool is_seen = brute_sight_3d(endless, {eye, 0}, {hit.clear_point, 0});
  const Real reach = 0x1p-19L * (magnitude(hit.point) + 0x1p-5L) + 0x1p-31L * hit.distance;
  if (is_seen) return;
  require(magnitude(RealPoint(hit.clear_point) - RealPoint(hit.point)) <= reach, "a clear point is hidden");
  for (const Prism& prism : prisms) {
    for (const Wall& wall : prism.walls) {
      const Segment& ends = wall.segment;
      if (prism.id == hit.shape && wall.wall == hit.wall) {
        require(orientation(ends.from, ends.to, hit.clear_point) == orientation(ends.from, ends.to, eye),
                "a clear point is behind its wall");
      } else {
        require(distance_to(hit.point, ends.from, ends.to) > reach / 8,
                "a clear point is hidden in a corner");
      }
    }
  }
}

void judge_circle_cast(const RayHit& hit, const RayQuery& query, float radius,
                       const std::vector<Prism>& prisms) {
  const RealPoint start = on_grid(query.eye);
  const RealPoint unit = RealPoint(query.direction) / magnitude(query.direction);
  const RealPoint end = start + unit * Real{hit.distance};
  const Real doubt =
      0x1p-22L * hit.distance + 0x1p-36L * coordinate_limit * (radius > 0x1p10F ? 1 : 0x1p-20L);
  require(hit.distance <= query.range + 0x1p-28F, "a circle went past its range");
  for (const Prism& prism : prisms) {
    for (const Wall& wall : prism.walls) {
      const auto [from, to] = wall.segment;
      if (wall.one_way && orientation(from, to, query.eye) >= 0) continue;
      const Real allowed = std::min<Real>(radius, distance_to(start, from, to));
      require(gap_between(start, end, from, to) >= allowed - doubt, "a circle ran into a wall");
      require(distance_to(hit.clear_point, from, to) >= allowed * (1 - 0x1p-30L), "a circle rests in a wall");
      if (prism.id != hit.shape || wall.wall != hit.wall) continue;
      require(distance_to(end, from, to) <= radius + doubt, "a circle stopped short of its wall");
      require(distance_to(hit.point, from, to) <= doubt + 0x1p-22L * magnitude(hit.point),
              "a touch is off its wall");
    }
  }
  if (hit.shape) {
    require(std::abs(magnitude(hit.normal) - 1) < 1e-6L, "a circle's normal is not of unit length");
    require(hit.normal.x * unit.x + hit.normal.y * unit.y < 1e-6L,
            "a circle was stopped by a wall that it was leaving");
  } else {
    require(hit.distance >= query.range - 0x1p-28F ||
                std::max(std::abs(end.x), std::abs(end.y)) >= coordinate_limit - doubt,
            "a circle stopped for nothing");
  }
}

}  // namespace sightline::testing
