// The step that keeps the ground beyond a thin wall out of sight when the canvas is a grid of texels.
//
// A texel is shown over several pixels, and a linear filter spreads it farther. One that reaches past a wall
// would light the ground there, so it may show no more than that side does. This covers such texels with
// strips of triangles, in the colour of the fog on the hidden side. Light and sight fade through a solid with
// lit faces, so its outline counts as such a wall.
#pragma once

#include "lighting/frame/wall_pixels.hpp"

namespace sightline::detail::lighting {

class WallTexels {
 public:
  /// The better known come first, so that where strips overlap the least known is left. Each has its colour
  /// less `base`. They last until the next call.
  std::span<const GlowTriangle> find(Field& field, const PlacedFaces& faces, const Canvas& canvas,
                                     Color base);

 private:
  /// A thin wall or a face, in the world.
  struct Line {
    Vec from;
    Vec to;
    int solid_side;  ///< 1 if a solid is on its left, -1 if on its right, and otherwise 0.
    bool is_thin;
  };
  struct Strip {
    float known;
    std::array<Vec, 2> ends;  // On the canvas.
    Vec corner;               ///< From a texel's centre to its corner that is farthest along the wall.
  };

  void add_wall(Field& field, const Line& line, const Canvas& canvas, double reach);

  ThinWalls thin_walls_;
  std::vector<Strip> strips_;
  std::vector<GlowTriangle> triangles_;
};

}  // namespace sightline::detail::lighting
