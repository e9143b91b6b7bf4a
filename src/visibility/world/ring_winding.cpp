#include "visibility/world/ring_winding.hpp"

#include <algorithm>

namespace sightline::detail {

namespace {

bool is_lower_corner(Vec a, Vec b) { return a.x != b.x ? a.x < b.x : a.y < b.y; }

bool may_meet(Vec a, Vec b, Vec c, Vec d) {
  return touches({narrow(a), narrow(b)}, {narrow(c), narrow(d)}) && turn(a, b, c) * turn(a, b, d) <= 0 &&
         turn(c, d, a) * turn(c, d, b) <= 0;
}

}  // namespace

int convex_winding(std::span<const Vec> ring) {
  if (ring.size() < 3) return 0;
  Vec before = ring[ring.size() - 2];
  Vec corner = ring.back();
  const int winding = turn(before, corner, ring[0]);
  // A star turns one way at every corner too, but goes back and forth more than once.
  int reversals = 0;
  for (const Vec after : ring) {
    if (turn(before, corner, after) != winding) return 0;
    reversals += is_lower_corner(before, corner) != is_lower_corner(corner, after) ? 1 : 0;
    before = corner;
    corner = after;
  }
  return reversals == 2 ? winding : 0;
}

int simple_winding(std::span<const Vec> ring) {
  const std::size_t count = ring.size();
  if (const int winding = convex_winding(ring); winding != 0 || count < 4) return winding;
  const auto at = [&](std::size_t i) { return ring[i < count ? i : i - count]; };
  // A wall that has no length, or folds back along the last, makes two that are not neighbours meet.
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t j = i + 2; j < count - (i == 0 ? 1 : 0); ++j) {
      if (may_meet(ring[i], ring[i + 1], ring[j], at(j + 1))) return 0;
    }
  }
  const auto lowest =
      static_cast<std::size_t>(std::min_element(ring.begin(), ring.end(), is_lower_corner) - ring.begin());
  return turn(at(lowest + count - 1), ring[lowest], at(lowest + 1));
}

}  // namespace sightline::detail
