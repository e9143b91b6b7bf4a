#include "lighting/lamps/point_lights.hpp"

#include "lighting/lamps/texture.hpp"

namespace sightline::detail::lighting {

void PointLights::from_lamp(const World& world, const Light& light, const CachedShadow& shadow,
                            std::span<const Spot> spots, double pixel, std::span<Color> out) {
  const Vec centre = stored(light.position);
  const Vec ahead = heading(light.direction);
  const double range = std::max<double>(light.range, pixel * 0x1p-10);
  places_.clear();
  for (const Spot& spot : spots) places_.push_back(spot.at);
  shares_.resize(spots.size());
  shadow.shadow.shares_at(places_, pixel, shares_);
  for (std::size_t i = 0; i < spots.size(); ++i) {
    const Vec offset = spots[i].at - centre;
    const double distance = length(offset);
    out[i] = Color(0);
    if (distance > light.range + pixel / 2) continue;
    const glm::vec2 turned = narrow(Vec{dot(ahead, offset), perp_dot(ahead, offset)} * (1 / range));
    const Color tint = light.texture ? texture_at(light.texture, turned.x, turned.y) : Color(1);
    if (distance == 0) {
      if (shadow.shadow.outlines.size() > 1 || !shadow.shadow.slivers.empty()) out[i] = tint;
      continue;
    }
    // A point is a pixel far too small to see, which only settles what happens exactly on an edge.
    const double size = std::max(pixel, distance * 1e-6);
    const Shading shading = shading_of(light, std::min(range / size, 1e15), !shadow.key.soft());
    const float strength = scalar::strength(shading, turned.x, turned.y);
    if (strength > 0) out[i] = tint * (strength * shares_[i]);
  }
  rays_.apply(world, LightOrigin::of(light, shadow.key.soft()), spots, pixel, out);
}

void PointLights::from_sun(const World& world, const SunLight& sun, ShadowQuality quality,
                           std::span<const Spot> spots, double pixel, std::span<Color> out) {
  std::fill_n(out.begin(), spots.size(), Color(1));
  rays_.apply(world, LightOrigin::of(sun, quality), spots, pixel, out);
}

}  // namespace sightline::detail::lighting
