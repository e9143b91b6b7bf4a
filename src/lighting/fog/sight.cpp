// How well points and shapes are seen and known.
#include "lighting/fog/explored.hpp"
#include "lighting/fog/viewer.hpp"
#include "lighting/glow/standing.hpp"

namespace sightline::detail::lighting {
namespace {

/// The nearest point to the eye of a shape that it sees. That is the nearest point of one of the shape's
/// walls, or of an edge of the polygon that lies along one, or else where the polygon crosses one.
Vec nearest_seen(const World& world, ShapeId shape, const VisibilityPolygon& polygon,
                 std::vector<Wall>& walls) {
  const Vec eye = widen(polygon.eye());
  if (world.covers(shape, polygon.eye())) return eye;
  world.walls_of(shape, polygon.bounds(), walls);
  std::optional<Vec> best;
  const auto is_nearer = [&](Vec offset) { return !best || dot(offset, offset) < dot(*best, *best); };
  for (const Wall& wall : walls) {
    const Vec nearest = nearest_on(widen(wall.segment.from) - eye, widen(wall.segment.to) - eye);
    if (is_nearer(nearest) && polygon.contains(narrow(eye + nearest))) best = nearest;
  }
  const std::span<const glm::vec2> vertices = polygon.vertices();
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    const Vec from = widen(vertices[i]) - eye;
    const Vec to = widen(vertices[(i + 1) % vertices.size()]) - eye;
    if (!is_nearer(nearest_on(from, to))) continue;
    if (polygon.edges()[i].shape == shape) best = nearest_on(from, to);
    for (const Wall& wall : walls) {
      const Vec start = widen(wall.segment.from) - eye;
      const double before = perp_dot(step_of(wall.segment), from - start);
      const double after = perp_dot(step_of(wall.segment), to - start);
      if (before * after > 0 || before == after) continue;
      const Vec crossing = mix(from, to, before / (before - after));
      const bool is_on_wall = dot(crossing - start, crossing - start - step_of(wall.segment)) <= 0;
      if (is_on_wall && is_nearer(crossing)) best = crossing;
    }
  }
  // Rounding may leave none, for a shape that is only just seen.
  const Bounds box = bounds_of(world.extent(shape).value().bounds);
  return best ? eye + *best : clamp_between(eye, box.min, box.max);
}

void add_viewer(const VisibilityQuery& viewer, Vec point, Sight::Seen& sum) {
  sum.seen = std::min(sum.seen + static_cast<float>(sight_left(viewer, point)), 1.0F);
  sum.least = with_night_vision(viewer, point, sum.least);
}

}  // namespace

void Sight::look(const World& world, std::span<const VisibilityQuery> viewers) {
  const std::size_t kept = revision_ == world.revision() ? seen_by_.size() : 0;
  revision_ = world.revision();
  seen_by_.resize(viewers.size());
  for (std::size_t i = 0; i < viewers.size(); ++i) {
    VisibilityQuery query = viewers[i];
    query.arc_tolerance = 0.25F;  // No arcs are used, and a frame does not check their tolerance.
    query.for_paths = false;
    query.moved = true;
    if (std::exchange(seen_by_[i].first, query) != query || i >= kept)
      world.visibility(query, seen_by_[i].second);
  }
}

Sight::Seen Sight::at(glm::vec2 point) const {
  Seen sum;
  for (const auto& [viewer, polygon] : seen_by_) {
    if (polygon.contains(point)) add_viewer(viewer, widen(point), sum);
  }
  return sum;
}

Sight::Seen Sight::of_shape(const World& world, ShapeId shape, std::vector<Wall>& walls) const {
  Seen sum;
  for (const auto& [viewer, polygon] : seen_by_) {
    if (!world.is_seen(shape, polygon)) continue;
    const bool fades =
        viewer.range_softness > 0 || (has_night_vision(viewer) && viewer.night_range < viewer.range);
    add_viewer(viewer, fades ? nearest_seen(world, shape, polygon, walls) : widen(viewer.eye), sum);
  }
  return sum;
}

float explored_beside(const ExploredMap& map, std::span<const Wall> walls) {
  const ExploredData* const data = ExploredData::of(&map);
  float known = 0;
  for (std::size_t i = 0; i < walls.size() && data != nullptr && known < 1; ++i) {
    const Segment& wall = walls[i].segment;
    if (!bounds_of(wall).touches(data->to_world()(data->bounds))) continue;
    // A shape may have hidden its own footprint, so this looks a hair to each side of the wall, in each cell.
    const Vec hair = unit(left_of(step_of(wall))) * (8 * float_step_in(bounds_of(wall)));
    const int steps = static_cast<int>(std::min(length_of(wall) / data->cell_size, 255.0)) + 1;
    for (int step = 0; step < steps && known < 1; ++step) {
      const Vec place = mix(widen(wall.from), widen(wall.to), (step + 0.5) / steps);
      for (const Vec beside : {place + hair, place - hair})
        known = std::max(known, map.explored_at(narrow(beside)));
    }
  }
  return known;
}

}  // namespace sightline::detail::lighting
