#include "app/demo/widgets.hpp"

#include <glm/trigonometric.hpp>
#include <numbers>

namespace sightline::app {

void paragraph(const std::string& text, ImU32 color) {
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  ImGui::TextWrapped("%s", text.c_str());
  ImGui::PopStyleColor();
}

bool list_entry(const std::string& text, bool selected) {
  ImGui::PushID(&text);
  const bool chosen = ImGui::Selectable("##entry", selected);
  ImGui::PopID();
  ImGui::SameLine(ImGui::GetStyle().WindowPadding.x);
  ImGui::TextUnformatted(text.c_str());
  return chosen;
}

bool button(const char* label, bool enabled, bool last) {
  ImGui::BeginDisabled(!enabled);
  const bool pressed = ImGui::Button(label);
  ImGui::EndDisabled();
  if (!last) ImGui::SameLine();
  return pressed;
}

bool section(const char* title, bool open) {
  ImGui::Spacing();
  return ImGui::CollapsingHeader(title, open ? ImGuiTreeNodeFlags_DefaultOpen : 0);
}

bool slide(const char* label, float& value, float most, float least) {
  return ImGui::SliderFloat(label, &value, least, most, most < 10 ? "%.3f" : most < 1000 ? "%.2f" : "%.0f");
}

float radians_of(double degrees) { return static_cast<float>(degrees / 180 * std::numbers::pi); }

bool slide_angle(const char* label, float& radians, float least, float most) {
  float degrees = glm::degrees(radians);
  if (!ImGui::SliderFloat(label, &degrees, least, most, "%.0f deg")) return false;
  radians = radians_of(degrees);
  return true;
}

bool pick_color(const char* label, Color& color) {
  return ImGui::ColorEdit3(label, &color.x, ImGuiColorEditFlags_DisplayHex);
}

}  // namespace sightline::app
