// The scene that is shown, and what the page may do with it. engine.ts describes the JSON that goes in and
// out.
#pragma once

#include <nlohmann/json.hpp>

#include "app/demo/editor.hpp"
#include "app/stage/stage.hpp"

namespace sightline::app {

class Sandbox {
 public:
  /// The document must outlive it.
  explicit Sandbox(Document& document) : document_(document) {}

  /// What the page's controls show.
  nlohmann::json describe();
  /// Gives the working, if that is shown and there is any.
  Result<nlohmann::json> draw(Board& board, const nlohmann::json& shot);
  Result<void> edit(const nlohmann::json& edit);
  /// Given a `look`, the file has that too, and a copy of any level that it refers to, so that it stands
  /// alone.
  Result<void> save(const nlohmann::json& request) const;
  void forget_canvas() { stage_.forget_target(); }
  Document& document() { return document_; }

 private:
  Result<void> edit_level(const nlohmann::json& edit);

  ThreadPool threads_{1};
  Document& document_;
  Stage stage_{document_, threads_};
  Editor editor_{document_};
  glm::vec2 home_ = stage_.lamp().position;
};

}  // namespace sightline::app
