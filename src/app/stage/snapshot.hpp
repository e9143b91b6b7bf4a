// Drawing a scene into a file, with no display.
#pragma once

#include <filesystem>

#include "app/stage/stage.hpp"
#include "app/target/render_target.hpp"

namespace sightline::app {

struct SnapshotOptions {
  std::filesystem::path file{};
  glm::ivec2 size{1280, 720};
  Backend backend = Backend::cpu;
  Shot shot{};               ///< Its view is replaced by one that fits the scene's bounds.
  bool as_the_demo = false;  ///< With the mouse light where the demo starts it.
};

Result<void> write_snapshot(const Document& document, const SnapshotOptions& options);

}  // namespace sightline::app
