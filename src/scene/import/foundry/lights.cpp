#include "scene/import/foundry/lights.hpp"

#include <algorithm>

#include "scene/failure.hpp"

namespace sightline::detail {

std::vector<RampStop> ring_ramp(float bright, float attenuation) {
  constexpr float dim = 0.25F;  // Of the bright ring's light.
  const float inner = bright * (1 - 0.7F * attenuation);
  const float outer = std::min(bright * (1 + 0.7F * attenuation), 1.0F);
  const float rim = 1 - attenuation;
  const auto stop = [&](float t, float level) {
    return RampStop{t, Color(t <= rim ? level : level * (1 - t) / attenuation)};
  };
  const float last = bright < 1 ? dim : 1;
  std::vector<RampStop> stops;
  if (bright > 0 && bright < 1) stops = {stop(inner, 1), stop(outer, dim)};
  if (attenuation > 0 || stops.empty()) {
    const bool between = !stops.empty() && rim < outer;
    const float passed = between ? std::max(rim - inner, 0.0F) / (outer - inner) : 1;
    const auto place =
        std::find_if(stops.begin(), stops.end(), [&](const RampStop& each) { return each.t > rim; });
    stops.insert(place, stop(rim, 1 + (last - 1) * passed));
    if (stops.back().t < 1) stops.push_back(stop(1, last));
  }
  return stops;
}

AmbientZone darkness_zone(const World& world, const Light& source, float floor) {
  VisibilityPolygon reached;
  value_or_fail(world.visibility({.eye = source.position,
                                  .range = source.range,
                                  .direction = source.direction,
                                  .cone = source.cone,
                                  .mask = source.mask,
                                  .height = std::max(source.height, floor)},
                                 reached));
  AmbientZone zone{.light = Color(0), .bottom = floor};
  if (reached.vertices().size() >= 3)
    zone.points.assign(reached.vertices().begin(), reached.vertices().end());
  return zone;
}

}  // namespace sightline::detail
