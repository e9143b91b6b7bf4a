#include "visibility/queries/circle_sight.hpp"

#include "visibility/outline/polygon_data.hpp"

namespace sightline::detail {
namespace {

/// From 0 to 4 round a diamond. It grows by at most 1 for each radian.
double quarters_to(Vec way) {
  const double along = way.x / (std::abs(way.x) + std::abs(way.y));
  return way.y >= 0 ? 1 - along : 3 + along;
}

/// From the origin.
double squared_distance_to(Vec a, Vec b) {
  const Vec along = b - a;
  if (dot(a, along) >= 0) return dot(a, a);
  if (dot(b, along) <= 0) return dot(b, b);
  return cross(a, along) * cross(a, along) / dot(along, along);
}

}  // namespace

CircleSight::CircleSight(const VisibilityPolygon& polygon)
    : polygon_(polygon), vertices_(polygon.vertices()), eye_(widen(polygon.eye())) {
  const Rect box = polygon.bounds();
  const Vec low = widen(box.min);
  const Vec high = widen(box.max);
  rounding_ = 0x1p-22 * std::max({-low.x, -low.y, high.x, high.y, 0x1p-4});
  // A circle of no size is judged by the true arcs, which bulge past their chords.
  const bool has_arcs = std::any_of(polygon.edges().begin(), polygon.edges().end(),
                                    [](const Edge& edge) { return edge.kind == EdgeKind::arc; });
  const double range = has_arcs ? Access::data(polygon).range.radius : 0;
  middle_ = has_arcs ? eye_ : (low + high) * 0.5;
  half_size_ = (has_arcs ? Vec{range, range} : (high - low) * 0.5) + Vec{rounding_, rounding_};
  for (std::uint32_t i = 0; i < vertices_.size(); ++i) {
    Vec from = widen(vertices_[i]) - eye_;
    Vec to = widen(vertices_[i + 1 == vertices_.size() ? 0 : i + 1]) - eye_;
    if (from == Vec{0, 0}) from = to;
    if (to == Vec{0, 0}) to = from;
    if (from == Vec{0, 0}) continue;
    if (cross_sign(from, to) < 0) std::swap(from, to);
    const auto first = static_cast<int>(quarters_to(from) * (directions / 4.0));
    const int count = (static_cast<int>(quarters_to(to) * (directions / 4.0)) - first) & (directions - 1);
    for (int row = first; row <= first + count; ++row) table_[row & (directions - 1)].take_in({i, i + 1});
  }
}

CircleSight::Edges CircleSight::edges_toward(Vec offset, double radius) const {
  const double distance = length(offset);
  if (distance <= 2 * radius) return {0, static_cast<std::uint32_t>(vertices_.size())};
  const double middle = (quarters_to(offset) + 4) * (directions / 4.0);
  const double half = (1.1 * radius / distance + 1e-9) * (directions / 4.0);
  Edges edges;
  for (auto row = static_cast<int>(middle - half); row <= middle + half; ++row)
    edges.take_in(table_[row & (directions - 1)]);
  return edges;
}

bool CircleSight::sees_near(glm::vec2 center, float radius) const {
  if (snap(radius) == 0) return polygon_.contains(center);
  const Vec offset = widen(center) - eye_;
  const double squared = double{radius} * radius;
  const double sure = std::max(0.99 * radius - 4 * rounding_, 0.0);
  const Edges edges = edges_toward(offset, radius);
  bool may_be_seen = false;
  for (std::uint32_t i = edges.first; i < edges.end; ++i) {
    const Vec a = widen(vertices_[i]) - widen(center);
    const Vec b = widen(vertices_[i + 1 == vertices_.size() ? 0 : i + 1]) - widen(center);
    const Vec eye = Vec{0, 0} - offset;
    const double twice_area = cross(a - eye, b - eye);
    const bool holds = twice_area > 0 && cross(eye, a) >= 0 && cross(a, b) >= 0 && cross(b, eye) >= 0;
    const double apart = holds ? 0 : squared_distance_to(a, b);
    if (apart > 1.02 * squared) continue;
    may_be_seen = true;
    // All of a wide triangle's heights are far more than rounding, and so is any of its angles.
    const double longest = std::max({dot(a - eye, a - eye), dot(b - eye, b - eye), dot(b - a, b - a)});
    if (apart < sure * sure && twice_area > 1e-3 * longest && longest > 1e-4 * squared &&
        twice_area * twice_area > 4096 * rounding_ * rounding_ * longest && radius > 1024 * rounding_)
      return true;
  }
  return may_be_seen && polygon_.circle_exposure(center, radius) > 0;
}

}  // namespace sightline::detail
