#include "lighting/direct/direct_light.hpp"

#include "geometry/sort.hpp"
#include "lighting/math/tasks.hpp"

namespace sightline::detail::lighting {

void DirectLight::update(const World& world, const Frame& frame, bool same_lamps) {
  world_ = &world;
  frame_ = &frame;
  ++updates_;
  grow(kept_, count());
  if (same_lamps && quality_ == frame.settings.shadow_quality && updates_ > 1) return;
  quality_ = frame.settings.shadow_quality;
  shadows_.match(frame.lights.size(),
                 [&](std::size_t i) { return shadow_key(frame.lights[i], quality_, false); });
  Bounds centres;
  for (const Light& light : frame.lights) centres.add(widen(light.position));
  reaches_.reset(frame.lights.empty() ? around({0, 0}, 1) : centres.grown(0x1p-20));
  for (const Light& light : frame.lights) reaches_.add(reach_of(light).grown(0x1p-26));
  reaches_.finish();
}

void DirectLight::find(const Bounds& area, std::vector<std::size_t>& out) const {
  out.clear();
  reaches_.for_each(area, [&](std::size_t light) {
    if (shines(lamp(light))) out.push_back(light);
  });
  sort_items(out.begin(), out.end());
  for (std::size_t light = frame_->lights.size(); light < count(); ++light) {
    if (shines(sun(light))) out.push_back(light);
  }
}

bool DirectLight::has_changed(std::size_t light) {
  Kept& kept = kept_[light];
  bool changed = kept.version == 0;
  if (std::exchange(kept.update, updates_) != updates_) {
    // A light is compared in its own colour, which saves copying it to make it white.
    const auto differs = [](auto& old, const auto& now) {
      old.color = now.color;
      old.intensity = now.intensity;
      if (old == now) return false;
      old = now;
      return true;
    };
    changed |= is_sun(light) ? differs(kept.sun, sun(light)) : differs(kept.lamp, lamp(light));
    changed |= std::exchange(kept.is_sun, is_sun(light)) != is_sun(light);
    changed |= std::exchange(kept.quality, quality_) != quality_;
  }
  const Revision before = std::exchange(kept.revision, world_->revision());
  if (changed || before == kept.revision) return changed;
  return is_sun(light) || world_->changed_since(before, shadows_[light].key.reach());
}

std::size_t DirectLight::prepare(std::span<const std::size_t> lights, const ParallelFor& parallel_for) {
  lamps_.clear();
  for (std::size_t light : lights) {
    if (has_changed(light)) kept_[light].version = ++versions_;
    if (!is_sun(light)) lamps_.push_back(light);
  }
  return shadows_.update(*world_, lamps_, parallel_for);
}

void DirectLight::shine(std::size_t light, std::span<const Spot> spots, double pixel, std::span<Color> out,
                        Scratch& scratch) const {
  if (is_sun(light)) return scratch.from_sun(*world_, sun(light), quality_, spots, pixel, out);
  scratch.from_lamp(*world_, lamp(light), shadows_[light], spots, pixel, out);
}

}  // namespace sightline::detail::lighting
