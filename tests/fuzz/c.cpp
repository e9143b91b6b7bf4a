// Calls of the C interface chosen by the fuzzer's bytes.
#include <cstddef>
#include <cstdint>

#include "c/monkey.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  sightline::testing::Dice dice({data, size});
  sightline::testing::make_random_calls(dice, static_cast<int>(size / 24) + 1);
  return 0;
}
