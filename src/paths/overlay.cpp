#include "paths/overlay.hpp"

#include "geometry/sort.hpp"

namespace sightline::detail::paths {
namespace {

bool crowds(const Segment& wall, Vec corner, double radius) {
  if (radius == 0) return holds_origin(widen(wall.from) - corner, widen(wall.to) - corner);
  return length(offset_to(corner, wall)) <= crowding * radius;
}

}  // namespace

void Overlay::clear() {
  shapes_.clear();
  boxes_.clear();
  walls_.clear();
  places_.clear();
}

bool Overlay::take_in_what_meets(const Graph& graph, std::span<const Stop> stops, const ShapeSet& ignore) {
  const double radius = graph.body().radius;
  const std::size_t before = shapes_.size();
  for (std::size_t i = 1; i < stops.size(); ++i) {
    const std::optional<Leg> leg = leg_between(stops[i - 1], stops[i], radius);
    if (!leg) continue;
    graph.find_walls(stops[i - 1].at, stops[i].at, crowding * radius);
    for (const Wall& wall : graph.scratch().walls) {
      if (!wall.has_moved || ignore.contains(wall.shape) ||
          std::find(shapes_.begin(), shapes_.end(), wall.shape) != shapes_.end())
        continue;
      Contacts contacts;
      contacts.add(*leg, wall.segment, radius);
      if (contacts.any() || (stops[i].side != 0 && crowds(wall.segment, stops[i].at, radius)))
        shapes_.push_back(wall.shape);
    }
  }
  // The walls came in no order.
  sort_items(shapes_.begin() + static_cast<std::ptrdiff_t>(before), shapes_.end());
  return shapes_.size() > before;
}

bool Overlay::lay_on(Graph& graph) {
  const double radius = graph.body().radius;
  std::vector<Wall>& found = graph.scratch().walls;
  const auto add_place = [&](glm::vec2 place) {
    if (std::find(places_.begin(), places_.end(), place) == places_.end()) places_.push_back(place);
  };
  for (const ShapeId shape : std::span(shapes_).subspan(boxes_.size())) {
    const ShapeExtent extent = graph.world().extent(shape).value();
    if (extent.walls > Graph::spare_corners) return false;
    const auto margin = static_cast<float>(2.1 * radius + 4 * step_at(widen(extent.bounds.min)) +
                                           4 * step_at(widen(extent.bounds.max)));
    boxes_.emplace_back(extent.bounds.min - margin, extent.bounds.max + margin);
    const std::size_t first = walls_.size();
    graph.world().walls_of(shape, extent.bounds, found);
    for (const Wall& wall : found) walls_.push_back(wall.segment);
    for (const Segment& wall : std::span(walls_).subspan(first)) {
      add_place(wall.from);
      add_place(wall.to);
      graph.find_walls(widen(wall.from), widen(wall.to), crowding * radius);
      for (const Wall& other : found) {
        for (const glm::vec2 end : {other.segment.from, other.segment.to}) {
          if (!other.has_moved && crowds(wall, widen(end), radius)) add_place(end);
        }
      }
      if (places_.size() > Graph::spare_corners) return false;
    }
  }
  std::uint32_t states = 0;
  for (std::uint32_t i = 0; i < places_.size(); ++i) {
    if (!graph.fill_spare(i, widen(places_[i]), walls_, states)) return false;
  }
  return true;
}

bool Overlay::replaces(Vec corner) const {
  return std::find(places_.begin(), places_.end(), narrow(corner)) != places_.end();
}

bool Overlay::lets_pass(Stop first, Stop last, double radius) const {
  const Rect box(narrow(first.at), narrow(last.at));
  if (std::none_of(boxes_.begin(), boxes_.end(), [&](const Rect& own) { return touches(own, box); }))
    return true;
  if (replaces(last.at)) return false;
  const Leg leg = *leg_between(first, last, radius);
  Contacts contacts;
  for (const Segment& wall : walls_) contacts.add(leg, wall, radius);
  return contacts.let_pass(leg);
}

}  // namespace sightline::detail::paths
