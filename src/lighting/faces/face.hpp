// Lit wall faces. Each point of a solid near its outline shows the light of the floor just before that part
// of the outline, fading with depth. So the cost does not depend on the number of lights, the face follows
// soft shadows and sight by itself, and nothing outside a solid can change.
#pragma once

#include <array>
#include <vector>

#include "lighting/math/canvas.hpp"

namespace sightline::detail::lighting {

/// A convex part of the strip inside one face, or of the wedge between two faces' strips at an inner corner.
struct FacePiece {
  enum class Join : std::uint8_t {
    floor,  ///< The face itself. The piece overlaps the pixels that it cuts.
    seam,   ///< Another piece follows.
    edge,   ///< The solid ends: a smooth edge.
  };
  struct Side {
    Vec normal;  ///< Of unit length, pointing in.
    Vec through;
    Join join;
  };

  std::array<Side, 4> sides;
  Vec start;  ///< Depth is the distance from the segment that runs `length` from here along `along`,
  Vec along;  ///< with the solid on its left.
  double length;
  Bounds extent;  ///< Of the piece, along the face and into the solid.
  // Where the floor's light is read, in units of the step that is taken out from the face.
  Vec out;
  double start_inset;  ///< At an inner corner, it keeps clear of the other face.
  double end_inset;
  double start_gap;  ///< From the face's end to the nearest thin wall, in world units.
  double end_gap;
  double clearance;  ///< The most floor there is between the face and a thin wall.
};

/// The step out from a face, in pixels: enough that no pixel cut by the face is read.
inline constexpr double face_step = 1.5;

/// How much of the floor's light a point shows, and where to read it. The `light_face` kernel and
/// shaders/face.frag do the same sums.
struct FaceSample {
  double amount;
  Vec floor;
};
FaceSample sample(const FacePiece& piece, double depth, Vec point, double pixel);

/// A piece on a canvas.
struct PlacedFace {
  std::array<Plane, 4> sides;  ///< The least of them, clamped to 0 to 1, is the piece's cover.
  Plane along;                 ///< In depths.
  Plane inward;
  float length;
  float first_read;  ///< The floor is read at `read + read_step * clamp(along, first_read, last_read)`.
  float last_read;
  float read_x;
  float read_y;
  float read_step_x;
  float read_step_y;
  std::array<Vec, 4> quad;  ///< Around it, as a triangle strip.
  PixelBox box;
};

/// Appends the piece, unless it misses the canvas or has no floor to read. Planes count from (0, 0).
void place(const FacePiece& piece, double depth, const Canvas& canvas, std::vector<PlacedFace>& out);

}  // namespace sightline::detail::lighting
