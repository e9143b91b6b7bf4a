// A room with a crate in it, and what an eye sees there.
#include <cstdio>
#include <sightline/visibility.hpp>

int main() {
  // clang-format off
  sightline::World world;
  std::vector<glm::vec2> room{{0, 0}, {10, 0}, {10, 10}, {0, 10}};
  std::vector<glm::vec2> box{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
  world.add_loop(room);
  world.optimize();                                   // optional: faster, same answers
  sightline::ShapeId crate = world.add_solid(box).value();
  world.set_transform(crate, {.position = {5, 5}});   // and .rotation

  sightline::VisibilityPolygon seen;                  // reuse it: it holds the scratch, so no allocation
  world.visibility({.eye = {2, 5}}, seen);            // and .range, .direction, .cone, .mask, .ignore
  double area = seen.area();
  std::span<const glm::vec2> outline = seen.vertices();
  bool clear = world.line_of_sight({2, 5}, {8, 5});
  // clang-format on

  std::printf("Area %g, %zu corners, the far side is %s.\n", area, outline.size(), clear ? "seen" : "hidden");
}
