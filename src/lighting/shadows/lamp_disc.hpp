// The part of a lamp's disc that shines.
#pragma once

#include <span>
#include <vector>

#include "lighting/shadows/sliver.hpp"

namespace sightline::detail::lighting {

/// The part of a disc that its centre sees. Points are counted from the centre.
class LampDisc {
 public:
  /// To the whole disc.
  void reset(double radius) {
    radius_ = radius;
    area_ = pi * radius * radius;
    whole_ = true;
  }
  /// `fan` is the centre's polygon, reaching at least to `radius`.
  void reset(std::span<const Sliver> fan, double radius);

  /// Whether no wall cuts the disc.
  bool whole() const { return whole_; }
  double area() const { return area_; }
  /// What each call of `hidden_by` costs while the disc is not whole. For tests.
  std::size_t slice_count() const { return slices_.size(); }
  /// The area that a wall from `a` to `b` would hide from the centre. It must cross none of the real walls.
  double hidden_by(Vec a, Vec b) const;
  /// The part of a whole disc that lies beyond a line, which is so many radii from the centre.
  static double part_beyond(double offset) {
    // The area is `acos(h) - h * sqrt(1 - h²)`. This cubic brings it within 4e-5.
    const double h = std::min(offset, 1.0);
    const double cubic = pi / 2 + h * (0.35539673 + h * (-0.04977685 + h * 0.00922303));
    return (1 - h) * cubic * std::sqrt(1 - h) * (1 / pi);
  }

 private:
  /// A slice from the centre, under half a turn wide, that ends in an arc or a wall.
  struct Slice {
    Vec first;  ///< Its outer corners.
    Vec second;
    bool arc;
  };

  void add_slice(Vec first, Vec second, bool arc);

  std::vector<Slice> slices_;
  double radius_ = 0;
  double area_ = 0;
  bool whole_ = true;
};

}  // namespace sightline::detail::lighting
