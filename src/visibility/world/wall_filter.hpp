// Which walls count in a query.
#pragma once

#include "visibility/world/solids.hpp"

namespace sightline::detail {

/// A query's mask, ignored shapes and height. Only the walls of raised shapes cost a look at the shape.
class WallFilter {
 public:
  /// Takes shapes of every height and material.
  static WallFilter at_any_height(const WorldData& world, std::uint32_t mask, const ShapeSet& ignore) {
    return {world, mask, ignore, Use::any_height, 0};
  }
  /// Takes what a ray or a moving body meets at that height.
  static WallFilter for_touch(const WorldData& world, std::uint32_t mask, const ShapeSet& ignore,
                              float height) {
    return {world, mask, ignore, Use::touch, height};
  }
  /// Takes what hides things from an eye at that height: no glass, and no body that covers the eye.
  static WallFilter for_sight(const WorldData& world, std::uint32_t mask, const ShapeSet& ignore,
                              float height, glm::vec2 eye) {
    WallFilter filter(world, mask, ignore, Use::sight, height);
    filter.eye_ = eye;
    return filter;
  }
  static WallFilter for_sight(const WorldData& world, const VisibilityQuery& query) {
    WallFilter filter = for_sight(world, query.mask, query.ignore, query.height, query.eye);
    filter.below_top_ = std::min(std::max(query.height, query.taller_than), highest_limited_top);
    filter.takes_bodies_ = query.bodies;
    if (query.for_paths) filter.use_ = Use::touch;
    filter.minds_one_way_ = query.for_paths ? 0 : 1;
    filter.takes_moved_ = query.moved || world.moved_shapes == 0;
    if (!filter.takes_moved_) filter.ignore_ = &query.ignore;
    return filter;
  }

  /// Whether it takes every shape on layer 1 that is not raised.
  bool takes_plain() const { return ignore_ == nullptr && (mask_ & 1) != 0; }

  bool takes(const WallRecord& wall) const { return takes(wall.layers, wall.shape, wall.raised != 0); }
  bool takes(ShapeId id) const {
    const ShapeRecord& shape = world_->shapes[id.index];
    return takes(shape.active_layers(), id, shape.raised);
  }

  bool blocks(const WallRecord* walls, WallSide wall_side) const {
    const WallRecord& wall = walls[wall_of(wall_side)];
    return ((wall.one_way & ~wall_side & minds_one_way_) == 0 && takes(wall)) || is_limit(wall_side);
  }

 private:
  enum class Use : std::uint8_t { any_height, touch, sight };

  /// The float just below `unlimited_height`.
  static constexpr float highest_limited_top = unlimited_height * (1 - 0x1p-24F);

  WallFilter(const WorldData& world, std::uint32_t mask, const ShapeSet& ignore, Use use, float height)
      : world_(&world),
        ignore_(ignore.empty() ? nullptr : &ignore),
        mask_(mask),
        height_(height),
        below_top_(height),
        use_(use) {}

  bool takes(std::uint32_t layers, ShapeId shape, bool raised) const {
    return (layers & mask_) != 0 &&
           (ignore_ == nullptr || (!ignore_->contains(shape) && takes_if_moved(shape))) &&
           (!raised || takes_raised(shape));
  }

  /// The coordinate limit has no shape.
  bool takes_if_moved(ShapeId shape) const {
    return takes_moved_ || !shape || !world_->shapes[shape.index].has_moved;
  }

  SIGHTLINE_NO_INLINE bool takes_raised(ShapeId shape) const {
    if (use_ == Use::any_height) return true;
    const ShapeTraits& traits = world_->traits[shape.index];
    if (traits.bottom > height_ || traits.top <= below_top_) return false;
    if (traits.material == ShapeMaterial::mist) return false;
    if (use_ == Use::touch || traits.material == ShapeMaterial::opaque) return true;
    if (traits.material == ShapeMaterial::glass || !takes_bodies_) return false;
    if (shape != last_body_) {
      last_body_ = shape;
      last_body_covers_eye_ = covers(*world_, shape, stored(eye_));
    }
    return !last_body_covers_eye_;
  }

  const WorldData* world_;
  const ShapeSet* ignore_;  ///< Null when no shape is left out by name or for having moved.
  std::uint32_t mask_;
  float height_;
  float below_top_;  ///< A shape's top must be above this.
  glm::vec2 eye_{0, 0};
  Use use_;
  bool takes_bodies_ = true;
  bool takes_moved_ = true;
  std::uint8_t minds_one_way_ = 1;
  // A shape's walls mostly come one after another, so one answer is worth keeping.
  mutable bool last_body_covers_eye_ = false;
  mutable ShapeId last_body_;
};

/// False for NaN.
inline bool is_height(float height) { return height >= 0 && height <= coordinate_limit; }
inline Error bad_height() { return {ErrorCode::bad_argument, "the height must be from 0 to 16777216"}; }

}  // namespace sightline::detail
