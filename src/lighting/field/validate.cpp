// The checks that light.hpp declares.
#include "lighting/math/rules.hpp"

namespace sightline {

using namespace detail::lighting;

Result<void> validate(const Light& light) {
  if (light.ramp.size() > ramp_stop_limit)
    return Error{ErrorCode::bad_argument, "ramp must have at most 8 stops"};
  for (std::size_t i = 0; i < light.ramp.size(); ++i) {
    const RampStop& stop = light.ramp[i];
    const auto checked =
        check({fraction("t", stop.t),
               {i == 0 || stop.t >= light.ramp[i - 1].t, "t", "no less than the one before it"},
               brightness("color", stop.color)});
    if (!checked) return in_list("ramp", i, checked.error());
  }
  return check({place_in_world("position", light.position),
                distance("range", light.range),
                brightness("color", light.color),
                brightness("intensity", Color(light.intensity)),
                distance("source_radius", light.source_radius),
                fraction("cone_softness", light.cone_softness),
                {light.falloff <= Falloff::none, "falloff", "one of Falloff's values"},
                distance("height", light.height),
                finite("direction", glm::vec2(light.direction)),
                not_negative("cone", light.cone)});
}

Result<void> validate(const LightingSettings& settings) {
  const SkyLight sky = settings.sky.value_or(SkyLight());
  return check(
      {brightness("ambient", settings.ambient),
       {settings.shadow_quality <= ShadowQuality::high, "shadow_quality", "one of ShadowQuality's values"},
       distance("texel_size", settings.texel_size),
       {settings.texel_filter <= TexelFilter::linear, "texel_filter", "one of TexelFilter's values"},
       {settings.tone_mapping <= ToneMapping::keep_hue, "tone_mapping", "one of ToneMapping's values"},
       brightness("exposure", Color(settings.exposure)),
       brightness("remembered", settings.remembered),
       brightness("unexplored", settings.unexplored),
       distance("wall_depth", settings.wall_depth),
       {is_between(settings.bounce, 0, 0.95F), "bounce", "from 0 to 0.95"},
       brightness("sky.color", sky.color),
       finite("sky.direction", glm::vec2(sky.direction)),
       not_negative("sky.cone", sky.cone),
       {settings.glow_range > 0, "glow_range", "above 0"},
       {settings.glow_quality <= GlowQuality::high, "glow_quality", "one of GlowQuality's values"},
       extent("floor", glm::vec2(settings.floor)),
       {settings.blend <= LightBlend::brightest, "blend", "one of LightBlend's values"},
       brightness("haze", settings.haze),
       extent("haze_height", glm::vec2(settings.haze_height))});
}

Result<void> validate(const SunLight& sun) {
  return check({finite("direction", glm::vec2(sun.direction)),
                {is_between(sun.elevation, 0, full_turn / 4), "elevation", "from 0 to 90 degrees"},
                brightness("color", sun.color),
                brightness("intensity", Color(sun.intensity)),
                {is_between(sun.source_angle, 0, full_turn / 8), "source_angle", "from 0 to 45 degrees"}});
}

Result<void> validate(const AmbientZone& zone) {
  const auto outside = std::find_if_not(zone.points.begin(), zone.points.end(),
                                        [](glm::vec2 point) { return within_limit(point); });
  return check({{zone.points.size() >= 3, "points", "three or more"},
                place_in_world("points", outside == zone.points.end() ? glm::vec2(0) : *outside),
                brightness("ambient", zone.ambient),
                distance("fade", zone.fade),
                brightness("light", zone.light.value_or(Color(0))),
                brightness("haze", zone.haze.value_or(Color(0))),
                extent("bottom", glm::vec2(zone.bottom)),
                {zone.top >= zone.bottom, "top", "no less than the bottom"}});
}

}  // namespace sightline
