#include "paths/path_trial.hpp"

#include <glm/geometric.hpp>
#include <sstream>

#include "paths/brute_paths.hpp"

namespace sightline::testing {

PathTrial::PathTrial(Dice& dice, Terrain terrain) : dice_(dice), scene_(dice, terrain) {}

void PathTrial::edit() {
  if (shapes_.size() < 4 || (shapes_.size() < 12 && dice_.one_in(2))) {
    if (const Result<ShapeId> added = scene_.shape().add_to(world_)) shapes_.push_back(added.value());
    return;
  }
  const auto shape = shapes_.begin() + dice_.between(0, static_cast<int>(shapes_.size()) - 1);
  const int choice = dice_.between(0, 6);
  if (choice < 3) world_.set_transform(*shape, scene_.transform());
  if (choice == 3) world_.set_enabled(*shape, dice_.one_in(2));
  if (choice == 4) world_.set_tile(*shape, {dice_.between(0, 2), 0}, true);
  if (choice == 5) world_.optimize();
  if (choice == 6 && world_.remove(*shape)) shapes_.erase(shape);
}

bool PathTrial::fits(glm::vec2 place) const {
  return !world_.solid_at(place, {query_.mask, query_.ignore}) &&
         clearance(walls_, place, place) >= 1.001 * query_.radius;
}

bool PathTrial::choose(float radius) {
  query_ = {.radius = radius, .mask = dice_.one_in(5) ? 1U : all_layers};
  if (!shapes_.empty() && dice_.one_in(5))
    query_.ignore = shapes_[dice_.between(0, static_cast<int>(shapes_.size()) - 1)];
  std::vector<Wall> walls;
  world_.walls_in(world_.summary().bounds, walls, {query_.mask, query_.ignore});
  walls_.clear();
  for (const Wall& wall : walls) walls_.push_back(wall.segment);
  for (int attempt = 0; attempt < 8; ++attempt) {
    query_.from = scene_.eye();
    if (fits(query_.from)) return true;
  }
  return false;
}

double PathTrial::rounding() const {
  float most = 0;
  for (const glm::vec2 point : path_.points) most = std::max({most, std::abs(point.x), std::abs(point.y)});
  return 4 * std::max(most * 0x1p-23, 0x1p-28) + query_.radius * 0x1p-18;
}

std::string PathTrial::described(const std::string& fault, glm::vec2 to) const {
  std::ostringstream text;
  text.precision(10);
  text << fault << ": from " << query_.from.x << ',' << query_.from.y << " to " << to.x << ',' << to.y
       << ", radius " << query_.radius << ", length " << path_.length << "\npath";
  for (const glm::vec2 point : path_.points) text << ' ' << point.x << ',' << point.y;
  text << "\nwalls";
  for (const Segment& wall : walls_)
    text << ' ' << wall.from.x << ',' << wall.from.y << '>' << wall.to.x << ',' << wall.to.y;
  return text.str();
}

std::string PathTrial::find(glm::vec2 to) {
  Path other;
  if (!finder_.find(world_, query_, to, path_) || !PathFinder(0).find(world_, query_, to, other))
    return "an error";
  if (other.points != path_.points) return described("what was kept changed the answer", to);
  turned_ += path_.points.size() > 2 ? 1 : 0;
  if (!path_.reaches || path_.length < 1000 * rounding()) return {};
  for (const float share : {0.99F, 1.01F}) {
    PathQuery limited = query_;
    limited.max_length = share * path_.length;
    finder_.find(world_, limited, to, other);
    if (limited.max_length < unlimited_range && other.reaches != (share > 1))
      return described("the limit", to);
  }
  return {};
}

std::string PathTrial::check_point() {
  const glm::vec2 to = scene_.eye();
  if (!choose(0) || !fits(to)) return {};
  if (std::string fault = find(to); !fault.empty()) return fault;
  const std::optional<double> wanted = shortest_for_point(walls_, query_.from, to);
  if (wanted.has_value() == path_.reaches &&
      std::abs(wanted.value_or(0) - path_.length) <= 1e-6 * path_.length)
    return {};
  return described("wanted " + std::to_string(wanted.value_or(-1) / scene_.unit()) + " units", to);
}

std::string PathTrial::check_circle() {
  const glm::vec2 to = scene_.eye();
  const float share =
      dice_.one_in(2) ? 0.25F * static_cast<float>(dice_.between(1, 3)) : 0.05F + dice_.fraction();
  if (!choose(share * scene_.unit()) || !fits(to)) return {};
  if (std::string fault = find(to); !fault.empty()) return fault;
  for (std::size_t i = 1; i < path_.points.size(); ++i) {
    const double room = clearance(walls_, path_.points[i - 1], path_.points[i]);
    if (room < query_.radius - rounding()) return described("it has room for " + std::to_string(room), to);
  }
  const std::optional<double> wanted = shortest_for_circle(walls_, query_.from, to, query_.radius);
  if (!wanted || (path_.reaches && path_.length <= 1.0035 * *wanted + rounding())) return {};
  return described("wanted " + std::to_string(*wanted), to);
}

std::string PathTrial::check_others() {
  if (!choose(dice_.one_in(2) ? 0 : 0.3F * scene_.unit())) return {};
  std::vector<glm::vec2> places(6);
  for (glm::vec2& place : places) place = scene_.eye();
  std::vector<PathDistance> distances(places.size());
  finder_.distances(world_, query_, places, distances);
  const VisibilityQuery eye{.eye = places[0], .mask = query_.mask, .ignore = query_.ignore};
  VisibilityPolygon sight;
  world_.visibility(eye, sight);
  Path cover;
  finder_.find_cover(world_, query_, eye, cover);
  Path nearest;
  PathQuery at_least = query_;
  at_least.nearest = true;
  finder_.find(world_, at_least, places[0], nearest);
  if (nearest.points.empty()) return described("no nearest place", places[0]);
  const double slack = 0.01 * scene_.unit();
  for (std::size_t i = 0; i < places.size(); ++i) {
    finder_.find(world_, query_, places[i], path_);
    if (distances[i].reaches != path_.reaches ||
        std::abs(distances[i].length - path_.length) > 1e-3 * path_.length)
      return described("the distance is " + std::to_string(distances[i].length), places[i]);
    if (!path_.reaches) continue;
    if (glm::distance(places[i], places[0]) + slack + 4 * rounding() <
        glm::distance(nearest.points.back(), places[0]))
      return described("this is nearer than the nearest place", places[i]);
    const bool is_hidden =
        sight.circle_exposure(places[i], query_.radius + static_cast<float>(slack + 4 * rounding())) == 0;
    if (is_hidden && (!cover.reaches || cover.length > path_.length + slack + 4 * rounding() + query_.radius))
      return described("this is nearer than the cover from " + std::to_string(eye.eye.x) + "," +
                           std::to_string(eye.eye.y) + ", at " + std::to_string(cover.length),
                       places[i]);
  }
  if (cover.reaches &&
      (sight.contains(cover.points.back()) || sight.circle_exposure(cover.points.back(), query_.radius) > 0))
    return described("the cover is seen", cover.points.back());
  return {};
}

}  // namespace sightline::testing
