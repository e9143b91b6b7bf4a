// Line of sight between two points in space.
//
// Seen from above the sight line is a ray, and like any ray it is followed a hair to each side. It is also
// raised by a hair, a far larger one, which is why a shape counts from its bottom up to but not including its
// top. A neighbour is blocked if it crosses a wall within that wall's heights, or passes through the level of
// a solid's top or bottom while over its footprint. Whether it is over the footprint there follows from
// whether it was at the eye, and from how many of the solid's walls it has crossed since. So no point is ever
// rounded.
#include <algorithm>

#include "visibility/queries/rays.hpp"

namespace sightline {

namespace detail {

namespace {

class SightLine {
 public:
  SightLine(const Viewpoint& viewpoint, double eye_height, Vec target, double target_height)
      : viewpoint_(viewpoint),
        world_(viewpoint.world),
        ray_(target - viewpoint.eye),
        from_(eye_height),
        to_(target_height),
        search_(viewpoint.eye, ray_),
        box_(narrow(viewpoint.eye), narrow(target)) {}

  bool is_clear() const {
    if (!is_vertical()) return is_clear(ray_, 1) || is_clear(ray_, -1);
    return any_way_out(viewpoint_, [this](Vec way) { return is_clear(way, 1); });
  }

 private:
  struct Levels {
    double bottom;
    double top;
  };

  bool is_vertical() const { return ray_ == Vec{0, 0}; }

  /// For the neighbour that sets off to that side of `way`.
  bool is_clear(Vec way, int side) const {
    const Nudged start{viewpoint_.eye, way, side};
    return !leaves_world(start) && !sets_off_into_solid(start) && !crosses_wall(side) && !crosses_lid(start);
  }

  /// Rounded as coordinates are. No point is as high as twice the limit.
  Levels levels_of(ShapeId shape) const {
    const ShapeTraits& traits = world_.traits[shape.index];
    return {snap(traits.bottom), snap(std::min(traits.top, 2 * coordinate_limit))};
  }

  bool is_level_with_eye(Levels levels) const { return levels.bottom <= from_ && from_ < levels.top; }

  bool hides(ShapeId shape) const {
    const ShapeMaterial material = world_.traits[shape.index].material;
    if (material != ShapeMaterial::body) return material == ShapeMaterial::opaque;
    return !is_level_with_eye(levels_of(shape)) || !covers(world_, shape, viewpoint_.eye);
  }

  /// Whether the line is at `level` or above it, where it crosses a wall from its right to its left.
  bool is_above(const Piece& wall, double level) const {
    if (level <= std::min(from_, to_) || level > std::max(from_, to_)) return level <= from_;
    return exact_sign([&]<class Number>() {
             const Pair<Number> along(wall.along());
             return Number(from_ - level) * cross(Pair<Number>(ray_), along) +
                    Number(to_ - from_) * cross(Pair<Number>(wall.a), along);
           }) >= 0;
  }

  bool sets_off_into_solid(const Nudged& start) const {
    bool found = false;
    viewpoint_.for_each_touched([&](std::uint32_t index) {
      const ShapeId shape = world_.walls[index].shape;
      const Levels levels = levels_of(shape);
      const bool drops_below = from_ == levels.bottom && to_ < from_;
      found = found ||
              (is_level_with_eye(levels) && !drops_below && hides(shape) && is_inside(world_, shape, start));
    });
    return found;
  }

  /// The side of a wall that the neighbour runs into before the target, or `open`.
  WallSide side_crossed(int side, std::uint32_t index) const {
    const WallSide met = side_met(viewpoint_, ray_, side, index);
    return met != open && viewpoint_.piece(met).side(ray_) < 0 ? met : open;
  }

  bool crosses_wall(int side) const {
    if (is_vertical()) return false;
    double reach = 1;
    search_.for_each_wall(world_.walls, reach, [&](std::uint32_t index) {
      const WallSide met = side_crossed(side, index);
      if (met == open || !viewpoint_.filter.blocks(world_.walls.data(), met)) return;
      const ShapeId shape = world_.walls[index].shape;
      const Levels levels = levels_of(shape);
      const Piece wall = viewpoint_.piece(met);
      if (is_above(wall, levels.bottom) && !is_above(wall, levels.top) && hides(shape)) reach = -1;
    });
    return reach < 0;
  }

  /// Whether the neighbour is over a solid's footprint at the moment when it passes through `level`.
  bool is_over(ShapeId solid, const Nudged& start, double level) const {
    bool inside = is_inside(world_, solid, start);
    if (is_vertical()) return inside;
    const auto count = [&](std::uint32_t index) {
      if (world_.walls[index].shape != solid) return;
      const WallSide met = side_crossed(start.side, index);
      if (met != open && is_above(viewpoint_.piece(met), level) == (to_ < from_)) inside = !inside;
    };
    if (world_.shapes[solid.index].is_small) {
      world_.for_each_wall_near(solid, box_, count);
    } else {
      search_.for_each_wall(world_.walls, 1, count);
    }
    return inside;
  }

  bool crosses_lid(const Nudged& start) const {
    if (from_ == to_) return false;
    const auto is_between = [this](double level) {
      return std::min(from_, to_) < level && level < std::max(from_, to_);
    };
    double reach = 1;
    search_.for_each_leaf(world_.solids, reach, [&](BoxTree::Item item) {
      const ShapeId solid = world_.id_of(item[0]);
      const Levels levels = levels_of(solid);
      // An eye that stands on a lid cannot look down through it.
      const bool passes_top = is_between(levels.top) || (from_ == levels.top && to_ < from_);
      const bool passes_bottom = is_between(levels.bottom);
      if (!(passes_top || passes_bottom) || !viewpoint_.filter.takes(solid) || !hides(solid)) return;
      if ((passes_top && is_over(solid, start, levels.top)) ||
          (passes_bottom && is_over(solid, start, levels.bottom))) {
        reach = -1;
      }
    });
    return reach < 0;
  }

  const Viewpoint& viewpoint_;
  const WorldData& world_;
  Vec ray_;
  double from_;  ///< The eye's height.
  double to_;    ///< The target's.
  RaySearch search_;
  Rect box_;
};

}  // namespace

}  // namespace detail

bool World::line_of_sight_3d(glm::vec3 eye, glm::vec3 target, const Filter& filter) const {
  for (const glm::vec3 point : {eye, target}) {
    if (!detail::in_world({point.x, point.y}) || !detail::is_height(point.z)) return false;
  }
  const detail::Viewpoint viewpoint(*data_, {eye.x, eye.y},
                                    detail::WallFilter::at_any_height(*data_, filter.mask, filter.ignore));
  const detail::Vec foot = detail::stored({target.x, target.y});
  if (data_->traits.summary().raised == 0) return detail::reaches(viewpoint, foot);
  return detail::SightLine(viewpoint, detail::snap(eye.z), foot, detail::snap(target.z)).is_clear();
}

}  // namespace sightline
