// The shapes that may shade one light, as convex casters in the world's coordinates.
//
// A shape is *flat* if it is opaque and stands from the floor without end. A lamp's Shadow accounts for
// those. All others are *raised*, and what they let through of a light is its *shadow mask*. A light's share
// is the product of the two. A sun has no Shadow, so its mask accounts for flat shapes too.
//
// While a ray is within a caster's heights, it covers a segment of the plane. That segment meets the caster
// unless some line parts the two: one of the caster's sides, or the ray's own line. So a ray is stopped if
//
//   - for each side, the ray is inside it where it enters the heights or where it leaves them, and
//   - there is a corner to its left, and a corner to its right.
//
// Each of those tests is a *bound*. It holds for the part of the light's disc on one side of a straight line.
// A side that faces the light needs only the first of its two, and one that faces away only the second. Only
// the corners between such sides can be the outermost. So most casters are just the AND of a few bounds.
#pragma once

#include "lighting/casters/disc_samples.hpp"
#include "lighting/casters/prisms.hpp"

namespace sightline::detail::lighting {

/// Whether the light map shows the top of a solid with these options, in place of the floor under it.
inline bool shows_lid(const ShapeOptions& shape, float floor) {
  return stands_opaque(shape, floor) && shape.top < unlimited_height;
}

enum class BoundKind : std::uint8_t {
  left,   ///< The corner is to one side of the ray,
  right,  ///< or to the other.
  enter,  ///< The ray is inside the side where it enters the heights,
  leave,  ///< where it leaves them,
  start,  ///< or where it starts.
};

inline bool is_corner(BoundKind kind) { return kind <= BoundKind::right; }

struct Bound {
  Vec through;  ///< The corner, or a point of the side.
  /// Toward where it holds. For a corner this is across the way to the light, and may be shorter than 1.
  Vec normal;
  /// For a side, `dot(normal, toward(through))`. For a corner, how fast its penumbra widens, with a sign.
  float lead;
  BoundKind kind;
  bool holds_on_edge;   ///< Whether it holds for a ray that is exactly on its line.
  std::uint16_t group;  ///< A caster stops a ray if at least one bound of each group holds.
};

enum class CasterRole : std::uint8_t {
  opaque,
  flat,       ///< The lamp's Shadow has counted it already, and the mask is what is left of the rest.
  body,       ///< Opaque, but for the points in the footprints that follow it.
  glass,      ///< The casters of one shape count once between them.
  footprint,  ///< Of a body.
  mist,       ///< Its bounds only tell which points it may matter to. Its corners then tell how much.
};

struct Caster {
  Bounds box;
  double last_u;  ///< As in LightOrigin.
  ShapeId shape;
  CasterRole role;
  Color color;  ///< For mist, how many times each channel is halved in a unit of length.
  float bottom;
  float top;
  float lowest_shaded = 0;  ///< It shades points from this height up to, but not including, the next.
  float highest_shaded = 1e38F;
  /// The height at which rays leave it. Negative if they end within its heights, or never leave them.
  float exit_height = -1;
  std::uint32_t first_bound = 0;  ///< Those of its corners come first.
  std::uint32_t end_bound = 0;
  std::uint32_t first_corner = 0;
  std::uint32_t end_corner = 0;

  bool shades(float height) const { return height >= lowest_shaded && height < highest_shaded; }
};

class Casters {
 public:
  /// Starts again with none. `walls` is scratch memory.
  void start(const World& world, const LightOrigin& origin, std::vector<Wall>& walls);
  /// Adds a wall or a convex solid that stands between those heights.
  void add(Ring ring, ShapeId shape, CasterRole role, const ShapeOptions& options);
  /// Takes out the casters of these shapes. It leaves the rest in no order.
  void remove(std::span<const ShapeId> shapes);
  /// Brings together the casters of each shape, with the flat ones last, however they were found.
  void sort_by_shape();

  /// Appends to a list of casters' numbers those from `first` on that may shade points in the box, at that
  /// height or above. An empty list stands for all of them.
  void choose(const Bounds& area, float lowest, std::size_t first, std::vector<std::uint32_t>& numbers) const;

  /// A lamp in a crack too narrow for more than a few of its disc's points has no radius here.
  const LightOrigin& origin() const { return origin_; }
  const ShiningDisc& disc() const { return disc_; }
  std::span<const Caster> all() const { return casters_; }
  std::span<const Bound> bounds_of(const Caster& caster) const {
    return std::span(bounds_).subspan(caster.first_bound, caster.end_bound - caster.first_bound);
  }
  Ring ring_of(const Caster& caster) const {
    return Ring(corners_).subspan(caster.first_corner, caster.end_corner - caster.first_corner);
  }
  /// The bounds so far. Casters that are added later start at this number or after it.
  std::size_t bound_count() const { return bounds_.size(); }
  std::size_t count(CasterRole role) const { return counts_[static_cast<std::size_t>(role)]; }
  /// Notes a square of a solid that has been cut into parts. An edit anywhere in it may change them all.
  void add_square(const Bounds& square) { squares_.enclose(square); }
  const Bounds& squares() const { return squares_; }
  /// Notes that the lamp is inside an opaque solid with a top. It then lights nothing that a light map shows
  /// of a floor at that solid's bottom or above.
  void bury(float bottom) { buried_from_ = std::min(buried_from_, bottom); }
  bool is_buried(float floor) const { return buried_from_ <= floor; }
  /// Whether there is nothing for a mask to show.
  bool is_clear() const { return casters_.size() == count(CasterRole::flat); }

 private:
  struct Side {
    Vec corner;
    Vec inward;
    double lead;
    bool may_face_light;
    bool may_face_away;
  };

  bool find_heights(Caster& caster) const;
  Side side_from(Vec corner, Vec inward, double lead) const;
  void add_corner_bounds();
  void add_side_bounds(const Side& side, bool has_exit);
  void add_caps(bool has_exit);

  LightOrigin origin_{};
  ShiningDisc disc_;
  std::vector<Caster> casters_;
  std::vector<Bound> bounds_;
  std::vector<Vec> corners_;
  Bounds squares_;
  float buried_from_ = unlimited_height;
  std::array<std::size_t, 6> counts_{};
  std::vector<Side> sides_;  // Of the caster in hand.
  std::uint16_t next_group_ = 0;
};

}  // namespace sightline::detail::lighting
