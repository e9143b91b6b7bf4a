// What still lamps gave still groups of points, such as a sprite's corners, in earlier frames. It changes no
// result: a lamp's light is used again only if nothing that it depends on has changed.
#pragma once

#include <memory>
#include <vector>

#include "lighting/direct/direct_light.hpp"

namespace sightline::detail::lighting {

class KeptLight {
 public:
  /// It takes 4 MB, which holds some thousands of sprites. When that is full it starts again.
  static constexpr std::size_t most_floats = std::size_t{1} << 20;

  /// One group's memory. Only one thread may use it.
  class Group {
   public:
    /// As DirectLight::shine, for the group's spots and the n-th of the lamps that reach them.
    bool shine(const DirectLight& direct, std::size_t n, std::size_t lamp, const SpotBlock& spots,
               BlockLight& out, DirectLight::Scratch& scratch) const;
    /// Call this first. It forgets the light if the spots are not those from before.
    void match(std::span<const Spot> spots) const;

   private:
    friend class KeptLight;
    float* lamp_memory(std::size_t n) const;

    float* memory_ = nullptr;  // The spots, and then for each lamp a Note and a value for each spot.
    std::size_t count_ = 0;
    std::size_t lamps_ = 0;  // 0 if there is no memory.
  };

  /// Starts a call. The groups of the last one must not be used again.
  void start();
  /// The memory for these spots. There is none until they have come twice, so those that move take none.
  Group find(std::span<const Spot> spots, ShapeId spared, std::size_t lamps);

 private:
  struct Entry {
    std::uint64_t hash = 0;
    std::uint64_t call = 0;  // The latest to use it.
    ShapeId spared;
    Group group;
  };

  std::vector<Entry> entries_;  // A hash table, in which a new group takes the place of an old one.
  std::unique_ptr<float[]> memory_;
  std::size_t used_ = 0;
  bool is_full_ = false;
  std::uint64_t calls_ = 0;
};

}  // namespace sightline::detail::lighting
