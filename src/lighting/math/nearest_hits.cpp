#include "lighting/math/nearest_hits.hpp"

namespace sightline::detail::lighting {
namespace {

/// Where `added` lies above `old`.
Interval nearer_part(const NearestHits::Stretch& added, const NearestHits::Stretch& old) {
  const Interval both = overlap(added.t, old.t);
  if (both.empty()) return both;
  const double low = added.nearness(both.low) - old.nearness(both.low);
  const double high = added.nearness(both.high) - old.nearness(both.high);
  // Walls that share a corner tie there, up to rounding. Do not split off a stretch for that.
  const double tie = 1e-11 * (std::abs(old.at_0) + std::abs(old.slope));
  if (low <= tie && high <= tie) return {0, 0};
  if (low < -tie) return {both.at(low / (low - high)), both.high};
  if (high < -tie) return {both.low, both.at(low / (low - high))};
  return both;
}

}  // namespace

std::span<const NearestHits::Stretch> NearestHits::search(Interval t) const {
  const auto first = std::partition_point(stretches_.begin(), stretches_.end(),
                                          [&](const Stretch& one) { return one.t.high < t.low; });
  const auto end = std::find_if(first, stretches_.end(), [&](auto& one) { return one.t.low > t.high; });
  return stretches().subspan(first - stretches_.begin(), end - first);
}

bool NearestHits::hides(Interval t, double nearness) const {
  const std::span<const Stretch> touched = over(t);
  return std::all_of(touched.begin(), touched.end(), [&](const Stretch& stretch) {
    const Interval both = overlap(t, stretch.t);
    return both.empty() || std::min(stretch.nearness(both.low), stretch.nearness(both.high)) > nearness;
  });
}

void NearestHits::add(const Stretch& added) {
  const std::span<const Stretch> touched = over(added.t);
  const auto loses = [&](const Stretch& old) { return !nearer_part(added, old).empty(); };
  if (std::none_of(touched.begin(), touched.end(), loses)) return;
  next_.clear();
  const auto append = [&](const Stretch& from, double low, double high) {
    if (low >= high) return;
    if (next_.empty() || next_.back().wall != from.wall)
      next_.push_back({{low, high}, from.at_0, from.slope, from.wall});
    next_.back().t.high = high;
  };
  for (const Stretch& old : touched) {
    const Interval won = nearer_part(added, old);
    append(old, old.t.low, won.empty() ? old.t.high : won.low);
    if (won.empty()) continue;
    append(added, won.low, won.high);
    append(old, won.high, old.t.high);
  }
  if (touched.size() == stretches_.size()) return stretches_.swap(next_);
  const auto first = stretches_.begin() + (touched.data() - stretches_.data());
  stretches_.insert(stretches_.erase(first, first + std::ssize(touched)), next_.begin(), next_.end());
}

void NearestHits::add_seen(Vec first, Vec second, Vec a, Vec b, int wall) {
  double spread = cross(a, b);
  if (spread == 0) return;
  if (spread < 0) std::swap(a, b);
  spread = std::abs(spread);
  // Walls that share a corner get the same t for it, to the bit, so no ray slips between them.
  Interval t;
  t.keep_positive(perp_dot(a, first), perp_dot(a, second));
  t.keep_positive(-perp_dot(b, first), -perp_dot(b, second));
  if (t.empty()) return;
  const double at_0 = perp_dot(first, b - a) / spread;
  add({t, at_0, perp_dot(second, b - a) / spread - at_0, wall});
}

}  // namespace sightline::detail::lighting
