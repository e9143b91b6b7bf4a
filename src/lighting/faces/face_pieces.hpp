// Cuts the part of a solid that one face lights into convex pieces.
//
// Light goes straight in from a face, in a strip, and spreads from an inner corner, in a wedge. Each ray ends
// at the depth or at the first barrier. That alone would leave hard edges within the solid, wherever one ray
// is stopped and its neighbour is not. So light also bends round each corner that it grazes, in a spill that
// fades as it turns.
#pragma once

#include "lighting/faces/face_map.hpp"

namespace sightline::detail::lighting {

/// The angle over which a spill fades.
inline constexpr double spill_angle = pi / 4;

enum class PieceKind : std::uint8_t { strip, wedge, spill };
/// What lies beyond a side, which decides how the pixels that it cuts are shaded.
enum class Join : std::uint8_t {
  floor,  ///< The side is the face itself. The piece makes up what the floor's light lacks.
  seam,   ///< Another piece, all the way. This one takes the whole of each pixel.
  edge,   ///< The solid ends, at least for a part of the way. This one takes its own share of each pixel.
};

struct FacePiece {
  struct Side {
    Vec normal;  ///< Of unit length, pointing in.
    Vec through;
    Join join;
  };

  PieceKind kind;
  std::array<Side, 4> sides;  ///< Only a strip has the first, which is its face.
  std::array<Vec, 4> corners;
  Vec apex;            ///< Where its rays start. For a strip, that is the start of the face.
  Vec inward;          ///< The direction of its rays, or of the first of them.
  double apex_depth;   ///< How far the light has come on reaching the apex.
  Interval feet;       ///< The part of the face that its light comes from, as lengths along it.
  double whole_depth;  ///< How far its light goes, at most.
};

/// Scratch memory for one thread.
class FaceCutter {
 public:
  /// Appends the pieces of a face's strip, of the wedge at its end, and of the spills from both.
  void cut(const FaceMap& map, const Face& face, double depth, std::vector<FacePiece>& out);

 private:
  /// The rays from a point, starting in one direction and turning to one side.
  struct Fan {
    Vec apex;
    Vec first;
    double turn;  // Positive to the left.
    double depth;
    double foot;
  };

  void find_near(const Bounds& box);
  void add_strip(const Face& face);
  void trace_strip(const Face& face, double reach);
  void add_wedge(const Face& face);
  bool is_amid_thin_walls(Vec point) const;
  void add_spill(Fan fan);
  void add_fan(const Fan& fan, PieceKind kind, Join last_join);
  void trace_fan(Vec apex, Vec first, Vec second, double reach);
  template <class Trace>
  void trace_outward(double most, const Trace& trace);
  bool find_spills(Vec start, Vec direction, double foot, double on_right, double on_left);

  const FaceMap* map_ = nullptr;
  double depth_ = 0;
  std::vector<FacePiece>* out_ = nullptr;
  std::vector<const Barrier*> near_;  // Those that the last trace looked at.
  NearestHits hits_;
  std::vector<Fan> spills_;
};

}  // namespace sightline::detail::lighting
