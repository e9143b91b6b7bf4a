// The shapes in part of the world, with their heights and materials.
//
// A shape is *flat* if it is opaque and stands from the floor without end, as all did in release 1.0. A
// lamp's Shadow accounts for those. All others are *raised*, and what they let through of a light is its
// *veil*. A light's share is the product of the two. A sun has no Shadow, so its veil accounts for flat
// shapes too.
#pragma once

#include <span>
#include <vector>

#include "lighting/math/bounds.hpp"
#include "sightline/light.hpp"
#include "sightline/world.hpp"

namespace sightline::detail::lighting {

/// Whether the light map shows the top of a solid with these options, in place of the floor under it.
inline bool shows_lid(const ShapeOptions& shape) {
  return shape.material != ShapeMaterial::glass && shape.bottom == 0 && shape.top < unlimited_height;
}

struct CasterWall {
  Vec from;
  Vec to;
};

struct Caster {
  ShapeId id;
  std::uint32_t layers;
  double bottom;
  double top;  ///< Infinite if it is unlimited.
  Color color;
  ShapeMaterial material;
  bool solid;
  bool one_way;
  bool flat;
  bool lid;
  bool whole;     ///< It is a solid, and the walls that were gathered close round it.
  Bounds bounds;  ///< Of as much of it as was gathered.
  std::uint32_t first_wall;
  std::uint32_t end_wall;
};

/// A box a little larger than a shape's, whose corners are clear of its walls.
inline Bounds with_margin(const Bounds& box) { return box.grown(box.radius() / 64); }

/// Where to look for casters.
struct Territory {
  Bounds area;                 ///< Every shape that touches this is found.
  std::vector<Bounds> strips;  ///< Only walls are found in these, which lead from the area toward a sun.

  /// Rounds the area outward to a coarse grid, so that it seldom changes as things move.
  void round_out();

  friend bool operator==(const Territory&, const Territory&) = default;
};

class Casters {
 public:
  /// Finds the enabled shapes. Returns false if they are those of the last call.
  bool gather(const World& world, const Territory& territory);

  const Bounds& area() const { return territory_.area; }
  std::span<const Caster> shapes() const { return shapes_; }
  std::span<const CasterWall> walls_of(const Caster& shape) const {
    return std::span(walls_).subspan(shape.first_wall, shape.end_wall - shape.first_wall);
  }
  /// Whether the point is exactly on one of the shape's walls.
  bool is_on_wall(const Caster& shape, Vec point) const;

 private:
  void find_walls(const World& world);
  bool complete(const World& world, Caster& shape);
  void add_wall(const Wall& wall, Caster& shape);
  Caster& add_shape(const World& world, ShapeId id, bool solid);

  Territory territory_;
  Revision revision_;
  std::vector<Caster> shapes_;
  std::vector<CasterWall> walls_;
  std::vector<Wall> found_;
  std::vector<Wall> more_;
  std::vector<ShapeId> solids_;
};

}  // namespace sightline::detail::lighting
