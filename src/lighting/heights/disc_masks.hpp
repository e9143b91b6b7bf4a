// A light's disc as 128 points, with a bit for each.
//
// The part of the disc that a piece hides is the AND of its bounds' masks, and the part that any piece hides
// is the OR of those. So shadows that overlap or touch are joined rightly, with no seam. The idea is from
// Schwarz and Stamminger, "Bitmask Soft Shadows" (2007).
#pragma once

#include <array>
#include <bit>
#include <vector>

#include "lighting/math/lanes.hpp"

namespace sightline::detail::lighting {

inline constexpr int disc_points = 128;

#ifdef __GNUC__
using DiscMask = std::uint64_t __attribute__((vector_size(16)));
#else
struct DiscMask {
  std::uint64_t halves[2];

  std::uint64_t& operator[](int half) { return halves[half]; }
  std::uint64_t operator[](int half) const { return halves[half]; }
  DiscMask operator~() const { return {~halves[0], ~halves[1]}; }
  DiscMask operator&(DiscMask other) const { return {halves[0] & other[0], halves[1] & other[1]}; }
  DiscMask operator|(DiscMask other) const { return {halves[0] | other[0], halves[1] | other[1]}; }
};
#endif

/// The mask of each half plane, by its direction and by how far it reaches over the disc. Rounding only ever
/// adds points, so that pieces which meet leave none out between them, and a sealed room stays sealed.
struct DiscMasks {
  static constexpr int angles = 256;
  static constexpr int offsets = 128;
  static constexpr int columns = offsets + 2;  ///< The first of a row is empty, and the last is full.
  /// How far past a half plane its mask reaches, in radii: at the most, and on average.
  static constexpr float most_spill = 0.05F;
  static constexpr float mean_spill = 0.0135F;

  /// Made on first use, and never changed: half a megabyte.
  static const DiscMasks& get();

  std::array<Vec, disc_points> points;
  std::array<DiscMask, std::size_t{angles} * columns> masks;

  /// A hard shadow needs only to smooth its edges, so its disc is the pixel, with 32 points and rows of 16.
  static constexpr int small_row = 16;
  std::array<std::int32_t, std::size_t{angles} * small_row> small_masks;
};

namespace scalar {
#include "lighting/heights/disc_masks.inl"
}

}  // namespace sightline::detail::lighting

#ifdef __GNUC__  // Without it, the baseline is the scalar build.
#define SIGHTLINE_KERNELS "lighting/heights/disc_masks.inl"
#include "lighting/math/compile_kernels.inl"
#endif
