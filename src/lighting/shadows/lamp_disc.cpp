#include "lighting/shadows/lamp_disc.hpp"

namespace sightline::detail::lighting {

namespace {

/// Twice the area between a chord and the arc behind it. Its ends are in the circle, and turn toward +y.
double twice_beyond_chord(Vec from, Vec to, double radius) {
  const double across = std::abs(perp_dot(from, to));
  const double along = dot(from, to);
  return radius * radius * quick_angle(along, across) - across;
}

}  // namespace

void LampDisc::add_slice(Vec first, Vec second, bool arc) {
  if (arc) {
    first = unit(first) * radius_;
    second = unit(second) * radius_;
  }
  if (perp_dot(first, second) <= 0) return;
  if (arc && !slices_.empty()) {
    Slice& last = slices_.back();
    const Vec gap = first - last.second;
    const bool under_half_turn =
        dot(last.first, second) > 0 || perp_dot(last.first, second) > 0.1 * radius_ * radius_;
    // The polygon's vertices are rounded, so its triangles meet only nearly.
    if (last.arc && dot(gap, gap) < 1e-8 * radius_ * radius_ && under_half_turn) {
      last.second = second;
      return;
    }
  }
  slices_.push_back({first, second, arc});
}

void LampDisc::reset(std::span<const Sliver> fan, double radius) {
  radius_ = radius;
  slices_.clear();
  for (const Sliver& sliver : fan) {
    const Vec a = sliver.first * sliver.first_length;
    const Vec b = sliver.second * sliver.second_length;
    const Interval inside = within_circle(a, b, radius);
    if (inside.empty()) {
      add_slice(a, b, true);
      continue;
    }
    if (inside.low > 0) add_slice(a, mix(a, b, inside.low), true);
    add_slice(mix(a, b, inside.low), mix(a, b, inside.high), false);
    if (inside.high < 1) add_slice(mix(a, b, inside.high), b, true);
  }
  area_ = 0;
  for (const Slice& slice : slices_) {
    area_ += slice.arc ? radius * radius * angle_between(slice.first, slice.second) / 2
                       : perp_dot(slice.first, slice.second) / 2;
  }
  whole_ = area_ > pi * radius * radius * (1 - 1e-6);
}

double LampDisc::hidden_by(Vec a, Vec b) const {
  if (a == b) return 0;
  if (perp_dot(a, b) < 0) std::swap(a, b);
  const Interval inside = within_circle(a, b, radius_);
  if (inside.empty()) return 0;
  const auto beyond_arc = [&](Vec from, Vec to) { return twice_beyond_chord(from, to, radius_); };
  if (whole_) return beyond_arc(mix(a, b, inside.low), mix(a, b, inside.high)) / 2;
  double twice = 0;
  for (const Slice& slice : slices_) {
    const double past_first[2] = {perp_dot(slice.first, a), perp_dot(slice.first, b)};
    const double before_second[2] = {perp_dot(a, slice.second), perp_dot(b, slice.second)};
    if (std::min(std::max(past_first[0], past_first[1]), std::max(before_second[0], before_second[1])) < 0)
      continue;
    Interval part = inside;
    for (const double* at : {past_first, before_second}) {
      if (std::min(at[0], at[1]) < 0) part.keep_positive(at[0], at[1]);
    }
    if (part.empty()) continue;
    const Vec from = mix(a, b, part.low);
    const Vec to = mix(a, b, part.high);
    if (slice.arc) {
      twice += beyond_arc(from, to);
      continue;
    }
    // How many times farther the real wall is, in the two directions. Below 1 it hides this one.
    const Vec wall = slice.second - slice.first;
    const double spread = perp_dot(slice.first, wall);
    const double divisor = perp_dot(from, wall) * perp_dot(to, wall);
    if (divisor > 0) twice += std::max(0.0, perp_dot(from, to) * (spread * spread / divisor - 1));
  }
  return twice / 2;
}

}  // namespace sightline::detail::lighting
