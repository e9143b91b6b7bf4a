// Queries and edits on the three real maps.
#include "bench/visibility_maps.hpp"

#include <cmath>

namespace sightline::testing {

namespace {

enum class Setup : std::uint8_t { optimized, loose, moving };

/// A map, maybe with 50 boxes that circle some of its eyes.
class Level {
 public:
  static constexpr std::size_t box_count = 50;

  Level(const Case& map, Setup setup) : world(map.world()), map_(map) {
    if (setup != Setup::loose) world.optimize();
    while (setup == Setup::moving && boxes_.size() < box_count)
      boxes_.push_back(world.add_box({0.5F, 0.5F}).value());
    next_frame();
  }

  void next_frame() {
    time_ += 0.05F;
    const glm::vec2 offset(2 * std::cos(time_), 2 * std::sin(time_));
    for (std::size_t i = 0; i < boxes_.size(); ++i) {
      world.set_transform(boxes_[i], {map_.answers[i].eye + offset, time_}).value();
    }
  }

  World world;

 private:
  const Case& map_;
  std::vector<ShapeId> boxes_;
  float time_ = 0;
};

/// With moving boxes a frame is 100 polygons, and the time includes the moves.
auto time_polygons(Setup setup, bool ranged = false) {
  return [=](benchmark::State& state, const Case& map) {
    Level level(map, setup);
    const float range = !ranged ? unlimited_range : map.name == "arena" ? 10 : map.name == "aurora" ? 40 : 16;
    VisibilityPolygon seen;
    time_each_eye(state, map, [&](std::size_t i) {
      if (setup == Setup::moving && i % 100 == 0) level.next_frame();
      level.world.visibility({.eye = map.answers[i].eye, .range = range}, seen).value();
    });
  };
}

/// From each eye toward the next in the list, which may be anywhere on the map.
auto time_rays(Setup setup, bool line_of_sight) {
  return [=](benchmark::State& state, const Case& map) {
    const Level level(map, setup);
    time_each_eye(state, map, [&](std::size_t i) {
      const glm::vec2 eye = map.answers[i].eye;
      const glm::vec2 target = map.answers[i == 0 ? map.answers.size() - 1 : i - 1].eye;
      if (line_of_sight) {
        benchmark::DoNotOptimize(level.world.line_of_sight(eye, target));
      } else {
        benchmark::DoNotOptimize(level.world.raycast({eye, target - eye}).value().distance);
      }
    });
  };
}

void time_moving_a_box(benchmark::State& state, const Case& map) {
  Level level(map, Setup::moving);
  while (state.KeepRunningBatch(Level::box_count)) level.next_frame();
}

void time_optimize(benchmark::State& state, const Case& map) {
  World world = map.world();
  while (state.KeepRunning()) world.optimize();
}

[[maybe_unused]] const bool maps_registered =
    for_each_map("polygon", time_polygons(Setup::optimized)) &&
    for_each_map("polygon_ranged", time_polygons(Setup::optimized, true)) &&
    for_each_map("polygon_moving", time_polygons(Setup::moving)) &&
    for_each_map("polygon_loose", time_polygons(Setup::loose)) &&
    for_each_map("raycast", time_rays(Setup::optimized, false)) &&
    for_each_map("raycast_moving", time_rays(Setup::moving, false)) &&
    for_each_map("line_of_sight", time_rays(Setup::optimized, true)) &&
    for_each_map("line_of_sight_moving", time_rays(Setup::moving, true)) &&
    for_each_map("move_box", time_moving_a_box) &&
    for_each_map("optimize", time_optimize, benchmark::kMillisecond);

}  // namespace

}  // namespace sightline::testing
