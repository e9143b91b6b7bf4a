// What to draw, for every back end.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

#include "sightline/camera.hpp"
#include "sightline/explored_map.hpp"
#include "sightline/light.hpp"
#include "sightline/query.hpp"

namespace sightline {

/// The game's threads. It must call `task(i)` once for each i below `count`, in any order and on any
/// threads, and return when all have. The picture is the same with or without it.
using ParallelFor = std::function<void(std::size_t count, const std::function<void(std::size_t)>& task)>;

/// Its lists are not used after the call that takes it.
struct Frame {
  /// Any number, on screen or off. A still light keeps its shadow, wherever it is in the list.
  std::span<const Light> lights{};
  Camera camera{};
  LightingSettings settings{};
  /// If there are any, light shows only where one of them sees. One with a range of 0 sees nothing.
  std::span<const VisibilityQuery> viewers{};
  /// What is remembered out of the viewers' sight. Only read. With a map and no viewers, nothing is in sight.
  const ExploredMap* explored = nullptr;
  std::span<const SunLight> suns{};
  std::span<const AmbientZone> zones{};  ///< Later ones lie over earlier ones.
};

/// The work that the last frame took.
struct FrameStats {
  std::size_t lights_drawn = 0;     ///< Those whose reach touches the view.
  std::size_t polygons_built = 0;   ///< For lights and viewers that are new, moved or near an edit.
  std::size_t polygons_reused = 0;  ///< For the rest of those drawn.
};

}  // namespace sightline
