#include "paths/planner.hpp"

namespace sightline::detail::paths {

Graph& Finder::graph_for(const World& world, const Body& body) {
  auto found =
      std::find_if(graphs_.begin(), graphs_.end(), [&](const auto& graph) { return graph->body() == body; });
  if (found == graphs_.end()) found = graphs_.insert(found, std::make_unique<Graph>(body, scratch));
  std::rotate(graphs_.begin(), found, found + 1);
  graphs_[0]->follow(world);
  return *graphs_[0];
}

std::size_t Finder::bytes() const {
  std::size_t sum = 0;
  for (const auto& graph : graphs_) sum += graph->bytes();
  return sum;
}

void Finder::keep_to(std::size_t most_bytes) {
  constexpr std::size_t most_graphs = 8;  // Each kind of body may have two.
  if (bytes() > most_bytes) search = {};
  while (graphs_.size() > most_graphs || bytes() > most_bytes) graphs_.pop_back();
}

Planner::Planner(Finder& finder, const World& world, const PathQuery& query)
    : finder_(finder),
      world_(world),
      query_(query),
      filter_{query.mask, query.ignore, query.height},
      summary_(world.summary()),
      limit_(query.max_length) {
  const Vec size = widen(summary_.bounds.max) - widen(summary_.bounds.min);
  const auto walls = static_cast<double>(summary_.walls + 1);
  spacing_ =
      std::max({std::sqrt(size.x * size.y / walls), length(size) / walls, double{query.radius}, 0x1p-20});
  const Vec from = stored(query.from);
  start_ = from;
  if (fits(from)) return;
  const Result<glm::vec2> clear =
      query.radius > 0 ? world.push_clear(query.from, query.radius, filter_)
                       : world.push_out(query.from, static_cast<float>(2 * step_at(from)), filter_);
  start_ = clear ? std::optional(stored(clear.value())) : std::nullopt;
  if (start_) limit_ -= length(*start_ - from);
  if (limit_ < 0) start_.reset();
}

bool Planner::is_clear_of_walls(Vec place) const {
  const double room = query_.radius - slack_at(place, query_.radius);
  std::vector<Wall>& walls = finder_.scratch.walls;
  world_.walls_along({narrow(place), narrow(place)}, query_.radius, walls, filter_);
  return std::none_of(walls.begin(), walls.end(),
                      [&](const Wall& wall) { return length(offset_to(place, wall.segment)) < room; });
}

bool Planner::fits(Vec place) const {
  return in_world(place) && !world_.solid_at(narrow(place), filter_) &&
         (query_.radius == 0 || is_clear_of_walls(place));
}

std::optional<Vec> Planner::goal_for(glm::vec2 place) const {
  const Vec goal = stored(place);
  if (fits(goal)) return goal;
  if (query_.radius > 0) return std::nullopt;
  const double step = step_at(goal);
  world_.walls_along({place, place}, static_cast<float>(step), finder_.scratch.walls, filter_);
  const auto touches_goal = [&](const Wall& wall) { return length(offset_to(goal, wall.segment)) <= step; };
  if (std::none_of(finder_.scratch.walls.begin(), finder_.scratch.walls.end(), touches_goal))
    return std::nullopt;
  const Result<glm::vec2> clear = world_.push_out(place, static_cast<float>(2 * step), filter_);
  return clear && length(widen(clear.value()) - goal) <= 64 * step ? std::optional(stored(clear.value()))
                                                                   : std::nullopt;
}

Graph& Planner::graph(bool minds_moved) const {
  // Walkers that each ignore only their own shape then share a graph.
  Body body{query_.radius, {query_.mask, {}, query_.height}, minds_moved && summary_.moved > 0};
  query_.ignore.for_each([&](ShapeId shape) {
    if (world_.contains(shape) && (body.minds_moved || !world_.extent(shape).value().has_moved))
      body.filter.ignore.insert(shape);
  });
  return finder_.graph_for(world_, body);
}

Bounds Planner::bounds_for(double length, Vec goal, std::size_t visits) const {
  // Polygons reach in steps, and never only a little way, so that a kept one is seldom too short.
  double reach = 0x1p-20;
  while (reach < std::max(std::min(length, limit_), 16 * spacing_)) reach *= 4;
  const Rect all = enclose(summary_.bounds, {narrow(*start_), narrow(goal)});
  if (2 * reach >= detail::length(widen(all.max) - widen(all.min))) reach = unlimited_range;
  return {std::min(length, limit_), reach, visits};
}

Ending Planner::search_in_layers(Vec from, Vec to, const Bounds& bounds) {
  Overlay& overlay = finder_.overlay;
  for (;;) {
    Graph& own = graph(!has_layers_);
    const Ending ending = search().run(own, overlay, from, to, bounds);
    if (ending != Ending::found || !has_layers_ ||
        !overlay.take_in_what_meets(own, search().stops(), query_.ignore))
      return ending;
    has_layers_ = overlay.lay_on(own);
    if (!has_layers_) overlay.clear();
  }
}

Outcome Planner::find(Vec goal, bool wholly) {
  finder_.overlay.clear();
  has_layers_ = !wholly && summary_.moved > 0;
  double length = 1.25 * detail::length(goal - *start_) + 4 * spacing_;
  for (std::size_t visits = 4096;;) {
    Bounds bounds = bounds_for(length, goal, visits);
    if (bounds.reach == unlimited_range) bounds.length = limit_ >= unlimited_range ? 1e300 : limit_;
    const Ending ending = search_in_layers(*start_, goal, bounds);
    if (ending == Ending::found) return Outcome::found;
    if (ending == Ending::exhausted) return Outcome::start_is_shut_in;
    // In a large world the start has no end of places to try, and it is the goal that can show there is no
    // way.
    const Bounds backward{1e300, bounds.reach, visits / 4};
    if (search().run(graph(!has_layers_), finder_.overlay, goal, *start_, backward) == Ending::exhausted)
      return Outcome::goal_is_shut_in;
    if (ending == Ending::too_long && bounds.length >= limit_) return Outcome::too_long;
    ending == Ending::gave_up ? void(visits *= 4) : void(length *= 4);
  }
}

bool Planner::flood(double length) {
  finder_.overlay.clear();
  const Bounds bounds = bounds_for(length, *start_, ~std::size_t{0});
  return search().run(graph(true), finder_.overlay, *start_, std::nullopt, bounds) == Ending::exhausted;
}

void Planner::draw(glm::vec2 end, Path& out) const {
  const std::span<const Stop> stops = finder_.search.stops();
  const double radius = query_.radius;
  std::vector<glm::vec2>& points = out.points;
  points.assign({query_.from, narrow(stops[0].at)});
  for (std::size_t i = 1; i + 1 < stops.size(); ++i) {
    const auto [corner, side] = stops[i];
    if (radius == 0) {
      points.push_back(narrow(corner));
      continue;
    }
    const auto normal_of = [&, own = side](std::size_t leg) {
      return left_of(leg_between(stops[leg], stops[leg + 1], radius)->way) * -own;
    };
    std::vector<Wall>& near = finder_.scratch.walls;
    world_.walls_along({narrow(corner), narrow(corner)}, static_cast<float>(crowding * radius), near,
                       filter_);
    const auto is_clear = [&](Vec point) {
      return std::none_of(near.begin(), near.end(), [&](const Wall& wall) {
        return length(offset_to(point, wall.segment)) < radius * 1.01 &&
               length(offset_to(stops[i].at, wall.segment)) > 0.1 * radius;
      });
    };
    round_corner(corner, normal_of(i - 1), normal_of(i), side, radius, is_clear, points);
  }
  points.push_back(narrow(stops.back().at));
  points.push_back(end);
  points.erase(std::unique(points.begin(), points.end()), points.end());
  double sum = 0;
  for (std::size_t i = 1; i < points.size(); ++i) sum += length(widen(points[i]) - widen(points[i - 1]));
  out.length = static_cast<float>(sum);
}

}  // namespace sightline::detail::paths
