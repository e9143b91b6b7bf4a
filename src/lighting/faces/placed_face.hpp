// Wall faces as a back end draws them: convex pieces, and a table of the light along each run of faces.
//
// A point at depth d shows the mean of the light over the d units of the run to each side of its foot. The
// table holds running sums, so that is the difference of two entries however deep the point lies.
// face_formula.inl and shaders/face.frag both work it out.
#pragma once

#include "lighting/math/canvas.hpp"
#include "lighting/math/lanes.hpp"

namespace sightline::detail::lighting {

/// In cells to each side.
inline constexpr float least_blur = 0.5F;

/// A piece on a canvas. Its planes count pixels from the corner of its box.
struct PlacedFace {
  PlacedFace() {}  // NOLINT(modernize-use-equals-default): a vector would first fill it with zeros, slowly

  /// Each gives a cover, once clamped to 0 to 1. The first is the face, and its cover is the part of the
  /// light that the floor's may lack. The least of the others is the part of the pixel that the piece has.
  std::array<Plane, 4> sides;
  Plane inward;  ///< In depths, from the apex.
  /// For a strip, the place of a point's foot in the run, in cells. For a fan, across `inward`, in depths.
  Plane along;
  float first_foot;  ///< The foot is clamped to these.
  float last_foot;
  float run_end;     ///< The run's entries are 0 to this.
  float cells_deep;  ///< The depth in cells.
  float most_blur;   ///< In cells to each side.
  float apex_depth;  ///< In depths.
  float feather;     ///< The light fades to nothing as this times the sine of a ray's turn comes to 1.
  bool is_fan;       ///< Whether its rays spread from a point.
  /// Whether it is a rectangle along the rows and columns, in which a step along the face and a step into it
  /// are as many cells, and neither the foot's limits nor `most_blur` is reached.
  bool is_square;
  bool has_light;     ///< If not, it carries only sight or memory.
  std::uint32_t run;  ///< The place of its run's first entry in the table.
  PixelBox box;
};

/// The planes of the table.
enum class FaceChannel : std::uint8_t {
  red,  ///< The light, times the sight if there are viewers.
  green,
  blue,
  sight,  ///< Only if there are viewers.
  known,  ///< The greater of sight and memory. Only if there are viewers and an explored map.
};

/// Counts of all the work so far, for tests.
struct FaceWork {
  std::size_t maps_found = 0;
  std::size_t faces_found = 0;
  std::size_t pieces_cut = 0;
  std::size_t lights_traced = 0;  ///< Lamps.
  std::size_t groups_sunlit = 0;
};

struct FaceMap;

struct PlacedFaces {
  std::span<const PlacedFace> pieces;
  std::span<const float> table;  ///< Each plane has `most_lanes` entries to spare at each end.
  std::size_t stride = 0;        ///< From one plane to the next.
  bool has_sight = false;
  bool has_memory = false;
  /// The stretches of faces whose floor nobody sees, by their ends in the world.
  std::span<const std::array<Vec, 2>> hidden{};
  const FaceMap* map = nullptr;  ///< Null if there are no faces.

  bool empty() const { return pieces.empty(); }
  const float* sums(const PlacedFace& face, FaceChannel channel) const {
    return table.data() + static_cast<std::size_t>(channel) * stride + face.run;
  }
};

}  // namespace sightline::detail::lighting
