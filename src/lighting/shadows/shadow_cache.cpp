#include "lighting/shadows/shadow_cache.hpp"

#include "geometry/assert.hpp"
#include "geometry/sort.hpp"
#include "lighting/math/tasks.hpp"

namespace sightline::detail::lighting {

/// Gives each wanted light the spare shadow with its key, if there is one. The rest take whichever they are
/// left with, which is mostly their own of the last frame, with buffers of about the right size.
void ShadowCache::deal_slots(std::size_t count) {
  spare_.clear();
  const auto offer = [&](std::size_t slot) {
    slots_[slot]->slot = slot;
    if (slots_[slot]->built) spare_.push_back(slots_[slot].get());
  };
  for (const Wanted& wanted : wanted_) offer(wanted.light);
  for (std::size_t slot = count; slot < slots_.size(); ++slot) offer(slot);
  const auto place = [](const ShadowKey& key) { return std::pair(key.position.x, key.position.y); };
  sort_items(spare_.begin(), spare_.end(), [&](auto* a, auto* b) { return place(a->key) < place(b->key); });

  constexpr std::size_t taken = ~std::size_t{0};
  for (const Wanted& wanted : wanted_) {
    auto found = std::partition_point(spare_.begin(), spare_.end(),
                                      [&](auto* spare) { return place(spare->key) < place(wanted.key); });
    for (; found != spare_.end() && place((*found)->key) == place(wanted.key); ++found) {
      if ((*found)->slot == taken || (*found)->key != wanted.key) continue;
      const std::size_t from = (*found)->slot;
      slots_[wanted.light]->slot = from;
      slots_[wanted.light].swap(slots_[from]);
      (*found)->slot = taken;
      break;
    }
  }
  for (const Wanted& wanted : wanted_) {
    CachedShadow& slot = *slots_[wanted.light];
    if (slot.slot == taken) continue;
    slot.key = wanted.key;
    slot.built = false;
  }
}

std::size_t ShadowCache::update(const World& world, std::span<const std::size_t> lights,
                                const ParallelFor& parallel_for) {
  stale_.clear();
  const Revision now = world.revision();
  for (std::size_t light : lights) {
    SIGHTLINE_ASSERT(light < slots_.size());
    CachedShadow& slot = *slots_[light];
    const Rect reach = slot.key.reach();
    if (!slot.built || (slot.revision != now && world.changed_since(slot.revision, reach))) {
      ++slot.version;
      if (!slot.built || !slot.key.only_structure() || watch_.changed_since(world, slot.revision, reach))
        stale_.push_back(&slot);
    }
    slot.revision = now;
    slot.built = true;
  }
  grow(builders_, task_count(parallel_for, stale_.size()));
  for_each_item(parallel_for, stale_.size(), [&](std::size_t i, std::size_t task) {
    builders_[task].build(world, stale_[i]->key, stale_[i]->shadow);
  });
  return stale_.size();
}

}  // namespace sightline::detail::lighting
