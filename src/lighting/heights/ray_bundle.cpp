#include "lighting/heights/ray_bundle.hpp"

#include <limits>

#define SIGHTLINE_KERNELS "lighting/heights/ray_bundle_kernel.inl"
#include "lighting/math/compile_kernels.inl"

namespace sightline::detail::lighting {

namespace {

/// Where each ray starts in its pixel, and where it ends in the unit disc.
struct RayPattern {
  RayPattern() {
    for (int i = 0; i < Rays::most; ++i) {
      disc[i] = sunflower(i, Rays::most);
      // Steps by the plastic number's powers spread points evenly over a square (Roberts, 2018).
      const Vec steps = Vec{0.7548776662466927, 0.5698402909980532} * i + Vec{0.5, 0.5};
      pixel[i] = {steps.x - std::floor(steps.x) - 0.5, steps.y - std::floor(steps.y) - 0.5};
    }
  }

  std::array<Vec, Rays::most> pixel{};
  std::array<Vec, Rays::most> disc{};
};

const RayPattern& ray_pattern() {
  static const RayPattern pattern;
  return pattern;
}

Bounds bounds_of_wall(const CasterWall& wall) {
  Bounds bounds{wall.from, wall.from};
  bounds.add(wall.to);
  return bounds;
}

}  // namespace

void RayBundle::apply(const World& world, const LightOrigin& origin, std::span<const Spot> spots,
                      double pixel, std::span<Color> light) {
  const WorldSummary summary = world.summary();
  if (summary.raised == 0 && !origin.is_sun) return;
  const auto around_lit = [&](std::size_t from, std::size_t to) {
    Bounds bounds;
    for (std::size_t i = from; i < to; ++i) {
      if (light[i] != Color(0)) bounds.enclose(around(spots[i].at, pixel));
    }
    return bounds;
  };
  const auto is_empty = [](const Bounds& bounds) { return bounds.min.x > bounds.max.x; };
  const Bounds all_lit = around_lit(0, spots.size());
  if (is_empty(all_lit)) return;
  territory_.area = {};
  territory_.strips.clear();
  origin.add_reach(summary, all_lit, territory_);
  territory_.round_out();
  casters_.gather(world, territory_);

  // Spots that are neighbours in the list are mostly neighbours in the world, and share their candidates.
  constexpr std::size_t group = 16;
  bool knows_usable = false;
  for (std::size_t first = 0; first < spots.size(); first += group) {
    const std::size_t end = std::min(first + group, spots.size());
    const Bounds receiver = around_lit(first, end);
    if (is_empty(receiver) || !find_candidates(world, origin, receiver)) continue;
    if (!knows_usable) origin.find_usable(world, casters_, ray_pattern().disc, 0, usable_);
    knows_usable = true;
    for (std::size_t i = first; i < end; ++i) {
      if (light[i] != Color(0)) light[i] *= trace(world, origin, spots[i], pixel);
    }
  }
}

/// Returns whether any is part of the veil. Those that are come first.
bool RayBundle::find_candidates(const World& world, const LightOrigin& origin, const Bounds& receiver) {
  candidates_.clear();
  walls_.clear();
  const RayCone cone(origin, receiver);
  for (bool in_shadow : {false, true}) {
    for (const Caster& shape : casters_.shapes()) {
      if ((shape.flat && !origin.is_sun) != in_shadow) continue;
      const double leave = origin.is_sun && origin.height > 0 ? shape.top / origin.height : origin.end();
      if (!cone.may_meet(shape.bounds, leave) || !origin.takes(shape)) continue;
      if (shape.material == ShapeMaterial::body && origin.is_within(world, shape)) continue;
      const std::size_t first_wall = walls_.size();
      for (const CasterWall& wall : casters_.walls_of(shape)) {
        if (cone.may_meet(bounds_of_wall(wall), leave) && origin.is_blocked_by(shape, wall))
          walls_.push_back(wall);
      }
      candidates_.push_back({&shape, first_wall, walls_.size()});
    }
    if (candidates_.empty()) return false;
  }
  return true;
}

Color RayBundle::trace(const World& world, const LightOrigin& origin, const Spot& spot, double pixel) {
  aimed_ = false;
  bool veiled = false;
  for (const Candidate& candidate : candidates_) {
    const Caster& shape = *candidate.shape;
    const bool in_shadow = shape.flat && !origin.is_sun;
    if (in_shadow && (!veiled || rays_.count == most_lanes)) break;
    if (!cross(world, origin, candidate, spot, pixel)) continue;
    if (!veiled) {
      for (Rays::Values& channel : passed_) std::fill_n(channel.begin(), rays_.count, 1.0F);
      for (int i = 0; i < rays_.count; ++i) open_[i] = usable_[i] ? 1 : 0;
      veiled = true;
    }
    const Color stopped = shape.material == ShapeMaterial::glass ? Color(1) - shape.color : Color(1);
    for (int c = 0; c < (in_shadow ? 1 : 3); ++c) {
      Rays::Values& left = in_shadow ? open_ : passed_[c];
      for (int i = 0; i < rays_.count; ++i) left[i] *= 1 - rays_.hit[i] * stopped[c];
    }
  }
  if (!veiled) return Color(1);
  Color sum(0);
  float open = 0;
  for (int i = 0; i < rays_.count; ++i) {
    const Color passed{passed_[0][i], passed_[1][i], passed_[2][i]};
    sum += passed * open_[i];
    open += open_[i];
  }
  return open > 0 ? sum / open : Color(0);
}

void RayBundle::aim(const LightOrigin& origin, const Spot& spot, double pixel) {
  rays_.count = origin.radius > 0 || pixel > 0 ? Rays::most : most_lanes;
  const RayPattern& pattern = ray_pattern();
  const Vec toward = origin.toward(spot.at);
  const double closing = origin.is_sun ? 0 : pixel;
  for (int i = 0; i < rays_.count; ++i) {
    rays_.start_x[i] = static_cast<float>(pattern.pixel[i].x * pixel);
    rays_.start_y[i] = static_cast<float>(pattern.pixel[i].y * pixel);
    rays_.step_x[i] =
        static_cast<float>(toward.x + pattern.disc[i].x * origin.radius - pattern.pixel[i].x * closing);
    rays_.step_y[i] =
        static_cast<float>(toward.y + pattern.disc[i].y * origin.radius - pattern.pixel[i].y * closing);
  }
  aimed_ = true;
}

/// Sets `rays_.hit` to whether each ray crosses the shape's surface. Returns false if plainly none does.
bool RayBundle::cross(const World& world, const LightOrigin& origin, const Candidate& candidate,
                      const Spot& spot, double pixel) {
  const Caster& shape = *candidate.shape;
  const std::optional<Passage> passage = origin.passage(shape, spot.height);
  if (!passage) return false;
  const RayCone cone(origin, around(spot.at, pixel));
  if (!cone.may_meet(shape.bounds, passage->leave)) return false;
  bool inside = shape.solid && shape.bounds.holds(spot.at) && world.covers(shape.id, narrow(spot.at));
  if (inside && shape.material == ShapeMaterial::body) return false;
  const Vec toward = origin.toward(spot.at);
  // A spot on the outline is inside only if its rays go that way.
  if (inside && toward != Vec{0, 0} && casters_.is_on_wall(shape, spot.at)) {
    const double step = std::max(length(spot.at) * 0x1p-19, shape.bounds.radius() * 0x1p-16);
    inside = world.covers(shape.id, narrow(spot.at + unit(toward) * step));
  }

  bool started = false;
  const auto start = [&] {
    if (!aimed_) aim(origin, spot, pixel);
    std::fill_n(rays_.hit.begin(), rays_.count, 0.0F);
    std::fill_n(rays_.before.begin(), rays_.count, inside ? 1.0F : 0.0F);
    started = true;
  };
  if (inside) start();
  // A wall reaches a hair higher than it should, so that no ray gets between it and the roof that it bears.
  const bool ends_at_lamp = !origin.is_sun && passage->leave == 1;
  const auto leave = static_cast<float>(ends_at_lamp ? 1 : std::min(passage->leave * (1 + 0x1p-18), 1e37));
  for (std::size_t i = candidate.first_wall; i < candidate.end_wall; ++i) {
    const CasterWall& wall = walls_[i];
    if (!cone.may_meet(bounds_of_wall(wall), passage->leave)) continue;
    if (origin.radius == 0 && cross_sign(wall.to - wall.from, origin.toward(wall.from)) == 0) continue;
    if (!started) start();
    SIGHTLINE_FASTEST(cross_wall)
    (narrow(wall.from - spot.at), narrow(wall.to - spot.at),
     static_cast<float>(std::min(passage->enter, 1e37)), leave, rays_);
  }
  if (!started) return false;
  // Only a ray that starts and ends within the shape's heights can be inside it without crossing a lid.
  if (shape.solid &&
      !(ends_at_lamp && passage->enter == 0 && spot.height < shape.top && origin.height < shape.top)) {
    for (int i = 0; i < rays_.count; ++i) rays_.hit[i] = std::max(rays_.hit[i], rays_.before[i]);
  }
  return true;
}

}  // namespace sightline::detail::lighting
