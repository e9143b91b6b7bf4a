// Widgets for the fields of lights, walls and the scene.
#include <imgui.h>

#include <glm/trigonometric.hpp>

#include "app/demo/panel.hpp"

namespace sightline::app {
namespace {

/// `names` has the enum's values in order, each ended by a NUL.
template <class Enum>
bool choose(const char* label, Enum& value, const char* names) {
  int index = static_cast<int>(value);
  if (!ImGui::Combo(label, &index, names)) return false;
  value = static_cast<Enum>(index);
  return true;
}

bool slide(const char* label, float& value, float most) {
  return ImGui::SliderFloat(label, &value, 0, most, most < 10 ? "%.3f" : most < 1000 ? "%.2f" : "%.0f");
}

/// Whole degrees. The value is left alone unless it is moved.
bool slide_angle(const char* label, float& radians, float least, float most) {
  float degrees = glm::degrees(radians);
  if (!ImGui::SliderFloat(label, &degrees, least, most, "%.0f deg")) return false;
  radians = degrees / 360 * full_turn;
  return true;
}

/// A widget that is greyed out on a back end that lacks its feature.
template <class Widget>
bool needing(bool feature, Widget widget) {
  ImGui::BeginDisabled(!feature);
  const bool changed = widget();
  ImGui::EndDisabled();
  return changed;
}

}  // namespace

bool edit_light(Light& light, float scale) {
  bool changed = ImGui::ColorEdit3("colour", &light.color.x, ImGuiColorEditFlags_DisplayHex);
  changed |= slide("intensity", light.intensity, 5);
  changed |= slide("range", light.range, scale);
  changed |= slide("source radius", light.source_radius, scale / 32);
  changed |= slide_angle("cone", light.cone, 0, 360);
  if (light.cone < full_turn) {
    changed |= slide_angle("direction", light.direction, -180, 180);
    changed |= slide("cone softness", light.cone_softness, 1);
  }
  changed |= choose("falloff", light.falloff, "smooth\0linear\0inverse square\0none\0");
  changed |= slide("height", light.height, scale / 4);
  return changed;
}

bool edit_wall(SceneWall& wall) {
  bool changed = choose("role", wall.role, "wall\0door\0window\0");
  if (wall.role != WallRole::door && changed) wall.open = false;
  if (wall.role == WallRole::door || wall.open) changed |= ImGui::Checkbox("open", &wall.open);
  if (wall.kind != WallKind::grid && wall.holes.empty())
    changed |= choose("kind", wall.kind, "line\0loop\0solid\0");
  if (!is_solid(wall)) changed |= ImGui::Checkbox("one way", &wall.one_way);
  wall.one_way = wall.one_way && !is_solid(wall);
  return changed;
}

bool edit_settings(LightingSettings& settings, float scale, const Features& features) {
  bool changed = ImGui::ColorEdit3("ambient", &settings.ambient.x, ImGuiColorEditFlags_DisplayHex);
  changed |= choose("shadows", settings.shadow_quality, "hard\0low\0medium\0high\0");
  changed |=
      needing(features.lit_walls, [&] { return slide("wall depth", settings.wall_depth, scale / 20); });
  changed |=
      needing(features.pixel_art, [&] { return slide("texel size", settings.texel_size, scale / 50); });
  if (settings.texel_size > 0) changed |= choose("texel filter", settings.texel_filter, "nearest\0linear\0");
  changed |= needing(features.tone_mapping, [&] {
    return choose("tone mapping", settings.tone_mapping, "none\0reinhard\0filmic\0");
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
