#include "lighting/field/field.hpp"

#include <limits>
#include <string>

namespace sightline {
namespace {

constexpr float largest = std::numeric_limits<float>::max();

/// False for NaN.
bool is_between(float value, float low, float high) { return value >= low && value <= high; }
bool is_number(float value) { return is_between(value, -largest, largest); }
bool is_brightness(float value) { return is_between(value, 0, brightness_limit); }
bool is_color(Color c) { return is_brightness(c.x) && is_brightness(c.y) && is_brightness(c.z); }
bool is_length(float value) { return is_between(value, 0, unlimited_range); }

Error refuse(const char* field, const char* rule) {
  return {ErrorCode::bad_argument, std::string(field) + " must be " + rule};
}
Error refuse_length(const char* field) { return refuse(field, "from 0 to 67108864"); }
Error refuse_brightness(const char* field) { return refuse(field, "from 0 to 65536"); }
Error refuse_point(const char* field) {
  return {ErrorCode::bad_coordinate, std::string(field) + " must be within 16777216 of 0 on each axis"};
}

Result<void> validate_cone(float direction, float cone) {
  if (!is_number(direction)) return refuse("direction", "finite");
  if (!(cone >= 0)) return refuse("cone", "0 or more");
  return {};
}

}  // namespace

Result<void> validate(const Light& light) {
  if (!within_limit(light.position)) return refuse_point("position");
  if (!is_length(light.range)) return refuse_length("range");
  if (!is_color(light.color)) return refuse_brightness("color");
  if (!is_brightness(light.intensity)) return refuse_brightness("intensity");
  if (!is_length(light.source_radius)) return refuse_length("source_radius");
  if (!is_between(light.cone_softness, 0, 1)) return refuse("cone_softness", "from 0 to 1");
  if (light.falloff > Falloff::none) return refuse("falloff", "one of Falloff's values");
  if (!is_length(light.height)) return refuse_length("height");
  return validate_cone(light.direction, light.cone);
}

Result<void> validate(const LightingSettings& settings) {
  if (!is_color(settings.ambient)) return refuse_brightness("ambient");
  if (settings.shadow_quality > ShadowQuality::high) {
    return refuse("shadow_quality", "one of ShadowQuality's values");
  }
  if (!is_length(settings.texel_size)) return refuse_length("texel_size");
  if (settings.texel_filter > TexelFilter::linear)
    return refuse("texel_filter", "one of TexelFilter's values");
  if (settings.tone_mapping > ToneMapping::filmic)
    return refuse("tone_mapping", "one of ToneMapping's values");
  if (!is_brightness(settings.exposure)) return refuse_brightness("exposure");
  if (!is_color(settings.remembered)) return refuse_brightness("remembered");
  if (!is_color(settings.unexplored)) return refuse_brightness("unexplored");
  if (!is_length(settings.wall_depth)) return refuse_length("wall_depth");
  if (!is_between(settings.bounce, 0, 0.95F)) return refuse("bounce", "from 0 to 0.95");
  if (settings.sky) {
    if (!is_color(settings.sky->color)) return refuse_brightness("sky.color");
    if (auto checked = validate_cone(settings.sky->direction, settings.sky->cone); !checked)
      return Error{checked.error().code, "sky." + checked.error().message};
  }
  if (!(settings.glow_range > 0)) return refuse("glow_range", "above 0");
  if (settings.glow_quality > GlowQuality::high) return refuse("glow_quality", "one of GlowQuality's values");
  return {};
}

Result<void> validate(const SunLight& sun) {
  if (!is_number(sun.direction)) return refuse("direction", "finite");
  if (!is_between(sun.elevation, 0, full_turn / 4)) return refuse("elevation", "from 0 to 90 degrees");
  if (!is_color(sun.color)) return refuse_brightness("color");
  if (!is_brightness(sun.intensity)) return refuse_brightness("intensity");
  if (!is_between(sun.source_angle, 0, full_turn / 8)) return refuse("source_angle", "from 0 to 45 degrees");
  return {};
}

Result<void> validate(const AmbientZone& zone) {
  if (zone.points.size() < 3) return refuse("points", "three or more");
  for (glm::vec2 point : zone.points) {
    if (!within_limit(point)) return refuse_point("points");
  }
  if (!is_color(zone.ambient)) return refuse_brightness("ambient");
  if (!is_length(zone.fade)) return refuse_length("fade");
  return {};
}

namespace detail::lighting {

Result<void> validate_camera(const Camera& camera) {
  if (!is_number(camera.target.x) || !is_number(camera.target.y)) return refuse("camera.target", "finite");
  if (!is_number(camera.offset.x) || !is_number(camera.offset.y)) return refuse("camera.offset", "finite");
  if (!is_between(camera.zoom, 0x1p-30F, 0x1p30F)) return refuse("camera.zoom", "from 2^-30 to 2^30");
  if (!is_number(camera.rotation)) return refuse("camera.rotation", "finite");
  return {};
}

Error in_list(const char* list, std::size_t index, const Error& error) {
  return {error.code, std::string(list) + "[" + std::to_string(index) + "]." + error.message};
}

}  // namespace detail::lighting
}  // namespace sightline
