// The part of a lamp's disc that shines.
#pragma once

#include "lighting/shadows/sliver.hpp"

namespace sightline::detail::lighting {

/// The part of a disc that its centre sees. Points are counted from the centre.
class LampDisc {
 public:
  /// A slice from the centre, under half a turn wide, that ends in an arc or a wall.
  struct Slice {
    Vec first;  ///< Its outer corners.
    Vec second;
    bool arc;
  };
  /// Walls that go from one point straight back toward the disc, all with the centre on one side. Each member
  /// holds the values for the first and the last of them, and those between follow by mixing the two.
  struct Spokes {
    std::array<Vec, 2> direction;    ///< From the far end to the point.
    std::array<double, 2> nearness;  ///< The direction's length over the wall's.
    Vec point;
  };
  using Samples = std::array<float, most_lanes>;

  /// To the whole disc.
  void reset(double radius) {
    radius_ = radius;
    area_ = pi * radius * radius;
    whole_ = true;
  }
  /// `fan` is the centre's polygon, reaching at least to `radius`.
  void reset(std::span<const Sliver> fan, double radius);

  /// Whether no wall takes anything from the disc.
  bool whole() const { return whole_; }
  double area() const { return area_; }
  /// What each call of `hidden_by` costs while the disc is not whole. For tests.
  std::size_t slice_count() const { return slices_.size(); }
  /// For each of the spokes at these mixes, the area that it would hide from the centre, over the radius
  /// squared. They must cross none of the real walls.
  Samples hidden_by(const Spokes& spokes, const Samples& mixes) const;

 private:
  void add_slice(Vec first, Vec second, bool arc);

  std::vector<Slice> slices_;
  double radius_ = 0;
  double area_ = 0;
  bool whole_ = true;
};

}  // namespace sightline::detail::lighting
