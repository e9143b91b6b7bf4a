// A light's disc as 256 points, with a bit for each.
//
// The part of the disc that a caster hides is the AND of its bounds' bits, and the part that any caster hides
// is the OR of those. So shadows that overlap or touch are joined rightly, with no seam. The idea is from
// Schwarz and Stamminger, "Bitmask Soft Shadows" (2007).
//
// The points come in two halves: 128 on a spiral, and the same turned half way round. Each also names a point
// of the pixel, which is the spiral's turned a quarter. So every bit is one true ray, and a sealed room stays
// sealed. Whatever error comes of tying the pixel to the disc is opposite in the two halves, and cancels.
#pragma once

#include "lighting/casters/light_origin.hpp"

namespace sightline::detail::lighting {

/// The bits of one half.
struct alignas(16) HalfDisc {
  std::uint64_t low;
  std::uint64_t high;

  friend bool operator==(const HalfDisc&, const HalfDisc&) = default;
};

struct DiscBits {
  std::array<HalfDisc, 2> halves;

  friend bool operator==(const DiscBits&, const DiscBits&) = default;
};

inline constexpr DiscBits whole_disc{{HalfDisc{~0ULL, ~0ULL}, HalfDisc{~0ULL, ~0ULL}}};

/// The bits of every half plane, by its direction and by how far it reaches over the disc. Two half planes
/// with one edge between them have opposite bits.
struct DiscTable {
  static constexpr int points = 128;
  static constexpr int angles = 256;
  static constexpr int steps = 64;  ///< From the disc's centre to its rim.
  static constexpr int columns = 2 * steps + 1;
  /// The most that rounding to a row and a column moves an edge, in radii.
  static constexpr float most_error = 0.025F;

  /// Made on first use, and never changed: half a megabyte.
  static const DiscTable& get();

  std::array<Vec, points> spiral;
  /// Rows go evenly round a diamond, which is quicker to work out than a true angle.
  std::array<HalfDisc, std::size_t{angles} * columns> halves;
};

/// The points of a light's disc that shine. For a lamp, those are the ones that its centre sees.
class ShiningDisc {
 public:
  /// `walls` is scratch memory. Returns false if too few points shine to stand for an area.
  bool find(const World& world, const LightOrigin& origin, std::vector<Wall>& walls);

  /// A wall may hide a sliver of the rim that holds none of the points.
  bool is_whole() const { return is_whole_; }
  /// Whether a wall with a `top` or a `bottom` passes through it.
  bool is_cut_by_raised() const { return is_cut_by_raised_; }
  const DiscBits& bits() const { return bits_; }
  /// The least and the greatest `dot(direction, d)` among the points d that shine.
  Interval span_along(Vec direction) const;

  friend bool operator==(const ShiningDisc&, const ShiningDisc&) = default;

 private:
  bool is_whole_ = true;
  bool is_cut_by_raised_ = false;
  DiscBits bits_ = whole_disc;
};

}  // namespace sightline::detail::lighting
