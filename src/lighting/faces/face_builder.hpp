// Finds the outline of the solids' union, and cuts the strip inside it into pieces.
#pragma once

#include "lighting/faces/face.hpp"
#include "lighting/math/nearest_hits.hpp"
#include "sightline/world.hpp"

namespace sightline::detail::lighting {

/// Scratch memory for one thread.
class FaceBuilder {
 public:
  /// How far outside its area, in depths, a wall can change what `build` makes.
  static constexpr double reach = 1.25;

  /// Replaces `out` with the pieces of the faces in `area`. A piece ends where its solid first does.
  void build(const World& world, const Bounds& area, double depth, std::uint32_t mask,
             std::vector<FacePiece>& out);

 private:
  /// A stretch of the union's outline, with the solid on its left, or a thin wall.
  struct Barrier {
    Vec from;
    Vec to;
    Bounds bounds;
    bool solid;
  };
  /// How a face meets the one before or after it.
  struct FaceEnd {
    double turn = pi;     // Positive round an outer corner of the solid.
    bool filled = false;  // Whether it is an inner corner with nothing but solid behind it.
    double gap = 0;       // To the nearest thin wall.
  };

  void find_barriers(const World& world, const Bounds& area, std::uint32_t mask);
  void find_cuts(Vec a, Vec b, const Bounds& bounds);
  FaceEnd end_of(const Barrier& face, bool at_end) const;
  void add_strip(const Barrier& face, Interval part, const FaceEnd& start, const FaceEnd& end);
  void add_wedge(const Barrier& face, const FaceEnd& end);
  void trace_strip(const Barrier& face, Interval part, bool outward, NearestHits& hits) const;

  double depth_ = 0;
  double hair_ = 0;  // Gaps and solids thinner than this do not count.
  std::vector<FacePiece>* out_ = nullptr;
  std::vector<Wall> walls_;
  std::vector<Barrier> clipped_;
  std::vector<Barrier> barriers_;
  std::vector<const Barrier*> near_;
  std::vector<double> cuts_;
  NearestHits inside_;
  NearestHits outside_;
};

}  // namespace sightline::detail::lighting
