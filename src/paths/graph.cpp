#include "paths/graph.hpp"

#include <bit>

#include "geometry/sort.hpp"
#include "geometry/trig.hpp"

namespace sightline::detail::paths {
namespace {

constexpr std::size_t most_edits = 1024;

std::uint64_t name_of(Vec point) {
  const glm::vec2 rounded = narrow(point + Vec{0, 0});  // The sum turns -0 into 0.
  const std::uint64_t bits =
      std::uint64_t{std::bit_cast<std::uint32_t>(rounded.x)} << 32 | std::bit_cast<std::uint32_t>(rounded.y);
  const std::uint64_t mixed = (bits ^ bits >> 29) * 0x9e3779b97f4a7c15;
  return (mixed ^ mixed >> 32) * 0xd6e8feb86659fd93;
}

Vec unit_along(Vec way) { return way * (1 / length(way)); }

Rect widened(const Rect& box, double by) {
  const double margin = by + 2 * std::max(step_at(widen(box.min)), step_at(widen(box.max)));
  return {narrow(widen(box.min) - Vec{margin, margin}), narrow(widen(box.max) + Vec{margin, margin})};
}

Vec kept_within_limit(Vec point) {
  return clamp_between(point, {-coordinate_limit, -coordinate_limit}, {coordinate_limit, coordinate_limit});
}

bool is_on_limit(Vec point) { return std::max(std::abs(point.x), std::abs(point.y)) == coordinate_limit; }

/// Widens a corner's walls to take in one more. Returns false if they then fill half a turn.
bool take_in(Corner& corner, Vec way) {
  if (corner.first == Vec{0, 0}) corner.first = corner.last = way;
  const int past_first = cross_sign(corner.first, way);
  const int past_last = cross_sign(corner.last, way);
  if (past_first > 0 && past_last > 0) corner.last = way;
  if (past_first < 0 && past_last < 0) corner.first = way;
  if (past_first == 0 && past_last == 0) return dot_sign(corner.first, way) > 0;
  return past_first * past_last > 0 || (past_first >= 0 && past_last <= 0);
}

float angle_from(Vec middle, Vec normal) {
  return static_cast<float>(angle_of({dot(middle, normal), dot(left_of(middle), normal)}));
}

}  // namespace

Graph::Graph(Body body, Scratch& scratch) : body_(std::move(body)), scratch_(&scratch) { forget(); }

void Graph::forget() {
  corners.assign(spare_corners, {});
  states.assign(spare_states, {});
  posts_.assign(spare_states, 0);
  slots_.assign(1024, none);
  edges.clear();
  edits_.clear();
  gone_moving_.clear();
}

std::size_t Graph::bytes() const {
  return corners.capacity() * sizeof(Corner) + states.capacity() * sizeof(State) +
         edges.capacity() * sizeof(Edge) + (posts_.capacity() + slots_.capacity()) * 4 +
         edits_.capacity() * sizeof(Rect) + gone_moving_.capacity() * sizeof(ShapeId);
}

void Graph::follow(const World& world) {
  world_ = &world;
  const Revision before = std::exchange(revision_, world.revision());
  if (before == revision_ || corners.size() == spare_corners) return;
  if (!world.changes_since(before, scratch_->changes)) return forget();
  const auto place_of = [&](ShapeId shape) {
    return std::lower_bound(gone_moving_.begin(), gone_moving_.end(), shape);
  };
  const auto is_moving = [&](ShapeId shape) {
    return place_of(shape) != gone_moving_.end() && *place_of(shape) == shape;
  };
  std::erase_if(scratch_->changes, [&](const WorldChange& change) { return is_moving(change.shape); });
  for (const WorldChange& change : scratch_->changes) {
    edits_.push_back(change.area);
    const bool has_moved =
        !body_.minds_moved && world.contains(change.shape) && world.extent(change.shape).value().has_moved;
    if (has_moved && !is_moving(change.shape)) gone_moving_.insert(place_of(change.shape), change.shape);
  }
  // However many shapes move, they are remembered, or each frame would start afresh.
  if (edits_.size() > most_edits) {
    std::vector<ShapeId> moving = std::move(gone_moving_);
    forget();
    gone_moving_ = std::move(moving);
    std::erase_if(gone_moving_, [&](ShapeId shape) { return !world.contains(shape); });
  }
}

bool Graph::was_edited(const Rect& box, std::uint32_t& edits_seen) const {
  const auto first = edits_.begin() + std::exchange(edits_seen, static_cast<std::uint32_t>(edits_.size()));
  return std::any_of(first, edits_.end(), [&](const Rect& edit) { return touches(edit, box); });
}

void Graph::find_walls(Vec from, Vec to, double distance) const {
  const double rounding = std::max(step_at(from), step_at(to));
  world_->walls_along({narrow(kept_within_limit(from)), narrow(kept_within_limit(to))},
                      distance == 0 ? 0 : static_cast<float>(distance * 1.001 + rounding), scratch_->walls,
                      body_.filter);
}

bool Graph::is_clear(const Leg& leg, std::span<const Segment> more_walls) const {
  if (!in_world(leg.from) || !in_world(leg.to)) return false;
  Contacts contacts;
  // A point cannot pass outside a wall that touches the coordinate limit.
  if (const Vec middle = (leg.from + leg.to) * 0.5; body_.radius == 0 && is_on_limit(middle))
    contacts.add(leg, {narrow(middle), narrow(middle * 2)}, 0);
  for (const Segment& wall : more_walls) contacts.add(leg, wall, body_.radius);
  if (!contacts.let_pass(leg)) return false;
  find_walls(leg.from, leg.to, body_.radius);
  for (const Wall& wall : scratch_->walls) {
    if (counts(wall)) contacts.add(leg, wall.segment, body_.radius);
  }
  return contacts.let_pass(leg);
}

bool Graph::describe(Corner& corner, std::span<const Segment> more_walls) {
  if (body_.radius == 0 && is_on_limit(corner.at)) return false;
  find_walls(corner.at, corner.at, crowding * body_.radius);
  std::vector<Wall>& walls = scratch_->walls;
  std::erase_if(walls, [&](const Wall& wall) { return !counts(wall); });
  for (const Segment& wall : more_walls) walls.push_back({wall});
  // Of walls that lie in one line, the order decides which end is kept.
  sort_items(walls.begin(), walls.end(), [](const Wall& a, const Wall& b) {
    return a.shape != b.shape ? a.shape < b.shape : a.wall < b.wall;
  });
  for (const Wall& wall : walls) {
    const Vec ends[] = {widen(wall.segment.from) - corner.at, widen(wall.segment.to) - corner.at};
    if (!holds_origin(ends[0], ends[1])) continue;
    for (const Vec end : ends) {
      if (end != Vec{0, 0} && !take_in(corner, end)) return false;
    }
  }
  if (corner.first == Vec{0, 0}) return false;
  const Vec first = unit_along(corner.first);
  const Vec last = unit_along(corner.last);
  corner.middle = unit_along(left_of(last - first) - first - last);
  corner.first_post = static_cast<std::uint32_t>(posts_.size());
  const double least_gap = 2 * body_.radius - 2 * slack_at(corner.at, body_.radius);
  for (const Wall& wall : walls) {
    const Vec offset = offset_to(corner.at, wall.segment);
    if (dot(offset, offset) < least_gap * least_gap && dot(offset, first) < 0 && dot(offset, last) < 0)
      posts_.push_back(angle_from(corner.middle, offset));
  }
  corner.post_count = static_cast<std::uint32_t>(posts_.size()) - corner.first_post;
  return true;
}

void Graph::name_states(std::uint32_t number) {
  const Corner& corner = corners[number];
  for (std::uint32_t i = 0; i < 2 * corner.post_count + 2; ++i)
    states[corner.first_state + i] = {
        .at = corner.at, .name = name_of(corner.at) + i, .corner = number, .side = i % 2 == 0 ? -1 : 1};
}

std::uint32_t& Graph::slot_for(Vec point) {
  const std::size_t last = slots_.size() - 1;
  auto place = static_cast<std::size_t>(name_of(point) >> 32) & last;
  while (slots_[place] != none && corners[slots_[place]].at != point) place = (place + 1) & last;
  return slots_[place];
}

std::uint32_t Graph::corner_at(glm::vec2 point) {
  const std::uint32_t known = slot_for(widen(point));
  if (known != none &&
      (corners[known].edits_seen == edits_.size() ||
       !was_edited(widened({point, point}, crowding * body_.radius), corners[known].edits_seen)))
    return known;
  if (2 * corners.size() > slots_.size()) {
    slots_.assign(2 * slots_.size(), none);
    for (std::uint32_t i = spare_corners; i < corners.size(); ++i) slot_for(corners[i].at) = i;
  }
  const auto number = static_cast<std::uint32_t>(corners.size());
  Corner& corner = corners.emplace_back(
      Corner{.at = widen(point), .edits_seen = static_cast<std::uint32_t>(edits_.size())});
  slot_for(corner.at) = number;
  if (!describe(corner, {})) return number;
  corner.first_state = static_cast<std::uint32_t>(states.size());
  states.resize(states.size() + std::size_t{2} * corner.post_count + 2);
  name_states(number);
  return number;
}

bool Graph::fill_spare(std::uint32_t number, Vec at, std::span<const Segment> more_walls,
                       std::uint32_t& states_used) {
  Corner& corner = corners[number] = {.at = at};
  if (!describe(corner, more_walls)) return true;
  const std::uint32_t first = std::exchange(states_used, states_used + 2 * corner.post_count + 2);
  if (states_used <= spare_states)
    std::copy(posts_.begin() + corner.first_post, posts_.end(), posts_.begin() + first);
  posts_.resize(corner.first_post);
  if (states_used > spare_states) return false;
  corner.first_post = corner.first_state = first;
  name_states(number);
  return true;
}

bool Graph::is_tangent(const Corner& corner, int side, const Leg& leg) const {
  const auto is_on_side = [&](Vec wall) {
    if (body_.radius == 0) return side * cross_sign(leg.to - leg.from, wall) >= 0;
    return side * dot(left_of(leg.way), wall) >= -1e-3 * (std::abs(wall.x) + std::abs(wall.y));
  };
  return is_on_side(corner.first) && is_on_side(corner.last);
}

std::optional<Touch> Graph::touch(const Corner& corner, int side, const Leg& leg) const {
  if (!is_tangent(corner, side, leg)) return std::nullopt;
  const float angle = angle_from(corner.middle, left_of(leg.way) * -side);
  std::uint32_t gate = 0;
  for (const float post : std::span(posts_).subspan(corner.first_post, corner.post_count))
    gate += post < angle ? 1 : 0;
  return Touch{corner.first_state + 2 * gate + (side > 0 ? 1 : 0), angle * static_cast<float>(side)};
}

void Graph::add_seen(Vec eye, double reach, SeenExtent& extent) {
  VisibilityPolygon& polygon = scratch_->polygon;
  const auto range = static_cast<float>(
      std::min<double>(1.01 * reach + 2 * body_.radius + 64 * step_at(eye), unlimited_range));
  world_->visibility({.eye = narrow(kept_within_limit(eye)),
                      .range = range,
                      .mask = body_.filter.mask,
                      .ignore = body_.filter.ignore,
                      .arc_tolerance = 0.25F,
                      .height = body_.filter.height,
                      .for_paths = true,
                      .moved = body_.minds_moved},
                     polygon);
  ++scratch_->polygons_built;
  if (polygon.empty()) return;
  extent.box = enclose(extent.box, polygon.bounds());
  const std::span<const glm::vec2> vertices = polygon.vertices();
  const std::span<const sightline::Edge> kinds = polygon.edges();
  const auto distance_of = [&](std::size_t i) {
    return dot(widen(vertices[i]) - eye, widen(vertices[i]) - eye);
  };
  for (std::size_t i = 0, before = vertices.size() - 1; i < vertices.size(); before = i++) {
    if (kinds[i].kind == EdgeKind::arc && !std::exchange(extent.is_cut, true))
      extent.box = enclose(extent.box, widened({narrow(eye), narrow(eye)}, 1.01 * range));
    // A corner joins two seen walls, or is the near end of a shadow, or is where a wall meets the limit.
    const bool meets_limit = is_on_limit(widen(vertices[i])) &&
                             (kinds[before].kind == EdgeKind::wall || kinds[i].kind == EdgeKind::wall);
    const auto may_end_in_corner = [&](EdgeKind kind, std::size_t other_end) {
      return kind == EdgeKind::wall || meets_limit ||
             (kind == EdgeKind::shadow && distance_of(i) <= distance_of(other_end) * (1 + 1e-4));
    };
    if (!may_end_in_corner(kinds[before].kind, before) ||
        !may_end_in_corner(kinds[i].kind, i + 1 == vertices.size() ? 0 : i + 1) ||
        vertices[i] == polygon.eye())
      continue;
    scratch_->seen.push_back(corner_at(vertices[i]));
  }
}

SeenExtent Graph::look_from(Vec place, double reach) {
  std::vector<std::uint32_t>& seen = scratch_->seen;
  seen.clear();
  SeenExtent extent{{narrow(place), narrow(place)}};
  add_seen(place, reach, extent);
  world_->walls_edge_on(narrow(place), widened(extent.box, 0), scratch_->walls, body_.filter);
  scratch_->ends.clear();
  for (const Wall& wall : scratch_->walls) {
    if (!counts(wall)) continue;
    for (const glm::vec2 end : {wall.segment.from, wall.segment.to}) {
      const bool is_near = length(widen(end) - place) <= reach + 2 * body_.radius;
      extent.is_cut = extent.is_cut || !is_near;
      if (!is_near || !scratch_->polygon.contains(end)) continue;
      scratch_->ends.push_back(end);
      extent.box = enclose(extent.box, {end, end});
    }
  }
  for (const glm::vec2 end : scratch_->ends) seen.push_back(corner_at(end));
  std::erase_if(seen, [&](std::uint32_t number) { return corners[number].first_state == none; });
  sort_items(seen.begin(), seen.end());
  seen.erase(std::unique(seen.begin(), seen.end()), seen.end());
  extent.box = widened(extent.box, crowding * body_.radius);
  return extent;
}

void Graph::find_edges(std::uint32_t number, double reach) {
  if (!was_edited(corners[number].extent.box, corners[number].edits_seen_by_edges) &&
      corners[number].reach >= reach)
    return;
  const SeenExtent extent = look_from(corners[number].at, reach);
  Corner& corner = corners[number];
  corner.extent = extent;
  corner.reach = extent.is_cut ? reach : unlimited_range;
  std::vector<std::pair<std::uint32_t, Edge>>& found = scratch_->edges;
  found.clear();
  for (const std::uint32_t other : scratch_->seen) {
    for_each_leg(corner, corners[other], [&](const Leg& leg, Touch from, Touch to) {
      const double cost = leg.length + body_.radius * (double{from.angle} - to.angle);
      found.push_back({from.state, {cost, from.angle, to.angle, to.state, Verdict::unknown}});
    });
  }
  sort_items(found.begin(), found.end(), [](const auto& a, const auto& b) {
    return a.first != b.first ? a.first < b.first : a.second.from_angle > b.second.from_angle;
  });
  auto next = found.begin();
  for (std::uint32_t state = corner.first_state; state < corner.first_state + 2 * corner.post_count + 2;
       ++state) {
    states[state].first_edge = static_cast<std::uint32_t>(edges.size());
    for (; next != found.end() && next->first == state; ++next) edges.push_back(next->second);
    states[state].end_edge = static_cast<std::uint32_t>(edges.size());
  }
}

}  // namespace sightline::detail::paths
