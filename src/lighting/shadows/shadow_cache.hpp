// Shadows, kept from frame to frame for as long as nothing that they depend on changes.
#pragma once

#include <memory>
#include <utility>

#include "lighting/math/structure_watch.hpp"
#include "lighting/shadows/shadow.hpp"
#include "sightline/frame.hpp"

namespace sightline::detail::lighting {

struct CachedShadow {
  ShadowKey key;
  Shadow shadow;
  /// Goes up with a new key, and with any edit in reach. With the address of this, which never changes, it
  /// tells whether something worked out from the shadow is still good.
  std::uint64_t version = 0;
  std::size_t slot = 0;  ///< Its place in the cache, while slots are being dealt.
  Revision revision;     ///< When it was last known to be right.
  bool built = false;
};

/// Holds one shadow for each light of a list, and so never more than the longest list has had. A shadow
/// follows its key, wherever the light moves in the list.
class ShadowCache {
 public:
  /// Starts a frame with `count` lights, whose keys are `key_of(index)`. It builds nothing.
  template <class KeyOf>
  void match(std::size_t count, const KeyOf& key_of) {
    while (slots_.size() < count) slots_.push_back(std::make_unique<CachedShadow>());
    wanted_.clear();
    for (std::size_t i = 0; i < count; ++i) {
      ShadowKey key = key_of(i);
      if (key != slots_[i]->key) wanted_.push_back({i, std::move(key)});
    }
    if (!wanted_.empty()) deal_slots(count);
  }

  /// Brings the shadows of these lights, each named once, up to date. Returns how many had to be built.
  std::size_t update(const World& world, std::span<const std::size_t> lights,
                     const ParallelFor& parallel_for);

  /// The shadow is right only once it has been updated.
  const CachedShadow& operator[](std::size_t light) const { return *slots_[light]; }

 private:
  /// A light whose slot holds another key.
  struct Wanted {
    std::size_t light;
    ShadowKey key;
  };

  void deal_slots(std::size_t count);

  std::vector<std::unique_ptr<CachedShadow>> slots_;
  std::vector<Wanted> wanted_;
  std::vector<CachedShadow*> spare_;
  std::vector<CachedShadow*> stale_;
  StructureWatch watch_;
  std::vector<ShadowBuilder> builders_;
};

}  // namespace sightline::detail::lighting
