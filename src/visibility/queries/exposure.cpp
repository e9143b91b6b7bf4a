// The share of a circle or a box within a polygon: a sum of signed areas, edge by edge.
#include <algorithm>
#include <array>

#include "geometry/trig.hpp"
#include "sightline/polygon.hpp"

namespace sightline {

using detail::Vec;
using detail::widen;

namespace {

/// Twice the signed area that the unit disc shares with the triangle of the origin, a and b.
/// Sets `is_cut` if the edge passes through the disc.
double twice_in_disc(Vec a, Vec b, bool& is_cut) {
  const auto sector = [](Vec from, Vec to) { return detail::angle_of({dot(from, to), cross(from, to)}); };
  const Vec along = b - a;
  const double square = dot(along, along);
  const double spare = square - cross(a, b) * cross(a, b);
  if (spare <= 0) return sector(a, b);
  const double enters = std::max((-dot(a, along) - std::sqrt(spare)) / square, 0.0);
  const double leaves = std::min((-dot(a, along) + std::sqrt(spare)) / square, 1.0);
  if (enters >= leaves) return sector(a, b);
  is_cut = true;
  const Vec in = a + along * enters;
  const Vec out = a + along * leaves;
  return (enters > 0 ? sector(a, in) : 0) + cross(in, out) + (leaves < 1 ? sector(out, b) : 0);
}

/// The signed area of the square ±1 that lies below the edge from a to b.
double under_in_square(Vec a, Vec b) {
  const double from = std::clamp(a.x, -1.0, 1.0);
  const double to = std::clamp(b.x, -1.0, 1.0);
  if (from == to) return 0;
  const double slope = (b.y - a.y) / (b.x - a.x);
  const auto height = [&](double x) { return std::clamp(a.y + slope * (x - a.x), -1.0, 1.0) + 1; };
  std::array<double, 4> stops{std::min(from, to), from, from, std::max(from, to)};
  for (int i = 1; i <= 2 && slope != 0; ++i)
    stops[i] = std::clamp(a.x + (2 * i - 3 - a.y) / slope, stops[0], stops[3]);
  if (stops[2] < stops[1]) std::swap(stops[1], stops[2]);
  double area = 0;
  for (int i = 0; i < 3; ++i) area += (stops[i + 1] - stops[i]) * height((stops[i] + stops[i + 1]) / 2);
  return from > to ? area : -area;
}

/// Sums `term(a, b)` over the outline's edges, after `place` has moved each vertex.
template <class Place, class Term>
double sum_edges(std::span<const glm::vec2> outline, Place place, Term term) {
  double sum = 0;
  Vec from = place(widen(outline.back()));
  for (const glm::vec2 vertex : outline) {
    const Vec to = place(widen(vertex));
    sum += term(from, to);
    from = to;
  }
  return sum;
}

bool is_size(float size) { return size >= 0 && size <= 2 * coordinate_limit; }

}  // namespace

double VisibilityPolygon::circle_exposure(glm::vec2 center, float radius) const {
  if (empty() || !within_limit(center) || !is_size(radius)) return 0;
  if (detail::snap(radius) == 0) return contains(center) ? 1 : 0;
  bool is_cut = false;
  const double share = sum_edges(
                           vertices(), [&](Vec point) { return (point - widen(center)) * (1.0 / radius); },
                           [&](Vec a, Vec b) { return twice_in_disc(a, b, is_cut); }) /
                       (2 * detail::pi);
  if (!is_cut) return share > 0.5 ? 1 : 0;
  return std::clamp(share, 0.0, 1.0);
}

double VisibilityPolygon::box_exposure(glm::vec2 half_size, const Transform& transform) const {
  if (empty() || !within_limit(transform.position) || !detail::is_finite(transform.rotation)) return 0;
  if (!is_size(half_size.x) || !is_size(half_size.y)) return 0;
  if (detail::snap(half_size.x) == 0 || detail::snap(half_size.y) == 0)
    return contains(transform.position) ? 1 : 0;
  const Vec back = detail::unit_at(-transform.rotation);
  const auto place = [&](Vec point) {
    const Vec local = rotate(point - widen(transform.position), back);
    return Vec{local.x / half_size.x, local.y / half_size.y};
  };
  // Rounded to a float, so that a box wholly in view or wholly hidden gives exactly 1 or 0.
  return std::clamp<double>(detail::snap(sum_edges(vertices(), place, under_in_square) / 4), 0, 1);
}

}  // namespace sightline
