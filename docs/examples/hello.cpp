#include <cstdio>
#include <sightline/visibility.hpp>

int main() {
  sightline::World world;
  world.add_box({1, 1}, {.transform = {.position = {5, 0}}});
  sightline::VisibilityPolygon seen;
  world.visibility({.eye = {0, 0}, .range = 10}, seen);
  std::printf("Before the box: %d. Behind it: %d.\n", seen.contains({3, 0}), seen.contains({8, 0}));
}
