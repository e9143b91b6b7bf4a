// The module's one call: a command as JSON, answered by {"value": ...} or {"error": "..."}.
#include <exception>

#include "web/demo/engine/canvas.hpp"
#include "web/demo/engine/sandbox.hpp"

namespace sightline::app {
namespace {

using nlohmann::json;

std::unique_ptr<Board> page_canvas;
std::unique_ptr<Sandbox> open_sandbox;

Result<json> start_page(const std::string& selector) {
  Result<std::unique_ptr<Board>> opened = open_canvas(selector.c_str());
  if (!opened) return opened.error();
  page_canvas = std::move(opened).value();
  json names = json::array();
  for (const BuiltIn& built_in : built_ins()) names.push_back(built_in.name);
  return names;
}

/// If the scene cannot be opened, the present one stays.
Result<json> open_scene(const std::string& name) {
  Result<Document> opened = Document::open({.name = name, .require_walls = false, .unsquash = true});
  if (!opened) return opened.error();
  open_sandbox = std::make_unique<Sandbox>(std::move(opened).value());
  return open_sandbox->describe();
}

Result<json> obey(const json& request) {
  const std::string name = request.at("command");
  if (name == "start") return start_page(request.at("canvas"));
  if (name == "open") return open_scene(request.at("name"));
  if (!page_canvas || !open_sandbox) return Error{ErrorCode::bad_argument, "no scene is open"};
  if (name == "draw") return open_sandbox->draw(*page_canvas, request);
  const Result<void> done =
      name == "save" ? open_sandbox->save(request.at("file")) : open_sandbox->edit(request);
  if (!done) return done.error();
  return open_sandbox->describe();
}

}  // namespace
}  // namespace sightline::app

/// The answer lasts until the next call.
extern "C" const char* command(const char* request) {
  using nlohmann::json;
  json answer;
  try {
    const sightline::Result<json> result = sightline::app::obey(json::parse(request));
    answer = result ? json{{"value", result.value()}} : json{{"error", result.error().message}};
  } catch (const std::exception& failure) {
    answer = {{"error", failure.what()}};
  }
  static std::string text;
  text = answer.dump(-1, ' ', false, json::error_handler_t::replace);
  return text.c_str();
}
