#include "web/demo/engine/sandbox.hpp"

#include <glm/common.hpp>

#include "web/demo/engine/working.hpp"

namespace sightline::app {
namespace {

using nlohmann::json;

glm::vec2 point_of(const json& point) { return {point.at("x").get<float>(), point.at("y").get<float>()}; }
json json_of(glm::dvec2 point) { return {{"x", point.x}, {"y", point.y}}; }
json json_of(const Line& line) { return {{"a", line.a}, {"b", line.b}, {"c", line.c}}; }

}  // namespace

Sandbox::Sandbox(Document document) : document_(std::move(document)) {}

json Sandbox::describe() {
  const Scene& scene = document_.scene();
  const BuiltIn* built_in = document_.built_in();
  std::vector<std::string> warnings = document_.loaded().warnings;
  warnings.insert(warnings.end(), stage_.warnings().begin(), stage_.warnings().end());
  return {{"bounds", {{"min", json_of(document_.bounds().min)}, {"max", json_of(document_.bounds().max)}}},
          {"rotation", scene.view.rotation},
          {"squash", scene.view.squash},
          {"lamp", json_of(stage_.lamp().position)},
          {"hour", built_in != nullptr && built_in->hour ? json(*built_in->hour) : json()},
          {"bounce", scene.settings.bounce},
          {"fog", !scene.viewers.empty()},
          {"walls", scene.walls.size()},
          {"lights", scene.lights.size()},
          {"canUndo", document_.can_undo() || editor_.drawing()},
          {"canRedo", document_.can_redo()},
          {"drawing", editor_.drawing()},
          {"warnings", warnings}};
}

Result<json> Sandbox::draw(Board& board, const json& shot) {
  const Pointer pointer = pointer_of(shot.at("pointer"));
  const bool shows_working = shot.at("working");
  const Shot wanted{
      .view = {point_of(shot.at("center")), shot.at("zoom"), glm::max(board.size(), 1),
               Tilt(document_.scene().view)},
      .seconds = shot.at("seconds"),
      .hour = shot.at("hour").is_null() ? std::nullopt : std::optional(shot.at("hour").get<float>()),
      .lamp = point_of(shot.at("lamp")),
      .fog = shot.at("fog").get<bool>(),
      .shown = {.walls = shot.at("walls"), .working = shows_working},
      .hurried = shot.at("hurried")};
  Drawing marks = pointer.tool == Tool::light ? Drawing() : editor_.marks(pointer);
  std::optional<Working> working;
  if (shows_working) {
    Light lamp = stage_.lamp();
    lamp.position = stage_.clear_of_solids(*wanted.lamp);
    working = work_out(document_.world(), lamp, marks);
  }
  if (const Result<void> drawn = stage_.draw(board, wanted, std::move(marks)); !drawn) return drawn.error();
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
  if (action == "finish") return editor_.finish_wall();
  if (action == "bounce")
    return document_.edit([&](Scene& scene) { scene.settings.bounce = edit.at("value"); });
  if (action == "cancel") {
    editor_.cancel();
    document_.end_step();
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

Result<void> Sandbox::save(const std::string& file) const {
  Scene scene = document_.scene();
  scene.level.reset();
  return save_scene(scene, file);
}

Pointer Sandbox::pointer_of(const json& given) {
  const json& tool = given.at("tool");
  return {.point = point_of(given),
          .tool = tool == "wall"                      ? Tool::wall
                  : tool == "move" || tool == "erase" ? Tool::select
                                                      : Tool::light,
          .reach = given.at("reach")};
}

}  // namespace sightline::app
