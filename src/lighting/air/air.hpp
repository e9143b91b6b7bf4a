// The step that finds the air over the screen: the mean, along each pixel's line of view, of haze times
// light.
//
// The haze is cut into level *slices*. Each is drawn as a floor would be, by the CPU's own passes, on one
// coarse canvas. Slices are as far apart on the screen as that canvas's rows are, so the lines of view run
// through whole texels: the air is the sum of the slices, each moved up by one row more than the last.
//
// Between its rows the sum is blended. That only carries light along a line of view, and so through no wall.
// No slice lies at the floor or at the top of the haze, where it would carry light past the line's end.
// Across the screen, see wall_cuts.hpp.
#pragma once

#include "lighting/air/wall_cuts.hpp"
#include "lighting/fog/viewer.hpp"
#include "lighting/frame/back_end.hpp"
#include "lighting/frame/masks.hpp"
#include "lighting/frame/placed_shadow.hpp"

namespace sightline::detail::lighting {

/// Whether the haze is so low on the screen that the air at the floor stands for it.
bool is_air_level(const LightingSettings& settings, const ScreenLayout& layout);

class Air {
 public:
  /// For air that is not level. It brings the frame's `viewers` up to date. The result lasts until the next
  /// call.
  AirImage paint(Field& field, Viewers& viewers, const ScreenLayout& layout, const ParallelFor& threads);

 private:
  void place_lights(Field& field, const ParallelFor& threads);
  void find_sight(const Field& field, Viewers& viewers, const ParallelFor& threads);
  void add_slice(Field& field, int slice, float height, float weight, const ParallelFor& threads);
  void widen_sums(Vec corner, const ParallelFor& threads);

  AirImage image_;
  double across_ = 1;  // A texel's width, in pixels.
  PreparedFrame slice_frame_;
  std::vector<std::size_t> lights_;
  std::vector<PlacedLight> placed_;
  std::vector<PlacedShadow> shadows_;
  Masks masks_;  // Each slice is a layer.
  std::array<ZonePainter, 3> zones_;
  std::vector<std::size_t> found_;
  Rasterizer rasterizer_;
  WallCuts walls_;

  PreparedFrame sight_frame_;
  std::vector<PlacedLight> placed_viewers_;
  std::vector<PlacedShadow> viewer_shadows_;
  AirTexels sight_;  // Under fog, 1 or more where the ground is seen.

  AirTexels slice_;
  AirTexels sums_;
  std::vector<AirCut> cuts_;  // Of all the slices, with their rows and their light as in the sums.
  std::vector<float> values_;
};

}  // namespace sightline::detail::lighting
