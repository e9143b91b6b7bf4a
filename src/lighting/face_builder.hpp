// Finds the outline of the solids' union, and cuts the band inside it into pieces.
#pragma once

#include "lighting/envelope.hpp"
#include "lighting/face.hpp"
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
  struct Joint {
    double turn = pi;     // Positive round an outer corner of the solid.
    bool filled = false;  // Whether it is an inner corner with nothing but solid behind it.
    double gap = 0;       // To the nearest thin wall.
  };

  void find_barriers(const World& world, const Bounds& area, std::uint32_t mask);
  void find_cuts(Vec a, Vec b, const Bounds& bounds);
  Joint joint_of(const Barrier& face, bool at_end) const;
  void add_band(const Barrier& face, Interval part, const Joint& start, const Joint& end);
  void add_wedge(const Barrier& face, const Joint& end);
  void trace_band(const Barrier& face, Interval part, bool outward, Envelope& envelope) const;

  double depth_ = 0;
  double hair_ = 0;  // Gaps and solids thinner than this do not count.
  std::vector<FacePiece>* out_ = nullptr;
  std::vector<Wall> walls_;
  std::vector<Barrier> clipped_;
  std::vector<Barrier> barriers_;
  std::vector<const Barrier*> near_;
  std::vector<double> cuts_;
  Envelope inside_;
  Envelope outside_;
};

}  // namespace sightline::detail::lighting
