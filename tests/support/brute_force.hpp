// What an eye sees, by brute force in exact integers: a ray through every corner and every crossing, and
// between each two the nearest of all the walls. It shares no code with the library.
#pragma once

#include <glm/vec2.hpp>
#include <optional>
#include <sightline/visibility.hpp>
#include <vector>

#include "support/big_int.hpp"

namespace sightline::testing {

using Real = long double;
using RealPoint = glm::vec<2, Real>;

class BruteForce {
 public:
  /// `walls` are those that the query's filter takes, in the order they were added. `sought` block
  /// nothing, and are for `sees_any_sought`.
  BruteForce(std::vector<Wall> walls, const VisibilityQuery& query, const std::vector<Wall>& sought = {});

  struct Corner {
    RealPoint point;
    Edge edge;  ///< The one that leaves it.
  };
  /// The outline if the range were unlimited, starting where the library's does.
  std::vector<Corner> outline() const;

  bool contains(glm::vec2 point) const;
  /// Whether any point of the sought walls is contained.
  bool sees_any_sought() const;

  struct Reach {
    Real distance;
    bool in_range;
    std::optional<Edge> wall;  ///< None where the ray sets off into darkness.
  };
  /// Of the ray from the eye through `point`.
  Reach reach(glm::vec2 point) const;

  /// Whether the eye is inside or on this solid.
  bool is_held_by(ShapeId solid) const;

 private:
  struct Point {
    BigInt x;
    BigInt y;
  };
  struct Blocker {
    Point a;
    Point b;
    Point along;
    BigInt offset;  ///< cross(a, b), made positive or zero by ordering the ends.
    bool faces_eye;
    Wall wall;
  };
  struct Sector {
    Point ray;
    const Blocker* nearest;  ///< Null in darkness.
  };

  static BigInt cross(const Point& a, const Point& b) { return a.x * b.y - a.y * b.x; }
  static BigInt dot(const Point& a, const Point& b) { return a.x * b.x + a.y * b.y; }
  static bool comes_before(const Point& a, const Point& b);
  static bool covers(const Blocker& blocker, const Point& ray);
  static bool holds_eye(const Blocker& blocker);
  static int compare_depth(const Blocker& a, const Blocker& b, const Point& ray);
  static Edge label(const Blocker& blocker);

  Point relative(glm::vec2 point) const;
  std::vector<Point> rays() const;
  bool enters(ShapeId solid, const Point& ray) const;
  bool is_dark(const Point& ray) const;
  RealPoint hit(const Blocker& blocker, const Point& ray) const;
  /// The sectors on the two sides of a ray; the same twice if it is within one.
  std::array<const Sector*, 2> beside(const Point& ray) const;

  VisibilityQuery query_;
  std::vector<Point> cone_;
  bool is_blind_ = false;
  std::vector<Blocker> blockers_;
  std::size_t first_sought_ = 0;  ///< In `blockers_`.
  std::vector<Sector> sectors_;
};

}  // namespace sightline::testing
