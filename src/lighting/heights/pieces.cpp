#include "lighting/heights/pieces.hpp"

#include <bit>

#include "geometry/assert.hpp"
#include "lighting/heights/disc_masks.hpp"

namespace sightline::detail::lighting {

namespace {

/// A lid in its own shadow is shaded this many pixels past its outline, where its weight fades out already.
constexpr double tuck = 1;

}  // namespace

void PieceList::start(const LightOrigin& origin, const Canvas& canvas) {
  origin_ = origin;
  canvas_ = &canvas;
  blur_ = canvas.pixel * 0.564;  // The pixel counts as a disc of the same area.
  pieces_.clear();
  bounds_.clear();
}

void PieceList::add_wall(const Subject& subject, const CasterWall& wall) {
  if (subject.passage.enter == subject.passage.leave) return;
  const Vec normal = unit(left_of(wall.from - wall.to));
  const double facing = dot(normal, origin_.toward(wall.from));
  if (!soft() && cross_sign(wall.to - wall.from, origin_.toward(wall.from)) == 0) return;
  if (facing < origin_.radius) add_side(subject, wall.from, wall.to, normal);
  if (facing > -origin_.radius) add_side(subject, wall.to, wall.from, normal * -1);
}

/// A ray that meets a convex prism comes in by the lid, or by a side that faces away from the light. The
/// sides that face away from all of the disc make one piece between them.
void PieceList::add_prism(const Subject& subject, std::span<const PrismSide> sides) {
  const Passage& passage = subject.passage;
  const bool shades_footprint = !subject.lit_lid && subject.shape->material != ShapeMaterial::body;
  if (passage.enter > 0 || shades_footprint) add_lid(subject, sides, passage.enter);
  if (passage.enter == passage.leave || subject.own_lid) return;

  const std::size_t count = sides.size();
  const auto after = [&](std::size_t i) { return i + 1 == count ? 0 : i + 1; };
  std::uint32_t away = 0;
  std::uint32_t edge_on = 0;
  bool is_outside = false;
  for (std::size_t i = 0; i < count; ++i) {
    const Vec toward = origin_.toward(sides[i].corner);
    const double facing = dot(sides[i].outward, toward);
    const double rounding = (std::abs(toward.x) + std::abs(toward.y)) * 0x1p-48;
    is_outside = is_outside || facing > origin_.radius + rounding;
    if (facing < -origin_.radius - rounding) {
      away |= 1U << i;
    } else if (facing < origin_.radius - rounding) {
      edge_on |= 1U << i;
    }
  }
  const bool merge = is_outside && std::popcount(away) > 1 && std::popcount(away) < 28;
  for (std::size_t i = 0; i < count; ++i) {
    if (((merge ? edge_on : edge_on | away) >> i & 1) != 0)
      add_side(subject, sides[i].corner, sides[after(i)].corner, sides[i].outward);
  }
  if (!merge) return;

  std::size_t before = 0;
  while ((away >> before & 1) != 0 || (away >> after(before) & 1) == 0) ++before;
  const std::size_t first_bound = bounds_.size();
  std::size_t i = after(before);
  for (; (away >> i & 1) != 0; i = after(i)) {
    if (passage.leave < origin_.end()) add_level_bound(sides[i].outward * -1, sides[i].corner, passage.leave);
  }
  const Vec from = sides[after(before)].corner;
  const Vec outward = unit(left_of(from - sides[i].corner));
  add_caps(subject, outward, sides);
  finish_side(subject, first_bound, from, sides[i].corner, outward);
}

void PieceList::add_lid(const Subject& subject, std::span<const PrismSide> sides, double u) {
  const std::size_t first_bound = bounds_.size();
  const double margin = subject.own_lid ? tuck : 0;
  for (const PrismSide& side : sides) add_level_bound(side.outward * -1, side.corner, u, margin);
  // Sharp corners are capped, for the reason that `add_caps` gives. No convex shape has more than two.
  const PrismSide* before = &sides.back();
  for (const PrismSide& side : sides) {
    if (dot(before->outward, side.outward) < -0.9 && sides.size() + 2 <= most_prism_sides)
      add_level_bound(left_of(side.outward), side.corner, u, margin);
    before = &side;
  }
  add_piece(subject, first_bound);
}

/// For the rays that cross the side from its outside, which is to the right on the way from `from` to `to`.
void PieceList::add_side(const Subject& subject, Vec from, Vec to, Vec outward) {
  const std::size_t first_bound = bounds_.size();
  const double leave = subject.passage.leave;
  // At the end of the ray this asks only which part of the disc is on the other side.
  if (leave < origin_.end() || dot(outward, origin_.toward(from)) > -origin_.radius)
    add_level_bound(outward * -1, from, leave);
  const PrismSide ends[] = {{from, outward}, {to, outward}};
  add_caps(subject, outward, ends);
  finish_side(subject, first_bound, from, to, outward);
}

/// Masks reach a little past their bounds. When a side is nearly edge on to the light, all its bounds are
/// nearly parallel, and that little would run far past the ends of the shadow. Two more bounds, across it,
/// stop that.
void PieceList::add_caps(const Subject& subject, Vec outward, std::span<const PrismSide> corners) {
  const Vec toward = origin_.toward(corners[0].corner);
  if (std::abs(dot(outward, toward)) >= 0.25 * length(toward)) return;
  const Vec ahead = unit(toward);
  Vec nearest = corners[0].corner;
  Vec farthest = nearest;
  for (const PrismSide& side : corners) {
    // The caps hold only if every ray that meets the shape goes this way.
    if (dot(ahead, origin_.toward(side.corner)) <= origin_.radius) return;
    if (dot(ahead, side.corner - nearest) > 0) nearest = side.corner;
    if (dot(ahead, side.corner - farthest) < 0) farthest = side.corner;
  }
  add_level_bound(ahead * -1, nearest, subject.passage.enter);
  if (subject.passage.leave < origin_.end()) add_level_bound(ahead, farthest, subject.passage.leave);
}

void PieceList::finish_side(const Subject& subject, std::size_t first_bound, Vec from, Vec to, Vec outward) {
  add_level_bound(outward, from, subject.passage.enter);
  add_upright_bound(from, 1);
  add_upright_bound(to, -1);
  add_piece(subject, first_bound);
}

PieceBound& PieceList::add_bound(Vec corner) {
  const Bounds near_canvas = canvas_->area().grown(1024);
  const Vec place = clamp_between(canvas_->from_world(corner), near_canvas.min, near_canvas.max);
  PieceBound& bound = bounds_.emplace_back();
  bound.origin_x =
      static_cast<float>(static_cast<int>(place.x + 1024.37) - 1024);  // Corners are seldom at .63.
  bound.origin_y = static_cast<float>(static_cast<int>(place.y + 1024.37) - 1024);
  return bound;
}

/// Holds where the ray, at that u, is on the normal's side of the line, or within `margin` pixels of that.
void PieceList::add_level_bound(Vec normal, Vec through, double u, double margin) {
  // The ray is then at `through + by_pixel * (P - through) + by_disc * (toward(through) + radius * d)`.
  const double by_pixel = origin_.is_sun ? (is_finite(u) ? 1 : 0) : 1 - u;
  const double by_disc = is_finite(u) ? u : 1;
  const double width = std::max(length({by_pixel * blur_, by_disc * origin_.radius}), blur_ * 1e-12);
  PieceBound& bound = add_bound(through);
  const Vec first_pixel{bound.origin_x, bound.origin_y};
  const Vec slope = canvas_->to_world.transposed(normal) * (by_pixel / width);
  const double at_line = (by_disc * dot(normal, origin_.toward(through)) + margin * canvas_->pixel) / width;
  bound.value = {static_cast<float>(slope.x), static_cast<float>(slope.y),
                 static_cast<float>(at_line + dot(slope, first_pixel - canvas_->from_world(through)))};
  bound.sharpen = static_cast<float>(width / std::max(by_disc * origin_.radius, width * 1e-6));
  bound.angle = scalar::disc_angle(static_cast<float>(normal.x), static_cast<float>(normal.y));
}

/// Holds where the ray passes the corner on one side: `side * cross(toward + radius * d, P - corner) < 0`.
void PieceList::add_upright_bound(Vec corner, double side) {
  const Vec toward = origin_.toward(corner);
  const double scale = side / (blur_ * (length(toward) + origin_.radius));
  PieceBound& bound = add_bound(corner);
  const Vec first_pixel{bound.origin_x, bound.origin_y};
  bound.value = canvas_->plane(left_of(toward) * -scale, corner, first_pixel);
  if (!soft()) {
    bound.angle =
        scalar::disc_angle(static_cast<float>(toward.y * side), static_cast<float>(-toward.x * side));
    return;
  }
  bound.fans = true;
  bound.spread_x = canvas_->plane({0, -scale * origin_.radius}, corner, first_pixel);
  bound.spread_y = canvas_->plane({scale * origin_.radius, 0}, corner, first_pixel);
  bound.blur_x = static_cast<float>(toward.y * scale * blur_);
  bound.blur_y = static_cast<float>(-toward.x * scale * blur_);
  bound.growth = static_cast<float>(std::abs(scale) * origin_.radius * canvas_->pixel);
}

void PieceList::add_piece(const Subject& subject, std::size_t first_bound) {
  const std::size_t count = bounds_.size() - first_bound;
  SIGHTLINE_ASSERT(count <= 32);
  pieces_.push_back({static_cast<std::uint32_t>(first_bound), static_cast<std::uint8_t>(count), subject.kind,
                     subject.shape, subject.spared});
}

}  // namespace sightline::detail::lighting
