// `time_map SCENE` prints the median milliseconds of an update and a light map, while all lamps move. It is
// the ruler for the same loop in C# and in Python.
#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <sightline/lighting.hpp>
#include <sightline/scene_file.hpp>

// NOLINTNEXTLINE(bugprone-exception-escape): a failure may as well end the program
int main(int count, char** arguments) {
  using namespace sightline;
  if (count != 2) return 2;
  const Scene scene = load_scene(arguments[1]).value().scene;
  SceneWorld level = build_world(scene).value();
  level.world.optimize();
  LightField field;
  LightMap map;
  std::array<double, 201> times{};
  for (double& time : times) {
    for (Light& light : level.lights) light.position.x += 0.25F;
    const auto start = std::chrono::steady_clock::now();
    field.update(level.world, {.lights = level.lights, .settings = scene.settings}).value();
    map.draw(field, {1280, 720}).value();
    time = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  }
  std::sort(times.begin(), times.end());
  std::printf("%.3f\n", times[times.size() / 2]);
}
