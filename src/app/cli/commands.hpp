// The commands that need no window.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/picture/snapshot.hpp"
#include "app/source.hpp"

namespace sightline::app {

struct QueryOptions {
  std::vector<glm::vec2> eyes{};
  float range = unlimited_range;
  bool optimize = true;
};

Result<void> run_query(const Source& source, const QueryOptions& options);
Result<void> run_render(const Source& source, const SnapshotOptions& options);
Result<void> run_convert(const Source& source, const std::string& output);
/// Says whether there are no gaps. With an `output`, the scene is saved there as well.
Result<bool> run_check(const Source& source, std::optional<float> distance, const std::string& output);

}  // namespace sightline::app
