// `soak [QUERIES [FIRST_SEED]]`: the property tests' comparison with brute force, for as long as you like.
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <exception>

#include "support/trial.hpp"

int main(int argc, char** argv) {
  using namespace sightline::testing;
  const std::uint64_t wanted = argc > 1 ? std::strtoull(argv[1], nullptr, 10) : 1000000;
  std::uint64_t seed = argc > 2 ? std::strtoull(argv[2], nullptr, 10) : 0;
  std::uint64_t queries = 0;
  int wrong = 0;
  for (; queries < wanted && wrong < 20; ++seed) {
    try {
      queries += seed % 16 == 15 ? run_editing_trial(seed, 100) : run_still_trial(seed);
    } catch (const std::exception& error) {
      std::printf("seed %" PRIu64 " (terrain %d): %s\n", seed, static_cast<int>(seed % terrain_count),
                  error.what());
      ++wrong;
    }
  }
  std::printf("%" PRIu64 " queries, %d wrong\n", queries, wrong);
  return wrong == 0 ? 0 : 1;
}
