// How cost grows: with the size of the world, with layouts that trip naive code, and with digging.
#include <benchmark/benchmark.h>

#include "support/large_scenes.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace sightline::testing {

namespace {

/// Runs through the eyes in whole rounds.
void time_eyes(benchmark::State& state, const World& world, const std::vector<glm::vec2>& eyes, float range) {
  VisibilityPolygon seen;
  double vertices = 0;
  while (state.KeepRunningBatch(static_cast<benchmark::IterationCount>(eyes.size()))) {
    for (const glm::vec2 eye : eyes) {
      world.visibility({.eye = eye, .range = range}, seen).value();
      vertices += static_cast<double>(seen.vertices().size());
    }
  }
  state.counters["vertices"] = {vertices, benchmark::Counter::kAvgIterations};
}

/// The eyes are anywhere in a corner of the town that holds `range(1)` walls. If that is all of a large town,
/// no query finds anything in the cache.
void town_query(benchmark::State& state) {
  World world = make_town(static_cast<int>(state.range(0)));
  world.optimize();
  time_eyes(state, world, random_points(50000, town_size(static_cast<int>(state.range(1)))), 30);
}

/// Adding the walls, then optimize().
void town_build(benchmark::State& state) {
  const auto walls = static_cast<int>(state.range(0));
  while (state.KeepRunning()) {
#ifdef __GLIBC__
    const auto in_use = [] { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd); };
    const double before = in_use();
#endif
    World world = make_town(walls);
    world.optimize();
#ifdef __GLIBC__
    state.counters["bytes_per_corner"] = (in_use() - before) / walls;
#endif
  }
}

void cliff_build(benchmark::State& state, Cliff cliff) {
  while (state.KeepRunning()) make_cliff(cliff, static_cast<int>(state.range(0))).optimize();
}

void cliff_query(benchmark::State& state, Cliff cliff, bool optimized) {
  World world = make_cliff(cliff, static_cast<int>(state.range(0)));
  if (optimized) world.optimize();
  time_eyes(state, world, random_points(8, 1000), unlimited_range);
}

/// Toggles tiles anywhere in an optimized grid.
void set_tile(benchmark::State& state) {
  const auto side = static_cast<int>(state.range(0));
  World world;
  const ShapeId grid = add_random_grid(world, side, 4);
  world.optimize();
  const World untouched = world;
  Dice dice(5);
  // A batch works on 64 by 64 tiles somewhere in the grid, then the grid starts afresh.
  constexpr int batch = 1024;
  while (state.KeepRunningBatch(batch)) {
    const glm::ivec2 corner(dice.between(0, side - 64), dice.between(0, side - 64));
    for (int i = 0; i < batch; ++i) {
      const glm::ivec2 cell = corner + glm::ivec2{dice.between(0, 63), dice.between(0, 63)};
      world.set_tile(grid, cell, !world.tile(grid, cell)).value();
    }
    state.PauseTiming();
    world = untouched;
    state.ResumeTiming();
  }
}

/// A polygon of range 16 at the face of a tunnel that has been dug to and fro through that many tiles.
void dug_query(benchmark::State& state) {
  constexpr int side = 512;
  World world;
  const ShapeId grid = add_random_grid(world, side, 2);
  world.optimize();
  const auto dug = static_cast<int>(state.range(0));
  for (int i = 0; i < dug; ++i) world.set_tile(grid, {i % side, i / side}, false).value();
  const int rows = dug / side;
  std::vector<glm::vec2> eyes = random_points(1000, side);
  for (glm::vec2& eye : eyes) eye.y = static_cast<float>(rows) - 2.5F;
  time_eyes(state, world, eyes, 16);
}

BENCHMARK(town_query)
    ->Args({10000, 10000})
    ->Args({1000000, 10000})
    ->Args({1000000, 1000000})
    ->Iterations(50000)
    ->Unit(benchmark::kMicrosecond);
BENCHMARK(town_build)->RangeMultiplier(10)->Range(10000, 1000000)->Unit(benchmark::kMillisecond);
BENCHMARK(set_tile)->Arg(64)->Arg(1024)->Iterations(20480)->Unit(benchmark::kMicrosecond);
BENCHMARK(dug_query)->Arg(10240)->Arg(51200)->Arg(204800)->Iterations(10000)->Unit(benchmark::kMicrosecond);

[[maybe_unused]] const bool cliffs_registered = [] {
  for (std::size_t i = 0; i < cliff_names.size(); ++i) {
    const auto cliff = static_cast<Cliff>(i);
    const std::string name = std::string("cliff/") + cliff_names[i];
    const int most = cliff == Cliff::pillars ? 100000 : 10000;
    for (auto* added : {benchmark::RegisterBenchmark((name + "/build").c_str(), cliff_build, cliff),
                        benchmark::RegisterBenchmark((name + "/query").c_str(), cliff_query, cliff, true),
                        benchmark::RegisterBenchmark((name + "/loose").c_str(), cliff_query, cliff, false)}) {
      added->Arg(most / 10)->Arg(most)->Unit(benchmark::kMillisecond);
    }
  }
  return true;
}();

}  // namespace

}  // namespace sightline::testing
