// Registers a benchmark once for each real map, as NAME/MAP.
#pragma once

#include <benchmark/benchmark.h>

#include <string>

#include "support/test_data.hpp"

namespace sightline::testing {

template <class Run>
bool for_each_map(const std::string& name, Run run, benchmark::TimeUnit unit = benchmark::kMicrosecond) {
  for (const char* map : map_names) {
    benchmark::RegisterBenchmark((name + "/" + map).c_str(), [=](benchmark::State& state) {
      if (!has_test_data())
        return state.SkipWithError("set SIGHTLINE_TEST_DATA to the folder that holds maps/");
      run(state, load_map(map));
    })->Unit(unit);
  }
  return true;
}

/// Times `run(i)` for every eye of the map in turn, always in whole rounds.
template <class Run>
void time_each_eye(benchmark::State& state, const Case& map, Run run) {
  while (state.KeepRunningBatch(static_cast<benchmark::IterationCount>(map.answers.size()))) {
    for (std::size_t i = 0; i < map.answers.size(); ++i) run(i);
  }
}

}  // namespace sightline::testing
