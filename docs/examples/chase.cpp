// A guard finds its way to a thief, once the door between them opens.
#include <array>
#include <cstdio>
#include <sightline/paths.hpp>

int main() {
  sightline::World world;
  world.add_line(std::to_array<glm::vec2>({{10, 6}, {10, 10}, {0, 10}, {0, 0}, {10, 0}, {10, 4}})).value();
  const sightline::ShapeId door = world.add_line(std::to_array<glm::vec2>({{10, 4}, {10, 6}})).value();
  world.set_enabled(door, false).value();
  const glm::vec2 guard{2, 2};
  const glm::vec2 thief{15, 1};

  sightline::PathFinder finder;
  sightline::Path path;
  finder.find(world, {.from = guard, .radius = 0.5F}, thief, path).value();
  std::printf("The way is %.1f long.\n", path.length);
}
