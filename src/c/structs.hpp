// Each option struct from C to C++, and back where a call gives one out. Defaults come from the C++ ones.
#pragma once

#include <vector>

#include "c/sized.hpp"
#include "sightline/gl.hpp"

namespace sightline::c {

ShapeOptions from_c(const sl_shape_options& options);
Filter from_c(const sl_filter& filter);
VisibilityQuery from_c(const sl_visibility_query& query);
RayQuery from_c(const sl_ray_query& query);
Camera from_c(const sl_camera& camera);
UprightSprite from_c(const sl_sprite& sprite);
DrawOptions from_c(const sl_draw_options& options);

// None of these carries `ignore` or a texture over. A zone's points stay the C++ zone's.
sl_shape_options to_c(const ShapeOptions& options);
sl_visibility_query to_c(const VisibilityQuery& query);
sl_light to_c(const Light& light);
sl_sun to_c(const SunLight& sun);
sl_zone to_c(const AmbientZone& zone);
sl_settings to_c(const LightingSettings& settings);
sl_camera to_c(const Camera& camera);
sl_stats to_c(const FrameStats& stats);

/// A Frame, with the lists that it points to.
class FrameCopy {
 public:
  explicit FrameCopy(const sl_frame* given);
  FrameCopy(const FrameCopy&) = delete;
  FrameCopy& operator=(const FrameCopy&) = delete;

  const Frame& frame() const { return frame_; }

 private:
  std::vector<Light> lights_;
  std::vector<SunLight> suns_;
  std::vector<AmbientZone> zones_;
  std::vector<VisibilityQuery> viewers_;
  Frame frame_;
};

}  // namespace sightline::c
