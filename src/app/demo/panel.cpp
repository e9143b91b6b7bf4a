#include "app/demo/panel.hpp"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cfloat>
#include <numeric>

#include "app/text.hpp"

namespace sightline::app {
namespace {

constexpr ImGuiWindowFlags fixed_window = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                          ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav;
constexpr ImU32 error_color = IM_COL32(255, 130, 120, 255);
constexpr ImU32 warning_color = IM_COL32(255, 200, 120, 255);
constexpr ImU32 quiet_color = IM_COL32(170, 174, 190, 255);

void paragraph(const std::string& text, ImU32 color = quiet_color) {
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  ImGui::TextWrapped("%s", text.c_str());
  ImGui::PopStyleColor();
}

/// An entry of a list. Its text is drawn apart from the widget, which would take ## in it as markup.
bool list_entry(const std::string& text, bool selected) {
  ImGui::PushID(&text);
  const bool chosen = ImGui::Selectable("##entry", selected);
  ImGui::PopID();
  ImGui::SameLine(ImGui::GetStyle().WindowPadding.x);
  ImGui::TextUnformatted(text.c_str());
  return chosen;
}

/// A button that leaves room for another beside it, unless it is the `last`.
bool button(const char* label, bool enabled = true, bool last = false) {
  ImGui::BeginDisabled(!enabled);
  const bool pressed = ImGui::Button(label);
  ImGui::EndDisabled();
  if (!last) ImGui::SameLine();
  return pressed;
}

template <class Enum>
void radio_row(Enum& value, const std::array<const char*, 3>& labels) {
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (i > 0) ImGui::SameLine();
    if (ImGui::RadioButton(labels[i], value == static_cast<Enum>(i))) value = static_cast<Enum>(i);
  }
}

bool section(const char* title, bool open = true) {
  ImGui::Spacing();
  return ImGui::CollapsingHeader(title, open ? ImGuiTreeNodeFlags_DefaultOpen : 0);
}

void scene_section(Workspace& workspace) {
  const Document& document = workspace.document();
  std::optional<SceneRequest> wanted;
  if (ImGui::BeginCombo("scene", path_text(path_from_utf8(document.request().name).filename()).c_str())) {
    for (const BuiltIn& each : built_ins()) {
      if (ImGui::Selectable(each.name, each.name == document.request().name))
        wanted = SceneRequest{each.name};
    }
    ImGui::EndCombo();
  }
  const std::string& level = document.request().level;
  if (document.loaded().levels.size() > 1 &&
      ImGui::BeginCombo("level", level.empty() ? "(all)" : level.c_str())) {
    static const std::string all = "(all)";
    const auto want = [&](const std::string& name) {
      wanted = document.request();
      wanted->level = name;
    };
    if (list_entry(all, level.empty())) want("");
    for (const std::string& name : document.loaded().levels) {
      if (list_entry(name, name == level)) want(name);
    }
    ImGui::EndCombo();
  }
  if (document.built_in() != nullptr) paragraph(document.built_in()->about);
  if (button("Open")) workspace.ask_to_open();
  if (button("Save")) workspace.save();
  if (button("Save as")) workspace.ask_to_save_as();
  if (button("Undo", document.can_undo())) workspace.editor().undo();
  if (button("Redo", document.can_redo(), true)) workspace.editor().redo();
  if (wanted) workspace.open(*wanted);
}

void view_section(Workspace& workspace, Controls& controls) {
  const auto pair = [](const char* left, bool& first, const char* right, bool& second) {
    ImGui::Checkbox(left, &first);
    ImGui::SameLine(panel_width / 2.0F);
    ImGui::Checkbox(right, &second);
  };
  pair("working", controls.shown.working, "walls", controls.shown.walls);
  pair("mouse light", controls.lamp, "gaps", controls.shown.gaps);
  pair("night", controls.night, "paused", controls.paused);
  if (button("Fit")) controls.fit = true;
  const bool fog = !workspace.document().scene().viewers.empty();
  if (button("Screenshot", true, !fog)) controls.screenshot = true;
  if (fog && button("Forget the map", true, true)) workspace.stage().forget_explored();
  if (!controls.shown.gaps) return;
  const std::size_t gaps = workspace.stage().gaps().size();
  if (button("Weld", gaps > 0)) {
    Result<std::size_t> welded = std::size_t{0};
    workspace.check(
        workspace.document().edit([&](Scene& scene) { welded = weld(scene, default_gap_distance(scene)); }));
    if (!welded) workspace.check(welded.error());
  }
  paragraph(counted(gaps, "gap"), gaps > 0 ? warning_color : quiet_color);
}

void selection_section(Workspace& workspace, float scale) {
  Document& document = workspace.document();
  if (const std::optional<std::size_t> index = workspace.editor().light()) {
    SceneLight edited = document.scene().lights[*index];
    paragraph("lights[" + std::to_string(*index) + "] " + edited.name);
    if (edit_light(edited.light, scale)) {
      workspace.check(document.edit([&](Scene& scene) { scene.lights[*index] = edited; }));
    }
  } else if (const std::optional<std::size_t> wall = workspace.editor().wall()) {
    SceneWall edited = document.scene().walls[*wall];
    paragraph("walls[" + std::to_string(*wall) + "] " + edited.name);
    if (edit_wall(edited)) workspace.check(document.edit([&](Scene& scene) { scene.walls[*wall] = edited; }));
  } else {
    paragraph("The mouse light");
    Light edited = workspace.stage().lamp();
    if (edit_light(edited, scale) && workspace.check(validate(edited))) workspace.stage().lamp() = edited;
    return;
  }
  if (button("Delete", true, true)) workspace.check(workspace.editor().erase({}));
}

void speed_section(Workspace& workspace, Controls& controls, const FrameTimes& times) {
  radio_row(controls.backend, backend_names);
  const auto& all = times.milliseconds;
  ImGui::SameLine();
  ImGui::Text(" %.1f ms", std::accumulate(all.end() - 8, all.end(), 0.0F) / 8);
  ImGui::PlotLines("##times", all.data(), int(all.size()), 0, nullptr, 0, FLT_MAX,
                   {ImGui::GetContentRegionAvail().x, 28});
  paragraph(counted(times.stats.lights_drawn, "light") + ", " + counted(times.threads, "thread"));
  paragraph("polygons: " + std::to_string(times.stats.polygons_built) + " built, " +
            std::to_string(times.stats.polygons_reused) + " kept");
  const Color light = workspace.stage().light_at(workspace.stage().lamp().position);
  ImGui::TextDisabled("light at the mouse: %.2f", std::max({light.r, light.g, light.b}));
}

void notes_section(Workspace& workspace) {
  const LoadedScene& loaded = workspace.document().loaded();
  if (loaded.notes.empty() && loaded.warnings.empty() && workspace.stage().warnings().empty()) return;
  if (!section("About this file")) return;
  for (const std::string& note : loaded.notes) paragraph(note);
  for (const std::string& warning : loaded.warnings) paragraph(warning, warning_color);
  for (const std::string& warning : workspace.stage().warnings()) paragraph(warning, warning_color);
}

}  // namespace

void show_panel(Workspace& workspace, Controls& controls, const FrameTimes& times) {
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize({panel_width, ImGui::GetIO().DisplaySize.y});
  ImGui::Begin("panel", nullptr, fixed_window);
  ImGui::BeginDisabled(workspace.prompt().question != Question::none);
  ImGui::PushItemWidth(panel_width - 122);
  scene_section(workspace);
  const float scale = longer_side(workspace.document().bounds());
  if (section("Back end and frame time")) speed_section(workspace, controls, times);
  if (section("Show")) view_section(workspace, controls);
  if (section("Edit")) {
    radio_row(controls.tool, {"light", "wall", "select"});
    ImGui::SameLine();
    ImGui::Checkbox("snap", &controls.snap);
    selection_section(workspace, scale);
  }
  LightingSettings settings = workspace.document().scene().settings;
  if (section("Lighting", false) && edit_settings(settings, scale, features(controls.backend))) {
    workspace.check(workspace.document().edit([&](Scene& scene) { scene.settings = settings; }));
  }
  notes_section(workspace);
  ImGui::PopItemWidth();
  ImGui::EndDisabled();
  // All that one drag of a slider changes is undone together.
  if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) workspace.document().end_step();
  ImGui::End();
}

void show_help(Workspace& workspace, const Controls& controls) {
  constexpr std::array<const char*, 3> tools{
      "Click: leave a light here",
      "Drag: a wall   Click: a corner (the first again closes a solid)   Enter: end the line",
      "Click: select   Drag: move a light, a wall or a corner"};
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({panel_width, window.y}, ImGuiCond_Always, {0, 1});
  ImGui::SetNextWindowSize({std::max(window.x - panel_width, 1.0F), 0});
  ImGui::SetNextWindowBgAlpha(0.8F);
  ImGui::Begin("help", nullptr, fixed_window | ImGuiWindowFlags_NoInputs);
  const Message& message = workspace.message();
  if (!message.text.empty()) paragraph(message.text, message.error ? error_color : warning_color);
  paragraph(std::string(tools[static_cast<std::size_t>(controls.tool)]) +
                "   Right click: a door   Right drag: pan   Wheel: zoom",
            IM_COL32_WHITE);
  paragraph(
      "1 light  2 wall  3 select  S snap  Del delete  Ctrl+Z undo  Ctrl+Y redo  Ctrl+S save  Ctrl+O open  P "
      "screenshot  Esc quit");
  paragraph(
      "W working  V walls  G gaps  L mouse light  D night  Space pause  N next scene  B back end  F fit  Tab "
      "hide the panel");
  ImGui::End();
}

void show_prompt(Workspace& workspace) {
  Prompt& prompt = workspace.prompt();
  if (prompt.question == Question::none) return;
  constexpr std::array<const char*, 5> yes{"", "Open (Enter)", "Save (Enter)", "Replace (Enter)",
                                           "Save (Enter)"};
  const auto kind = static_cast<std::size_t>(prompt.question);
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  ImGui::GetBackgroundDrawList()->AddRectFilled({0, 0}, window, IM_COL32(0, 0, 0, 140));
  ImGui::SetNextWindowPos({window.x / 2, window.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({std::min(window.x, 480.0F), 0});
  ImGui::SetNextWindowFocus();
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
  ImGui::Begin(("prompt" + std::to_string(kind)).c_str(), nullptr, fixed_window);
  paragraph(prompt.text, IM_COL32_WHITE);
  if (prompt.question == Question::open || prompt.question == Question::save_as) {
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    ImGui::InputText("file", &prompt.path, ImGuiInputTextFlags_AutoSelectAll);
  }
  if (prompt.question == Question::open)
    ImGui::InputTextWithHint("walls", "layers that block light (optional)", &prompt.walls);
  ImGui::Spacing();
  if (button(yes[kind])) workspace.accept();
  if (kind == std::size_t(Question::unsaved) && button("Discard (D)")) workspace.discard();
  if (button("Cancel (Esc)", true, true)) workspace.cancel();
  ImGui::End();
  ImGui::PopStyleVar();
}

}  // namespace sightline::app
