// Whether a point or a shape lies in a polygon, by its exact spans and its true circle.
//
// If any of a wall is seen, take a longest stretch of it that no other wall hides, and that stretch's nearest
// point to the eye. That point is within range. It is either the foot of the perpendicular from the eye or an
// end of the stretch, and a stretch ends only at an end of the wall, on the ray between two spans, or where
// the wall crosses a span's own. So only those few points are tested.
#include <algorithm>

#include "visibility/outline/handover.hpp"
#include "visibility/outline/polygon_data.hpp"

namespace sightline {

namespace detail {

namespace {

/// Where an exact ray lies among a polygon's spans.
struct SpanPlace {
  std::size_t span;
  bool is_at_start;
};

SpanPlace place_among_spans(const PolygonData& polygon, Vec ray) {
  const Buffer<Span>& spans = polygon.spans;
  const double key = angle_key(ray);
  const auto compare = [&](const Span& span) {
    return polygon.crossings.compare(span.ray, angle_key(span.ray.direction), {ray}, key);
  };
  const Span* const span =
      std::partition_point(spans.begin(), spans.end(), [&](const Span& each) { return compare(each) <= 0; }) -
      1;
  return {static_cast<std::size_t>(span - spans.begin()), compare(*span) == 0};
}

/// Whether a span that holds the ray shows a point on it. `is_before(wall)` says whether that point is on the
/// eye's side of a span's wall, or on it.
template <class IsBefore>
bool is_shown(const PolygonData& polygon, Vec ray, IsBefore&& is_before) {
  const auto shows = [&](const Span& span) {
    return is_wall_side(span.wall_side) ? is_before(span.piece(polygon.eye)) : span.wall_side == open;
  };
  const Buffer<Span>& spans = polygon.spans;
  const auto [i, is_at_start] = place_among_spans(polygon, ray);
  return shows(spans[i]) || (is_at_start && shows(spans[(i == 0 ? spans.size() : i) - 1]));
}

/// The point is relative to the eye.
bool holds_point(const PolygonData& polygon, Vec point) {
  if (point == Vec{0, 0}) return true;
  return polygon.range.compare(point) <= 0 &&
         is_shown(polygon, point, [&](const Piece& wall) { return wall.side(point) >= 0; });
}

/// Whether an exact ray meets the wall, which turns left about the eye, at a point of the polygon.
bool holds_point_on(const PolygonData& polygon, const Piece& wall, Vec ray) {
  return cross_sign(wall.a, ray) >= 0 && cross_sign(ray, wall.b) >= 0 &&
         polygon.range.compare(ray, wall) <= 0 &&
         is_shown(polygon, ray, [&](const Piece& other) { return compare_depths(ray, wall, other) <= 0; });
}

/// Whether the wall crosses the stretch of wall that a span shows, within range.
bool crosses_span(const PolygonData& polygon, const Piece& wall, const Span& span, const Span& next) {
  if (!is_wall_side(span.wall_side)) return false;
  const Piece shown = span.piece(polygon.eye);
  if (shown.side(wall.a) * shown.side(wall.b) >= 0) return false;
  const Crossing crossing =
      cross_sign(wall.along(), shown.along()) > 0 ? Crossing{wall, shown} : Crossing{shown, wall};
  return polygon.crossings.turn_to(span.ray, crossing) >= 0 &&
         polygon.crossings.turn_to(next.ray, crossing) <= 0 && polygon.range.compare(crossing) <= 0;
}

bool holds_any_of(const PolygonData& polygon, Piece wall) {
  if (holds_origin(wall.a, wall.b) || holds_point(polygon, wall.a) || holds_point(polygon, wall.b))
    return true;
  const int winding = cross_sign(wall.a, wall.b);
  if (winding == 0 || polygon.range.excludes(wall.a, wall.b)) return false;
  if (winding < 0) std::swap(wall.a, wall.b);
  if (holds_point_on(polygon, wall, Vec{0, 0} - left_of(wall.along()))) return true;

  const Buffer<Span>& spans = polygon.spans;
  const Crossings& crossings = polygon.crossings;
  const std::size_t first = place_among_spans(polygon, wall.a).span;
  for (std::size_t i = first; i < first + spans.size(); ++i) {
    const Span& span = spans[i % spans.size()];
    const Span& next = spans[(i + 1) % spans.size()];
    if (crosses_span(polygon, wall, span, next)) return true;
    if (crossings.turn({wall.a}, next.ray) <= 0 || crossings.turn(next.ray, {wall.b}) < 0) break;
    // Where two spans' walls cross there is no step in depth, so no stretch ends unless it crosses them too.
    const Handover handover(span, next, polygon.eye, crossings);
    if (handover.kind != Handover::Kind::crossing && holds_point_on(polygon, wall, handover.ray)) return true;
  }
  return false;
}

}  // namespace

}  // namespace detail

bool VisibilityPolygon::contains(glm::vec2 point) const {
  return !empty() && within_limit(point) && detail::holds_point(*data_, detail::stored(point) - data_->eye);
}

bool World::is_seen(ShapeId shape, const VisibilityPolygon& sight) const {
  if (!contains(shape) || sight.empty()) return false;
  const detail::PolygonData& polygon = detail::Access::data(sight);
  const detail::Vec eye = polygon.eye;
  const Rect in_range = polygon.range.box_about(eye);
  if (!touches(data_->shapes[shape.index].box, in_range)) return false;
  bool seen = detail::covers(*data_, shape, eye);
  data_->for_each_wall_near(shape, in_range, [&](std::uint32_t index) {
    seen = seen || detail::holds_any_of(polygon, detail::piece_of(data_->walls.data(), 2 * index, eye));
  });
  return seen;
}

}  // namespace sightline
