// What raised shapes let through to single points, for the callers that do not yet use DirectLight::shine.
#pragma once

#include "lighting/direct/direct_light.hpp"

namespace sightline::detail::lighting {

class RayBundle {
 public:
  void apply(const World& world, const LightOrigin& origin, std::span<const Spot> spots, double pixel,
             std::span<Color> light);

 private:
  DirectLight::Scratch scratch_;
};

}  // namespace sightline::detail::lighting
