#include "lighting/zones/zones.hpp"

#include "geometry/sort.hpp"
#include "lighting/math/lanes.hpp"
#include "lighting/math/rules.hpp"
#include "lighting/math/slot_table.hpp"
#include "lighting/math/tasks.hpp"

#define SIGHTLINE_KERNELS "lighting/zones/zone_kernel.inl"
#include "lighting/math/compile_kernels.inl"

namespace sightline::detail::lighting {

Result<void> Zones::update(std::span<const AmbientZone> zones) {
  grow(zones_, zones.size());
  const std::size_t before = grid_.boxes.size();
  bool moved = zones.size() != before;
  grid_.boxes.resize(zones.size());
  has_ = {};
  has_heights_ = false;
  for (std::size_t i = 0; i < zones.size(); ++i) {
    for (ZoneField field : zone_fields)
      has_[static_cast<int>(field)] |= value_of(zones[i], field).has_value();
    has_heights_ |= has_heights(zones[i]);
    if (i < before && zones_[i] == zones[i]) continue;
    if (auto checked = validate(zones[i]); !checked) {
      grid_.boxes.clear();
      return in_list("zones", i, checked.error());
    }
    zones_[i] = zones[i];
    Bounds box;
    for (glm::vec2 point : zones[i].points) box.add(widen(point));
    moved |= std::exchange(grid_.boxes[i], box) != box;
  }
  if (moved) grid_.index();
  return {};
}

void Zones::find(const Bounds& area, std::vector<std::size_t>& out) const {
  out.clear();
  grid_.for_each(area, [&](std::size_t zone) { out.push_back(zone); });
  sort_items(out.begin(), out.end());
}

Color Zones::at(std::span<const std::size_t> found, ZoneField field, const LightingSettings& settings,
                Vec point, double height) const {
  Color color = value_of(settings, field);
  for (std::size_t number : found) {
    const AmbientZone& zone = zones_[number];
    const std::optional<Color> own = value_of(zone, field);
    if (!own || !grid_.boxes[number].holds(point) || !holds_at(zone, height)) continue;
    bool inside = false;
    double squared = static_cast<double>(zone.fade) * zone.fade;
    Vec a = widen(zone.points.back()) - point;
    for (glm::vec2 corner : zone.points) {
      const Vec b = widen(corner) - point;
      if ((a.y > 0) != (b.y > 0) && turns_left(a, b) == (b.y > 0)) inside = !inside;
      const Vec nearest = nearest_on(std::exchange(a, b), b);
      squared = std::min(squared, dot(nearest, nearest));
    }
    if (!inside) continue;
    const auto weight = static_cast<float>(zone.fade > 0 ? std::sqrt(squared) / zone.fade : 1);
    color = color * (1 - weight) + *own * weight;
  }
  return color;
}

const TileImage<float>* ZonePainter::paint(const Zones& all, ZoneField field,
                                           const LightingSettings& settings, const Lids& lids,
                                           const Canvas& on) {
  if (!all.any_has(field)) return nullptr;
  all.find(on.world_area().grown(2 * on.pixel), found);
  std::erase_if(found, [&](std::size_t number) {
    const AmbientZone& zone = all.all()[number];
    return !value_of(zone, field) || (lids.tiles().empty() && !holds_at(zone, settings.floor));
  });
  if (found.empty()) return nullptr;
  const Color outside = value_of(settings, field);
  const auto change_of = [&](const AmbientZone& zone) {
    return value_of(zone, field).value_or(outside) - outside;
  };
  std::uint64_t hash = all.any_has_heights() ? lids.version() : 0;
  for (std::size_t number : found) {
    const AmbientZone& zone = all.all()[number];
    const Color change = change_of(zone);
    hash = hash_of({change.x, change.y, change.z, zone.fade, zone.bottom, zone.top}, hash);
    for (glm::vec2 point : zone.points) hash = hash_of({point.x, point.y}, hash);
  }
  if (std::exchange(key, hash) == hash && canvas == on) return &image;
  canvas = on;
  image.reset(tiles_of({0, 0, on.width, on.height}), TileImage<float>::zero);
  covers.assign(tile_area, 0);
  for (std::size_t number : found) SIGHTLINE_FASTEST(paint_zone)
  (all.all()[number], change_of(all.all()[number]), settings.floor, lids, *this);
  return &image;
}

}  // namespace sightline::detail::lighting
