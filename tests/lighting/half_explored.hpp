// A small explored map that several tests start from.
#pragma once

#include "sightline/lighting.hpp"

namespace sightline::testing {

/// Two viewers have seen part of the ground to the left of a wall at x = 50.
inline ExploredMap half_explored() {
  World world;
  world.add_line({50, -100}, {50, 200}).value();
  ExploredMap map = ExploredMap::create({{-10, 0}, {100, 60}}, 2).value();
  map.reveal(world, {.eye = {20, 30}, .range = 25}).value();
  map.reveal(world, {.eye = {45, 50}, .range = 20}).value();
  return map;
}

}  // namespace sightline::testing
