// The veil at single points, by tracing a bundle of rays from each one back to the light.
//
// A ray is stopped by a shape if it crosses one of its walls within its heights, or if it is inside the
// footprint where it enters those heights. The second is told by counting the walls crossed before then. Flat
// shapes are traced too, though a lamp's Shadow has already counted them: the veil is the part that gets
// through of the rays that they leave open, so that two shadows which overlap are not counted twice.
#pragma once

#include <array>

#include "lighting/heights/light_origin.hpp"

namespace sightline::detail::lighting {

/// A point in space.
struct Spot {
  Vec at;
  double height;
};

/// Each has a value for every ray, counted from the spot. The last few are 0 or 1.
struct Rays {
  static constexpr int most = 256;
  using Values = std::array<float, most>;

  int count;  ///< A multiple of `most_lanes`.
  Values start_x, start_y, step_x, step_y;
  Values hit;     ///< Whether it crosses a wall of the present shape, within the passage.
  Values before;  ///< Whether it crosses an odd number of them before the passage.
};

/// Scratch memory for one thread.
class RayBundle {
 public:
  /// Multiplies each of `light` by the veil at that one of the spots: the mean over a square pixel of the
  /// given size, or the value at the very point if that is 0. Spots whose light is 0 cost nothing.
  void apply(const World& world, const LightOrigin& origin, std::span<const Spot> spots, double pixel,
             std::span<Color> light);

 private:
  /// A shape that may shade some spots, and those of its walls that may.
  struct Candidate {
    const Caster* shape;
    std::size_t first_wall;
    std::size_t end_wall;
  };

  bool find_candidates(const World& world, const LightOrigin& origin, const Bounds& receiver);
  Color trace(const World& world, const LightOrigin& origin, const Spot& spot, double pixel);
  void aim(const LightOrigin& origin, const Spot& spot, double pixel);
  bool cross(const World& world, const LightOrigin& origin, const Candidate& candidate, const Spot& spot,
             double pixel);

  Territory territory_;
  Casters casters_;
  std::vector<Candidate> candidates_;
  std::vector<CasterWall> walls_;
  std::array<bool, Rays::most> usable_{};
  bool aimed_ = false;
  Rays rays_{};
  Rays::Values open_{};                   // Whether a ray shines, and meets no flat shape of a lamp's.
  std::array<Rays::Values, 3> passed_{};  // What the other shapes let through of each channel.
};

}  // namespace sightline::detail::lighting
