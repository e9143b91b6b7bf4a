// The public calls: checks on input, and which searches each makes.
#include <string>

#include "paths/places.hpp"

namespace sightline {
namespace detail::paths {
namespace {

Error bad_place(const std::string& name) {
  return {ErrorCode::bad_coordinate, name + " must be within 16777216 of 0 on each axis"};
}

Result<void> check_walker(const PathQuery& query) {
  if (!in_world(widen(query.from))) return bad_place("from");
  if (!(query.radius >= 0 && query.radius <= coordinate_limit))
    return Error{ErrorCode::bad_argument, "radius must be from 0 to 16777216"};
  if (!(query.max_length >= 0)) return Error{ErrorCode::bad_argument, "max_length must be 0 or more"};
  if (!(query.height >= 0 && query.height <= coordinate_limit))
    return Error{ErrorCode::bad_argument, "height must be from 0 to 16777216"};
  return {};
}

void empty_out(Path& path) {
  path.points.clear();
  path.length = 0;
  path.reaches = false;
}

void find_to(Planner& planner, glm::vec2 to, Path& out) {
  const std::optional<Vec> goal = planner.goal_for(to);
  const Outcome outcome = goal ? planner.find(*goal, false) : Outcome::goal_is_shut_in;
  out.reaches = outcome == Outcome::found;
  if (out.reaches) return planner.draw(to, out);
  if (planner.query().nearest && outcome != Outcome::too_long) find_nearest(planner, stored(to), out);
}

/// It floods twice as far each time, until each place is found or there is no more.
void find_to_all(Planner& planner, std::span<const glm::vec2> places, std::span<PathDistance> out) {
  std::vector<std::pair<std::size_t, Vec>> left;
  double most = planner.spacing();
  for (std::size_t i = 0; i < places.size(); ++i) {
    const double straight = length(widen(places[i]) - *planner.start());
    const std::optional<Vec> goal = straight <= planner.limit() ? planner.goal_for(places[i]) : std::nullopt;
    if (!goal) continue;
    left.emplace_back(i, *goal);
    most = std::max(most, 1.5 * straight);
  }
  Path path;
  for (bool is_all = false; !left.empty() && !is_all; most *= 2) {
    is_all = planner.flood(most) || most >= planner.limit();
    std::erase_if(left, [&](const std::pair<std::size_t, Vec>& goal) {
      const std::optional<double> walked = planner.search().arrive_at(goal.second);
      if (!walked || *walked > (is_all ? planner.limit() : most)) return false;
      planner.draw(places[goal.first], path);
      out[goal.first] = {path.length, path.points[std::max<std::size_t>(path.points.size(), 2) - 2], true};
      return true;
    });
  }
}

}  // namespace
}  // namespace detail::paths

PathFinder::PathFinder() noexcept = default;
PathFinder::PathFinder(std::size_t most_bytes) noexcept : most_bytes_(most_bytes) {}
PathFinder::PathFinder(PathFinder&& other) noexcept = default;
PathFinder& PathFinder::operator=(PathFinder&& other) noexcept = default;
PathFinder::~PathFinder() = default;

detail::paths::Finder& PathFinder::finder() {
  if (!finder_) finder_ = std::make_unique<detail::paths::Finder>();
  return *finder_;
}

Result<void> PathFinder::find(const World& world, const PathQuery& query, glm::vec2 to, Path& out) {
  using namespace detail::paths;
  empty_out(out);
  if (Result<void> checked = check_walker(query); !checked) return checked;
  if (!within_limit(to)) return bad_place("to");
  if (Planner planner(finder(), world, query); planner.start()) find_to(planner, to, out);
  finder().keep_to(most_bytes_);
  return {};
}

Result<void> PathFinder::distances(const World& world, const PathQuery& query,
                                   std::span<const glm::vec2> places, std::span<PathDistance> out) {
  using namespace detail::paths;
  std::fill(out.begin(), out.end(), PathDistance());
  if (Result<void> checked = check_walker(query); !checked) return checked;
  if (out.size() != places.size())
    return Error{ErrorCode::bad_argument, "there must be one distance for each place"};
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (!within_limit(places[i])) return bad_place("places[" + std::to_string(i) + "]");
  }
  if (Planner planner(finder(), world, query); planner.start()) find_to_all(planner, places, out);
  finder().keep_to(most_bytes_);
  return {};
}

Result<void> PathFinder::find_cover(const World& world, const PathQuery& query, const VisibilityQuery& eye,
                                    Path& out) {
  using namespace detail::paths;
  empty_out(out);
  if (Result<void> checked = check_walker(query); !checked) return checked;
  // The walker's own shape will not be where it is now, to hide behind.
  VisibilityQuery watcher = eye;
  query.ignore.for_each([&](ShapeId shape) { watcher.ignore.insert(shape); });
  VisibilityPolygon sight;
  if (Result<void> seen = world.visibility(watcher, sight); !seen) return seen;
  if (Planner planner(finder(), world, query); planner.start()) find_hidden(planner, watcher, sight, out);
  finder().keep_to(most_bytes_);
  return {};
}

PathFinder::Stats PathFinder::stats() const {
  return finder_ ? Stats{finder_->bytes(), finder_->scratch.corners_visited, finder_->scratch.polygons_built}
                 : Stats{};
}

}  // namespace sightline
