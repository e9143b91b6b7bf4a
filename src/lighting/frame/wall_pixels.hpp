// The step that keeps light from beyond a thin wall out of sight.
//
// A pixel that a wall cuts holds the light of both sides, and a viewer on one side sees a part of that pixel.
// The lamps of a sealed room would so draw a line along its walls. This covers such pixels with strips of
// triangles, which replace their light by that just in front of the side that is seen.
#pragma once

#include "lighting/field/field.hpp"

namespace sightline::detail::lighting {

/// Whether a wall is a line, or belongs to a solid that may be no thicker there.
bool is_thin(const World& world, const Wall& wall, double thickness);

/// Finds the opaque walls that stand on the floor and have something to show on both sides: lines, and the
/// outlines of solids that are thin or that hold a viewer.
class ThinWalls {
 public:
  /// With `of_lit_solids`, so do the outlines of solids that hold a lamp, or whose lid a viewer cannot see.
  /// The result lasts until the next call.
  std::span<const Wall> find(const Field& field, const Bounds& area, double thickness, bool of_lit_solids);

 private:
  std::vector<Wall> walls_;
  std::vector<std::size_t> lights_;
  std::vector<ShapeId> found_;
  std::vector<ShapeId> holders_;
};

/// Appends two triangles that reach `aside` to each side of a line, with a colour for each of its ends.
void add_strip(const std::array<Vec, 2>& ends, Vec aside, const std::array<Color, 2>& colors,
               std::vector<GlowTriangle>& out);

class WallPixels {
 public:
  /// Finds the strips. There are none without viewers.
  void find(Field& field, const PlacedFaces& faces, const Canvas& canvas);
  /// The strips, with the field's light less `base` at each corner. With no field they have none. They last
  /// until the next call.
  Result<std::span<const GlowTriangle>> light(Field* field, const Canvas& canvas, Color base);

 private:
  /// One piece of a strip: its ends on the canvas, half its width, and the numbers of its ends' seen points.
  struct Stretch {
    std::array<Vec, 2> ends;
    Vec aside;
    std::array<std::uint32_t, 2> points;
  };

  Color least_ambient(const Field& field, const Stretch& stretch, const Canvas& canvas);
  void add_hidden_face(const std::array<Vec, 2>& ends, const Canvas& canvas);
  void add_if_near_sight(const Sight& sight, Vec start, Vec end, const Canvas& canvas);
  void add_wall(const Sight& sight, Vec from, Vec to, const Canvas& canvas);

  std::vector<Bounds> seen_boxes_;
  std::vector<std::size_t> near_;  // The viewers that may see the wall in hand.
  ThinWalls thin_walls_;
  std::vector<std::size_t> zones_;
  std::vector<Stretch> stretches_;
  std::vector<Vec> points_;
  std::vector<Color> lights_;  // For each of those.
  std::vector<GlowTriangle> triangles_;
};

}  // namespace sightline::detail::lighting
