// Whether `circle_exposure` is above 0, for many circles in one polygon.
//
// The outline is a fan of triangles about the eye, and a table gives those in each direction. A circle that
// is well clear of them all is hidden, and one that lies well into a wide one is seen. Only the few that
// graze need the whole sum.
#pragma once

#include <array>

#include "geometry/vec.hpp"
#include "sightline/polygon.hpp"

namespace sightline::detail {

class CircleSight {
 public:
  /// The polygon must outlast this.
  explicit CircleSight(const VisibilityPolygon& polygon);

  bool sees(glm::vec2 center, float radius) const {
    const Vec apart{std::abs(center.x - middle_.x), std::abs(center.y - middle_.y)};
    return std::max(apart.x - half_size_.x, apart.y - half_size_.y) <= 1.01 * radius &&
           sees_near(center, radius);
  }

 private:
  static constexpr int directions = 128;
  struct Edges {
    std::uint32_t first = 0xffffffff;
    std::uint32_t end = 0;

    void take_in(Edges more) { *this = {std::min(first, more.first), std::max(end, more.end)}; }
  };

  bool sees_near(glm::vec2 center, float radius) const;
  Edges edges_toward(Vec offset, double radius) const;

  const VisibilityPolygon& polygon_;
  std::span<const glm::vec2> vertices_;
  Vec eye_;
  Vec middle_{};     // Of a box that holds all that is seen,
  Vec half_size_{};  // and its reach.
  double rounding_;  // More than a vertex can be from its true place.
  std::array<Edges, directions> table_;
};

}  // namespace sightline::detail
