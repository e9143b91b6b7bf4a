// Edits and paths chosen by the fuzzer's bytes, against brute force.
#include <cstdio>
#include <cstdlib>

#include "paths/path_trial.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace sightline::testing;
  Dice dice({data, size});
  const auto terrain = static_cast<Terrain>(dice.between(0, terrain_count - 1));
  PathTrial trial(dice, terrain);
  for (int step = 0; step < 40 && dice.has_bytes(); ++step) {
    trial.edit();
    if (!dice.one_in(3)) continue;
    const std::string fault =
        terrain != Terrain::tiny && dice.one_in(8) ? trial.check_circle() : trial.check_point();
    if (fault.empty()) continue;
    std::puts(fault.c_str());
    std::abort();
  }
  return 0;
}
