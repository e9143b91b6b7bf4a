#include "app/scenes/guards.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <utility>

#include "app/common/shapes.hpp"

namespace sightline::app {
namespace {

using Duty = Guard::Duty;

// In units a second.
constexpr float patrol_speed = 48;
constexpr float search_speed = 80;
constexpr float chase_speed = 135;
constexpr float silent_speed = 160;  // The thief's.

glm::vec2 along_round(const Round& round, double distance) {
  const std::vector<Segment> legs = sides_of(round);
  double lap = 0;
  for (const Segment& leg : legs) lap += glm::distance(leg.from, leg.to);
  auto left = static_cast<float>(std::fmod(distance + lap, lap));
  for (const Segment& leg : legs) {
    const float length = glm::distance(leg.from, leg.to);
    if (left <= length) return glm::mix(leg.from, leg.to, left / length);
    left -= length;
  }
  return round[0];
}

/// From a little behind a guard on its round to a little ahead. It stands halfway, and so cuts each corner.
Segment stride_of(const Guard& guard) {
  return {along_round(guard.round, guard.walked - 24), along_round(guard.round, guard.walked + 24)};
}

glm::vec2 middle_of(const Segment& stride) { return (stride.from + stride.to) / 2.0F; }

void turn_toward(Guard& guard, glm::vec2 point, float most) {
  const glm::vec2 way = point - guard.place;
  if (way != glm::vec2(0))
    guard.facing +=
        std::clamp(std::remainder(std::atan2(way.y, way.x) - guard.facing, full_turn), -most, most);
}

void patrol(Guard& guard, double elapsed, float most_turn) {
  guard.walked += patrol_speed * elapsed;
  guard.place = middle_of(stride_of(guard));
  turn_toward(guard, stride_of(guard).to, most_turn);
}

void alert(Guard& guard, Duty duty, glm::vec2 goal) {
  guard.duty = duty;
  guard.goal = goal;
  guard.places_to_search = 3;
}

}  // namespace

void Watch::post(const Round& round, double seconds) {
  patrol(guards.emplace_back(Guard{.round = round, .walked = 150}), seconds, full_turn);
}

void Watch::advance(const World& world, glm::vec2 thief, double seconds) {
  const auto elapsed = static_cast<float>(seconds - seconds_.value_or(seconds));
  seconds_ = seconds;
  if (elapsed > 0) listen(world, thief, elapsed);
  thief_ = thief;
  for (Guard& guard : guards) {
    if (guard.sees_thief) alert(guard, Duty::chase, thief);
    if (elapsed > 0)
      guard.duty == Duty::patrol ? patrol(guard, elapsed, 6 * elapsed) : walk(world, guard, elapsed);
  }
}

/// Sound goes as a point would, so a guard behind a wall hears only by way of a door.
void Watch::listen(const World& world, glm::vec2 thief, float elapsed) {
  thief_speed_ += (glm::distance(thief, thief_) / elapsed - thief_speed_) * std::min(4 * elapsed, 1.0F);
  if (thief_speed_ <= silent_speed) return;
  std::vector<glm::vec2> ears(guards.size());
  std::vector<PathDistance> ways(guards.size());
  std::transform(guards.begin(), guards.end(), ears.begin(), [](const Guard& guard) { return guard.place; });
  finder_.distances(world, {.from = thief, .max_length = std::min(thief_speed_ - silent_speed, 340.0F)}, ears,
                    ways);
  for (std::size_t i = 0; i < guards.size(); ++i) {
    if (ways[i].reaches && guards[i].duty != Duty::chase) alert(guards[i], Duty::search, thief);
  }
}

void Watch::walk(const World& world, Guard& guard, float elapsed) {
  finder_.find(world, {.from = guard.place, .radius = body_radius, .nearest = true}, guard.goal, path_);
  const float stride = (guard.duty == Duty::chase ? chase_speed : search_speed) * elapsed;
  // It stops short of a thief, to keep them in its beam.
  float left = std::min(stride, guard.sees_thief ? path_.length - 4 * body_radius : path_.length);
  glm::vec2 ahead = guard.goal;
  for (std::size_t i = 1; i < path_.points.size() && left > 0; ++i) {
    ahead = path_.points[i];
    const float length = glm::distance(guard.place, ahead);
    guard.place = left < length ? glm::mix(guard.place, ahead, left / length) : ahead;
    left -= length;
  }
  turn_toward(guard, guard.sees_thief ? guard.goal : ahead, 6 * elapsed);
  if (!guard.sees_thief && path_.length <= stride) choose_next_goal(world, guard);
}

void Watch::choose_next_goal(const World& world, Guard& guard) {
  if (guard.duty == Duty::go_back) {
    // One that has been shut out of its round waits for a way back.
    if (glm::distance(guard.place, guard.goal) <= 2 * body_radius) guard.duty = Duty::patrol;
    return;
  }
  // It looks where it would hide from itself, with room to spare, so that it goes well round each corner.
  finder_.find_cover(world, {.from = guard.place, .radius = 2 * body_radius, .max_length = 400},
                     {guard.place}, path_);
  const bool goes_on = guard.places_to_search-- > 0 && path_.reaches;
  guard.duty = goes_on ? Duty::search : Duty::go_back;
  guard.goal = goes_on ? path_.points.back() : middle_of(stride_of(guard));
}

}  // namespace sightline::app
