#include "lighting/casters/caster_search.hpp"

namespace sightline::detail::lighting {

double neighbourhood_of(const WorldSummary& world) {
  if (world.walls == 0) return unlimited_range;
  const Vec size = widen(world.bounds.max) - widen(world.bounds.min);
  const auto walls = static_cast<double>(world.walls);
  const double side = std::max({std::sqrt(size.x * size.y / walls), (size.x + size.y) / walls, 0x1p-24});
  return std::ldexp(1.0, std::ilogb(24 * side));
}

void CasterSearch::aim(const World& world, const LightOrigin& origin, Casters& out) {
  world_ = &world;
  revision_ = world.revision();
  shapes_.resize(
      std::max(shapes_.size(), std::min<std::size_t>(std::bit_ceil(world.summary().walls / 4 + 1), 1024)));
  origin_ = origin;
  out_ = &out;
  lowest_ = 0;
  spared_ = {};
  reached_ = 0;
  last_u_ = endless_u;
  searched_.clear();
  has_parted_shapes_ = false;
}

void CasterSearch::start(const World& world, const LightOrigin& origin, double lowest, Casters& out,
                         bool keeps_flat) {
  out.start(world, origin, walls_);
  aim(world, origin, out);
  lowest_ = lowest;
  keeps_flat_ = keeps_flat;
}

bool CasterSearch::follow_edits(const World& world, const LightOrigin& origin, const Bounds& receiver,
                                std::span<const ShapeId> edited, Casters& out) {
  if (out.is_buried(coordinate_limit)) return false;
  out.remove(edited);
  // With no raised shapes left, flat ones may have to go or to come.
  if (out.is_clear()) return false;
  aim(world, origin, out);
  receiver_ = receiver;
  const Rect area = joined(around(origin.centre, origin.radius), receiver).rect();
  const RayCone cone(origin, receiver);
  for (ShapeId id : edited) add_shape(id, area, cone);
  out.sort_by_shape();
  return true;
}

/// The shape may be disabled, far away or gone.
void CasterSearch::add_shape(ShapeId id, const Rect& area, const RayCone& cone) {
  Shape* const shape =
      world_->contains(id) && touches(world_->extent(id).value().bounds, area) ? take(id) : nullptr;
  if (shape == nullptr || !shape->options.enabled || (shape->options.layers & origin_.mask) == 0) return;
  if (shape->extent.solid) return add_solid(*shape, area, cone);
  world_->walls_of(id, area, walls_);
  for (const Wall& wall : walls_) add_wall(wall, *shape, cone, true);
}

bool CasterSearch::next_round(const Bounds& receiver) {
  const std::size_t before = out_->all().size();
  const RayCone cone(origin_, receiver);
  receiver_ = receiver;
  if (origin_.is_sun) {
    search_toward_sun(receiver, cone);
    add_skyline(cone);
  } else {
    search(joined(around(origin_.centre, origin_.radius), receiver), cone);
    reached_ = last_u_;
  }
  if ((!origin_.is_sun && (!keeps_flat_ || has_parted_shapes_)) ||
      (has_parted_shapes_ && searched_.size() > 1))
    out_->sort_by_shape();
  return out_->all().size() > before && !out_->is_clear();
}

void CasterSearch::search_toward_sun(const Bounds& receiver, const RayCone& cone) {
  const WorldSummary summary = world_->summary();
  const Bounds shapes = bounds_of(summary.bounds);
  const double speed = length(origin_.centre);
  const double fastest = std::max(speed + origin_.radius, 1e-30);
  const Vec size = receiver.max - receiver.min;
  // By this u, every ray has climbed past every top.
  const double past_tops =
      origin_.height > 0 ? std::max(summary.highest_top - lowest_, 0.0) / origin_.height : endless_u;
  if (searched_.empty()) {
    // By this one, every ray has left the world.
    const double past_all = length(shapes.centre() - receiver.centre()) + shapes.radius() + receiver.radius();
    last_u_ = past_all / std::max(std::abs(speed - origin_.radius), fastest / 100);
    if (summary.endless == 0) last_u_ = std::min(last_u_, past_tops);
  }
  if (summary.endless == 0 && lowest_ >= summary.highest_top) return void(reached_ = last_u_);
  const double from = reached_;
  const auto rays_at = [&](double u) { return receiver.moved(origin_.centre * u).grown(origin_.radius * u); };
  if (from >= past_tops && !searched_.empty()) {
    reached_ = last_u_;
    if (search_endless(joined(rays_at(from), rays_at(last_u_)), cone)) return;
  }
  const double first_round = std::max(neighbourhood_of(summary) / 4, std::min(size.x, size.y)) / fastest;
  reached_ = std::max(2 * from, first_round);
  if (searched_.empty() && summary.raised > 0) reached_ = std::min(reached_, past_tops);
  if (1.5 * reached_ >= last_u_) reached_ = last_u_;

  // A long, narrow way is searched as several boxes, since one round all of it may be mostly empty.
  const double width = std::max(size.x + size.y + origin_.radius * reached_, first_round * fastest / 4);
  const int steps = static_cast<int>(std::clamp((reached_ - from) * speed / width / 2, 1.0, 16.0));
  const auto at = [&](double step) { return rays_at(std::lerp(from, reached_, step / steps)); };
  for (int step = 0; step < steps; ++step) search(joined(at(step), at(step + 1)), cone);
}

/// If the shapes with no top are few, it goes through them, which spares a search among all the low ones.
bool CasterSearch::search_endless(const Bounds& area, const RayCone& cone) {
  if (world_->summary().endless > 64) return false;
  world_->endless_shapes(solids_);
  std::size_t walls = 0;
  for (ShapeId id : solids_) walls += world_->extent(id).value().walls;
  if (walls > 1024) return false;
  for (ShapeId id : solids_) add_shape(id, area.rect(), cone);
  searched_.push_back(area);
  return true;
}

/// Null if the shape plainly shades nothing. It lasts until the next call.
CasterSearch::Shape* CasterSearch::take(ShapeId id) {
  ++work_;
  if (id == spared_) return nullptr;
  Shape& shape = shapes_[id.index & (shapes_.size() - 1)];
  if (shape.id != id || shape.revision != revision_) {
    shape.id = id;
    shape.revision = revision_;
    shape.options = world_->options(id).value();
    shape.extent = world_->extent(id).value();
    shape.knows_ring = false;
  }
  const float top = shape.options.top;
  return (top > lowest_ || origin_.rise(top) < 0) && !origin_.ignore->contains(id) ? &shape : nullptr;
}

CasterRole CasterSearch::role_of(const Shape& shape) const {
  if (shape.options.material == ShapeMaterial::mist) return CasterRole::mist;
  return shape.options.material == ShapeMaterial::glass  ? CasterRole::glass
         : shape.options.material == ShapeMaterial::body ? CasterRole::body
         : is_flat(shape.options) && origin_.has_shadow  ? CasterRole::flat
                                                         : CasterRole::opaque;
}

void CasterSearch::search(const Bounds& area, const RayCone& cone) {
  const Rect rect = area.rect();
  world_->solids_in(rect, solids_, {.mask = origin_.mask});
  world_->lines_in(rect, walls_, {.mask = origin_.mask});
  // Flat shapes matter to a lamp only where raised ones cast too, so they come last, or not at all.
  bool has_flat = false;
  for (bool flat : {false, true}) {
    if (flat && (!has_flat || out_->is_clear())) break;
    const auto if_wanted = [&](ShapeId id) -> Shape* {
      Shape* const shape = take(id);
      if (shape == nullptr || keeps_flat_) return shape;
      has_flat = has_flat || role_of(*shape) == CasterRole::flat;
      return (role_of(*shape) == CasterRole::flat) == flat ? shape : nullptr;
    };
    for (ShapeId solid : solids_) {
      if (Shape* const shape = if_wanted(solid)) add_solid(*shape, rect, cone);
    }
    const Shape* shape = nullptr;
    for (ShapeId last; const Wall& wall : walls_) {
      if (std::exchange(last, wall.shape) != wall.shape) shape = if_wanted(wall.shape);
      if (shape != nullptr) add_wall(wall, *shape, cone, true);
    }
  }
  searched_.push_back(bounds_of(rect));
}

void CasterSearch::add_wall(const Wall& wall, const Shape& shape, const RayCone& cone,
                            bool is_light_outside) {
  ++work_;
  const Vec ends[2] = {widen(wall.segment.from), widen(wall.segment.to)};
  const bool is_sunlit_flat = origin_.is_sun && is_flat(shape.options);
  // A ray to the light that enters a flat solid must leave it again, by a wall that faces the light.
  const Vec along = ends[1] - ends[0];
  const double facing = -wall.winding * perp_dot(along, origin_.toward(ends[0]));
  const bool faces_away = facing < -origin_.radius * (std::abs(along.x) + std::abs(along.y));
  if (is_flat(shape.options) && is_light_outside && wall.solid && !wall.one_way && faces_away) return;
  const Bounds box = bounds_of(ends);
  if (!origin_.reaches(box) || !cone.may_meet(box, origin_.last_u(shape.options.top)) || !is_new(box)) return;
  // A one-way wall blocks all of a light or none of it, as it does the centre.
  if (wall.one_way && cross_sign(along, origin_.toward(ends[0])) >= 0) return;
  if (is_sunlit_flat && origin_.radius == 0 && cone.has_axis) return flat_walls_.push_back(wall);
  const CasterRole role = role_of(shape);
  has_parted_shapes_ = has_parted_shapes_ || role == CasterRole::glass;
  out_->add(ends, shape.id, role == CasterRole::body ? CasterRole::opaque : role, shape.options);
}

/// Of the walls with no top, only those that a hard sun strikes first add to its shadows.
void CasterSearch::add_skyline(const RayCone& cone) {
  if (flat_walls_.empty()) return;
  const double half_width = dot(cone.half, {std::abs(cone.ahead.y), std::abs(cone.ahead.x)});
  const Vec across = left_of(cone.ahead) * (0.499 / (half_width + 0x1p-30));
  skyline_.reset(-1e12);
  for (std::size_t i = 0; i < flat_walls_.size(); ++i) {
    const auto place = [&](glm::vec2 point) {
      return Vec{dot(across, widen(point) - cone.start) + 0.5, dot(cone.ahead, widen(point) - cone.start)};
    };
    const Vec a = place(flat_walls_[i].segment.from);
    const Vec b = place(flat_walls_[i].segment.to);
    const Interval t = overlap(Interval(), {std::min(a.x, b.x), std::max(a.x, b.x)});
    const double slope = (b.y - a.y) / (b.x - a.x);
    if (!t.empty()) skyline_.add({t, a.y - slope * a.x, slope, static_cast<int>(i)});
  }
  for (const NearestHits::Stretch& stretch : skyline_.stretches()) {
    if (stretch.wall < 0) continue;
    Wall& wall = flat_walls_[stretch.wall];
    const Vec ends[2] = {widen(wall.segment.from), widen(wall.segment.to)};
    if (const ShapeId shape = std::exchange(wall.shape, {})) out_->add(ends, shape, CasterRole::opaque, {});
  }
  flat_walls_.clear();
}

void CasterSearch::add_solid(Shape& shape, const Rect& area, const RayCone& cone) {
  const ShapeOptions& options = shape.options;
  const ShapeExtent& extent = shape.extent;
  const CasterRole role = role_of(shape);
  const Bounds box = bounds_of(extent.bounds);
  const double last_u = origin_.last_u(options.top);
  if (!origin_.reaches(box) || !cone.may_meet(box, last_u)) return;

  // A ray from inside a solid to a lamp inside it crosses nothing. Only glass lets a disc shine from both
  // sides of its outline.
  bool holds_lamp = false;
  bool is_on_outline = false;
  if (!origin_.is_sun && role != CasterRole::mist && options.bottom <= origin_.height &&
      origin_.height < options.top && box.touches(around(origin_.centre, origin_.radius))) {
    const glm::vec2 centre = narrow(origin_.centre);
    const bool holds_centre = world_->covers(shape.id, centre);
    if (holds_centre && role == CasterRole::body) return;
    world_->walls_of(shape.id, {centre, centre}, own_walls_);
    is_on_outline = std::any_of(own_walls_.begin(), own_walls_.end(), [&](const Wall& wall) {
      return holds_origin(widen(wall.segment.from) - origin_.centre, widen(wall.segment.to) - origin_.centre);
    });
    holds_lamp = (holds_centre && !is_on_outline) || (role == CasterRole::glass && origin_.radius > 0);
  }
  if (holds_lamp && shows_lid(options, options.bottom)) out_->bury(options.bottom);

  const auto add_part = [&](Ring ring) {
    if (!holds_lamp) out_->add(ring, shape.id, role, options);
    if (role == CasterRole::body && box.touches(receiver_))
      out_->add(ring, shape.id, CasterRole::footprint, options);
    for (float level : {options.bottom, options.top}) {
      if (holds_lamp && level > 0 && level < unlimited_height)
        out_->add(ring, shape.id, role, {.bottom = level, .top = level, .color = options.color});
    }
  };
  if (!std::exchange(shape.knows_ring, true)) {
    const Ring found = prisms_.whole(*world_, shape.id, extent);
    shape.ring.assign(found.begin(), found.end());
  }
  const Ring whole = shape.ring;
  // Any ray that meets a shape with no top or bottom crosses one of its walls, unless it ends on one.
  const bool walls_suffice = is_flat(options) && !is_on_outline;
  if (!whole.empty()) {
    if (is_new(box)) add_part(whole);
  } else if (!walls_suffice) {
    has_parted_shapes_ = has_parted_shapes_ || options.material != ShapeMaterial::opaque;
    const auto wanted = [&](const Bounds& square) {
      const bool is_wanted = cone.may_meet(square, last_u) && is_new(square);
      if (is_wanted) out_->add_square(square);
      return is_wanted;
    };
    prisms_.for_each_part(*world_, shape.id, extent, bounds_of(area), wanted, [&](Ring ring) {
      ++work_;
      if (cone.may_meet(bounds_of(ring), last_u)) add_part(ring);
    });
  }
  if (holds_lamp || (whole.empty() && walls_suffice)) {
    world_->walls_of(shape.id, area, own_walls_);
    for (const Wall& wall : own_walls_) add_wall(wall, shape, cone, !holds_lamp);
  }
}

}  // namespace sightline::detail::lighting
