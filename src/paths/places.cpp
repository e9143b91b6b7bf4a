#include "paths/places.hpp"

#include "geometry/sort.hpp"

namespace sightline::detail::paths {
namespace {

struct Candidate {
  double rank;
  Vec at;

  friend bool operator<(const Candidate& a, const Candidate& b) {
    return a.rank != b.rank ? a.rank < b.rank : a.at.x != b.at.x ? a.at.x < b.at.x : a.at.y < b.at.y;
  }
  friend bool operator==(const Candidate&, const Candidate&) = default;
};

void put_in_order(std::vector<Candidate>& candidates) {
  sort_items(candidates.begin(), candidates.end());
  candidates.erase(std::unique(candidates.begin(), candidates.end()), candidates.end());
}

/// The edge of where a body's centre can go is made of lines beside walls and circles about their ends.
struct Rim {
  Vec through;  ///< Or a circle's centre.
  Vec along;    ///< Of unit length, or zero for a circle.
  double length;

  bool is_circle() const { return along == Vec{0, 0}; }
};

std::array<Rim, 4> rims_of(const Segment& wall, double gap) {
  const Vec from = widen(wall.from);
  const double size = length(widen(wall.to) - from);
  const Vec along = (widen(wall.to) - from) * (1 / size);
  return {{{from + left_of(along) * gap, along, size},
           {from - left_of(along) * gap, along, size},
           {from, {0, 0}, 0},
           {widen(wall.to), {0, 0}, 0}}};
}

Vec nearest_on(const Rim& rim, Vec point, double gap) {
  const Vec offset = point - rim.through;
  if (!rim.is_circle()) return rim.through + rim.along * std::clamp(dot(offset, rim.along), 0.0, rim.length);
  return rim.through + (offset == Vec{0, 0} ? Vec{gap, 0} : offset * (gap / length(offset)));
}

/// Calls `visit(point)` where two rims meet.
template <class Visit>
void for_each_meeting(Rim line, Rim other, double gap, const Visit& visit) {
  if (line.is_circle()) std::swap(line, other);
  const Vec apart = other.through - line.through;
  if (line.is_circle()) {
    // Two circles meet on the line that lies halfway between them.
    if (apart == Vec{0, 0}) return;
    const Vec along = left_of(apart) * (1 / length(apart));
    line = {line.through + apart * 0.5 - along * gap, along, 2 * gap};
  }
  const Vec offset = other.through - line.through;
  const auto visit_at = [&](double distance) {
    if (distance >= 0 && distance <= line.length) visit(line.through + line.along * distance);
  };
  if (!other.is_circle()) {
    if (const double slant = cross(line.along, other.along); slant != 0)
      visit_at(cross(offset, other.along) / slant);
    return;
  }
  const double aside = cross(line.along, offset);
  if (std::abs(aside) > gap) return;
  for (const int sign : {-1, 1})
    visit_at(dot(line.along, offset) + sign * std::sqrt(gap * gap - aside * aside));
}

/// The nearest point of any region that a centre can move in is the nearest point of a rim, or where two
/// meet.
void list_rim_points(const Planner& planner, const Rect& area, Vec goal, double least, double most,
                     std::vector<Candidate>& out) {
  std::vector<Wall> walls;
  std::vector<Wall> neighbours;
  planner.world().walls_in(area, walls, planner.filter());
  const auto add = [&](Vec point) {
    const double distance = length(point - goal);
    if (distance >= least && distance < most && in_world(point))
      out.push_back({distance, widen(snap(point))});
  };
  out.clear();
  for (const Wall& wall : walls) {
    const double gap = planner.query().radius +
                       4 * std::max(step_at(widen(wall.segment.from)), step_at(widen(wall.segment.to)));
    planner.world().walls_along(wall.segment, static_cast<float>(2 * gap), neighbours, planner.filter());
    for (const Rim& rim : rims_of(wall.segment, gap)) {
      add(nearest_on(rim, goal, gap));
      for (const Wall& other : neighbours) {
        if (other.shape != wall.shape ? other.shape < wall.shape : other.wall <= wall.wall) continue;
        for (const Rim& theirs : rims_of(other.segment, gap)) for_each_meeting(rim, theirs, gap, add);
      }
    }
  }
  put_in_order(out);
}

bool is_hidden(const VisibilityPolygon& sight, glm::vec2 place, float radius) {
  return !sight.contains(place) && (radius == 0 || sight.circle_exposure(place, radius) == 0);
}

}  // namespace

void find_nearest(Planner& planner, Vec goal, Path& out) {
  const double at_start = length(goal - *planner.start());
  std::optional<Outcome> known;  // Of the last search, which can tell what is shut in with its own end.
  Rect start_sees{};
  std::vector<Candidate> candidates;
  for (double least = 0, most = planner.spacing(); least < at_start; least = std::exchange(most, 2 * most)) {
    const double half = std::min(most, at_start) + 1.01 * planner.query().radius + 8 * step_at(goal);
    Rect area(narrow(goal - Vec{half, half}), narrow(goal + Vec{half, half}));
    if (known == Outcome::start_is_shut_in) {
      if (!touches(area, start_sees)) continue;
      area = {narrow(clamp_between(widen(start_sees.min), widen(area.min), widen(area.max))),
              narrow(clamp_between(widen(start_sees.max), widen(area.min), widen(area.max)))};
    }
    list_rim_points(planner, area, goal, least, std::min(most, at_start), candidates);
    for (const auto& [distance, place] : candidates) {
      if (!planner.fits(place)) continue;
      if (known && planner.search().arrive_at(place).has_value() == (known == Outcome::goal_is_shut_in))
        continue;
      known = planner.find(place, true);
      if (known == Outcome::found) return planner.draw(narrow(place), out);
      if (known == Outcome::too_long) return;
      start_sees = planner.search().seen();
    }
  }
  planner.find(*planner.start(), true);
  planner.draw(narrow(*planner.start()), out);
}

void find_hidden(Planner& planner, const VisibilityQuery& eye, const VisibilityPolygon& sight, Path& out) {
  const PathQuery& query = planner.query();
  // The walls that end sight stop the body too, unless the two take different shapes.
  const bool passes_walls = (eye.mask & ~query.mask) != 0 || eye.height != query.height;
  const std::span<const glm::vec2> vertices = sight.vertices();
  std::vector<Candidate> candidates;
  const auto add_places = [&](Vec from, double so_far, double most) {
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      const Segment edge{vertices[i], vertices[(i + 1) % vertices.size()]};
      const EdgeKind kind = sight.edges()[i].kind;
      if (edge.from == edge.to || kind == EdgeKind::limit) continue;
      const double chord = kind == EdgeKind::arc ? 1.1 * eye.arc_tolerance * eye.range : 0;
      const double gap =
          1.001 * query.radius + 8 * std::max(step_at(from), step_at(from + offset_to(from, edge))) + chord;
      // A point that is on a wall can step to either side.
      if (kind == EdgeKind::wall && !passes_walls && length(offset_to(from, edge)) > gap) continue;
      const Rim rim = rims_of(edge, gap)[1];
      const Vec nearest = nearest_on(rim, from, gap);
      if (so_far + length(nearest - from) > most) continue;
      // Where a shadow meets its wall there may be no room, so this tries ever farther along it, each way.
      for (const double sign : {-1, 1}) {
        for (double shift = 0; shift <= rim.length + gap; shift = std::max(1.25 * shift, gap / 4)) {
          const Vec place = widen(snap(nearest + rim.along * (sign * shift)));
          if (so_far + length(place - from) > most) break;
          candidates.push_back({so_far + length(place - from) - 3 * query.radius, place});
        }
      }
    }
  };
  const Vec start = *planner.start();
  for (double most = planner.spacing();; most *= 2) {
    const bool is_all = planner.flood(most) || most >= planner.limit();
    double best = is_all ? planner.limit() : most;
    std::optional<Vec> found;
    candidates.clear();
    candidates.push_back({-1e300, start});
    planner.search().for_each_reached(
        [&](Vec from, double so_far) { add_places(from, so_far, best + 3 * query.radius); });
    put_in_order(candidates);
    for (const auto& [at_least, place] : candidates) {
      if (at_least > best) break;
      if (!planner.fits(place) || !is_hidden(sight, narrow(place), query.radius)) continue;
      const std::optional<double> walked = planner.search().arrive_at(place);
      if (!walked || *walked > best || (found && *walked == best)) continue;
      best = *walked;
      found = place;
    }
    if (found) {
      planner.search().arrive_at(*found);
      out.reaches = true;
      return planner.draw(narrow(*found), out);
    }
    if (is_all) return;
  }
}

}  // namespace sightline::detail::paths
