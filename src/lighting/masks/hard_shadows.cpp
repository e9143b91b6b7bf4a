#include "lighting/masks/hard_shadows.hpp"

namespace sightline::detail::lighting {
namespace {

/// Between a half and the whole of the width of the largest circle inside, or a little less.
double thickness_of(Ring ring) {
  double area = 0;
  double way_round = 0;
  Vec before = ring.back() - ring[0];
  for (Vec corner : ring) {
    const Vec at = corner - ring[0];
    area += perp_dot(before, at);
    way_round += std::abs(at.x - before.x) + std::abs(at.y - before.y);
    before = at;
  }
  return area / way_round;
}

/// Where a corner goes when its two sides are moved in so far. A sharp one goes less far.
Vec inset_corner(Ring ring, std::size_t i, double by) {
  const Vec one = left_of(unit(ring[i] - ring[i == 0 ? ring.size() - 1 : i - 1]));
  const Vec other = left_of(unit(ring[i + 1 == ring.size() ? 0 : i + 1] - ring[i]));
  return ring[i] + (one + other) * (by / std::max(1 + dot(one, other), 0.1));
}

}  // namespace

bool HardShadows::can_show(const Casters& casters, std::span<const std::uint32_t> chosen, float floor,
                           double sharpness) {
  // Flat shapes matter only along the edges of raised ones' shadows, and tiles find those more cheaply.
  if (casters.count(CasterRole::flat) * 3 > casters.all().size() * 2) return false;
  const bool is_below = !casters.origin().is_sun && casters.origin().height <= floor;
  if ((casters.origin().radius > 0 || is_below) && sharpness == 0) return false;
  ShapeId last_body;
  for (std::uint32_t number : chosen) {
    const Caster& caster = casters.all()[number];
    if (casters.origin().radius * (casters.origin().is_sun ? caster.last_u : 1) > sharpness) return false;
    if (caster.role == CasterRole::glass || caster.role == CasterRole::mist) return false;
    // A footprint takes back one shadow, so its body must cast exactly one over all of it.
    const bool is_at_floor = caster.bottom <= floor && floor < caster.top;
    if (caster.role == CasterRole::body && (!is_at_floor || caster.shape == last_body)) return false;
    if (caster.role == CasterRole::body) last_body = caster.shape;
    if (caster.role == CasterRole::footprint && caster.shape != last_body) return false;
  }
  return true;
}

/// The sides that face the light are cast from the height at which rays enter the caster, and the rest from
/// where they leave.
void HardShadows::add(const Casters& casters, const Caster& caster, const Bounds& area) {
  const Ring ring = casters.ring_of(caster);
  if (caster.role == CasterRole::footprint) return fill_.add(ring, 1);
  if (!caster.shades(floor_)) return;
  const LightOrigin& origin = casters.origin();
  // What is at this height over a corner is cast so many times the way to the light behind it.
  const auto stretch_of = [&](double height) {
    return height != floor_ ? (height - floor_) / origin.rise(height) : 0;
  };
  const double near = stretch_of(std::clamp(floor_, caster.bottom, caster.top));
  const double far = caster.exit_height < 0 ? endless_u : stretch_of(caster.exit_height);
  const double apart = length(caster.box.centre() - area.centre());
  const double past_area = 3 * (apart + caster.box.radius() + area.radius());
  const double speed = origin.is_sun ? length(origin.centre) : 0;
  if (near * speed > past_area) return;
  const bool is_endless = caster.exit_height < 0 || far * speed > past_area;

  const auto cast = [&](Vec corner, double stretch) { return corner - origin.toward(corner) * stretch; };
  const auto faces_away = [&](Vec from, Vec to) { return turns_left(to - from, origin.toward(from)); };
  // The floor under a lid does not show. Starting the shadow a little way in keeps those of solids that touch
  // from counting twice in the pixels along their lit sides.
  const bool has_lid = has_lids_ && caster.role == CasterRole::opaque && caster.bottom <= floor_ &&
                       caster.top < unlimited_height && ring.size() > 2;
  const double inset = has_lid ? std::min(1.3 * pixel_, thickness_of(ring) / 3) : 0;
  polygon_.clear();
  std::ptrdiff_t first_far = -1;  // In the polygon: where a shadow with no end leaves the caster.
  bool was_away = faces_away(ring.back(), ring[0]);
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vec corner = ring[i];
    const bool is_away = faces_away(corner, ring[i + 1 == ring.size() ? 0 : i + 1]);
    const auto far_end = [&] {
      if (!is_endless) return cast(corner, far);
      const Vec start = cast(corner, near);
      return start - unit(origin.toward(corner)) * (past_area + 3 * length(start - corner));
    };
    if (was_away && (!is_away || !is_endless)) polygon_.push_back(far_end());
    const bool is_inset = !was_away && !is_away && has_lid;
    if (!was_away || !is_away)
      polygon_.push_back(is_inset ? inset_corner(ring, i, inset) : cast(corner, near));
    if (!was_away && is_away) {
      first_far = std::ssize(polygon_);
      polygon_.push_back(far_end());
    }
    was_away = is_away;
  }
  if (polygon_.empty()) {
    // The lamp is level with the lid, and over it.
    const Bounds all = area.grown(area.radius());
    polygon_.assign({all.min, {all.max.x, all.min.y}, all.max, {all.min.x, all.max.y}});
  } else if (is_endless && first_far >= 0 && !origin.is_sun) {
    // The far side of a wide shadow bulges, to keep clear of the area.
    const Vec one = polygon_[first_far] - origin.centre;
    const Vec other = polygon_[(first_far + 1) % polygon_.size()] - origin.centre;
    const Vec outward = unit(left_of(unit(one) - unit(other))) * std::max(length(one), length(other));
    if (dot(one, other) < 0) polygon_.insert(polygon_.begin() + first_far + 1, origin.centre + outward);
  }
  fill_.add(polygon_, -1);
}

void HardShadows::paint(const Casters& casters, std::span<const std::uint32_t> chosen, const Canvas& canvas,
                        const Bounds& area, float floor, bool has_lids, ByteTiles& mask) {
  const auto add_all = [&](bool flat) {
    for (std::uint32_t number : chosen) {
      const Caster& caster = casters.all()[number];
      if ((caster.role == CasterRole::flat) == flat) add(casters, caster, area);
    }
  };
  pixel_ = canvas.pixel;
  floor_ = floor;
  has_lids_ = has_lids;
  fill_.start(canvas, mask.box);
  add_all(true);
  const bool has_flat = !fill_.edges.empty();
  if (has_flat) {
    flat_.reset(mask.box, ByteTiles::full);
    fill_.fill(1, flat_);
  }
  add_all(false);
  edges_filled_ += fill_.edges.size();
  fill_.fill(1, mask);

  // The lamp's Shadow will take out the flat shapes' part again.
  for (std::size_t i = 0; has_flat && i < mask.codes.size(); ++i) {
    if (flat_.codes[i] <= ByteTiles::full || mask.codes[i] == ByteTiles::zero) continue;
    const std::uint8_t* const flat = flat_.block(flat_.codes[i]);
    const std::uint8_t* const both = mask.block(mask.codes[i]);
    std::uint64_t columns[tile_side];
    auto* const left = reinterpret_cast<std::uint8_t*>(columns);
    for (int j = 0; j < tile_area; ++j) {
      const float part = static_cast<float>(both[j]) / (static_cast<float>(flat[j]) + 1e-3F);
      left[j] = static_cast<std::uint8_t>(std::min(part * 255 + 0.5F, 255.0F));
    }
    mask.codes[i] = add_grey(mask, columns);
  }
}

}  // namespace sightline::detail::lighting
