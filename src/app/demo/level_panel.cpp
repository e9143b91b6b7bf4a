// The part of the panel that chooses a level's walls.
#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <glm/common.hpp>

#include "app/common/text.hpp"
#include "app/demo/panel.hpp"
#include "app/demo/widgets.hpp"
#include "app/document/level_edits.hpp"

namespace sightline::app {
namespace {

constexpr int thumbnail_side = 16;
constexpr int most_rows = 10;

/// The panel is drawn with the font's texture alone, so a tile is shown as a small square for each pixel.
void thumbnail(const Bitmap& picture, const Rect& source) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImGui::Dummy({thumbnail_side, thumbnail_side});
  ImGui::SameLine();
  if (picture.empty()) return;
  const Rect part = source == Rect() ? Rect({0, 0}, picture.size) : source;
  for (int i = 0; i < thumbnail_side * thumbnail_side; ++i) {
    const glm::vec2 at(i % thumbnail_side, i / thumbnail_side);
    const glm::vec2 texel = glm::mix(part.min, part.max, (at + 0.5F) / float(thumbnail_side));
    const glm::ivec2 held = glm::clamp(texel, glm::vec2(0), glm::vec2(picture.size - 1));
    const Pixel pixel = picture.at(held.x, held.y);
    const ImVec2 first(corner.x + at.x, corner.y + at.y + 1);
    ImGui::GetWindowDrawList()->AddRectFilled(first, {first.x + 1, first.y + 1},
                                              IM_COL32(pixel.r, pixel.g, pixel.b, pixel.a));
  }
}

/// Returns the one that was clicked, as it should become.
std::optional<WallCandidate> candidate_list(Workspace& workspace) {
  const std::vector<WallCandidate>& candidates = workspace.document().loaded().wall_candidates;
  std::optional<WallCandidate> clicked;
  const int count = int(candidates.size());
  const float row = ImGui::GetFrameHeightWithSpacing();
  ImGui::BeginChild("candidates", {0, row * float(std::min(count, most_rows))});
  ImGuiListClipper rows;
  rows.Begin(count, row);
  while (rows.Step()) {
    for (int i = rows.DisplayStart; i < rows.DisplayEnd; ++i) {
      const WidgetScope scope("candidate", i);
      WallCandidate each = candidates[i];
      if (ImGui::Checkbox("##chosen", &each.chosen)) clicked = each;
      ImGui::SameLine();
      if (each.picture >= 0) thumbnail(workspace.stage().art().picture(each.picture), each.source);
      ImGui::TextUnformatted(each.label.c_str());
      if (ImGui::IsItemHovered())
        ImGui::SetTooltip("%s\n--walls %s", each.label.c_str(), each.selector.c_str());
    }
  }
  ImGui::EndChild();
  return clicked;
}

/// Shows widgets for the reference, and says whether they changed it.
bool edit_level(Workspace& workspace, SceneLevel& level) {
  bool changed = false;
  if (workspace.document().has_own_file()) {
    std::string file = path_text(level.file);
    changed = ImGui::InputText("level file", &file, ImGuiInputTextFlags_EnterReturnsTrue);
    if (changed)
      level.file = file.empty() ? std::filesystem::path() : detail::full_path(path_from_utf8(file));
  }
  if (!workspace.document().loaded().wall_candidates.empty()) {
    paragraph("Tick what blocks light.");
    if (const std::optional<WallCandidate> clicked = candidate_list(workspace)) {
      choose_walls(level.walls, clicked->selector, clicked->chosen);
      changed = true;
    }
  }
  if (button("Guess again", !level.walls.empty())) {
    level.walls.clear();
    changed = true;
  }
  if (button("Untick all", true, true)) {
    level.walls = {"none"};
    changed = true;
  }
  return changed;
}

}  // namespace

void show_level(Workspace& workspace) {
  Document& document = workspace.document();
  if (!document.scene().level) return;
  const std::vector<SceneWall>& walls = document.scene().walls;
  const bool bare =
      std::none_of(walls.begin(), walls.end(), [](const SceneWall& wall) { return wall.from_level; });
  // An importer that is in doubt says so in a warning.
  if (bare || !document.loaded().warnings.empty())
    ImGui::SetNextItemOpen(true, bare ? ImGuiCond_Always : ImGuiCond_Once);
  if (!section("The level's walls", false)) return;
  SceneLevel level = *document.scene().level;
  if (!edit_level(workspace, level)) return;
  workspace.editor().cancel();
  if (!workspace.check(document.edit([&](Scene& scene) { scene.level = level; }))) return;
  const LoadedScene& loaded = document.loaded();
  workspace.say(!loaded.warnings.empty() ? loaded.warnings[0]
                                         : counted(document.scene().walls.size(), "shape"));
}

}  // namespace sightline::app
