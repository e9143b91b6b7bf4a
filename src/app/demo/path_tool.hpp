// The tool that shows the shortest path from a chosen start to the pointer. It changes no scene.
#pragma once

#include <optional>

#include "app/document/document.hpp"
#include "app/paint/drawing.hpp"
#include "sightline/paths.hpp"

namespace sightline::app {

class PathTool {
 public:
  /// A press starts the path there, and a drag from it gives the body its radius.
  void press(glm::vec2 point);
  void move(glm::vec2 point);
  void release() { is_held_ = false; }
  /// False if there was no path to forget.
  bool forget();

  /// As far toward the goal as the body can get, on the scene's floor.
  const Path& find(const Document& document, glm::vec2 goal);
  void mark(const Document& document, glm::vec2 goal, Drawing& marks);

 private:
  std::optional<glm::vec2> start_;
  float radius_ = 0;
  bool is_held_ = false;
  PathFinder finder_;
  Path path_;
};

}  // namespace sightline::app
