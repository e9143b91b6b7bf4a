// The native ruler of tests/web/bench.ts. `time_light_map SCENE FRAMES` prints the microseconds of CPU time
// that a light map of 1280x720 takes, with every light moving.
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <sightline/lighting.hpp>
#include <sightline/scene.hpp>

int main(int argc, char** argv) {
  using namespace sightline;
  if (argc != 3) return 2;
  const Scene scene = load_scene(argv[1]).value().scene;
  SceneWorld built = build_world(scene).value();
  built.world.optimize();
  LightMap map;
  const auto draw = [&] {
    map.draw(built.world, {.lights = built.lights, .settings = scene.settings}, {1280, 720}).value();
    for (Light& light : built.lights) light.position.x += 0.25F;
  };
  draw();
  const int frames = std::atoi(argv[2]);
  const std::clock_t start = std::clock();
  for (int i = 0; i < frames; ++i) draw();
  std::printf("%f\n", 1e6 * double(std::clock() - start) / CLOCKS_PER_SEC / frames);
}
