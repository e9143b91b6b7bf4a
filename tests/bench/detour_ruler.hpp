// Detour's paths, on a mesh that Recast bakes from a world's walls.
#pragma once

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include <optional>
#include <sightline/visibility.hpp>
#include <vector>

namespace sightline::testing {

class DetourRuler {
 public:
  /// The bake has cells of 0.25, and otherwise the settings of Recast's own demo.
  DetourRuler(const World& world, float radius);

  /// None if it does not get to the goal.
  std::optional<float> length(glm::vec2 from, glm::vec2 to);

 private:
  static constexpr int most_steps = 2048;

  dtNavMesh mesh_;
  dtNavMeshQuery query_;
  std::vector<dtPolyRef> corridor_ = std::vector<dtPolyRef>(most_steps);
  std::vector<glm::vec3> points_ = std::vector<glm::vec3>(most_steps);
};

}  // namespace sightline::testing
