// Light maps with glow on one thread, at 1280 by 720, among rooms whose lamps all move.
#include <benchmark/benchmark.h>

#include <cmath>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "lighting/glow/glow_reference.hpp"

namespace sightline::testing {
namespace {

enum class Motion : std::uint8_t { lamps, door, pan };

double heap_megabytes() {
#ifdef __GLIBC__
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
#else
  return 0;
#endif
}

Stage lit_rooms(int columns, int rows, float bounce, float range) {
  Stage stage = glow_rooms(columns, rows);
  stage.settings.bounce = bounce;
  stage.settings.glow_range = range;
  stage.settings.wall_depth = 8;
  return stage;
}

void glow_frames(benchmark::State& state, glm::ivec2 rooms, float bounce, float range, Motion motion) {
  Stage stage = lit_rooms(rooms.x, rooms.y, bounce, range);
  const glm::vec2 hinge{0, -150};
  const ShapeId door =
      stage.world.add_solid({{-3, 0}, {3, 0}, {3, 60}, {-3, 60}}, {.transform = {hinge}}).value();
  const std::vector<Light> at_rest = stage.lights;
  const double heap_before = heap_megabytes();
  LightMap map;
  map.draw(stage.world, stage.frame(), stage.size).value();
  float time = 0;
  for ([[maybe_unused]] auto step : state) {
    time += 0.1F;
    const glm::vec2 circling = glm::vec2(std::cos(time), std::sin(time));
    for (std::size_t i = 0; i < at_rest.size(); ++i)
      stage.lights[i].position = at_rest[i].position + circling * 3.0F;
    if (motion == Motion::door) stage.world.set_transform(door, {hinge, 0.8F + 0.7F * circling.x}).value();
    if (motion == Motion::pan)
      stage.camera.target = glm::vec2(std::cos(time / 10), std::sin(time / 10)) * 400.0F;
    map.draw(stage.world, stage.frame(), stage.size).value();
  }
  state.counters["MB"] = heap_megabytes() - heap_before;
}

void glow_first_frame(benchmark::State& state, glm::ivec2 rooms, float bounce, float range) {
  const Stage stage = lit_rooms(rooms.x, rooms.y, bounce, range);
  for ([[maybe_unused]] auto step : state) LightMap().draw(stage.world, stage.frame(), stage.size).value();
}

constexpr glm::ivec2 one_view{4, 3};
constexpr glm::ivec2 some_views{10, 10};
constexpr glm::ivec2 hundredfold{100, 100};

BENCHMARK_CAPTURE(glow_frames, no_bounce, one_view, 0, unlimited_range, Motion::lamps);
BENCHMARK_CAPTURE(glow_frames, bounce, one_view, 0.5F, unlimited_range, Motion::lamps);
BENCHMARK_CAPTURE(glow_frames, most_bounce, one_view, 0.95F, unlimited_range, Motion::lamps);
BENCHMARK_CAPTURE(glow_frames, door, one_view, 0.5F, unlimited_range, Motion::door);
BENCHMARK_CAPTURE(glow_frames, range_100_rooms, some_views, 0.5F, 256, Motion::lamps);
BENCHMARK_CAPTURE(glow_frames, range_10000_rooms, hundredfold, 0.5F, 256, Motion::lamps);
BENCHMARK_CAPTURE(glow_frames, range_10000_rooms_panning, hundredfold, 0.5F, 256, Motion::pan);
BENCHMARK_CAPTURE(glow_first_frame, bounce, one_view, 0.5F, unlimited_range);
BENCHMARK_CAPTURE(glow_first_frame, range_100_rooms, some_views, 0.5F, 256);
BENCHMARK_CAPTURE(glow_first_frame, range_10000_rooms, hundredfold, 0.5F, 256);

}  // namespace
}  // namespace sightline::testing
