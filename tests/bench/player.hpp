// The games that the benchmarks play, and one frame of one.
#pragma once

#include <algorithm>
#include <chrono>

#include "bench/game.hpp"

namespace sightline::testing {

struct Workload {
  const char* name;
  void (*build)(Game&);
};

inline constexpr Workload workloads[] = {
    {"town_hard", [](Game& game) { build_town(game, false); }},
    {"town_soft", [](Game& game) { build_town(game, true); }},
    {"town_smoke", [](Game& game) { build_town(game, true), add_smoke(game); }},
    {"town_haze", [](Game& game) { build_town(game, true), add_haze(game); }},
    {"town_isometric", [](Game& game) { build_town(game, true), make_isometric(game); }},
    {"cave", dig_cave},
    {"dungeon", dig_dungeon},
    {"walkers", [](Game& game) { dig_dungeon(game), add_walkers(game); }},
    {"team_fog", [](Game& game) { dig_dungeon(game), add_team(game); }},
    {"stealth", [](Game& game) { dig_dungeon(game), add_heist(game); }},
    {"swarm_soft", [](Game& game) { scatter_crowd(game, 1000, {.range = 60, .source_radius = 3}); }},
    {"crowd_soft", [](Game& game) { scatter_crowd(game, 64, {.range = 150, .source_radius = 6}); }},
    {"crowd_hard", [](Game& game) { scatter_crowd(game, 64, {.range = 150, .height = 40}); }},
    {"crowd_hard_low_boxes", [](Game& game) { scatter_crowd(game, 64, {.range = 150, .height = 40}, 16); }}};

struct Player {
  explicit Player(const Workload& workload, const ParallelFor& threads = {}) : field(threads) {
    workload.build(game);
  }

  /// Makes the game's edits, calls `draw(field)`, and lights the sprites and the guards. Returns the
  /// milliseconds.
  template <class Draw>
  double play(const Draw& draw) {
    const auto start = std::chrono::steady_clock::now();
    const auto time = static_cast<float>(frames++);
    for (const auto& move : game.moves) move(time);
    field.update(game.stage.world, game.stage.frame()).value();
    draw(field);
    find_shown();
    mesh.build(field, shown).value();
    surface_mesh.build(field, game.surfaces).value();
    for (const glm::vec2 guard : game.guards) field.light_at(guard).value();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  }

  /// The light, and in a game with haze the air.
  void draw_pictures(LightField& lit, LightMap& map) const {
    map.draw(lit, game.stage.size).value();
    if (game.stage.settings.haze != Color(0)) map.draw(lit, game.stage.size, MapKind::air).value();
  }

  /// The game's own part: it picks the sprites whose pictures reach the screen.
  void find_shown() {
    const Rect screen{{0, 0}, game.stage.size};
    const Camera& camera = game.stage.camera;
    const glm::vec2 origin = camera.to_screen({0, 0});
    const glm::vec2 across = (camera.to_screen({4096, 0}) - origin) / 4096.0F;
    const glm::vec2 down = (camera.to_screen({0, 4096}) - origin) / 4096.0F;
    shown.clear();
    for (const UprightSprite& sprite : game.sprites) {
      const glm::vec2 corner = origin + across * sprite.feet.x + down * sprite.feet.y -
                               (sprite.pivot * sprite.size + glm::vec2(0, sprite.lift)) * camera.zoom;
      if (touches(Rect{corner, corner + sprite.size * camera.zoom}, screen)) shown.push_back(sprite);
    }
  }

  Game game;
  LightField field;
  UprightMesh mesh;
  UprightMesh surface_mesh;
  std::vector<UprightSprite> shown;
  int frames = 0;
};

}  // namespace sightline::testing
