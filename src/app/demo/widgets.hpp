// The pieces that the panel is made of. Those that edit a value say whether it changed.
#pragma once

#include <imgui.h>

#include <string>

#include "sightline/light.hpp"

namespace sightline::app {

inline constexpr ImU32 error_color = IM_COL32(255, 130, 120, 255);
inline constexpr ImU32 warning_color = IM_COL32(255, 200, 120, 255);
inline constexpr ImU32 quiet_color = IM_COL32(170, 174, 190, 255);

void paragraph(const std::string& text, ImU32 color = quiet_color);
/// An entry of a list. Its text is drawn apart from the widget, which would take ## in it as markup.
bool list_entry(const std::string& text, bool selected);
/// A button that leaves room for another beside it, unless it is the `last`.
bool button(const char* label, bool enabled = true, bool last = false);
/// A heading that folds. True while it is open.
bool section(const char* title, bool open = true);

bool slide(const char* label, float& value, float most, float least = 0);
/// Rounded as a scene file's are, so that whole degrees are saved as whole degrees.
float radians_of(double degrees);
/// Whole degrees. The value is left alone unless it is moved.
bool slide_angle(const char* label, float& radians, float least, float most);
bool pick_color(const char* label, Color& color);

/// `names` has the enum's values in order, each ended by a NUL.
template <class Enum>
bool choose(const char* label, Enum& value, const char* names) {
  int index = static_cast<int>(value);
  if (!ImGui::Combo(label, &index, names)) return false;
  value = static_cast<Enum>(index);
  return true;
}

/// Tells the widgets made while it lasts from others with the same labels.
class WidgetScope {
 public:
  explicit WidgetScope(const char* name, std::size_t index = 0) {
    ImGui::PushID(name);
    ImGui::PushID(static_cast<int>(index));
  }
  WidgetScope(const WidgetScope&) = delete;
  WidgetScope& operator=(const WidgetScope&) = delete;
  ~WidgetScope() {
    ImGui::PopID();
    ImGui::PopID();
  }
};

}  // namespace sightline::app
