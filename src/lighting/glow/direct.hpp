// The light that reaches the patches straight from lamps and suns.
#pragma once

#include "lighting/direct/ray_bundle.hpp"
#include "lighting/glow/line_share.hpp"
#include "lighting/glow/patches.hpp"

namespace sightline::detail::lighting {

/// Keeps, for each lamp and sun, the part of its light that each patch in its reach takes. So a lamp that
/// only flickers costs a multiplication for each.
class PatchLight {
 public:
  /// Call this whenever the patches have been laid again.
  void index(const WallPatches& patches);
  /// Replaces `out` with the light at each slot, times its cosine, from the suns and these of the lights.
  /// `shadows` has been matched with the frame's lights. Returns how many shadows had to be built.
  std::size_t gather(const World& world, const Frame& frame, const WallPatches& patches,
                     std::span<const std::size_t> lamps, ShadowCache& shadows,
                     const ParallelFor& parallel_for, std::vector<Color>& out);

 private:
  /// A few patches that follow each other, and so mostly lie together.
  struct Group {
    Bounds box;
    std::size_t first;
    std::size_t last;
  };
  struct Taken {
    std::uint32_t slot;
    Color part;
  };
  struct Transfer {
    // What it was worked out from.
    Light light{};  ///< Made white, with an intensity of 1, as is the sun.
    SunLight sun{};
    ShadowQuality quality{};  ///< For a sun, like the next.
    Revision revision;
    const CachedShadow* shadow = nullptr;  ///< Null for a sun.
    std::uint64_t shadow_version = 0;
    std::uint64_t layout = 0;
    std::vector<Taken> taken;
  };
  struct Scratch {
    LineShares lines;
    RayBundle rays;
    std::vector<Spot> spots;
    std::vector<Color> veils;
  };

  void transfer_lamp(const World& world, const WallPatches& patches, Transfer& transfer,
                     Scratch& scratch) const;
  void transfer_sun(const World& world, const WallPatches& patches, Transfer& transfer,
                    Scratch& scratch) const;
  static void apply_veil(const World& world, const WallPatches& patches, const LightOrigin& origin,
                         std::vector<Taken>& taken, Scratch& scratch);
  void find_stale(const World& world, const Frame& frame, std::span<const std::size_t> lamps,
                  const ShadowCache& shadows);

  std::uint64_t layout_ = 0;
  std::vector<std::uint32_t> lit_slots_;  // Of the patches that have an eye.
  std::vector<Group> groups_;
  std::vector<Transfer> transfers_;  // For each of the lamps.
  std::vector<Transfer> sun_transfers_;
  std::vector<Transfer*> stale_;
  std::vector<Scratch> scratch_;
};

}  // namespace sightline::detail::lighting
