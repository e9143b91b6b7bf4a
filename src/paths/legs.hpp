// The straight parts of a path, and whether walls stop them.
//
// A shortest path runs straight from corner to corner, and a body's centre rounds each corner on a circle of
// its radius. A point is the limit of a small body. So it passes each corner on a known side, and runs along
// a wall on that side too, which is what keeps it from slipping between two that touch. For a point, exact
// signs decide everything.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "geometry/vec.hpp"
#include "sightline/shape.hpp"

namespace sightline::detail::paths {

/// A place on a path. `side` is 1 for a corner that stays on the path's left, -1 for one on its right, and 0
/// for the start or the goal.
struct Stop {
  Vec at;
  int side;
};

struct Leg {
  Stop first;
  Stop last;
  Vec from;  ///< Where the centre leaves the first's circle,
  Vec to;    ///< and meets the last's.
  Vec way;   ///< Of unit length.
  double length;
};

/// Walls within this many radii of a corner may be in the way of a body that rounds it.
inline constexpr double crowding = 2.02;

/// About the distance between floats there.
inline double step_at(Vec point) {
  return std::max(std::max(std::abs(point.x), std::abs(point.y)) * 0x1p-23, 0x1p-28);
}

/// How far a body may overlap a wall there. It lets one pass a gap that it exactly fits, and start again from
/// a rounded point of an earlier path.
inline double slack_at(Vec point, double radius) {
  return std::min(std::max(step_at(point), radius * 0x1p-20), radius / 64);
}

/// From a point to the nearest point of a wall.
Vec offset_to(Vec point, const Segment& wall);

/// None if the two are at one place, or their circles leave no room for it.
std::optional<Leg> leg_between(Stop first, Stop last, double radius);

/// How walls meet a leg.
class Contacts {
 public:
  void add(const Leg& leg, const Segment& wall, double radius);
  bool any() const { return kinds_ != 0; }
  /// A point's leg that must change sides along its way does not pass. The path has a corner there instead.
  bool let_pass(const Leg& leg) const;

 private:
  enum Kind : std::uint8_t { on_left = 1, on_right = 2, along = 4, across = 8 };
  unsigned kinds_ = 0;
};

/// Appends the corners of a polygon that lies round the arc from one leg to the next. `is_clear(point)` may
/// ask for shorter sides near one that is not.
template <class IsClear>
void round_corner(Vec corner, Vec from_normal, Vec to_normal, int side, double radius,
                  const IsClear& is_clear, std::vector<glm::vec2>& out, int depth = 0) {
  constexpr double widest_cosine = 0.98;  // 11 degrees, over which the sides are 0.3% longer than the arc.
  const double cosine = dot(from_normal, to_normal);
  if (cosine > widest_cosine) {
    const Vec point = corner + (from_normal + to_normal) * (radius / (1 + cosine));
    if (depth >= 10 || cosine > 1 - 1e-6 || is_clear(point)) return out.push_back(narrow(point));
  }
  // The second term is the one that counts in a half turn.
  const Vec middle = from_normal + to_normal + left_of(from_normal - to_normal) * (cosine < 0 ? side : 0);
  const Vec normal = middle * (1 / length(middle));
  round_corner(corner, from_normal, normal, side, radius, is_clear, out, depth + 1);
  round_corner(corner, normal, to_normal, side, radius, is_clear, out, depth + 1);
}

}  // namespace sightline::detail::paths
