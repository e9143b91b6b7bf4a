#include "lighting/shadows/lamp_disc.hpp"

#define SIGHTLINE_KERNELS "lighting/shadows/lamp_disc_kernel.inl"
#include "lighting/math/compile_kernels.inl"

namespace sightline::detail::lighting {

void LampDisc::add_slice(Vec first, Vec second, bool arc) {
  if (arc) std::tie(first, second) = std::pair(unit(first) * radius_, unit(second) * radius_);
  if (perp_dot(first, second) <= 0) return;
  if (arc && !slices_.empty()) {
    Slice& last = slices_.back();
    const Vec gap = first - last.second;
    const bool is_narrow =
        dot(last.first, second) > 0 || perp_dot(last.first, second) > 0.1 * radius_ * radius_;
    // The polygon's vertices are rounded, so its triangles meet only nearly.
    if (last.arc && dot(gap, gap) < 1e-8 * radius_ * radius_ && is_narrow) return void(last.second = second);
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
  for (const auto& [first, second, arc] : slices_)
    area_ += (arc ? radius * radius * angle_between(first, second) : perp_dot(first, second)) / 2;
  whole_ = area_ > pi * radius * radius * (1 - 1e-6);
}

LampDisc::Samples LampDisc::hidden_by(const Spokes& spokes, const Samples& mixes) const {
  Samples areas;
  const auto slices = std::span(slices_).first(whole_ ? 0 : slices_.size());
  SIGHTLINE_FASTEST(hidden_areas)(spokes, radius_, slices, mixes.data(), areas.data());
  return areas;
}

}  // namespace sightline::detail::lighting
