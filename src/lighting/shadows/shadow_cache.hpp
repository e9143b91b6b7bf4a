// Shadows, kept from frame to frame for as long as nothing that they depend on changes.
#pragma once

#include "lighting/math/slot_table.hpp"
#include "lighting/math/tasks.hpp"
#include "lighting/shadows/shadow.hpp"

namespace sightline::detail::lighting {

struct CachedShadow {
  ShadowKey key;
  Shadow shadow;
  Revision revision;  ///< When it was last known to be right.
  bool built = false;
  std::uint64_t version = 0;  ///< It rises each time that the shadow is built.
};

/// Holds one shadow for each light of a list, and so never more than the longest list has had. A shadow keeps
/// its slot, and follows its key wherever the light moves in the list.
class ShadowCache {
 public:
  /// Starts a frame with `count` lights, whose keys are `key_of(index)`. It builds nothing.
  template <class KeyOf>
  void match(std::size_t count, const KeyOf& key_of) {
    while (slots_.size() < count) slots_.push_back(static_cast<std::uint32_t>(slots_.size()));
    grow(shadows_, count);
    wanted_.clear();
    for (std::size_t i = 0; i < count; ++i) {
      ShadowKey key = key_of(i);
      if (key != (*this)[i].key) wanted_.emplace_back(i, std::move(key));
    }
    if (!wanted_.empty()) deal_slots(count);
  }

  /// Brings the shadows of these lights, each named once, up to date. Returns how many had to be built.
  std::size_t update(const World& world, std::span<const std::size_t> lights, const ParallelFor& threads);

  std::size_t slot_of(std::size_t light) const { return slots_[light]; }
  /// The shadow is right only once it has been updated.
  const CachedShadow& operator[](std::size_t light) const { return shadows_[slots_[light]]; }

 private:
  void deal_slots(std::size_t count);

  std::vector<CachedShadow> shadows_;
  std::vector<std::uint32_t> slots_;
  std::vector<std::size_t> holders_;                       // The light in each slot that is spare.
  std::vector<std::pair<std::size_t, ShadowKey>> wanted_;  // The lights whose slots hold other keys.
  SlotTable spare_;
  std::vector<CachedShadow*> stale_;
  std::vector<ShadowBuilder> builders_;
};

}  // namespace sightline::detail::lighting
