// Whole frames as games light them, through one LightField: the game's edits, the light map, the sprites and
// the guards' readings.
#include <benchmark/benchmark.h>

#include <optional>

#include "bench/player.hpp"
#include "lighting/two_threads.hpp"

namespace sightline::testing {
namespace {

void game_frame(benchmark::State& state, const Workload& workload, bool two_threads) {
  std::optional<TwoThreads> threads;
  Player player(workload, two_threads ? threads.emplace().hook() : ParallelFor());
  LightMap map;
  const auto draw = [&](LightField& field) { player.draw_pictures(field, map); };
  state.counters["first_ms"] = player.play(draw);
  double worst = 0;
  for ([[maybe_unused]] auto iteration : state) worst = std::max(worst, player.play(draw));
  state.counters["worst_ms"] = worst;
  state.counters["sprites"] = static_cast<double>(player.shown.size());
}

/// Every run plays the same frames.
[[maybe_unused]] const bool registered = [] {
  const auto add = [](const Workload& workload, bool two_threads) {
    const std::string name = std::string("game_frame/") + workload.name + (two_threads ? "_two_threads" : "");
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library keeps it
    auto* const run = benchmark::RegisterBenchmark(name.c_str(), game_frame, workload, two_threads);
    run->Iterations(100)->UseRealTime()->Unit(benchmark::kMillisecond);
  };
  for (const Workload& workload : workloads) add(workload, false);
  add(workloads[1], true);
  return true;
}();

}  // namespace
}  // namespace sightline::testing
