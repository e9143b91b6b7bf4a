// Widgets for the fields of all that a scene holds.
#include <algorithm>
#include <cmath>

#include "app/demo/panel.hpp"
#include "app/demo/widgets.hpp"

namespace sightline::app {
namespace {

/// A widget that is greyed out on a back end that lacks its feature.
template <class Widget>
bool needing(bool feature, Widget widget) {
  ImGui::BeginDisabled(!feature);
  const bool changed = widget();
  ImGui::EndDisabled();
  return changed;
}

/// A length that may be unlimited: a box to tick, and then a slider, which starts at `first`.
bool slide_limit(const char* box, const char* label, float& value, float unlimited, float first, float least,
                 float most) {
  bool limited = value < unlimited;
  if (ImGui::Checkbox(box, &limited)) {
    value = limited ? first : unlimited;
    return true;
  }
  return limited && slide(label, value, most, least);
}

/// For a wall or a zone.
template <class Item>
bool edit_heights(Item& item, float scale) {
  const float most = scale / 4;
  bool changed =
      slide_limit("has a top", "top", item.top, unlimited_height, item.bottom + usual_top(scale), 0, most);
  if (changed) item.bottom = std::clamp(item.top, 0.0F, item.bottom);
  changed |= slide("bottom", item.bottom, most);
  item.top = std::max(item.top, item.bottom);
  return changed;
}

/// A colour that may be left out: a box to tick, and then the colour, which starts at `first`.
bool pick_optional(const char* box, const char* label, std::optional<Color>& color, Color first) {
  if (bool present = color.has_value(); ImGui::Checkbox(box, &present)) {
    color = present ? std::optional(first) : std::nullopt;
    return true;
  }
  return color && pick_color(label, *color);
}

bool edit_ramp(std::vector<RampStop>& stops) {
  if (bool present = !stops.empty(); ImGui::Checkbox("has a ramp", &present)) {
    stops.clear();
    if (present) stops = {{0.5F, Color(1)}, {0.5F, Color(0.4F)}};
    return true;
  }
  bool changed = false;
  for (std::size_t i = 0; i < stops.size(); ++i) {
    const WidgetScope scope("ramp", i);
    changed |= slide("stop", stops[i].t, 1);
    stops[i].t =
        std::clamp(stops[i].t, i == 0 ? 0 : stops[i - 1].t, i + 1 == stops.size() ? 1 : stops[i + 1].t);
    changed |= pick_color("its colour", stops[i].color);
  }
  if (stops.empty()) return false;
  const std::size_t count = stops.size();
  if (button("Add a stop", count < ramp_stop_limit)) stops.push_back({1, Color(0)});
  if (button("Remove one", count > 1, true)) stops.pop_back();
  return changed || stops.size() != count;
}

bool edit_receivers(std::uint32_t& receivers) {
  return ImGui::InputScalar("receivers", ImGuiDataType_U32, &receivers, nullptr, nullptr, "%X",
                            ImGuiInputTextFlags_CharsHexadecimal);
}

/// Emission may be far brighter than white, so it is shown as a colour and a strength.
bool edit_emission(Color& emission) {
  float strength = std::max({emission.r, emission.g, emission.b, 1.0F});
  Color color = emission / strength;
  bool changed = pick_color("emission", color);
  if (emission != Color(0)) changed |= slide("strength", strength, 8, 1);
  if (changed) emission = color * strength;
  return changed;
}

}  // namespace

float usual_top(float scale) { return std::exp2(std::round(std::log2(scale / 40))); }

bool edit_light(Light& light, float scale, bool textured) {
  bool changed = pick_color("colour", light.color);
  changed |= slide("intensity", light.intensity, 5);
  changed |= slide("range", light.range, scale);
  changed |= slide("source radius", light.source_radius, scale / 32);
  changed |= slide_angle("cone", light.cone, 0, 360);
  if (light.cone < full_turn || textured) changed |= slide_angle("direction", light.direction, -180, 180);
  if (light.cone < full_turn) changed |= slide("cone softness", light.cone_softness, 1);
  if (light.ramp.empty())
    changed |= choose("falloff", light.falloff, "smooth\0linear\0inverse square\0none\0");
  changed |= edit_ramp(light.ramp);
  changed |= edit_receivers(light.receivers);
  changed |= slide("height", light.height, scale / 4);
  return changed;
}

bool edit_wall(SceneWall& wall, float scale) {
  bool changed = choose("role", wall.role, "wall\0door\0window\0");
  if (wall.role != WallRole::door && changed) wall.open = false;
  if (wall.role == WallRole::door || wall.open) changed |= ImGui::Checkbox("open", &wall.open);
  if (wall.kind != WallKind::grid && wall.holes.empty())
    changed |= choose("kind", wall.kind, "line\0loop\0solid\0");
  if (!is_solid(wall)) changed |= ImGui::Checkbox("one way", &wall.one_way);
  wall.one_way = wall.one_way && !is_solid(wall);
  changed |= edit_heights(wall, scale);
  changed |= choose("material", wall.material,
                    is_solid(wall) ? "opaque\0body\0glass\0mist\0" : "opaque\0body\0glass\0");
  if (!is_solid(wall) && wall.material == ShapeMaterial::mist) wall.material = ShapeMaterial::glass;
  if (wall.material == ShapeMaterial::mist)
    changed |= slide("thickness", wall.thickness, scale / 2, scale / 1000);
  if (wall.material != ShapeMaterial::body) changed |= pick_color("colour", wall.color);
  if (wall.material == ShapeMaterial::opaque) changed |= edit_emission(wall.emission);
  return changed;
}

bool edit_sun(SunLight& sun) {
  bool changed = pick_color("colour", sun.color);
  changed |= slide("intensity", sun.intensity, 3);
  changed |= slide_angle("direction", sun.direction, -180, 180);
  changed |= slide_angle("elevation", sun.elevation, 0, 90);
  changed |= slide_angle("source angle", sun.source_angle, 0, 20);
  changed |= edit_receivers(sun.receivers);
  return changed;
}

bool edit_zone(AmbientZone& zone, float scale) {
  bool changed = ImGui::Checkbox("has an ambient", &zone.has_ambient);
  if (zone.has_ambient) changed |= pick_color("ambient", zone.ambient);
  changed |= pick_optional("dims the lights", "light", zone.light, Color(0));
  changed |= pick_optional("has haze", "haze", zone.haze, Color(0.25F));
  changed |= edit_heights(zone, scale);
  changed |= slide("fade", zone.fade, scale / 10);
  return changed;
}

bool edit_viewer(SceneViewer& viewer, float scale) {
  bool changed = slide("eye height", viewer.height, scale / 4);
  changed |= slide_limit("has a range", "range", viewer.range, unlimited_range, scale / 4, 0, scale);
  if (viewer.range < unlimited_range) changed |= slide("soft edge", viewer.range_softness, 1);
  changed |= pick_color("night vision", viewer.night_vision);
  changed |= slide_limit("has a night range", "night range", viewer.night_range, unlimited_range, scale / 8,
                         0, scale);
  return changed;
}

bool edit_view(SceneView& view) {
  bool changed = slide_angle("rotation", view.rotation, -180, 180);
  changed |= slide("squash", view.squash, 1, 0.25F);
  changed |= slide("height scale", view.height_scale, 2, 0.25F);
  return changed;
}

bool edit_glow(LightingSettings& settings, float scale) {
  bool changed = slide("bounce", settings.bounce, 0.95F);
  changed |= slide_limit("has a range", "glow range", settings.glow_range, unlimited_range, scale / 4,
                         scale / 100, scale);
  changed |= choose("quality", settings.glow_quality, "low\0medium\0high\0");
  if (bool sky = settings.sky.has_value(); ImGui::Checkbox("sky", &sky)) {
    settings.sky.reset();
    if (sky) settings.sky = SkyLight{rgb(0x88aaff), full_turn / 4, full_turn / 2};
    changed = true;
  }
  if (!settings.sky) return changed;
  changed |= pick_color("colour", settings.sky->color);
  changed |= slide_angle("direction", settings.sky->direction, -180, 180);
  changed |= slide_angle("cone", settings.sky->cone, 0, 360);
  return changed;
}

bool edit_settings(LightingSettings& settings, float scale, const Features& features) {
  bool changed = pick_color("ambient", settings.ambient);
  changed |= needing(features.heights, [&] { return slide("floor", settings.floor, scale / 4); });
  changed |= needing(features.ramps, [&] { return choose("blend", settings.blend, "add\0brightest\0"); });
  changed |= needing(features.air, [&] { return pick_color("haze", settings.haze); });
  changed |= needing(features.air, [&] { return slide("haze height", settings.haze_height, scale / 4); });
  changed |= choose("shadows", settings.shadow_quality, "hard\0low\0medium\0high\0");
  changed |=
      needing(features.lit_walls, [&] { return slide("wall depth", settings.wall_depth, scale / 20); });
  changed |=
      needing(features.pixel_art, [&] { return slide("texel size", settings.texel_size, scale / 50); });
  if (settings.texel_size > 0) changed |= choose("texel filter", settings.texel_filter, "nearest\0linear\0");
  changed |= needing(features.tone_mapping, [&] {
    return choose("tone mapping", settings.tone_mapping, "none\0reinhard\0filmic\0keep hue\0");
  });
  if (settings.tone_mapping != ToneMapping::none) {
    changed |= needing(features.tone_mapping, [&] { return slide("exposure", settings.exposure, 4); });
  }
  changed |= needing(features.dither, [&] { return ImGui::Checkbox("dither", &settings.dither); });
  ImGui::SameLine();
  changed |=
      needing(features.overbright, [&] { return ImGui::Checkbox("overbright", &settings.overbright); });
  return changed;
}

}  // namespace sightline::app
