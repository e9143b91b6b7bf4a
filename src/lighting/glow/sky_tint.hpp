// What glass and mist leave of the sky's light, in each direction in the plane.
#pragma once

#include "lighting/glow/plan.hpp"
#include "lighting/math/bounds.hpp"
#include "visibility/queries/tint.hpp"

namespace sightline::detail::lighting {

/// It lists the boxes of the glass and mist that stand on the floor, so that most rays need no tracing.
class SkyTint {
 public:
  /// An opening to the sky is measured by so many rays for each turn that it spans, and by at least one.
  static constexpr int rays_in_turn = 96;

  /// Call this after each run of edits.
  void follow(const World& world, const GlowPlan& plan) {
    floor_ = plan.floor;
    before_.swap(boxes_);
    if (plan.has_sky()) tinting_boxes(world, floor_, 128, boxes_);
  }
  bool is_clear() const { return boxes_.empty(); }
  /// Whether any of them touches the area, or did before the last edits.
  bool has_been_in(const Bounds& area) const {
    const auto is_in = [&](const Rect& box) { return area.touches(bounds_of(box)); };
    return std::any_of(boxes_.begin(), boxes_.end(), is_in) ||
           std::any_of(before_.begin(), before_.end(), is_in);
  }
  /// About the size of the smallest one near a point, plus half the distance to that.
  double scale_at(Vec point) const {
    double scale = unlimited_range;
    for (const Rect& rect : boxes_) {
      const Bounds box = bounds_of(rect);
      scale = std::min(scale, (box.radius() + length(clamp_between(point, box.min, box.max) - point)) / 2);
    }
    return scale;
  }

  /// For the direction that is so many turns from +x.
  Color along(const World& world, Vec eye, double turns) const {
    if (is_clear()) return Color(1);
    const Vec ray = stored(narrow(heading(turns * 2 * pi) * (2.0 * coordinate_limit)));
    const auto is_met = [&](const Rect& rect) {
      const Vec to_middle = bounds_of(rect).centre() - eye;
      const Vec half = bounds_of(rect).size() * 0.5;
      return std::abs(perp_dot(ray, to_middle)) <= dot(half, {std::abs(ray.y), std::abs(ray.x)}) &&
             dot(ray, to_middle) >= -dot(half, {std::abs(ray.x), std::abs(ray.y)});
    };
    if (std::none_of(boxes_.begin(), boxes_.end(), is_met)) return Color(1);
    return tint_along(world, {narrow(eye), floor_}, ray, 0);
  }

 private:
  float floor_ = 0;
  std::vector<Rect> boxes_;
  std::vector<Rect> before_;
};

}  // namespace sightline::detail::lighting
