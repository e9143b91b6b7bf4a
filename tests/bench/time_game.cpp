// `time_game` lists the workloads, and `time_game NAME` prints the median milliseconds of one's frames. It
// needs nothing but the library, so it builds for WebAssembly too.
#include <cstdio>
#include <string_view>

#include "bench/player.hpp"

// NOLINTNEXTLINE(bugprone-exception-escape): a failure may as well end the program
int main(int count, char** arguments) {
  using namespace sightline;
  for (const testing::Workload& workload : testing::workloads) {
    if (count < 2) std::puts(workload.name);
    if (count < 2 || std::string_view(arguments[1]) != workload.name) continue;
    testing::Player player(workload);
    LightMap map;
    std::array<double, 61> times{};
    for (double& time : times)
      time = player.play([&](LightField& field) { player.draw_pictures(field, map); });
    std::sort(times.begin(), times.end());
    std::printf("%.3f\n", times[times.size() / 2]);
  }
}
