#include "lighting/shadows/shadow_cache.hpp"

namespace sightline::detail::lighting {

/// Gives each wanted light the spare shadow with its key, if there is one. The rest take whichever they are
/// left with, which is mostly their own of the last frame, with buffers of about the right size.
void ShadowCache::deal_slots(std::size_t count) {
  // A few shadows in one place can be told apart. Any more are built again.
  const auto find = [&](const ShadowKey& key, const auto& is_wanted) -> std::uint32_t& {
    for (std::uint32_t i = 0;; ++i) {
      std::uint32_t& slot = spare_.at(hash_of({key.query.eye.x, key.query.eye.y, key.query.direction}), i);
      if (slot == no_slot || i == 8 || is_wanted(slot)) return slot;
    }
  };
  const auto offer = [&](std::size_t light) {
    holders_[slots_[light]] = light;
    find((*this)[light].key, [](std::uint32_t) { return false; }) = slots_[light];
  };
  spare_.clear();
  holders_.assign(slots_.size(), no_slot);
  for (const auto& [light, key] : wanted_) offer(light);
  for (std::size_t light = count; light < slots_.size(); ++light) offer(light);
  for (const auto& wanted : wanted_) {
    const auto fits = [&](std::uint32_t slot) {
      return holders_[slot] != no_slot && shadows_[slot].key == wanted.second;
    };
    const std::uint32_t slot = find(wanted.second, fits);
    if (slot == no_slot || !fits(slot)) continue;
    const std::size_t holder = holders_[slots_[wanted.first]] = holders_[slot];
    std::swap(slots_[wanted.first], slots_[holder]);
    holders_[slot] = no_slot;
  }
  for (const auto& [light, key] : wanted_) {
    CachedShadow& own = shadows_[slots_[light]];
    own.built = own.built && own.key == key;
    own.key = key;
  }
}

std::size_t ShadowCache::update(const World& world, std::span<const std::size_t> lights,
                                const ParallelFor& threads) {
  stale_.clear();
  for (std::size_t light : lights) {
    CachedShadow& own = shadows_[slots_[light]];
    const Revision before = std::exchange(own.revision, world.revision());
    if (!std::exchange(own.built, true) ||
        (before != own.revision && world.changed_since(before, own.key.reach(), own.key.least_change())))
      stale_.push_back(&own);
  }
  grow(builders_, task_count(threads, stale_.size()));
  for_each_item(threads, stale_.size(), [&](std::size_t i, std::size_t task) {
    builders_[task].build(world, stale_[i]->key, stale_[i]->shadow);
    ++stale_[i]->version;
  });
  return stale_.size();
}

}  // namespace sightline::detail::lighting
