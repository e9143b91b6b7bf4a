#include "lighting/direct/direct_light.hpp"

#include "geometry/sort.hpp"
#include "lighting/math/tasks.hpp"

namespace sightline::detail::lighting {

void DirectLight::update(const World& world, const Frame& frame, bool same_lamps) {
  world_ = &world;
  frame_ = &frame;
  ++updates_;
  measure_world();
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

void DirectLight::measure_world() {
  summary_ = world_->summary();
  neighbourhood_ = spread_ = neighbourhood_of(summary_);
  // One far shape makes a world seem sparse. Its heights give another measure of how large things are.
  if (summary_.highest_top > 0)
    spread_ = std::min(spread_, std::ldexp(1.0, std::ilogb(std::max(summary_.highest_top, 16.0F)) + 4));
}

LightOrigin DirectLight::origin(std::size_t light) const {
  if (is_sun(light)) return LightOrigin::of(sun(light), quality_);
  LightOrigin origin = LightOrigin::of(lamp(light), shadows_[light].key.soft());
  origin.has_shadow = !kept_[light].disc.is_cut_by_raised();
  return origin;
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

void DirectLight::compare(std::size_t light) {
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
  changed |= std::exchange(kept.spread, spread_) != spread_;
  const Revision before = std::exchange(kept.revision, world_->revision());
  if (!changed && before == kept.revision) return;
  const Rect reach = is_sun(light) ? Rect() : shadows_[light].key.reach();
  if (!changed && !is_sun(light) && !world_->changed_since(before, reach)) return;
  changed |= update_disc(light);
  const bool is_edited = !changed && kept.has_casters && list_edits(before, reach, kept.edits);
  kept.edited_version = is_edited ? kept.version : 0;
  kept.version = ++versions_;
}

/// Returns whether the part of the disc that shines has changed.
bool DirectLight::update_disc(std::size_t light) {
  Kept& kept = kept_[light];
  ShiningDisc disc;
  if (summary_.raised > 0 && !is_sun(light)) disc.find(*world_, origin(light), walls_);
  if (disc.is_cut_by_raised()) {
    if (!open_builder_) open_builder_ = std::make_unique<ShadowBuilder>();
    if (!kept.open_shadow) kept.open_shadow = std::make_unique<CachedShadow>();
    CachedShadow& open = *kept.open_shadow;
    open.key = shadows_[light].key;
    open.key.mask = 0;
    open_builder_->build(*world_, open.key, open.shadow);
    ++open.version;
  }
  return std::exchange(kept.disc, disc) != disc;
}

/// Returns false if any edit in reach is structural, or if there are too many to be worth telling apart.
bool DirectLight::list_edits(Revision since, const Rect& reach, std::vector<Rect>& out) {
  if (changes_span_[0] != since || changes_span_[1] != world_->revision()) {
    changes_span_[0] = since;
    changes_span_[1] = world_->revision();
    knows_changes_ = world_->changes_since(since, changes_);
  }
  out.clear();
  for (const WorldChange& change : changes_) {
    if (!touches(change.area, reach)) continue;
    if (change.structural || out.size() == most_edits) return false;
    // A move is two changes, which mostly overlap.
    if (!out.empty() && touches(out.back(), change.area)) {
      out.back() = enclose(out.back(), change.area);
    } else {
      out.push_back(change.area);
    }
  }
  return knows_changes_;
}

bool DirectLight::is_as_it_was(std::size_t light, std::uint64_t version, const Bounds& area) const {
  const Kept& kept = kept_[light];
  if (version == kept.version) return true;
  if (version != kept.edited_version || version == 0) return false;
  const RayCone cone(origin(light), area);
  return std::none_of(kept.edits.begin(), kept.edits.end(),
                      [&](const Rect& edit) { return cone.may_meet(bounds_of(edit), 1); });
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
  measure_world();
  lamps_.clear();
  stale_.clear();
  for (std::size_t light : lights) {
    Kept& kept = kept_[light];
    const std::uint64_t old_version = kept.version;
    compare(light);
    const bool keeps_casters = !is_sun(light) && summary_.raised > 0 && lamp(light).range <= neighbourhood_;
    if (keeps_casters && (kept.version != old_version || !kept.has_casters)) stale_.push_back(light);
    if (!kept.has_casters) kept.edited_version = 0;
    if (keeps_casters) kept.edits.reserve(most_edits);
    kept.has_casters = keeps_casters;
    if (!is_sun(light) && !kept.disc.is_cut_by_raised()) lamps_.push_back(light);
  }
  const std::size_t built = shadows_.update(*world_, lamps_, parallel_for);

  for (std::size_t light : stale_) {
    if (!kept_[light].casters) kept_[light].casters = take_caster_list(light);
  }
  grow(scratch_, task_count(parallel_for, stale_.size()));
  for_each_item(parallel_for, stale_.size(), [&](std::size_t i, std::size_t task) {
    const std::size_t light = stale_[i];
    CasterSearch& search = scratch_[task].search();
    Kept& kept = kept_[light];
    const Bounds reach = reach_of(lamp(light)).grown(origin(light).reach - lamp(light).range);
    if (kept.edited_version != 0 && search.mend(*world_, origin(light), reach, kept.edits, *kept.casters))
      return;
    search.start(*world_, origin(light), 0, *kept.casters);
    search.next_round(reach);
    kept.casters->leave_room();
  });
  return built;
}

}  // namespace sightline::detail::lighting
