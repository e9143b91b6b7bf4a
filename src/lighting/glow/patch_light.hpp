// The light that reaches the patches straight from lamps and suns.
//
// A plain lamp's shadow is read exactly along each patch. Any other light is taken at a few spots. Where two
// neighbours differ much, a shadow's edge lies between them, and more spots close in on it. So glow does not
// jump as a shadow crosses a long patch.
#pragma once

#include "lighting/direct/direct_light.hpp"
#include "lighting/glow/patches.hpp"

namespace sightline::detail::lighting {

/// Keeps, for each lamp and sun, the part of its light that each patch in its reach takes. So a lamp that
/// only flickers costs a multiplication for each.
class PatchLight {
 public:
  /// Sets `out` at each of the slots to the light on that patch, times its cosine. It is as long as
  /// `patches`, and the rest of it is left with no meaning.
  void gather(DirectLight& direct, std::span<const WallPatch> patches, std::span<const std::uint32_t> slots,
              const ParallelFor& parallel_for, std::vector<Color>& out);

 private:
  struct Taken {
    std::uint32_t slot;
    Color part;
  };
  /// A part of a patch's line, with the light at each end.
  struct Stretch {
    std::size_t taken;
    Interval part;
    int halvings;  ///< How many more it may have. Those above `spare_halvings` it must have.
    float order;
    std::array<Color, 2> light{};
  };
  struct Transfer {
    std::uint64_t version = 0;  ///< Of the light.
    std::size_t covered = 0;    ///< How many of the patches it has been worked out for.
    std::vector<Taken> taken;
    std::vector<std::uint32_t> slots;  ///< Scratch memory, like the rest.
    std::vector<Stretch> stretches;
    std::vector<Stretch> halves;
  };

  void choose_lights(const DirectLight& direct, std::span<const WallPatch> patches,
                     std::span<const std::uint32_t> slots);
  void list_near(const Bounds& area, std::size_t first, std::vector<std::uint32_t>& out) const;
  static void shine(const DirectLight& direct, std::size_t light, LightScratch& scratch);
  void extend(const DirectLight& direct, std::size_t light, std::span<const WallPatch> patches,
              LightScratch& scratch);

  std::vector<Bounds> groups_;  // Round each few patches that follow each other, and so mostly lie together.
  std::vector<Rect> boxes_;     // Round each one. These are far quicker to go through than the patches are.
  std::vector<Transfer> transfers_;  // By the light's id.
  std::vector<Bounds> asked_;
  std::vector<std::size_t> lights_;
  std::vector<std::size_t> stale_;
};

}  // namespace sightline::detail::lighting
