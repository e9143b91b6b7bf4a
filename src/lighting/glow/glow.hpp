// Glow: the light that comes from walls and the sky. docs/glow.md defines it.
//
//   plan        chooses the spacing, and whether to take the whole world or a window;
//   patches     cuts the walls into pieces that each give off one light;
//   floor_mesh  covers the floor with triangles, and puts a probe at each corner;
//   outlook     gives a patch or a probe a weight for each patch that it sees;
//   direct      lights the patches;
//   site        keeps all those up to date, and bounces the light;
//   placed_glow carries the triangles onto the canvas.
#pragma once

#include <memory>

#include "lighting/glow/placed_glow.hpp"
#include "lighting/glow/site.hpp"
#include "sightline/light_map.hpp"

namespace sightline::detail::lighting {

/// In every call the frame must be valid, and `shadows` matched with its lights.
class Glow {
 public:
  /// How many windows are kept: for a split screen, and for the places that a meter is asked about.
  static constexpr std::size_t most_views = 4;
  static constexpr std::size_t most_meter_windows = 16;

  /// Works out the glow on a canvas and as far round it as wall faces read. Without glow it does nothing.
  Result<void> place(const World& world, const Frame& frame, ShadowCache& shadows, const Canvas& canvas,
                     const ParallelFor& parallel_for);
  // These three tell of the last `place`.
  std::span<const GlowTriangle> placed() const { return placed_; }
  /// The glow as the triangles show it, at a point of the world. Only one thread may ask.
  Color near_floor(Vec point);
  const GlowWork& work() const { return work_; }

  /// The glow at a point within the coordinate limit, which needs no triangles.
  Result<Color> at(const World& world, const Frame& frame, ShadowCache& shadows, glm::vec2 point);
  /// Adds that to the light of one sample for each spot.
  Result<void> add_to_samples(const World& world, const Frame& frame, ShadowCache& shadows,
                              std::span<const Spot> spots, std::span<LightSample> samples);

 private:
  /// Brings the site for the request's area up to date, and puts it first.
  Result<void> update_site(const GlowRequest& request, std::size_t most_sites);

  GlowPlanner planner_;
  std::vector<std::unique_ptr<GlowSite>> sites_;  // The latest used comes first.
  GlowSite* shown_ = nullptr;
  std::size_t questions_ = 0;  // Put to `near_floor` in this frame.
  std::vector<GlowTriangle> placed_;
  GlowWork work_;
  std::vector<std::size_t> order_;
};

}  // namespace sightline::detail::lighting
