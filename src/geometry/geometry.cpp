#include "sightline/geometry.hpp"

#include <utility>

#include "geometry/crossing.hpp"
#include "geometry/solver.hpp"
#include "geometry/vec.hpp"

namespace sightline {

using detail::stored;
using detail::Vec;

namespace {

bool comes_before(Vec a, Vec b) { return a.x < b.x || (a.x == b.x && a.y < b.y); }

Intersection meeting(IntersectionKind kind, Vec point, Vec end) {
  return {kind, {point.x, point.y}, {end.x, end.y}};
}

Intersection collinear_meeting(Vec a, Vec b, Vec c, Vec d) {
  const bool backward = comes_before(b, a);
  if (backward) std::swap(a, b);
  if (comes_before(d, c)) std::swap(c, d);
  const Vec low = comes_before(a, c) ? c : a;
  const Vec high = comes_before(b, d) ? b : d;
  if (comes_before(high, low)) return {IntersectionKind::parallel};
  const IntersectionKind kind = low == high ? IntersectionKind::touch : IntersectionKind::overlap;
  return backward ? meeting(kind, high, low) : meeting(kind, low, high);
}

}  // namespace

Vec detail::crossing_point(Vec a, Vec b, Vec c, Vec d) {
  const Line first = line_of(a, b);
  const Line second = line_of(c, d);
  const auto size = [](double x, double y) { return std::abs(x) + std::abs(y); };
  const double terms =
      size(first.a, first.b) * std::abs(second.c) + size(second.a, second.b) * std::abs(first.c);
  Vec point = solve(first, second);
  if (size(point.x, point.y) * std::abs(determinant_of(first, second)) < 0x1p-5 * terms) {
    // The lines are so nearly the same that the rounding of each C matters: the same formula, in integers.
    const Crossing crossing{{a, b}, {c, d}};
    const Pair<Wide> exact = crossing.direction<Wide>();
    const double scale = crossing.scale<Wide>().rounded() * 0x1p28;
    point = {exact.x.rounded() / scale, exact.y.rounded() / scale};
  }
  return clamp_between(clamp_between(point, a, b), c, d);
}

bool within_limit(glm::vec2 point) { return detail::in_world(detail::widen(point)); }

Line line_through(glm::vec2 from, glm::vec2 to) { return detail::line_of(stored(from), stored(to)); }

double determinant(const Line& first, const Line& second) { return detail::determinant_of(first, second); }

std::optional<glm::dvec2> intersect(const Line& first, const Line& second) {
  if (determinant(first, second) == 0) return std::nullopt;
  const Vec point = detail::solve(first, second);
  return glm::dvec2(point.x, point.y);
}

int orientation(glm::vec2 a, glm::vec2 b, glm::vec2 c) {
  return detail::turn(stored(a), stored(b), stored(c));
}

bool on_segment(glm::vec2 point, const Segment& segment) {
  return detail::holds_origin(stored(segment.from) - stored(point), stored(segment.to) - stored(point));
}

Result<Intersection> intersect(const Segment& first, const Segment& second) {
  for (const glm::vec2 point : {first.from, first.to, second.from, second.to}) {
    if (!within_limit(point)) return Error{ErrorCode::bad_coordinate, "a segment's end is NaN or past ±2^24"};
  }
  const Vec a = stored(first.from);
  const Vec b = stored(first.to);
  const Vec c = stored(second.from);
  const Vec d = stored(second.to);
  if (a == b || c == d) return Intersection{IntersectionKind::zero_length};

  const int c_side = detail::turn(a, b, c);
  const int d_side = detail::turn(a, b, d);
  if (c_side == 0 && d_side == 0) return collinear_meeting(a, b, c, d);
  if (detail::cross_sign(b - a, d - c) == 0) return Intersection{IntersectionKind::parallel};

  const int a_side = detail::turn(c, d, a);
  const int b_side = detail::turn(c, d, b);
  if (c_side == d_side || a_side == b_side) return Intersection{IntersectionKind::apart};
  for (const auto& [side, end] : {std::pair{a_side, a}, {b_side, b}, {c_side, c}, {d_side, d}}) {
    if (side == 0) return meeting(IntersectionKind::touch, end, end);
  }
  const Vec point = detail::crossing_point(a, b, c, d);
  return meeting(IntersectionKind::crossing, point, point);
}

}  // namespace sightline
