#include "web/demo/engine/sandbox.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <map>

#include "app/document/level_edits.hpp"

namespace sightline::app {
namespace {

using nlohmann::json;

glm::vec2 point_of(const json& point) { return {point.at("x").get<float>(), point.at("y").get<float>()}; }
json json_of(glm::dvec2 point) { return {{"x", point.x}, {"y", point.y}}; }
json json_of(const Line& line) { return {{"a", line.a}, {"b", line.b}, {"c", line.c}}; }

std::optional<float> number_or_none(const json& given) {
  return given.is_null() ? std::nullopt : std::optional(given.get<float>());
}

float brightness_of(Color color) { return std::max({color.r, color.g, color.b}); }

/// The scene's own colour, as bright as the page has it, if that has chosen.
std::optional<Color> ambient_of(const json& look, const Scene& scene) {
  const std::optional<float> wanted = number_or_none(look.at("ambient"));
  const float own = brightness_of(scene.settings.ambient);
  if (!wanted) return std::nullopt;
  return (own > 0 ? scene.settings.ambient / own : Color(1)) * *wanted;
}

Pointer pointer_of(const json& given) {
  static const std::map<std::string, Tool> tools{
      {"look", Tool::light},  {"light", Tool::light},  {"wall", Tool::wall}, {"block", Tool::block},
      {"move", Tool::select}, {"erase", Tool::select}, {"path", Tool::path}};
  return {.point = point_of(given), .tool = tools.at(given.at("tool")), .reach = given.at("reach")};
}

json describe_level(const Document& document) {
  if (!document.scene().level) return {};
  json candidates = json::array();
  for (const WallCandidate& each : document.loaded().wall_candidates)
    candidates.push_back({{"label", each.label}, {"selector", each.selector}, {"chosen", each.chosen}});
  const std::vector<SceneWall>& walls = document.scene().walls;
  return {{"candidates", candidates},
          {"parts", document.loaded().levels},
          {"part", document.scene().level->name},
          {"hasWalls",
           std::any_of(walls.begin(), walls.end(), [](const SceneWall& wall) { return wall.from_level; })}};
}

}  // namespace

json Sandbox::describe() {
  const Scene& scene = document_.scene();
  const BuiltIn* built_in = document_.built_in();
  const std::shared_ptr<LooseFiles>& files = document_.request().files;
  stage_.art();
  std::vector<std::string> warnings = document_.loaded().warnings;
  warnings.insert(warnings.end(), stage_.warnings().begin(), stage_.warnings().end());
  return {{"bounds", {{"min", json_of(document_.bounds().min)}, {"max", json_of(document_.bounds().max)}}},
          {"rotation", scene.view.rotation},
          {"squash", scene.view.squash},
          {"about", built_in != nullptr ? built_in->about : ""},
          {"lamp", json_of(home_)},
          {"hour",
           built_in != nullptr && built_in->hour ? json(scene.view.hour.value_or(*built_in->hour)) : json()},
          {"ambient", brightness_of(scene.settings.ambient)},
          {"bounce", scene.settings.bounce},
          {"fog", !scene.viewers.empty()},
          {"walls", scene.walls.size()},
          {"lights", scene.lights.size()},
          {"level", describe_level(document_)},
          {"serial", document_.serial()},
          {"canUndo", document_.can_undo() || editor_.drawing()},
          {"canRedo", document_.can_redo()},
          {"drawing", editor_.drawing()},
          {"hasMarkedWall", editor_.wall().has_value()},
          {"used", files ? json(files->used()) : json::array()},
          {"missing", files ? json(files->missing()) : json::array()},
          {"note", document_.take_note()},
          {"warnings", warnings}};
}

Result<json> Sandbox::draw(Board& board, const json& shot) {
  const Pointer pointer = pointer_of(shot.at("pointer"));
  const json& look = shot.at("look");
  const json& lesson = shot.at("lesson");
  const Shot wanted{
      .view = {point_of(shot.at("center")), shot.at("zoom"), glm::max(board.size(), 1),
               Tilt(document_.scene().view)},
      .seconds = shot.at("seconds"),
      .hour = number_or_none(look.at("hour")),
      .lamp = shot.at("lamp").is_null() ? std::nullopt : std::optional(point_of(shot.at("lamp"))),
      .ambient = ambient_of(look, document_.scene()),
      .bounce = number_or_none(look.at("bounce")),
      .fog = shot.at("fog").get<bool>(),
      .shown = {.walls = shot.at("walls"), .working = !lesson.is_null()},
      .lesson = lesson.is_null() ? Lesson() : static_cast<Lesson>(lesson.get<int>()),
      .hurried = shot.at("hurried")};
  Drawing marks = pointer.tool == Tool::light ? Drawing() : editor_.marks(pointer);
  if (const Result<void> drawn = stage_.draw(board, wanted, std::move(marks)); !drawn) return drawn.error();
  const std::optional<Working>& working = stage_.working();
  if (!working) return json();
  return json{{"ray", json_of(working->ray)},
              {"wall", json_of(working->wall)},
              {"determinant", working->determinant},
              {"point", json_of(working->point)},
              {"corners", working->corners}};
}

Result<void> Sandbox::edit(const json& edit) {
  const std::string action = edit.at("action");
  if (action == "undo") return editor_.undo();
  if (action == "redo") return editor_.redo();
  if (action == "finish") return editor_.put_down();
  if (action == "choose" || action == "part") return edit_level(edit);
  if (action == "cancel") {
    editor_.cancel();
    return {};
  }
  const Pointer pointer = pointer_of(edit.at("pointer"));
  if (action == "move") return editor_.move(pointer);
  if (action == "release") return editor_.release(pointer);
  if (action == "erase") return editor_.erase(pointer);
  Light lamp = stage_.lamp();
  lamp.position = stage_.clear_of_solids(pointer.point);
  return editor_.press(pointer, lamp);
}

Result<void> Sandbox::edit_level(const json& edit) {
  if (Result<void> done = editor_.put_down(); !done) return done;
  Result<void> done = document_.edit([&](Scene& scene) {
    if (!scene.level) return;
    if (edit.contains("part")) scene.level->name = edit.at("part");
    if (edit.contains("selector")) choose_walls(scene.level->walls, edit.at("selector"), edit.at("chosen"));
  });
  document_.end_step();
  return done;
}

Result<void> Sandbox::save(const json& request) const {
  Scene scene = document_.scene();
  if (request.contains("look")) {
    const json& look = request.at("look");
    copy_level_in(scene);
    scene.bounds = document_.bounds();
    scene.settings.ambient = ambient_of(look, scene).value_or(scene.settings.ambient);
    scene.settings.bounce = number_or_none(look.at("bounce")).value_or(scene.settings.bounce);
    if (const std::optional<float> hour = number_or_none(look.at("hour"))) scene.view.hour = hour;
  }
  return save_scene(scene, request.at("file").get<std::string>());
}

}  // namespace sightline::app
