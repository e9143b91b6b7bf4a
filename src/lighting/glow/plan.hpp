// How finely glow is worked out, and over how much of the world.
//
// A world's unit may be a pixel or a metre, and glow must not change as the camera zooms, so the spacing of
// patches and probes comes from the walls alone. A small world is taken whole: its walls are counted and
// measured, and share a budget of patches. In a world much larger than `glow_range`, only a window round the
// view is worked out, and the spacing is a fixed part of that range.
#pragma once

#include "lighting/glow/standing.hpp"
#include "sightline/light.hpp"

namespace sightline::detail::lighting {

inline bool has_glow(const World& world, const LightingSettings& settings) {
  return settings.bounce > 0 || settings.sky || world.summary().glowing > 0;
}

// The caps, for a whole world or for one window. Past them a frame is refused.
inline constexpr std::size_t most_glow_walls = 1 << 15;
inline constexpr std::size_t most_glow_patches = 1 << 17;
inline constexpr std::size_t most_glow_triangles = 1 << 19;
inline constexpr std::size_t most_glow_weights = 1 << 25;

/// All that weights depend on, besides the walls.
struct GlowPlan {
  double spacing = 0;  ///< The longest patch, and about the distance between probes near a wall.
  double range = unlimited_range;
  bool windowed = false;
  float sky_direction = 0;
  float sky_cone = 0;  ///< 0 if there is no sky.

  bool has_range() const { return range < unlimited_range; }
  /// How far an eye is kept from a wall near this point.
  double clearance_at(Vec point) const { return std::max(spacing / 256, 4 * float_step_at(point)); }

  friend bool operator==(const GlowPlan&, const GlowPlan&) = default;
};

/// `what` has passed its cap. The message says what to do about it.
Error too_much_glow(const GlowPlan& plan, const char* what, std::size_t most);

class GlowPlanner {
 public:
  /// The settings must be valid. The plan is the same for any `place`, but is soonest made near walls.
  Result<GlowPlan> plan(const World& world, const LightingSettings& settings, Vec place);
  /// After `plan`: a box round all the standing walls, unless the plan is windowed.
  const Bounds& walled() const { return box_; }

 private:
  void survey(const World& world, Vec start, double span);

  // Of the standing walls that were seen, as they were at the revision.
  bool surveyed_ = false;
  bool whole_ = false;  // Whether they were all seen.
  Revision revision_;
  std::size_t count_ = 0;
  double length_ = 0;
  Bounds box_;

  std::vector<WorldChange> changes_;
  std::vector<Wall> walls_;
};

}  // namespace sightline::detail::lighting
