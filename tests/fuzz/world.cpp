// Edits and queries chosen by the fuzzer's bytes: mesh against loose walls against brute force.
#include <cstddef>
#include <cstdint>

#include "support/trial.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace sightline::testing;
  Dice dice({data, size});
  const int kind = dice.between(0, 2 * terrain_count - 1);
  Trial trial(dice, static_cast<Terrain>(kind % terrain_count), kind >= terrain_count);
  for (int step = 0; step < 100 && dice.has_bytes(); ++step) {
    trial.edit();
    if (dice.one_in(4)) trial.check(1);
  }
  trial.optimize();
  trial.check(1);
  return 0;
}
