// The floor as triangles that no wall crosses, with a probe at each corner.
//
// Glow is worked out at the probes and blended across each triangle. A probe stands on the same side of every
// wall as its triangle, so nothing leaks, however small the room. Neighbours share their probes, so there are
// no seams.
//
// The plane starts as right-angled triangles. One is halved across its long side while that is long for its
// distance from a wall or a corner. The rule looks only at the long side, which two triangles share, and it
// holds for a parent whenever it does for a child. So neighbours always match without looking at each other
// (Lindstrom and Pascucci use the same idea for terrain). Each last triangle is then cut along the walls in
// it.
#pragma once

#include <array>

#include "lighting/glow/plan.hpp"

namespace sightline::detail::lighting {

/// A right angle at `apex`, from which `first` turns toward +y to reach `second`.
struct RightTriangle {
  Vec apex;
  Vec first;
  Vec second;

  Vec middle() const { return (first + second) * 0.5; }
  double size() const { return length(second - first); }
  std::array<RightTriangle, 2> halves() const {
    return {{{middle(), apex, first}, {middle(), second, apex}}};
  }
  Bounds box() const {
    Bounds box{apex, apex};
    box.add(first);
    box.add(second);
    return box;
  }
};

/// How long the triangles' long sides may be, in world units.
struct FloorDetail {
  /// Bounced light comes from broad walls, and changes slowly across the floor. Where glow has small, bright
  /// sources it casts shadows of its own, and needs `fine` triangles.
  FloorDetail(const GlowPlan& plan, bool fine)
      : at_corner((fine ? 0.2 : 1.1) * plan.spacing),
        at_short_wall((fine ? 0.3 : 2.1) * plan.spacing),
        at_wall((fine ? 0.6 : 2.1) * plan.spacing),
        longest((fine ? 1.1 : 3) * plan.spacing),
        grading(fine ? 7 : 1.5),
        far_grading(fine ? 7 : 4) {}

  double at_corner;
  double at_short_wall;
  double at_wall;
  double longest;  ///< Anywhere near the walls.
  /// A triangle may be longer by 1 for each this much of its distance from a wall. Below 1.21, a child could
  /// be halved where its parent is not.
  double grading;
  /// A triangle that is longer than `longest` is halved if a wall is nearer than this many times its length.
  double far_grading;

  /// How far from a tile a wall can change its triangles.
  double reach() const { return grading * (longest - at_corner); }
};

struct FloorTriangle {
  std::array<Vec, 3> corners;
  std::array<glm::vec2, 3> eyes;
  std::array<std::uint32_t, 3> probes;  ///< For the FloorMesh to fill in.
};

/// Scratch memory for one thread.
class FloorTileBuilder {
 public:
  /// Replaces `out` with the triangles of the tile that are in no solid. A `remote` tile is not halved.
  void build(const World& world, const GlowPlan& plan, const FloorDetail& detail, const RightTriangle& tile,
             bool remote, std::vector<FloorTriangle>& out);

 private:
  struct Piece {
    Vec from;
    Vec to;
  };
  /// A wall, or with no length a sharp corner, and the size of the triangles that it wants at its side.
  struct Feature {
    Piece piece;
    double size;
  };
  using Corners = std::array<Vec, 3>;

  void find_features(const Bounds& area);
  // These take the features, or the pieces, from `first` to the end of their list, and leave them there.
  void halve(const RightTriangle& triangle, std::size_t first, bool in_open);
  void cut(const Corners& corners, std::size_t first, bool in_open);
  void add(const Corners& corners, bool in_open);
  bool find_eye(Vec corner, Vec centre, glm::vec2& eye) const;

  const World* world_ = nullptr;
  const GlowPlan* plan_ = nullptr;
  const FloorDetail* detail_ = nullptr;
  bool remote_ = false;
  std::vector<FloorTriangle>* out_ = nullptr;
  double clearance_ = 0;  // Of eyes from walls.
  double noise_ = 0;      // Points closer than this are one.
  StandingSolids solids_;
  std::vector<Wall> walls_;
  std::vector<Piece> ends_;
  std::vector<Feature> features_;
  std::vector<Piece> close_;  // The walls at the triangle that is being cut.
  std::vector<Piece> pieces_;
};

}  // namespace sightline::detail::lighting
