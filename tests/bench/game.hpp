// A game for the benchmarks: a scene, and what happens to it in each frame.
#pragma once

#include <cmath>
#include <functional>
#include <sightline/lighting.hpp>
#include <vector>

#include "lighting/stage.hpp"
#include "support/dice.hpp"

namespace sightline::testing {

struct Game {
  Stage stage{.size = {1920, 1080}, .settings = {.ambient = rgb(0x101018)}};
  ExploredMap explored;
  std::vector<UprightSprite> sprites;             ///< Those in view are lit in each frame.
  std::vector<Surface> surfaces;                  ///< All are lit in each frame.
  std::vector<glm::vec2> guards;                  ///< Each asks how bright its place is.
  std::vector<std::function<void(float)>> moves;  ///< Each is given the time, in frames.
  Dice dice{1};

  glm::vec2 within(glm::vec2 low, glm::vec2 high) {
    return low + (high - low) * glm::vec2{dice.fraction(), dice.fraction()};
  }
  Color any_color() { return Color{dice.fraction(), dice.fraction(), dice.fraction()} * 0.6F; }
};

inline glm::vec2 circling(glm::vec2 home, float radius, float time) {
  const float angle = home.x + time / 20;
  return home + radius * glm::vec2(std::cos(angle), std::sin(angle));
}

/// 1280 by 720, with 500 small turned boxes of that `top`, and copies of the lamp that all move.
void scatter_crowd(Game& game, int lamps, const Light& lamp, float top = unlimited_height);

/// Scrolls over 400 tiled rooms with lit walls. Each has a still torch that flickers, and four more lamps
/// move.
void dig_dungeon(Game& game);
// Each of these adds to the dungeon.
void add_walkers(Game& game);  ///< 100 moving bodies, which block light.
void add_team(Game& game);     ///< 200 moving viewers, each of which reveals an explored map in every frame.
void add_heist(Game& game);    ///< Bounced light, a door that swings, and 30 guards.

/// Scrolls over streets in three-quarter view, under a sun that moves: houses, trees, hedges, lamps and
/// people.
void build_town(Game& game, bool soft);

// Each of these adds to the town.
void add_smoke(Game& game);  ///< Ten puffs of mist that drift along in view.
void add_haze(Game& game);   ///< Everywhere, up to the eaves.
/// An isometric camera, and the 200 walls of houses and hedges nearest to the middle of the view as surfaces,
/// in place of their sprites.
void make_isometric(Game& game);

/// Scrolls along a side view with a moving sun, a sky, bounce and lamps, while a miner digs.
void dig_cave(Game& game);

}  // namespace sightline::testing
