// The light that comes straight from lamps to single points, with no canvas.
#pragma once

#include "lighting/lamps/lamp.hpp"
#include "lighting/shadows/shadow_cache.hpp"

namespace sightline::detail::lighting {

/// A point in space.
struct Spot {
  Vec at;
  double height;
};

/// Scratch memory for one thread.
class PointLights {
 public:
  /// Sets each of `out` to the part of the lamp's light, in each channel, that reaches that one of the
  /// spots: all of the formula but `color * intensity`. It is the mean over a square pixel of the given size,
  /// or the value at the very point if that is 0. The shadow is the lamp's, and up to date.
  void from_lamp(const Light& light, const CachedShadow& shadow, std::span<const Spot> spots, double pixel,
                 std::span<Color> out);
};

}  // namespace sightline::detail::lighting
