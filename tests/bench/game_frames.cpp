// Whole frames as games light them, through one LightField: the game's edits, the light map, the sprites and
// the guards' readings.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <optional>

#include "bench/game.hpp"
#include "lighting/two_threads.hpp"

namespace sightline::testing {
namespace {

/// The game's own part: it picks the sprites whose pictures reach the screen.
void find_shown(const Game& game, std::vector<UprightSprite>& shown) {
  const Rect screen{{0, 0}, game.stage.size};
  shown.clear();
  for (const UprightSprite& sprite : game.sprites) {
    const glm::vec2 corner =
        sprite.feet - game.stage.camera.target - sprite.pivot * sprite.size - glm::vec2(0, sprite.lift);
    if (touches(Rect{corner, corner + sprite.size}, screen)) shown.push_back(sprite);
  }
}

void game_frame(benchmark::State& state, void (*build)(Game&), bool two_threads = false) {
  Game game;
  build(game);
  std::optional<TwoThreads> threads;
  LightField field(two_threads ? threads.emplace().hook() : ParallelFor());
  LightMap map;
  UprightMesh mesh;
  std::vector<UprightSprite> shown;
  int frame = 0;
  const auto play = [&] {
    const auto start = std::chrono::steady_clock::now();
    const auto time = static_cast<float>(frame++);
    for (const auto& move : game.moves) move(time);
    field.update(game.stage.world, game.stage.frame()).value();
    map.draw(field, game.stage.size).value();
    find_shown(game, shown);
    mesh.build(field, shown).value();
    for (const glm::vec2 guard : game.guards) benchmark::DoNotOptimize(field.light_at(guard).value());
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  };
  state.counters["first_ms"] = play();
  double worst = 0;
  for ([[maybe_unused]] auto iteration : state) worst = std::max(worst, play());
  state.counters["worst_ms"] = worst;
  state.counters["sprites"] = static_cast<double>(shown.size());
}

template <void (*add)(Game&)>
void dungeon_with(Game& game) {
  dig_dungeon(game);
  add(game);
}
void hard_town(Game& game) { build_town(game, false); }
void soft_town(Game& game) { build_town(game, true); }
void soft_swarm(Game& game) { scatter_crowd(game, 1000, {.range = 60, .source_radius = 3}); }
void soft_crowd(Game& game) { scatter_crowd(game, 64, {.range = 150, .source_radius = 6}); }
void hard_crowd(Game& game) { scatter_crowd(game, 64, {.range = 150, .height = 40}); }
void low_crowd(Game& game) { scatter_crowd(game, 64, {.range = 150, .height = 40}, 16); }

/// Every run plays the same frames.
void for_100_frames(benchmark::internal::Benchmark* run) {
  run->Iterations(100)->UseRealTime()->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(game_frame, town_hard, hard_town)->Apply(for_100_frames);
BENCHMARK_CAPTURE(game_frame, town_soft, soft_town)->Apply(for_100_frames);
BENCHMARK_CAPTURE(game_frame, town_soft_two_threads, soft_town, true)->Apply(for_100_frames);
BENCHMARK_CAPTURE(game_frame, cave, dig_cave)->Apply(for_100_frames);
BENCHMARK_CAPTURE(game_frame, dungeon, dig_dungeon)->Apply(for_100_frames);
BENCHMARK_CAPTURE(game_frame, walkers, dungeon_with<add_walkers>)->Apply(for_100_frames);
BENCHMARK_CAPTURE(game_frame, team_fog, dungeon_with<add_team>)->Apply(for_100_frames);
BENCHMARK_CAPTURE(game_frame, stealth, dungeon_with<add_heist>)->Apply(for_100_frames);
BENCHMARK_CAPTURE(game_frame, swarm_soft, soft_swarm)->Apply(for_100_frames);
BENCHMARK_CAPTURE(game_frame, crowd_soft, soft_crowd)->Apply(for_100_frames);
BENCHMARK_CAPTURE(game_frame, crowd_hard, hard_crowd)->Apply(for_100_frames);
BENCHMARK_CAPTURE(game_frame, crowd_hard_low_boxes, low_crowd)->Apply(for_100_frames);

}  // namespace
}  // namespace sightline::testing
