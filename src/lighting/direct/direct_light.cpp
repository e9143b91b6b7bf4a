#include "lighting/direct/direct_light.hpp"

#include "geometry/sort.hpp"

namespace sightline::detail::lighting {

void DirectLight::update(const World& world, const Frame& frame, bool same_lamps) {
  world_ = &world;
  frame_ = &frame;
  measure_world();
  grow(kept_, 2 * std::max(frame.lights.size(), frame.suns.size()));
  // Now and then, lamps that have gone unused give up their casters, which take some kilobytes each.
  for (std::size_t i = updates_ % 64; i < kept_.size(); i += 64) {
    if (kept_[i].update + 64 < updates_) kept_[i].casters.reset();
  }
  if (updates_++ > 0 && same_lamps && quality_ == frame.settings.shadow_quality) return;
  quality_ = frame.settings.shadow_quality;
  shadows_.match(frame.lights.size(), [&](auto i) { return shadow_key(frame.lights[i], quality_, false); });
  reaches_.boxes.clear();
  for (const Light& light : frame.lights) reaches_.boxes.push_back(reach_of(light).grown(0x1p-26));
  reaches_.index();
}

void DirectLight::measure_world() {
  summary_ = world_->summary();
  neighbourhood_ = spread_ = neighbourhood_of(summary_);
  // One far shape makes a world seem sparse. Its heights give another measure of how large things are.
  if (summary_.highest_top > 0)
    spread_ = std::min(spread_, std::ldexp(1.0, std::ilogb(std::max(summary_.highest_top, 16.0F)) + 4));
}

void DirectLight::find(const Bounds& area, std::vector<std::size_t>& out, std::uint32_t receiver) const {
  const auto counts = [&](const auto& light) { return shines(light) && (light.receivers & receiver) != 0; };
  out.clear();
  reaches_.for_each(area, [&](std::size_t light) { counts(lamp(light)) ? out.push_back(light) : void(); });
  sort_items(out.begin(), out.end());
  for (std::size_t light = frame_->lights.size(); light < count(); ++light) {
    if (counts(sun(light))) out.push_back(light);
  }
}

/// Gives the light a new version, and returns true, if it or the world in its reach has changed.
bool DirectLight::compare(std::size_t light, Kept& kept) {
  // A light is compared in its own colour, which saves copying it to make it white.
  const auto differs = [](auto& old, const auto& now) {
    old.color = now.color;
    old.intensity = now.intensity;
    return old != now && (old = now, true);
  };
  const std::array grain{static_cast<double>(quality_), neighbourhood_, spread_};
  bool changed = std::exchange(kept.grain, grain) != grain;
  if (std::exchange(kept.update, updates_) != updates_)
    changed |= is_sun(light) ? differs(kept.sun, sun(light)) : differs(kept.lamp, lamp(light));
  kept.origin.ignore = is_sun(light) ? &sun(light).ignore : &lamp(light).ignore;
  const Revision before = std::exchange(kept.revision, world_->revision());
  if (!changed && before == kept.revision) return false;
  Bounds near = around(kept.origin.centre, is_sun(light) ? unlimited_range : kept.origin.reach);
  if (!is_sun(light)) near.enclose(bounds_of(shadows_[light].key.reach()));
  if (kept.casters) near.enclose(kept.casters->squares());
  const Rect reach = near.rect();
  if (!changed && !world_->changed_since(before, reach)) return false;

  const bool had_shadow = kept.origin.has_shadow;
  kept.origin =
      is_sun(light) ? origin_of(sun(light), quality_) : origin_of(lamp(light), shadows_[light].key.soft());
  ShiningDisc disc;
  if (summary_.raised > 0) disc.find(*world_, kept.origin, walls_);
  kept.origin.has_shadow =
      !is_sun(light) && !disc.is_cut_by_raised() && (disc.is_whole() || !has_raised_wall(kept.origin));
  changed |= kept.origin.has_shadow != had_shadow;
  changed |= std::exchange(kept.disc, disc) != disc;
  const bool is_edited = !changed && summary_.raised > 0 && list_edits(before, reach, kept);
  kept.edited_version = is_edited ? kept.version : 0;
  kept.version = ++versions_;
  return true;
}

/// A Shadow and a mask take a cut disc each in its own way, so light would slip between a flat wall and a
/// raised one that it joins.
bool DirectLight::has_raised_wall(const LightOrigin& lamp) {
  world_->walls_in(around(lamp.centre, lamp.reach).rect(), walls_, {.mask = lamp.mask});
  return std::any_of(walls_.begin(), walls_.end(), [&](const Wall& wall) {
    const ShapeOptions shape = world_->options(wall.shape).value();
    return shape.material == ShapeMaterial::opaque && !is_flat(shape);
  });
}

/// Returns false if any edit in reach is structural, or if there are too many to be worth telling apart.
bool DirectLight::list_edits(Revision since, const Rect& reach, Kept& kept) {
  if (std::exchange(changes_span_, {since, world_->revision()}) != std::pair(since, world_->revision()))
    knows_changes_ = world_->changes_since(since, changes_);
  std::vector<Rect>& boxes = kept.edits;
  std::vector<ShapeId>& shapes = kept.edited;
  constexpr std::size_t most_for_lamp = 32;
  const std::size_t most = kept.origin.is_sun ? 1024 : most_for_lamp;
  boxes.clear();
  boxes.reserve(most_for_lamp);
  shapes.clear();
  shapes.reserve(most_for_lamp);
  for (const WorldChange& change : changes_) {
    if (!touches(change.area, reach)) continue;
    if (change.structural || boxes.size() == most || shapes.size() == most) return false;
    // A move is two changes, which mostly overlap.
    if (boxes.empty() || !touches(boxes.back(), change.area)) boxes.push_back(change.area);
    boxes.back() = enclose(boxes.back(), change.area);
    if (!kept.origin.is_sun && std::find(shapes.begin(), shapes.end(), change.shape) == shapes.end())
      shapes.push_back(change.shape);
  }
  return knows_changes_;
}

bool DirectLight::is_as_it_was(std::size_t light, std::uint64_t version, const Bounds& area) const {
  const Kept& own = kept(light);
  if (version == own.version) return true;
  if (version != own.edited_version || version == 0) return false;
  const RayCone cone(own.origin, area);
  return std::none_of(own.edits.begin(), own.edits.end(), [&](const Rect& edit) {
    return cone.may_meet(bounds_of(edit), is_sun(light) ? endless_u : 1);
  });
}

void DirectLight::prepare_casters(std::span<const std::size_t> lights, const ParallelFor& parallel_for) {
  measure_world();
  stale_.clear();
  for (std::size_t light : lights) {
    Kept& own = kept_[id(light)];
    const bool changed = compare(light, own);
    if (is_sun(light)) continue;
    const bool keeps_casters = summary_.raised > 0 && is_local(light);
    if (keeps_casters && (changed || !own.casters)) stale_.push_back(light);
    if (!keeps_casters) own.casters.reset();
  }
  for_each(parallel_for, stale_.size(), [&](std::size_t i, LightScratch& scratch) {
    Kept& own = kept_[id(stale_[i])];
    const Bounds lit = reach_of(own.lamp).grown(own.origin.reach - own.lamp.range);
    if (own.casters && own.edited_version != 0 &&
        scratch.search.follow_edits(*world_, own.origin, lit, own.edited, *own.casters))
      return;
    if (!own.casters) own.casters = std::make_unique<Casters>();
    scratch.search.start(*world_, own.origin, 0, *own.casters);
    scratch.search.next_round(lit);
  });
}

std::size_t DirectLight::prepare_shadows(std::span<const std::size_t> lights,
                                         const ParallelFor& parallel_for) {
  lamps_.clear();
  for (std::size_t light : lights) {
    if (origin(light).has_shadow) lamps_.push_back(light);
  }
  return shadows_.update(*world_, lamps_, parallel_for);
}

std::size_t DirectLight::work() const {
  std::size_t sum = 0;
  for (const auto& scratch : scratch_) sum += scratch->search.work() + scratch->occlusion.bounds_tested;
  return sum;
}

}  // namespace sightline::detail::lighting
