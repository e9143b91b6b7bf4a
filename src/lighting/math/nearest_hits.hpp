// The nearest of some walls along each of a family of rays.
#pragma once

#include "lighting/math/bounds.hpp"

namespace sightline::detail::lighting {

/// The upper envelope, for t from 0 to 1, of linear functions that each hold on part of that stretch.
/// The functions measure nearness: one over the distance for rays from a point, minus it for parallel rays.
class NearestHits {
 public:
  struct Stretch {
    Interval t;
    double at_0;
    double slope;
    int wall;  ///< -1 where nothing is nearer than the floor.

    double nearness(double where) const { return at_0 + slope * where; }
  };

  /// Starts again with one constant function.
  void reset(double floor) { stretches_.assign(1, {{0, 1}, floor, 0, -1}); }
  void add(const Stretch& added);
  /// Adds the wall from `a` to `b` for the rays `mix(first, second, t)` from the origin, unless it is in
  /// line with the origin. A ray meets it at its own length over the nearness.
  void add_seen(Vec first, Vec second, Vec a, Vec b, int wall);

  /// In order, and covering 0 to 1.
  std::span<const Stretch> stretches() const { return stretches_; }
  /// Those that touch `t`, and perhaps a few more.
  std::span<const Stretch> over(Interval t) const { return stretches_.size() <= 8 ? stretches() : search(t); }
  /// Whether the envelope is above `nearness` all along `t`.
  bool hides(Interval t, double nearness) const;

 private:
  std::span<const Stretch> search(Interval t) const;

  std::vector<Stretch> stretches_;
  std::vector<Stretch> next_;
};

}  // namespace sightline::detail::lighting
