#include "lighting/glow/line_share.hpp"

#define SIGHTLINE_KERNELS "lighting/glow/line_share.inl"
#include "lighting/math/compile_kernels.inl"

namespace sightline::detail::lighting {
namespace {

/// Positive to the left of the line through `point` along `direction`.
Plane plane_left_of(Vec point, Vec direction) {
  const glm::vec2 normal = narrow(left_of(direction));
  return {normal.x, normal.y, static_cast<float>(-perp_dot(direction, point))};
}

}  // namespace

void LineShares::clear(Vec lamp) {
  lamp_ = lamp;
  count_ = 0;
  ends_.clear();
}

void LineShares::add(Vec from, Vec to) {
  constexpr std::size_t block = std::size_t{4} * most_lanes;
  const std::size_t lane = count_++ % most_lanes;
  if (lane == 0) ends_.resize(ends_.size() + block);
  const double values[] = {from.x - lamp_.x, from.y - lamp_.y, to.x - lamp_.x, to.y - lamp_.y};
  for (std::size_t i = 0; i < 4; ++i)
    ends_[ends_.size() - block + i * most_lanes + lane] = static_cast<float>(values[i]);
}

std::span<const float> LineShares::measure(const Shadow& shadow) {
  triangles_.clear();
  const auto add_triangle = [&](Vec apex, Vec first, Vec second, Vec first_end, Vec second_end,
                                const std::array<float, 4>& value) {
    triangles_.push_back({plane_left_of(apex, first), plane_left_of(apex, second * -1),
                          plane_left_of(apex + first_end, second_end - first_end), value});
  };
  if (count_ > 0 && shadow.outlines.size() > 1) {
    const Vec eye = widen(shadow.outlines[0].point);
    const OutlinePoint* from = &shadow.outlines.back();
    for (const OutlinePoint& to : std::span(shadow.outlines).subspan(1)) {
      const Vec first = widen(from->point) - eye;
      const Vec second = widen(to.point) - eye;
      if (!from->shadow_follows && perp_dot(first, second) > 0)
        add_triangle(eye - lamp_, first, second, first, second, {1, 0, 0, 0});
      from = &to;
    }
    for (const Sliver& sliver : shadow.slivers) {
      add_triangle(sliver.apex - lamp_, sliver.first, sliver.second, sliver.first * sliver.first_length,
                   sliver.second * sliver.second_length, sliver.value);
    }
  }
  shares_.resize(count_ + most_lanes);
  SIGHTLINE_FASTEST(share_along_lines)(triangles_, ends_.data(), count_, shares_.data());
  return std::span(shares_).first(count_);
}

}  // namespace sightline::detail::lighting
