#include "paths/brute_paths.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>

#include "support/big_int.hpp"

namespace sightline::testing {
namespace {

constexpr double no_way = 1e300;

/// The sign of the turn from a to b to c. Coordinates are multiples of 2^-28, so their differences are exact.
int turn(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c) {
  const double first = (b.x - a.x) * (c.y - a.y);
  const double second = (b.y - a.y) * (c.x - a.x);
  if (first != second) return first > second ? 1 : -1;
  const auto whole = [](double value) { return BigInt(static_cast<std::int64_t>(value * 0x1p28)); };
  return (whole(b.x - a.x) * whole(c.y - a.y) - whole(b.y - a.y) * whole(c.x - a.x)).sign();
}

bool lies_on(glm::dvec2 point, glm::dvec2 a, glm::dvec2 b) {
  const glm::dvec2 low = glm::min(a, b);
  const glm::dvec2 high = glm::max(a, b);
  return point.x >= low.x && point.x <= high.x && point.y >= low.y && point.y <= high.y &&
         turn(a, b, point) == 0;
}

bool crosses(glm::dvec2 a, glm::dvec2 b, const Segment& wall) {
  return turn(a, b, wall.from) * turn(a, b, wall.to) < 0 &&
         turn(wall.from, wall.to, a) * turn(wall.from, wall.to, b) < 0;
}

/// Whether the direction from `at` to a comes before that to b, turning left from the x axis.
bool comes_before(glm::dvec2 at, glm::dvec2 a, glm::dvec2 b) {
  const auto is_late = [&](glm::dvec2 end) { return end.y < at.y || (end.y == at.y && end.x < at.x); };
  return is_late(a) != is_late(b) ? is_late(b) : turn(at, a, b) > 0;
}

struct Junction {
  glm::dvec2 at;
  std::vector<glm::dvec2> ends{};  ///< Of the walls that touch it.
  std::vector<double> cost{};      ///< For each wedge.
  std::vector<bool> is_done{};

  /// The wedge that is just to the left or the right of the direction to a point.
  std::size_t wedge(glm::dvec2 toward, bool left) const {
    const auto count = std::count_if(ends.begin(), ends.end(), [&](glm::dvec2 end) {
      return left ? !comes_before(at, toward, end) : comes_before(at, end, toward);
    });
    return static_cast<std::size_t>(count) % cost.size();
  }
};

std::vector<Junction> junctions_of(const std::vector<Segment>& walls, glm::vec2 from, glm::vec2 to) {
  std::vector<Junction> junctions{{from}, {to}};
  for (const Segment& wall : walls) {
    for (const glm::dvec2 end : {glm::dvec2(wall.from), glm::dvec2(wall.to)}) {
      if (std::none_of(junctions.begin(), junctions.end(),
                       [&](const Junction& other) { return other.at == end; }))
        junctions.push_back({end});
    }
  }
  for (Junction& junction : junctions) {
    for (const Segment& wall : walls) {
      for (const glm::dvec2 end : {glm::dvec2(wall.from), glm::dvec2(wall.to)}) {
        if (end != junction.at && lies_on(junction.at, wall.from, wall.to)) junction.ends.push_back(end);
      }
    }
    if (std::max(std::abs(junction.at.x), std::abs(junction.at.y)) == coordinate_limit)
      junction.ends.push_back(2.0 * junction.at);
    junction.cost.assign(std::max<std::size_t>(junction.ends.size(), 1),
                         junction.at == glm::dvec2(from) ? 0 : no_way);
    junction.is_done.assign(junction.cost.size(), false);
  }
  return junctions;
}

double distance_to(glm::dvec2 point, glm::dvec2 a, glm::dvec2 b) {
  const double share = a == b ? 0 : std::clamp(glm::dot(point - a, b - a) / glm::dot(b - a, b - a), 0.0, 1.0);
  return glm::length(point - a - share * (b - a));
}

}  // namespace

std::optional<double> shortest_for_point(const std::vector<Segment>& walls, glm::vec2 from, glm::vec2 to) {
  if (from == to) return 0;
  // The world ends at the limit, and no path goes round the outside of it.
  constexpr float limit = coordinate_limit;
  const auto is_inside = [](glm::dvec2 at, glm::dvec2 next, bool left) {
    const bool is_along =
        (at.x == next.x && std::abs(at.x) == limit) || (at.y == next.y && std::abs(at.y) == limit);
    return !is_along || (turn(at, next, {0, 0}) > 0) == left;
  };
  std::vector<Junction> junctions = junctions_of(walls, from, to);
  for (;;) {
    Junction* own = nullptr;
    std::size_t wedge = 0;
    double cost = no_way;
    for (Junction& junction : junctions) {
      for (std::size_t i = 0; i < junction.cost.size(); ++i) {
        if (junction.is_done[i] || junction.cost[i] >= cost) continue;
        own = &junction;
        wedge = i;
        cost = junction.cost[i];
      }
    }
    if (own == nullptr) return std::nullopt;
    if (own == &junctions[1]) return cost;
    own->is_done[wedge] = true;
    for (Junction& next : junctions) {
      const auto is_between = [&](const Junction& other) {
        return &other != own && &other != &next && lies_on(other.at, own->at, next.at);
      };
      if (&next == own ||
          std::any_of(walls.begin(), walls.end(),
                      [&](const Segment& wall) { return crosses(own->at, next.at, wall); }) ||
          std::any_of(junctions.begin(), junctions.end(), is_between))
        continue;
      for (const bool left : {false, true}) {
        double& theirs = next.cost[next.wedge(own->at, !left)];
        if (own->wedge(next.at, left) == wedge && is_inside(own->at, next.at, left))
          theirs = std::min(theirs, cost + glm::distance(own->at, next.at));
      }
    }
  }
}

double clearance(const std::vector<Segment>& walls, glm::dvec2 from, glm::dvec2 to) {
  const auto side = [](glm::dvec2 a, glm::dvec2 b, glm::dvec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
  };
  double least = no_way;
  for (const Segment& wall : walls) {
    const glm::dvec2 a = wall.from;
    const glm::dvec2 b = wall.to;
    if (side(from, to, a) * side(from, to, b) < 0 && side(a, b, from) * side(a, b, to) < 0) return 0;
    least = std::min({least, distance_to(from, a, b), distance_to(to, a, b), distance_to(a, from, to),
                      distance_to(b, from, to)});
  }
  return least;
}

std::optional<double> shortest_for_circle(const std::vector<Segment>& walls, glm::vec2 from, glm::vec2 to,
                                          double radius) {
  constexpr int sides = 48;
  constexpr double half_step = std::numbers::pi / sides;
  struct Place {
    glm::dvec2 at;
    glm::dvec2 outward;
    double cost = no_way;
  };
  std::vector<Place> left{{from, {0, 0}, 0}, {to, {0, 0}}};
  const std::vector<Junction> ends = junctions_of(walls, from, to);
  for (std::size_t end = 2; end < ends.size(); ++end) {
    for (int i = 0; i < sides; ++i) {
      const glm::dvec2 outward{std::cos((2 * i + 1) * half_step), std::sin((2 * i + 1) * half_step)};
      const glm::dvec2 at = ends[end].at + outward * (radius / std::cos(half_step));
      if (std::max(std::abs(at.x), std::abs(at.y)) <= coordinate_limit && clearance(walls, at, at) >= radius)
        left.push_back({at, outward});
    }
  }
  while (!left.empty()) {
    std::swap(left.back(), *std::min_element(left.begin(), left.end(),
                                             [](const Place& a, const Place& b) { return a.cost < b.cost; }));
    const Place own = left.back();
    left.pop_back();
    if (own.cost == no_way) break;
    if (own.at == glm::dvec2(to)) return own.cost;
    for (Place& next : left) {
      const glm::dvec2 step = next.at - own.at;
      const double size = glm::length(step);
      const double slant =
          std::max(std::abs(glm::dot(step, own.outward)), std::abs(glm::dot(step, next.outward)));
      if (slant <= 1.5 * half_step * size && own.cost + size < next.cost &&
          clearance(walls, own.at, next.at) >= radius * (1 - 1e-9))
        next.cost = own.cost + size;
    }
  }
  return std::nullopt;
}

}  // namespace sightline::testing
