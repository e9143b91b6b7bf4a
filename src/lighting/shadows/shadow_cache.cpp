#include "lighting/shadows/shadow_cache.hpp"

namespace sightline::detail::lighting {

/// Gives each wanted light the spare shadow with its key, if there is one. The rest take whichever they are
/// left with, which is mostly their own of the last frame, with buffers of about the right size.
void ShadowCache::deal_slots(std::size_t count) {
  const auto holder_of = [&](const ShadowKey& key) -> std::uint32_t& {
    return spare_.at(hash_of({key.position.x, key.position.y, key.range, key.direction}));
  };
  const auto offer = [&](std::size_t light) {
    holder_of((*this)[light].key) = static_cast<std::uint32_t>(light);
  };
  spare_.clear();
  for (const auto& [light, key] : wanted_) offer(light);
  for (std::size_t light = count; light < slots_.size(); ++light) offer(light);
  for (const auto& [light, key] : wanted_) {
    const std::uint32_t holder = std::exchange(holder_of(key), no_slot);
    if (holder == no_slot || (*this)[holder].key != key) continue;
    std::swap(slots_[light], slots_[holder]);
    if (holder != light) offer(holder);
  }
  for (const auto& [light, key] : wanted_) {
    CachedShadow& own = shadows_[slots_[light]];
    own.built = own.built && own.key == key;
    own.key = key;
  }
}

std::size_t ShadowCache::update(const World& world, std::span<const std::size_t> lights,
                                const ParallelFor& parallel_for) {
  stale_.clear();
  for (std::size_t light : lights) {
    CachedShadow& own = shadows_[slots_[light]];
    const Revision before = std::exchange(own.revision, world.revision());
    if (!std::exchange(own.built, true) ||
        (before != own.revision && world.changed_since(before, own.key.reach(), own.key.only_structure())))
      stale_.push_back(&own);
  }
  grow(builders_, task_count(parallel_for, stale_.size()));
  for_each_item(parallel_for, stale_.size(), [&](std::size_t i, std::size_t task) {
    builders_[task].build(world, stale_[i]->key, stale_[i]->shadow);
  });
  return stale_.size();
}

}  // namespace sightline::detail::lighting
