// Generated worlds of any size, for the tests of cost and the benchmarks.
#pragma once

#include <array>
#include <cmath>
#include <sightline/visibility.hpp>
#include <vector>

#include "support/dice.hpp"

namespace sightline::testing {

/// The side of the square that `make_town` fills.
inline float town_size(int walls) { return 10 * std::ceil(std::sqrt(static_cast<float>(walls) / 4)); }

/// Turned boxes, one in each square of 10 by 10, so every size has the same density.
inline World make_town(int walls) {
  World world;
  Dice dice(1);
  const int side = static_cast<int>(town_size(walls) / 10);
  for (int i = 0; i < walls / 4; ++i) {
    const glm::ivec2 cell(i % side, i / side);
    const glm::vec2 position =
        glm::vec2(cell) * 10.0F + glm::vec2{3 + 4 * dice.fraction(), 3 + 4 * dice.fraction()};
    world
        .add_box({0.5F + 1.5F * dice.fraction(), 0.5F + 1.5F * dice.fraction()},
                 {.transform = {position, dice.fraction()}})
        .value();
  }
  return world;
}

/// A square grid with one tile in `one_in` solid.
inline ShapeId add_random_grid(World& world, int side, int one_in) {
  Dice dice(2);
  std::vector<std::uint8_t> tiles(static_cast<std::size_t>(side) * side);
  for (std::uint8_t& tile : tiles) tile = dice.one_in(one_in) ? 1 : 0;
  return world.add_grid({side, side}, tiles).value();
}

/// Layouts that make naive code quadratic, all within 0 to 1000.
enum class Cliff : std::uint8_t { row, circle, fan, duplicates, crossing_grid, long_crossing, pillars };
inline constexpr std::array<const char*, 7> cliff_names{
    "row", "circle", "fan", "duplicates", "crossing_grid", "long_crossing", "pillars"};

inline World make_cliff(Cliff cliff, int count) {
  World world;
  Dice dice(3);
  const auto anywhere = [&] { return glm::vec2{1000 * dice.fraction(), 1000 * dice.fraction()}; };
  const auto on_circle = [](float share) {
    return glm::vec2(500 + 400 * std::cos(full_turn * share), 500 + 400 * std::sin(full_turn * share));
  };
  const float step = 1 / static_cast<float>(count);
  for (int i = 0; i < count; ++i) {
    const float share = static_cast<float>(i) * step;
    const float at = 1000 * share;
    switch (cliff) {
      case Cliff::row:
        world.add_line({at, 500}, {at + 500 * step, 500}).value();
        break;
      case Cliff::circle:
        world.add_line(on_circle(share), on_circle(share + step / 2)).value();
        break;
      case Cliff::fan:
        world.add_line({500, 500}, on_circle(share)).value();
        break;
      case Cliff::duplicates:
        world.add_line({300, 400}, {700, 600}).value();
        break;
      case Cliff::crossing_grid:
        (i % 2 == 0 ? world.add_line({0, at}, {1000, at}) : world.add_line({at, 0}, {at, 1000})).value();
        break;
      case Cliff::long_crossing:
        world.add_line({anywhere(), anywhere()}).value();
        break;
      case Cliff::pillars:
        world.add_box({0.01F, 0.01F}, {.transform = {anywhere()}}).value();
        break;
    }
  }
  return world;
}

inline std::vector<glm::vec2> random_points(int count, float size) {
  Dice dice(4);
  std::vector<glm::vec2> points(count);
  for (glm::vec2& point : points) point = {size * dice.fraction(), size * dice.fraction()};
  return points;
}

/// An optimized town of 4,000 walls with loose boxes across it.
inline World town_with_movers() {
  World world = make_town(4000);
  world.optimize();
  for (const glm::vec2 at : random_points(40, town_size(4000)))
    world.add_box({4, 1}, {.transform = {at + 3.0F, at.x}}).value();
  return world;
}

}  // namespace sightline::testing
