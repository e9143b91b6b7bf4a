// The module's call: a command as JSON, answered by {"value": ...} or {"error": "...", "missing": [...]}.
#include <exception>
#include <map>

#include "web/demo/engine/canvas.hpp"
#include "web/demo/engine/sandbox.hpp"

namespace sightline::app {
namespace {

using nlohmann::json;

std::unique_ptr<Board> page_canvas;
/// By the page's numbers for them. One that is not shown is kept for its undo.
std::map<int, Document> documents;
std::unique_ptr<Sandbox> open_sandbox;
/// Of the last attempt to open a scene.
std::shared_ptr<LooseFiles> last_files;

Result<json> start_canvas(const std::string& selector) {
  Result<std::unique_ptr<Board>> opened = open_canvas(selector.c_str());
  if (!opened) return opened.error();
  page_canvas = std::move(opened).value();
  if (open_sandbox) open_sandbox->forget_canvas();
  json names = json::array();
  for (const BuiltIn& built_in : built_ins()) names.push_back(built_in.name);
  names.push_back(empty_scene_name);
  return names;
}

Result<json> read_document(const json& request) {
  SceneRequest wanted{.name = request.at("name"), .require_walls = false, .unsquash = true, .dim = true};
  if (request.contains("files")) {
    const std::string folder = request.at("folder");
    wanted.name = folder + "/" + wanted.name;
    wanted.files = last_files = std::make_shared<LooseFiles>(folder, request.at("files"));
  }
  Result<Document> opened = Document::open(wanted);
  if (!opened) return opened.error();
  documents.emplace(request.at("number"), std::move(opened).value());
  return json();
}

Result<json> obey(const json& request) {
  const std::string name = request.at("command");
  last_files.reset();
  if (name == "start") return start_canvas(request.at("canvas"));
  if (name == "read") return read_document(request);
  if (name == "stop") return page_canvas.reset(), json();
  if (name == "forget") return documents.erase(request.at("number").get<int>()), json();
  if (name == "show") open_sandbox = std::make_unique<Sandbox>(documents.at(request.at("number")));
  if (!open_sandbox) return Error{ErrorCode::bad_argument, "no scene is open"};
  if (name == "draw") return page_canvas ? open_sandbox->draw(*page_canvas, request) : json();
  Document& document = open_sandbox->document();
  const Rect bounds = document.bounds();
  const Result<void> done = name == "save"   ? open_sandbox->save(request)
                            : name == "edit" ? open_sandbox->edit(request)
                                             : Result<void>();
  // Another part of a project needs a light and an explored map of its own size.
  if (document.bounds() != bounds) open_sandbox = std::make_unique<Sandbox>(document);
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
  if (const auto& files = sightline::app::last_files) answer["missing"] = files->missing();
  static std::string text;
  text = answer.dump(-1, ' ', false, json::error_handler_t::replace);
  return text.c_str();
}
