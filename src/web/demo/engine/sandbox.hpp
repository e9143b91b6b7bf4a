// One open scene, and what the page may do with it. The JSON that goes in and out is described in engine.ts.
#pragma once

#include <nlohmann/json.hpp>

#include "app/demo/editor.hpp"
#include "app/stage/stage.hpp"

namespace sightline::app {

class Sandbox {
 public:
  explicit Sandbox(Document document);

  /// What the page's controls show.
  nlohmann::json describe();
  /// Gives the working, if that is shown and there is any.
  Result<nlohmann::json> draw(Board& board, const nlohmann::json& shot);
  Result<void> edit(const nlohmann::json& edit);
  /// With a copy of any level that it refers to, so that the file stands alone.
  Result<void> save(const std::string& file) const;

 private:
  static Pointer pointer_of(const nlohmann::json& given);

  ThreadPool threads_{1};
  Document document_;
  Stage stage_{document_, threads_};
  Editor editor_{document_};
};

}  // namespace sightline::app
