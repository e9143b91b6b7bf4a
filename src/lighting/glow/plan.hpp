// What glow's geometry depends on, besides the walls.
//
// A world's unit may be a pixel or a metre, and glow must not change as the camera zooms or as walls are
// added far away. So there is no spacing for the whole world: each size comes from the walls nearby.
#pragma once

#include "lighting/math/vectors.hpp"
#include "sightline/light.hpp"
#include "sightline/world.hpp"

namespace sightline::detail::lighting {

/// Above the ground it errs toward true, as the world counts only the emitters that stand there.
inline bool has_emitters(const World& world, float floor) {
  return (floor > 0 ? world.summary().emitting : world.summary().glowing) > 0;
}

inline bool has_glow(const World& world, const LightingSettings& settings) {
  return settings.bounce > 0 || settings.sky || has_emitters(world, settings.floor);
}

struct GlowPlan {
  double range = unlimited_range;
  float coarseness = 1;       ///< Multiplies each spacing and tolerance.
  bool bounces = false;       ///< Without a bounce there are no patches.
  bool bounces_much = false;  ///< Errors then build up, so patches and probes are closer.
  float sky_direction = 0;
  float sky_cone = 0;  ///< 0 if there is no sky.
  float floor = 0;

  static GlowPlan of(const LightingSettings& settings) {
    const float cone = settings.sky ? std::min(settings.sky->cone, full_turn) : 0;
    return {.range = std::clamp<double>(settings.glow_range, 0x1p-20, unlimited_range),
            .coarseness = std::array{2.0F, 1.0F, 0.5F}[static_cast<int>(settings.glow_quality)],
            .bounces = settings.bounce > 0,
            .bounces_much = settings.bounce > 0.6F,
            .sky_direction = cone > 0 && cone < full_turn ? settings.sky->direction : 0,
            .sky_cone = cone,
            .floor = settings.floor};
  }

  /// With a sky, glass and mist tint it, and so the floor is cut along them too.
  bool has_sky() const { return sky_cone > 0; }
  bool has_range() const { return range < unlimited_range; }

  friend bool operator==(const GlowPlan&, const GlowPlan&) = default;
};

/// The work that glow has done, for tests to count.
struct GlowWork {
  std::size_t eyes = 0;  ///< Points whose form factors were worked out.
  std::size_t sums = 0;  ///< Form factors that were multiplied by light.
};

/// The most memory that glow keeps. A call that needs more by itself is refused.
inline constexpr std::size_t most_glow_bytes = std::size_t{192} << 20;

/// Each part adds what it takes, and stops when that no longer fits.
struct GlowMemory {
  std::size_t cap;
  std::size_t bytes = 0;

  bool fits() const { return bytes <= cap; }
};

}  // namespace sightline::detail::lighting
