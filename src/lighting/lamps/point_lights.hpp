// The light that comes straight from lamps and suns to single points, with no canvas.
#pragma once

#include "lighting/heights/ray_bundle.hpp"
#include "lighting/lamps/lamp.hpp"
#include "lighting/shadows/shadow_cache.hpp"

namespace sightline::detail::lighting {

/// Scratch memory for one thread.
class PointLights {
 public:
  /// Sets each of `out` to the part of the lamp's light, in each channel, that reaches that one of the
  /// spots: all of the formula but `color * intensity`. It is the mean over a square pixel of the given size,
  /// or the value at the very point if that is 0. The shadow is the lamp's, and up to date.
  void from_lamp(const World& world, const Light& light, const CachedShadow& shadow,
                 std::span<const Spot> spots, double pixel, std::span<Color> out);
  /// The same for a sun.
  void from_sun(const World& world, const SunLight& sun, ShadowQuality quality, std::span<const Spot> spots,
                double pixel, std::span<Color> out);

 private:
  RayBundle rays_;
  std::vector<Vec> places_;
  std::vector<float> shares_;
};

}  // namespace sightline::detail::lighting
