#include "lighting/field/zones.hpp"

#include "geometry/sort.hpp"
#include "lighting/field/validate.hpp"
#include "lighting/math/tasks.hpp"

namespace sightline::detail::lighting {

Result<void> Zones::update(std::span<const AmbientZone> zones) {
  grow(zones_, zones.size());
  grow(boxes_, zones.size());
  bool moved = zones.size() != count_;
  for (std::size_t i = 0; i < zones.size(); ++i) {
    if (i < count_ && zones_[i] == zones[i]) continue;
    if (auto checked = validate(zones[i]); !checked) {
      count_ = 0;
      return in_list("zones", i, checked.error());
    }
    zones_[i] = zones[i];
    Bounds box;
    for (glm::vec2 point : zones[i].points) box.add(widen(point));
    moved = moved || box != boxes_[i];
    boxes_[i] = box;
  }
  count_ = zones.size();
  if (!moved || zones.empty()) return {};
  Bounds area;
  for (std::size_t i = 0; i < count_; ++i) area.enclose(boxes_[i]);
  grid_.reset(area.grown(0x1p-20));
  for (std::size_t i = 0; i < count_; ++i) grid_.add(boxes_[i]);
  grid_.finish();
  return {};
}

void Zones::find(const Bounds& area, std::vector<std::size_t>& out) const {
  out.clear();
  if (count_ > 0) grid_.for_each(area, [&](std::size_t zone) { out.push_back(zone); });
  sort_items(out.begin(), out.end());
}

Color Zones::ambient_at(std::span<const std::size_t> found, Color ambient, Vec point) const {
  for (std::size_t number : found) {
    if (!boxes_[number].holds(point)) continue;
    const AmbientZone& zone = zones_[number];
    bool inside = false;
    Vec a = widen(zone.points.back()) - point;
    for (glm::vec2 corner : zone.points) {
      const Vec b = widen(corner) - point;
      if ((a.y > 0) != (b.y > 0) && turns_left(a, b) == (b.y > 0)) inside = !inside;
      a = b;
    }
    if (!inside) continue;
    double depth = zone.fade;
    for (glm::vec2 corner : zone.points) {
      const Vec b = widen(corner) - point;
      depth = std::min(depth, length(nearest_on_edge(a, b)));
      a = b;
    }
    const auto weight = static_cast<float>(zone.fade > 0 ? depth / zone.fade : 1);
    ambient = ambient * (1 - weight) + zone.ambient * weight;
  }
  return ambient;
}

}  // namespace sightline::detail::lighting
