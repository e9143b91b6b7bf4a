// The commands that need no window.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/cli/points.hpp"
#include "app/document/request.hpp"
#include "app/stage/snapshot.hpp"

namespace sightline::app {

struct QueryOptions {
  std::vector<glm::vec2> eyes{};
  float range = unlimited_range;
  float height = 0;
  bool optimize = true;
};

Result<void> run_query(const SceneRequest& request, const QueryOptions& options);
Result<void> run_path(const SceneRequest& request, std::span<const Segment> pairs, float radius);
Result<void> run_light(const SceneRequest& request, std::span<const Place> places, std::uint32_t receiver);
Result<void> run_time(const SceneRequest& request, glm::ivec2 size, bool still);
Result<void> run_render(const SceneRequest& request, const SnapshotOptions& options);
/// With `refer` the scene refers to its level; without, it holds a copy.
Result<void> run_convert(const SceneRequest& request, const std::string& output, bool refer);
/// Says whether there are no gaps. With an `output`, the scene is saved there as well.
Result<bool> run_check(const SceneRequest& request, std::optional<float> distance, const std::string& output);

}  // namespace sightline::app
