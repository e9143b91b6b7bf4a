#include "support/judge.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace sightline::testing {

namespace {

Real size_of(RealPoint v) { return std::sqrt(v.x * v.x + v.y * v.y); }
Real cross_of(RealPoint a, RealPoint b) { return a.x * b.y - a.y * b.x; }
Real dot_of(RealPoint a, RealPoint b) { return a.x * b.x + a.y * b.y; }

/// What rounding to float, and the solver before it, may move a vertex by.
Real rounding_at(RealPoint point, RealPoint eye) {
  return 0x1p-23L * size_of(point) + 0x1p-34L * size_of(point - eye) + 0x1p-50L * size_of(eye);
}

struct Stretch {
  RealPoint from;
  RealPoint to;
  Edge edge;
};

void judge_in_range(const VisibilityPolygon& polygon, const VisibilityQuery& query,
                    const std::vector<BruteForce::Corner>& corners) {
  const RealPoint eye(polygon.eye());
  const Real range = std::rint(query.range * 0x1p28L) * 0x1p-28L;
  const Real rounding = 0x1p-22L * (size_of(eye) + range);
  // A wall that grazes the circle meets it at an ill-conditioned place.
  const Real slack = rounding + 0x1p-16L * range;

  std::vector<Stretch> expected;
  Real area = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    if (corners[i].edge.kind == EdgeKind::shadow) continue;
    const RealPoint a = corners[i].point - eye;
    const RealPoint b = corners[(i + 1) % corners.size()].point - eye;
    const auto sector = [&](RealPoint p, RealPoint q) {
      return range * range * std::atan2(std::abs(cross_of(p, q)), dot_of(p, q)) / 2;
    };
    const RealPoint unit = (b - a) / size_of(b - a);
    const Real spare = range * range - cross_of(a, unit) * cross_of(a, unit);
    const Real enters = std::max(-dot_of(a, unit) - std::sqrt(spare), 0.0L);
    const Real leaves = std::min(-dot_of(a, unit) + std::sqrt(spare), size_of(b - a));
    if (!(spare > 0 && enters < leaves)) {
      area += sector(a, b);
      continue;
    }
    const RealPoint from = a + unit * enters;
    const RealPoint to = a + unit * leaves;
    area += (enters > 0 ? sector(a, from) : 0) + cross_of(from, to) / 2 +
            (leaves < size_of(b - a) ? sector(to, b) : 0);
    expected.push_back({from, to, corners[i].edge});
  }

  std::vector<Stretch> found;
  Real perimeter = 0;
  const std::span<const glm::vec2> vertices = polygon.vertices();
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    const Stretch at{RealPoint(vertices[i]) - eye, RealPoint(vertices[(i + 1) % vertices.size()]) - eye,
                     polygon.edges()[i]};
    perimeter += size_of(at.to - at.from);
    require(size_of(at.from) <= range + rounding, "a vertex is out of range");
    if (at.edge.kind == EdgeKind::arc) {
      require(std::min(size_of(at.from), size_of(at.to)) >= range - slack, "a chord's end is off the circle");
      require(size_of(at.from + at.to) / 2 >= range * (1 - query.arc_tolerance) - rounding,
              "a chord strays too far");
      require(cross_of(at.from, at.to) >= -2 * rounding * range, "a chord runs backward");
    } else if (at.edge.kind == EdgeKind::shadow) {
      require(std::abs(cross_of(at.from, at.to)) <= 2 * rounding * range,
              "a shadow edge is not in line with the eye");
    } else {
      found.push_back(at);
    }
  }
  const Real doubt = slack * (perimeter + range);
  require(polygon.area() <= area + doubt && polygon.area() >= area * (1 - 2 * query.arc_tolerance) - doubt,
          "the area within range is wrong");

  const auto require_all_in = [&](const std::vector<Stretch>& some, const std::vector<Stretch>& others) {
    for (const Stretch& one : some) {
      const auto matches = [&](const Stretch& other) {
        return other.edge == one.edge && size_of(other.from - one.from) <= slack &&
               size_of(other.to - one.to) <= slack;
      };
      require(size_of(one.to - one.from) <= 2 * slack || std::any_of(others.begin(), others.end(), matches),
              "the seen spans within range are wrong");
    }
  };
  require_all_in(expected, found);
  require_all_in(found, expected);
}

}  // namespace

void require_same(const VisibilityPolygon& a, const VisibilityPolygon& b) {
  require(a.vertices().size() == b.vertices().size(), "two worlds give different numbers of vertices");
  require(a.empty() || std::memcmp(a.vertices().data(), b.vertices().data(), a.vertices().size_bytes()) == 0,
          "two worlds give different vertices");
  require(std::equal(a.edges().begin(), a.edges().end(), b.edges().begin(),
                     [](const Edge& p, const Edge& q) { return p.kind == q.kind && p.wall == q.wall; }),
          "two worlds give different edges");
}

void judge_outline(const VisibilityPolygon& polygon, const VisibilityQuery& query, const BruteForce& truth) {
  const std::vector<BruteForce::Corner> corners = truth.outline();
  require(polygon.empty() == corners.empty(), "the polygon is wrongly empty, or wrongly not");
  if (query.cone < 6 && !polygon.empty())
    require(polygon.vertices()[0] == polygon.eye(), "a cone starts elsewhere");
  if (query.range < unlimited_range) return judge_in_range(polygon, query, corners);
  require(polygon.vertices().size() == corners.size(), "the number of vertices is wrong");
  for (std::size_t i = 0; i < corners.size(); ++i) {
    require(polygon.edges()[i] == corners[i].edge, "an edge's label is wrong");
    const Real doubt = rounding_at(corners[i].point, polygon.eye());
    require(size_of(RealPoint(polygon.vertices()[i]) - corners[i].point) <= doubt,
            "a vertex is out of place");
  }
}

void judge_target(const World& world, const VisibilityPolygon& polygon, const VisibilityQuery& query,
                  const BruteForce& truth, glm::vec2 target) {
  const bool is_seen = truth.contains(target);
  require(polygon.contains(target) == is_seen, "contains is wrong");
  if (query.cone < full_turn || query.range < unlimited_range || query.taller_than > 0 || !query.bodies)
    return;
  require(world.line_of_sight(query.eye, target, {query.mask, query.ignore, query.height}) == is_seen,
          "line_of_sight is wrong");
}

void judge_ray(const RayHit& hit, const RayQuery& query, const BruteForce::Reach& reach) {
  const glm::vec2 direction = query.direction;
  const Real distance = reach.in_range ? reach.distance : query.range;
  require(std::abs(hit.distance - distance) <= 0x1p-22L * distance + 0x1p-28L, "a ray's distance is wrong");
  const RealPoint point = RealPoint(query.eye) + RealPoint(direction) * (distance / size_of(direction));
  require(size_of(RealPoint(hit.point) - point) <= rounding_at(point, query.eye) + 0x1p-27L,
          "a ray's point is wrong");
  if (!reach.in_range) return require(!hit.shape, "a ray hit a wall out of range");
  if (reach.wall)
    require(hit.shape == reach.wall->shape && hit.wall == reach.wall->wall, "a ray hit the wrong wall");
  if (!hit.shape) return;
  require(std::abs(size_of(hit.normal) - 1) < 1e-6L, "a normal is not of unit length");
  require(dot_of(hit.normal, direction) <= 1e-6L * size_of(direction), "a normal faces away from the ray");
}

}  // namespace sightline::testing
