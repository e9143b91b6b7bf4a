#include "lighting/direct/direct_light.hpp"

#include "geometry/sort.hpp"
#include "lighting/math/tasks.hpp"

namespace sightline::detail::lighting {

void DirectLight::update(const World& world, const Frame& frame, bool same_lamps) {
  world_ = &world;
  frame_ = &frame;
  ++updates_;
  summary_ = world.summary();
  neighbourhood_ = neighbourhood_of(summary_);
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
  changed |= std::exchange(kept.neighbourhood, neighbourhood_) != neighbourhood_;
  const Revision before = std::exchange(kept.revision, world_->revision());
  if (changed || before == kept.revision) return changed;
  return is_sun(light) || world_->changed_since(before, shadows_[light].key.reach());
}

/// Once there are many lists, it takes that of a lamp which this frame has not used, if it soon finds one.
std::unique_ptr<Casters> DirectLight::take_caster_list(std::size_t light) {
  for (int tries = 0; tries < 16 && holders_.size() >= most_caster_lists; ++tries) {
    next_holder_ = (next_holder_ + 1) % holders_.size();
    Kept& holder = kept_[holders_[next_holder_]];
    if (holder.update == updates_) continue;
    holders_[next_holder_] = light;
    holder.has_casters = false;
    return std::move(holder.casters);
  }
  holders_.push_back(light);
  return std::make_unique<Casters>();
}

std::size_t DirectLight::prepare(std::span<const std::size_t> lights, const ParallelFor& parallel_for) {
  summary_ = world_->summary();
  neighbourhood_ = neighbourhood_of(summary_);
  lamps_.clear();
  stale_.clear();
  for (std::size_t light : lights) {
    Kept& kept = kept_[light];
    const bool changed = has_changed(light);
    if (changed) kept.version = ++versions_;
    const bool keeps_casters = !is_sun(light) && summary_.raised > 0 && lamp(light).range <= neighbourhood_;
    if (keeps_casters && (changed || !kept.has_casters)) stale_.push_back(light);
    kept.has_casters = keeps_casters;
    if (!is_sun(light)) lamps_.push_back(light);
  }
  const std::size_t built = shadows_.update(*world_, lamps_, parallel_for);

  for (std::size_t light : stale_) {
    if (!kept_[light].casters) kept_[light].casters = take_caster_list(light);
  }
  grow(scratch_, task_count(parallel_for, stale_.size()));
  for_each_item(parallel_for, stale_.size(), [&](std::size_t i, std::size_t task) {
    const std::size_t light = stale_[i];
    CasterSearch& search = scratch_[task].search();
    search.start(*world_, origin(light), 0, *kept_[light].casters);
    search.next_round(reach_of(lamp(light)).grown(lamp(light).range / 1000.0));
  });
  return built;
}

}  // namespace sightline::detail::lighting
