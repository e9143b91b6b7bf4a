#include "paths/legs.hpp"

namespace sightline::detail::paths {
namespace {

Vec nearest_to_origin(Vec a, Vec b) {
  const Vec along = b - a;
  if (dot(a, along) >= 0) return a;
  if (dot(b, along) <= 0) return b;
  return left_of(along) * (-cross(a, b) / dot(along, along));
}

}  // namespace

Vec offset_to(Vec point, const Segment& wall) {
  return nearest_to_origin(widen(wall.from) - point, widen(wall.to) - point);
}

std::optional<Leg> leg_between(Stop first, Stop last, double radius) {
  const Vec step = last.at - first.at;
  const double squared = dot(step, step);
  const double shift = radius * (last.side - first.side);
  const double least = std::abs(shift) - 2 * slack_at(first.at, radius);
  if (squared == 0 || (least > 0 && squared < least * least)) return std::nullopt;
  const double size = std::sqrt(std::max(squared - shift * shift, 0.0));
  const Vec way =
      (step * size - left_of(step) * shift) * (1 / std::max(squared, std::abs(shift) * std::sqrt(squared)));
  return Leg{first,
             last,
             first.at - left_of(way) * (radius * first.side),
             last.at - left_of(way) * (radius * last.side),
             way,
             size};
}

void Contacts::add(const Leg& leg, const Segment& wall, double radius) {
  const Vec a = widen(wall.from) - leg.from;
  const Vec b = widen(wall.to) - leg.from;
  const Vec step = leg.to - leg.from;
  if (radius > 0) {
    const double room = radius - 2 * std::max(slack_at(leg.from, radius), slack_at(leg.to, radius));
    const double left[] = {dot(left_of(leg.way), a), dot(left_of(leg.way), b)};
    if (std::min(left[0], left[1]) >= room || std::max(left[0], left[1]) <= -room) return;
    const bool crosses = (left[0] > 0) != (left[1] > 0) && cross_sign(a, b) != cross_sign(a - step, b - step);
    const auto is_near = [&](Vec one, Vec other) {
      const Vec nearest = nearest_to_origin(one, other);
      return dot(nearest, nearest) < room * room;
    };
    const Vec origin{0, 0};
    if (crosses || is_near(a, b) || is_near(a - step, b - step) || is_near(origin - a, step - a) ||
        is_near(origin - b, step - b))
      kinds_ |= across;
    return;
  }
  const int sides[] = {cross_sign(step, a), cross_sign(step, b)};
  if (sides[0] * sides[1] > 0) return;
  const auto is_past_start = [&](Vec end) { return dot_sign(end, step) > 0; };
  const auto is_before_end = [&](Vec end) { return dot_sign(end - step, step) < 0; };
  if (sides[0] * sides[1] < 0) {
    if (cross_sign(a, b) * cross_sign(a - step, b - step) < 0) kinds_ |= across;
  } else if (sides[0] == sides[1]) {
    if ((is_past_start(a) || is_past_start(b)) && (is_before_end(a) || is_before_end(b))) kinds_ |= along;
  } else if (const Vec end = sides[0] == 0 ? a : b; is_past_start(end) && is_before_end(end)) {
    kinds_ |= sides[0] + sides[1] > 0 ? on_left : on_right;
  }
}

bool Contacts::let_pass(const Leg& leg) const {
  if (leg.first.side * leg.last.side < 0) return kinds_ == 0;
  const int side = leg.first.side + leg.last.side;
  const bool keeps_left = (kinds_ & (on_right | across)) == 0;
  const bool keeps_right = (kinds_ & (on_left | across)) == 0;
  return (side >= 0 && keeps_left) || (side <= 0 && keeps_right);
}

}  // namespace sightline::detail::paths
