#include "sightline/light_map.hpp"

namespace sightline {
namespace {

/// A meter reads neither the camera nor the viewers, so it does not check them.
Frame lighting_of(const Frame& frame) {
  return {.lights = frame.lights, .settings = frame.settings, .suns = frame.suns, .zones = frame.zones};
}

}  // namespace

Result<Color> LightMeter::light_at(const World& world, const Frame& frame, glm::vec2 point) {
  if (auto updated = field_.update(world, lighting_of(frame)); !updated) return updated.error();
  return field_.light_at(point);
}

Result<void> LightMeter::sample(const World& world, const Frame& frame, std::span<const glm::vec3> points,
                                std::span<LightSample> out) {
  if (auto updated = field_.update(world, lighting_of(frame)); !updated) return updated;
  return field_.sample(points, out);
}

Result<Color> light_at(const World& world, const Frame& frame, glm::vec2 point) {
  return LightMeter().light_at(world, frame, point);
}

}  // namespace sightline
