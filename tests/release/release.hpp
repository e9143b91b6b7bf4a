// The released interface, used as a game would: through public headers and with no test framework.
#pragma once

#include <cmath>
#include <sightline/visibility.hpp>

#define CHECK(...) check(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)

void check(bool holds, const char* text, const char* file, int line);

inline bool close_to(double value, double expected, double tolerance = 1e-4) {
  return std::abs(value - expected) <= tolerance;
}

/// The room from (0, 0) to (10, 10), with a box from (4, 4) to (6, 6).
struct Room {
  sightline::World world;
  sightline::ShapeId walls =
      world.add_loop(std::vector<glm::vec2>{{0, 0}, {10, 0}, {10, 10}, {0, 10}}).value();
  sightline::ShapeId box = world.add_box({1, 1}, {.transform = {.position = {5, 5}}}).value();
};

void use_geometry();
void use_visibility();
void use_lighting();
void use_render();
void use_scene(const char* every_field_file);
