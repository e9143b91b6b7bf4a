#include "lighting/heights/light_origin.hpp"

#include "geometry/trig.hpp"
#include "lighting/shadows/shadow.hpp"

namespace sightline::detail::lighting {

LightOrigin LightOrigin::of(const Light& light, bool soft) {
  return {false,      stored(light.position), height_of(light), soft ? light.source_radius : 0.0,
          light.mask, &light.ignore};
}

LightOrigin LightOrigin::of(const SunLight& sun, ShadowQuality quality) {
  // With `unit_at`, a sun that is straight up, or along an axis, is exactly so.
  const Vec upright = unit_at(sun.elevation);
  const bool soft = quality != ShadowQuality::hard && sun.source_angle > 1e-7F;
  return {true,      unit_at(sun.direction) * -upright.x,
          upright.y, soft ? std::tan(static_cast<double>(sun.source_angle)) : 0,
          sun.mask,  &sun.ignore};
}

std::optional<Passage> LightOrigin::passage(const Caster& shape, double z) const {
  const double up = rise(z);
  const double last = end();
  if (up > 0) {
    // A ray straight up a shape with no top never crosses it.
    if (is_sun && radius == 0 && centre == Vec{0, 0} && shape.bottom <= z && !is_finite(shape.top)) return {};
    if (shape.top <= z || (shape.bottom - z) / up >= last) return {};
    return Passage{std::max((shape.bottom - z) / up, 0.0), std::min((shape.top - z) / up, last)};
  }
  if (shape.bottom > z || shape.top <= (is_sun ? z : height)) return {};
  if (up == 0) return Passage{0, last};
  return Passage{std::max((shape.top - z) / up, 0.0), std::min((shape.bottom - z) / up, last)};
}

void LightOrigin::add_reach(const WorldSummary& world, const Bounds& receiver, Territory& territory) const {
  territory.area.enclose(receiver);
  if (!is_sun) return territory.area.enclose(around(centre, radius));

  const Bounds shapes{widen(world.bounds.min), widen(world.bounds.max)};
  // Adds to the box the part of the world that the rays pass from one u to another.
  const auto sweep = [&](double from, double to, Bounds& box) {
    Bounds swept = receiver.moved(centre * from).grown(radius * from);
    swept.enclose(receiver.moved(centre * to).grown(radius * to));
    if (!swept.touches(shapes)) return false;
    box.enclose(
        {clamp_between(swept.min, shapes.min, shapes.max), clamp_between(swept.max, shapes.min, shapes.max)});
    return true;
  };
  if (height > 0) sweep(0, world.highest_top / height, territory.area);
  // Rays that have climbed past every top can meet only shapes that have none. Level rays never climb.
  if ((height > 0 && world.endless == 0) || (centre == Vec{0, 0} && radius == 0)) return;
  const double slowest = length(centre) - radius;
  if (slowest < 0.25 * radius) return territory.strips.push_back(shapes);
  const double past_all =
      (length(shapes.centre() - receiver.centre()) + shapes.radius() + receiver.radius()) / slowest;
  const double step = std::max(receiver.radius() / length(centre), past_all / 32);
  for (int i = 0; i * step < past_all; ++i) {
    if (Bounds strip; sweep(i * step, (i + 1) * step, strip)) territory.strips.push_back(strip);
  }
}

void LightOrigin::find_usable(const World& world, const Casters& casters, std::span<const Vec> samples,
                              double margin, std::span<bool> usable) const {
  std::fill(usable.begin(), usable.end(), true);
  if (is_sun || radius == 0) return;
  const Bounds disc = around(centre, radius);
  for (const Caster& shape : casters.shapes()) {
    if (!shape.bounds.touches(disc) || shape.material != ShapeMaterial::opaque || shape.bottom > height ||
        shape.top <= height || !takes(shape)) {
      continue;
    }
    for (const CasterWall& wall : casters.walls_of(shape)) {
      const Vec a = wall.from - centre;
      const Vec b = wall.to - centre;
      const int side = cross_sign(a, b);
      if (!is_blocked_by(shape, wall) || within_circle(a, b, radius).empty()) continue;
      for (std::size_t i = 0; i < samples.size(); ++i) {
        const Vec sample = samples[i] * radius;
        const bool between = side != 0 && perp_dot(a, sample) * side >= 0 && perp_dot(sample, b) * side >= 0;
        if ((between && perp_dot(a - sample, b - sample) * side <= 0) ||
            !within_circle(a - sample, b - sample, margin * radius).empty()) {
          usable[i] = false;
        }
      }
    }
    // From a solid's outline, nothing is seen in the directions that enter it.
    if (!shape.solid || !casters.is_on_wall(shape, centre)) continue;
    const double step = std::max(radius * 1e-3, length(centre) * 0x1p-19);
    for (std::size_t i = 0; i < samples.size(); ++i)
      usable[i] = usable[i] && !world.covers(shape.id, narrow(centre + unit(samples[i]) * step));
  }
}

}  // namespace sightline::detail::lighting
