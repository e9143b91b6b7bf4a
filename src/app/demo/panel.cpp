#include "app/demo/panel.hpp"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cfloat>
#include <numeric>

#include "app/common/text.hpp"
#include "app/demo/widgets.hpp"
#include "app/document/level_edits.hpp"

namespace sightline::app {
namespace {

constexpr ImGuiWindowFlags fixed_window = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                          ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav;

/// The labels are those of `first` and the values after it.
template <class Enum, std::size_t Count>
void radio_row(Enum& value, const std::array<const char*, Count>& labels, Enum first = {}) {
  for (std::size_t i = 0; i < Count; ++i) {
    const auto each = static_cast<Enum>(static_cast<std::size_t>(first) + i);
    if (i > 0) ImGui::SameLine();
    if (ImGui::RadioButton(labels[i], value == each)) value = each;
  }
}

void scene_section(Workspace& workspace) {
  const Document& document = workspace.document();
  std::optional<SceneRequest> wanted;
  if (ImGui::BeginCombo("scene", path_text(path_from_utf8(document.request().name).filename()).c_str())) {
    for (const BuiltIn& each : built_ins()) {
      if (ImGui::Selectable(each.name, each.name == document.request().name))
        wanted = SceneRequest{each.name};
    }
    if (ImGui::Selectable(empty_scene_name)) wanted = SceneRequest{empty_scene_name};
    ImGui::EndCombo();
  }
  const std::string& level = document.request().level;
  if (document.loaded().levels.size() > 1 && !document.has_own_file() &&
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
  if (button("Undo", document.can_undo())) workspace.check(workspace.editor().undo());
  if (button("Redo", document.can_redo(), true)) workspace.check(workspace.editor().redo());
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
  if (workspace.document().scene().settings.bounce > 0 || !controls.bounce)
    ImGui::Checkbox("show bounce", &controls.bounce);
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

/// Shows widgets for a copy of one of the scene's items, and puts it back if they change it.
template <class Item, class Widgets>
void edit_item(Workspace& workspace, std::vector<Item> Scene::*list, const char* list_name, std::size_t index,
               Widgets widgets) {
  const WidgetScope scope(list_name, index);
  Item edited = (workspace.document().scene().*list)[index];
  paragraph(list_name + ("[" + std::to_string(index) + "] ") + edited.name);
  if (widgets(edited))
    workspace.check(workspace.document().edit([&](Scene& scene) { (scene.*list)[index] = edited; }));
}

/// The name of a picture's file, which takes effect on Enter.
bool edit_texture(Image& texture) {
  std::string name = path_text(texture.file);
  const char* hint = texture.bytes.empty() ? "a file, then Enter" : "(embedded)";
  bool changed = ImGui::InputTextWithHint("texture", hint, &name, ImGuiInputTextFlags_EnterReturnsTrue);
  if (!texture.empty() && button("Remove the texture", true, true)) {
    name.clear();
    changed = true;
  }
  if (changed) texture = name.empty() ? Image() : Image{.file = detail::full_path(path_from_utf8(name))};
  return changed;
}

void selection_section(Workspace& workspace, float scale) {
  Editor& editor = workspace.editor();
  if (const std::optional<std::size_t> light = editor.light()) {
    edit_item(workspace, &Scene::lights, "lights", *light, [&](SceneLight& edited) {
      const bool changed = edit_light(edited.light, scale, !edited.texture.empty());
      return edit_texture(edited.texture) || changed;
    });
  } else if (const std::optional<std::size_t> wall = editor.wall()) {
    edit_item(workspace, &Scene::walls, "walls", *wall, [&](SceneWall& edited) {
      if (workspace.document().scene().level && edited.from_level)
        paragraph("From the level. Heights, material and colours hold for all its walls of this name.");
      return edit_wall(edited, scale);
    });
  } else if (const std::optional<std::size_t> zone = editor.zone()) {
    edit_item(workspace, &Scene::zones, "zones", *zone,
              [&](SceneZone& edited) { return edit_zone(edited.zone, scale); });
  } else {
    paragraph("The mouse light");
    Light edited = workspace.stage().lamp();
    if (edit_light(edited, scale) && workspace.check(validate(edited))) workspace.stage().lamp() = edited;
    return;
  }
  if (button("Delete", true, true)) workspace.check(editor.erase_selected());
}

void edit_section(Workspace& workspace, Controls& controls, float scale) {
  radio_row(controls.tool, std::array{"light", "wall", "select"});
  ImGui::SameLine();
  ImGui::Checkbox("snap", &controls.snap);
  radio_row(controls.tool, std::array{"tile", "zone", "path", "block"}, Tool::tile);
  const std::vector<SceneZone>& zones = workspace.document().scene().zones;
  if (!zones.empty()) {
    ImGui::SetNextItemWidth(-1);
    if (ImGui::BeginCombo("##zones", "pick a zone")) {
      for (std::size_t i = 0; i < zones.size(); ++i) {
        const WidgetScope scope("zones", i);
        if (list_entry("zones[" + std::to_string(i) + "] " + zones[i].name, workspace.editor().zone() == i))
          workspace.editor().select_zone(i);
      }
      ImGui::EndCombo();
    }
  }
  selection_section(workspace, scale);
}

/// A wall with no top casts a sun's shadow without end, so the cure is offered beside the suns.
void tops_part(Workspace& workspace, Controls& controls, float scale) {
  const Scene& scene = workspace.document().scene();
  const std::size_t endless = workspace.document().world().summary().endless;
  if (endless == 0) return;
  const bool matters = std::any_of(scene.suns.begin(), scene.suns.end(),
                                   [](const SceneSun& each) { return each.sun.elevation > 0; });
  paragraph(counted(endless, "shape") + " with no top" + (matters ? ": the sun never passes over." : "."),
            matters ? warning_color : quiet_color);
  float top = controls.top > 0 ? controls.top : usual_top(scale);
  if (slide("##top", top, scale / 4, scale / 1000)) controls.top = top;
  ImGui::SameLine();
  if (button("Give to all", true, true))
    workspace.check(workspace.document().edit([&](Scene& edited) { give_top(edited, top); }));
}

void suns_section(Workspace& workspace, Controls& controls, float scale) {
  Document& document = workspace.document();
  if (controls.backend == Backend::sdl) paragraph("This back end draws no suns.", warning_color);
  if (button("Add a sun", true, true)) {
    const SunLight sun{.direction = full_turn / 8,
                       .elevation = radians_of(40),
                       .color = rgb(0xffe0b0),
                       .intensity = 0.8F,
                       .source_angle = radians_of(1)};
    workspace.check(document.edit([&](Scene& scene) { scene.suns.push_back({sun}); }));
  }
  tops_part(workspace, controls, scale);
  for (std::size_t i = 0; i < document.scene().suns.size(); ++i) {
    edit_item(workspace, &Scene::suns, "suns", i, [](SceneSun& edited) { return edit_sun(edited.sun); });
    const WidgetScope scope("suns", i);
    if (button("Delete", true, true))
      workspace.check(
          document.edit([&](Scene& scene) { scene.suns.erase(scene.suns.begin() + std::ptrdiff_t(i)); }));
  }
}

void lighting_sections(Workspace& workspace, const Controls& controls, float scale) {
  LightingSettings settings = workspace.document().scene().settings;
  bool changed = false;
  if (section("Glow", false)) {
    const WidgetScope scope("glow");
    if (!features(controls.backend).glow) paragraph("This back end draws no glow.", warning_color);
    changed |= edit_glow(settings, scale);
  }
  if (section("Lighting", false)) changed |= edit_settings(settings, scale, features(controls.backend));
  if (changed) workspace.check(workspace.document().edit([&](Scene& scene) { scene.settings = settings; }));
  if (SceneView view = workspace.document().scene().view; section("Camera", false) && edit_view(view))
    workspace.check(workspace.document().edit([&](Scene& scene) { scene.view = view; }));
  const std::size_t viewers = workspace.document().scene().viewers.size();
  if (viewers == 0 || !section("Viewers", false)) return;
  for (std::size_t i = 0; i < viewers; ++i)
    edit_item(workspace, &Scene::viewers, "viewers", i,
              [&](SceneViewer& edited) { return edit_viewer(edited, scale); });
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
  if (const BuiltIn* built_in = workspace.document().built_in(); built_in != nullptr && built_in->hour) {
    float hour = controls.hour.value_or(workspace.document().scene().view.hour.value_or(*built_in->hour));
    if (ImGui::SliderFloat("time of day", &hour, 4, 23, "%.1f h", ImGuiSliderFlags_AlwaysClamp))
      controls.hour = hour;
  }
  show_level(workspace);
  const float scale = longer_side(workspace.document().bounds());
  if (section("Back end and frame time")) speed_section(workspace, controls, times);
  if (section("Show")) view_section(workspace, controls);
  if (section("Edit")) edit_section(workspace, controls, scale);
  if (section("Suns and heights", false)) suns_section(workspace, controls, scale);
  lighting_sections(workspace, controls, scale);
  notes_section(workspace);
  ImGui::PopItemWidth();
  ImGui::EndDisabled();
  // All that one drag of a slider changes is undone together.
  if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) workspace.document().end_step();
  ImGui::End();
}

void show_help(Workspace& workspace, const Controls& controls) {
  constexpr std::array<const char*, 7> tools{
      "Click: leave a light here",
      "Drag: a wall   Click: a corner (the first again closes a room)   Enter: end the line",
      "Click: select   Drag: move a light, a wall, a zone or a corner",
      "Drag: paint tiles, or erase them if it starts on one",
      "Drag: a zone of ambient   Click: a corner (the first again closes it)",
      "Click: start a path to the mouse   Drag: the same, for a body of that radius",
      "Drag: a solid block   Click: a corner (the first again closes it)"};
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
      "1 light  2 wall  3 select  4 tile  5 zone  6 path  7 block  S snap  Del delete  Ctrl+Z undo  Ctrl+Y "
      "redo  "
      "Ctrl+S save  "
      "Ctrl+O open  P screenshot  Esc quit");
  paragraph(
      "W working  V walls  G gaps  L mouse light  D night  O bounce  Space pause  N next scene  B back end  "
      "F fit  Tab "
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
  if (prompt.question == Question::save_as && workspace.document().scene().level) {
    ImGui::Checkbox("refer to the level", &prompt.refer);
    paragraph(prompt.refer
                  ? "The scene holds only what was chosen and added here, and follows edits to the level."
                  : "The scene holds a copy of the level as it is now.");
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
