// `time_rays MAP rays|lines` prints the microseconds of one ray, or one line of sight, from each of a map's
// eyes toward the next. It is the ruler for the same loops in tests/web/bench.ts.
#include <chrono>
#include <cstdio>
#include <fstream>
#include <sightline/scene_file.hpp>
#include <string>

// NOLINTNEXTLINE(bugprone-exception-escape): a failure may as well end the program
int main(int count, char** arguments) {
  using namespace sightline;
  if (count != 3) return 2;
  const std::string map = arguments[1];
  World world = build_world(load_scene(map + ".json").value().scene).value().world;
  world.optimize();
  std::vector<glm::vec2> eyes;
  std::ifstream points(map + ".points");
  char comma = 0;
  for (glm::vec2 eye{}; points >> eye.x >> comma >> eye.y;) eyes.push_back(eye);
  const bool are_rays = arguments[2] == std::string("rays");
  constexpr std::size_t calls = 400000;
  std::size_t stopped = 0;
  const auto start = std::chrono::steady_clock::now();
  for (std::size_t i = 0; i < calls && !eyes.empty(); ++i) {
    const glm::vec2 eye = eyes[i % eyes.size()];
    const glm::vec2 target = eyes[(i + 1) % eyes.size()];
    stopped +=
        (are_rays ? world.raycast({eye, target - eye}).value().wall > 0 : !world.line_of_sight(eye, target))
            ? 1
            : 0;
  }
  std::printf(
      "%.4f\n",
      std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count() / calls);
  return stopped > 0 ? 0 : 1;
}
