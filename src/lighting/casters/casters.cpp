#include "lighting/casters/casters.hpp"

#include "geometry/sort.hpp"

namespace sightline::detail::lighting {

void Casters::start(const World& world, const LightOrigin& origin, std::vector<Wall>& walls) {
  origin_ = origin;
  if (!disc_.find(world, origin, walls)) origin_.radius = 0;
  origin_.ignore = nullptr;  // The casters may outlast the frame that holds it.
  casters_.clear();
  bounds_.clear();
  corners_.clear();
  counts_ = {};
  squares_ = {};
  buried_from_ = unlimited_height;
}

/// Returns false if the caster shades nothing.
bool Casters::find_heights(Caster& caster) const {
  if (caster.role == CasterRole::footprint) return true;
  const bool is_endless = caster.top >= unlimited_height;
  if (origin_.is_sun) {
    if (origin_.height == 0) caster.lowest_shaded = caster.bottom;
    if (origin_.height > 0 && !is_endless) caster.exit_height = caster.top;
    // A ray straight up from within a shape with no top never crosses it, and a body shades only its own
    // footprint, which it spares.
    const bool is_upright = origin_.radius == 0 && origin_.centre == Vec{0, 0};
    if (is_upright && caster.role == CasterRole::body) return false;
    caster.highest_shaded =
        is_endless && is_upright && caster.role != CasterRole::mist ? caster.bottom : caster.top;
  } else if (origin_.height >= caster.top && !is_endless) {
    if (origin_.height == caster.bottom) return false;
    caster.highest_shaded = caster.top;
    if (origin_.height > caster.top) caster.exit_height = caster.top;
  } else if (origin_.height <= caster.bottom) {
    caster.lowest_shaded = caster.bottom;
    if (origin_.height < caster.bottom) caster.exit_height = caster.bottom;
  }
  return caster.lowest_shaded < caster.highest_shaded;
}

/// A side that is exactly edge on to a light of no size counts as facing it.
inline Casters::Side Casters::side_from(Vec corner, Vec inward, double lead) const {
  const Interval span = std::abs(lead) < origin_.radius ? disc_.span_along(inward) : Interval{-1, 1};
  return {corner, inward, lead, lead + span.low * origin_.radius <= 0, lead + span.high * origin_.radius > 0};
}

void Casters::add(Ring ring, ShapeId shape, CasterRole role, const ShapeOptions& options) {
  const double last_u = role == CasterRole::footprint ? 0 : origin_.last_u(options.top);
  Caster caster{lighting::bounds_of(ring), last_u, shape, role, options.color, options.bottom, options.top};
  if (!find_heights(caster) || (ring.size() == 2 && options.bottom == options.top)) return;

  if (role == CasterRole::mist && (ring.size() == 2 || options.bottom == options.top)) return;
  for (int c = 0; c < 3 && role == CasterRole::mist; ++c) {
    const double halvings = -std::log2(std::max<double>(options.color[c], 0x1p-1000));
    caster.color[c] = static_cast<float>(std::min(halvings / options.thickness, 1e12));
  }
  sides_.resize(ring.size());
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vec along = ring[i + 1 == ring.size() ? 0 : i + 1] - ring[i];
    const double scale = 1 / length(along);
    sides_[i] = side_from(ring[i], left_of(along) * scale, cross(along, origin_.toward(ring[i])) * scale);
  }
  if (ring.size() == 2 && origin_.radius == 0 && sides_[0].lead == 0) return;

  caster.first_bound = static_cast<std::uint32_t>(bounds_.size());
  next_group_ = 2;
  if (role == CasterRole::footprint) {
    for (const Side& side : sides_)
      bounds_.emplace_back() = {side.corner, side.inward, 0, BoundKind::start, true, next_group_++};
  } else {
    add_corner_bounds();
    for (const Side& side : sides_) add_side_bounds(side, caster.exit_height >= 0);
    add_caps(caster.exit_height >= 0);
  }
  caster.end_bound = static_cast<std::uint32_t>(bounds_.size());
  caster.first_corner = static_cast<std::uint32_t>(corners_.size());
  corners_.insert(corners_.end(), ring.begin(), ring.end());
  caster.end_corner = static_cast<std::uint32_t>(corners_.size());
  casters_.push_back(caster);
  ++counts_[static_cast<std::size_t>(role)];
}

/// A light that is wholly over or under the caster needs none, and one that may be partly so needs them all.
void Casters::add_corner_bounds() {
  const auto any = [&](const auto& test) { return std::any_of(sides_.begin(), sides_.end(), test); };
  if (!any(std::mem_fn(&Side::may_face_light)) || !any(std::mem_fn(&Side::may_face_away))) return;
  const bool takes_all = !any([](const Side& side) { return !side.may_face_away; });
  for (BoundKind kind : {BoundKind::left, BoundKind::right}) {
    const double sign = kind == BoundKind::left ? -1 : 1;
    const auto group = static_cast<std::uint16_t>(kind);
    const Side* before = &sides_.back();
    for (const Side& side : sides_) {
      const bool may_be_outermost = kind == BoundKind::left ? before->may_face_light && side.may_face_away
                                                            : before->may_face_away && side.may_face_light;
      before = &side;
      if (!takes_all && !may_be_outermost) continue;
      const Vec toward = origin_.toward(side.corner);
      const double scale = sign / std::max({length(toward), origin_.radius, 1e-30});
      const auto lead = static_cast<float>(origin_.radius * scale);
      bounds_.emplace_back() = {side.corner, left_of(toward) * scale, lead, kind, true, group};
    }
  }
}

/// A point on a side that faces the light is lit. Sides that touch still overlap, as those that face away
/// reach a little farther than their own line.
inline void Casters::add_side_bounds(const Side& side, bool has_exit) {
  const auto lead = static_cast<float>(side.lead);
  if (side.may_face_light)
    bounds_.emplace_back() = {side.corner, side.inward, lead, BoundKind::enter, side.lead == 0, next_group_};
  if (side.may_face_away && (has_exit || side.may_face_light))
    bounds_.emplace_back() = {side.corner, side.inward, lead, BoundKind::leave, true, next_group_};
  ++next_group_;
}

/// Bounds are smoothed, so two that meet at a sharp angle would go on shading far past the point where they
/// meet. One more across the tip stops that. A wall's shadow has such tips when it is nearly edge on.
void Casters::add_caps(bool has_exit) {
  const Side* before = &sides_.back();
  for (const Side& side : sides_) {
    const Vec toward = origin_.toward(side.corner);
    const bool is_sharp = sides_.size() == 2 ? side.lead * side.lead < 0.06 * dot(toward, toward)
                                             : dot(before->inward, side.inward) < -0.9;
    const Vec inward = is_sharp ? unit(left_of(before->inward - side.inward)) : Vec();
    if (is_sharp) add_side_bounds(side_from(side.corner, inward, dot(inward, toward)), has_exit);
    before = &side;
  }
}

void Casters::remove(std::span<const ShapeId> shapes) {
  std::erase_if(casters_, [&](const Caster& caster) {
    return std::find(shapes.begin(), shapes.end(), caster.shape) != shapes.end();
  });
  // This is the order of both lists. A caster always has corners, but may have no bounds.
  sort_items(casters_.begin(), casters_.end(),
             [](auto& a, auto& b) { return a.first_corner < b.first_corner; });
  // Moves a caster's part of a list down to `size`, and returns where it then ends.
  const auto close_up = [](auto& list, std::uint32_t size, std::uint32_t& first, std::uint32_t& end) {
    if (first != size) std::copy(list.data() + first, list.data() + end, list.data() + size);
    return end = size + end - std::exchange(first, size);
  };
  std::uint32_t bounds = 0;
  std::uint32_t corners = 0;
  counts_ = {};
  for (Caster& caster : casters_) {
    bounds = close_up(bounds_, bounds, caster.first_bound, caster.end_bound);
    corners = close_up(corners_, corners, caster.first_corner, caster.end_corner);
    ++counts_[static_cast<std::size_t>(caster.role)];
  }
  bounds_.resize(bounds);
  corners_.resize(corners);
}

void Casters::sort_by_shape() {
  const auto is_earlier = [](const Caster& a, const Caster& b) {
    return std::tuple(a.role == CasterRole::flat, a.shape.index, a.first_corner) <
           std::tuple(b.role == CasterRole::flat, b.shape.index, b.first_corner);
  };
  if (!std::is_sorted(casters_.begin(), casters_.end(), is_earlier))
    sort_items(casters_.begin(), casters_.end(), is_earlier);
}

void Casters::choose(const Bounds& area, float lowest, std::size_t first,
                     std::vector<std::uint32_t>& numbers) const {
  const RayCone cone(origin_, area);
  const std::size_t end = numbers.size();
  const std::size_t tried = end == 0 ? casters_.size() : end - first;
  numbers.resize(end + tried);
  // Most of a lamp's casters are outside the box round its rays, which is quicker to test than their cone.
  const Bounds rays =
      origin_.is_sun ? around({0, 0}, endless_u) : joined(area, around(origin_.centre, origin_.radius));
  std::size_t boxed = end;
  for (std::uint32_t i = 0; i < tried; ++i) {
    const Bounds& box = casters_[numbers[boxed] = end == 0 ? i : numbers[first + i]].box;
    boxed += static_cast<int>(gap_between(box, rays) <= 0);
  }
  std::size_t count = end;
  for (std::size_t i = end; i < boxed; ++i) {
    const Caster& caster = casters_[numbers[count] = numbers[i]];
    count += static_cast<int>(caster.highest_shaded > lowest) &
             static_cast<int>(cone.may_meet(caster.box, caster.last_u));
  }
  numbers.resize(count);
}

}  // namespace sightline::detail::lighting
