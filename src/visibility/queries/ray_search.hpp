// Finding the leaves of a tree of boxes that lie along a ray.
#pragma once

#include <algorithm>
#include <array>

#include "visibility/world/wall_store.hpp"

namespace sightline::detail {

/// A factor that keeps the rounding of a distance along a ray from deciding anything.
inline constexpr double ray_slack = 1 + 0x1p-30;

/// Distances are in lengths of the ray.
class RaySearch {
 public:
  /// Finds every box that the ray passes within `margin` of.
  RaySearch(Vec eye, Vec ray, double margin = 0)
      : eye_(eye),
        inverse_{ray.x == 0 ? 0x1p200 : 1 / ray.x, ray.y == 0 ? 0x1p200 : 1 / ray.y},
        pad_{margin + 0x1p-30, margin + 0x1p-30} {
  }  // A little more, so that a ray along a box's side is in it.

  /// A little less than how far along the ray a box begins; beyond all reach if the ray misses it.
  double entry(const Rect& box) const {
    const Vec low = widen(box.min) - eye_ - pad_;
    const Vec high = widen(box.max) - eye_ + pad_;
    const Vec a{low.x * inverse_.x, low.y * inverse_.y};
    const Vec b{high.x * inverse_.x, high.y * inverse_.y};
    const double enters = std::max(std::max(std::min(a.x, b.x), std::min(a.y, b.y)), 0.0);
    const double leaves = std::min(std::max(a.x, b.x), std::max(a.y, b.y));
    return enters <= leaves * ray_slack ? enters : 0x1p300;
  }

  /// Calls `visit(item)` for the leaves that begin within `reach`, roughly nearest first. `visit` may shorten
  /// `reach`, or end the search by making it negative.
  template <class Visit>
  void for_each_leaf(const BoxTree& tree, const double& reach, Visit&& visit) const {
    if (!tree.empty() && entry(tree.root().box) <= reach * ray_slack)
      descend(tree, tree.root(), reach, visit);
  }

  /// Likewise, but calls `visit(index)` for each wall in those leaves, loose or settled.
  template <class Visit>
  void for_each_wall(const WallStore& walls, const double& reach, Visit&& visit) const {
    for (const BoxTree* tree : {&walls.settled(), &walls.loose()}) {
      for_each_leaf(*tree, reach, [&](BoxTree::Item item) {
        for (std::uint32_t index = item[0]; index < item[1]; ++index) visit(index);
      });
    }
  }

 private:
  template <class Visit>
  void descend(const BoxTree& tree, const BoxTree::Node& node, const double& reach, Visit& visit) const {
    if (node.is_leaf()) return visit(node.children);
    const std::array<double, 2> entries{entry(tree.child(node, 0).box), entry(tree.child(node, 1).box)};
    const int nearer = entries[1] < entries[0] ? 1 : 0;
    if (entries[nearer] > reach * ray_slack) return;
    descend(tree, tree.child(node, nearer), reach, visit);
    if (entries[1 - nearer] <= reach * ray_slack) descend(tree, tree.child(node, 1 - nearer), reach, visit);
  }

  Vec eye_;
  Vec inverse_;
  Vec pad_;
};

}  // namespace sightline::detail
