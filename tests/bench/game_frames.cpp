// Whole frames as games draw them, through LightMap on one core: the game's edits, and then `draw`.
#include <benchmark/benchmark.h>

#include <cmath>
#include <functional>
#include <vector>

#include "lighting/stage.hpp"
#include "support/dice.hpp"

namespace sightline::testing {
namespace {

/// A stage, and what happens to it in each frame.
class FrameGame {
 public:
  /// 1280 by 720, with 500 small turned boxes. Every light moves.
  void scatter_crowd(int lights, float range, float source_radius) {
    stage_.size = {1280, 720};
    for (int i = 0; i < 500; ++i)
      stage_.add_box(within({0, 0}, {1280, 720}), within({2, 2}, {8, 8}), dice_.fraction() * full_turn);
    stage_.world.optimize();
    for (int i = 0; i < lights; ++i) add_moving_lamp(within({0, 0}, {1280, 720}), range, source_radius);
  }

  /// 1920 by 1080, scrolling over 400 tiled rooms with lit walls. Each has a still torch that flickers, and
  /// four more lamps move.
  void dig_dungeon() {
    constexpr int side = rooms * room_tiles;
    std::vector<std::uint8_t> tiles(side * side);
    for (int i = 0; i < side * side; ++i)
      tiles[i] = is_solid(i % side % room_tiles, i / side % room_tiles) ? 1 : 0;
    stage_.world.add_grid({side, side, glm::vec2(room_size / room_tiles)}, tiles).value();
    stage_.world.optimize();
    stage_.size = {1920, 1080};
    stage_.settings.wall_depth = 16;
    for (int room = 0; room < rooms * rooms; ++room) {
      const glm::vec2 corner = glm::vec2(room % rooms, room / rooms) * room_size;
      stage_.lights.push_back({.position = corner + within({110, 110}, {240, 240}),
                               .range = 300,
                               .color = any_color(),
                               .source_radius = 6});
    }
    moves_.emplace_back([this](float time) {
      stage_.camera.target = glm::vec2(1000) + glm::vec2(2.3F, 0.9F) * time;
      for (int i = 0; i < rooms * rooms; ++i)
        stage_.lights[i].intensity = 1 + std::sin(time + static_cast<float>(i)) / 10;
    });
    for (int i = 0; i < 4; ++i) add_moving_lamp(in_shown_room(), 400, 8);
  }

  /// Round bodies of twelve sides, which block light.
  void add_walkers(int count) {
    for (int i = 0; i < count; ++i) {
      moves_.emplace_back(
          [this, home = in_shown_room(), body = stage_.world.add_circle(9, {}, 12).value()](float time) {
            stage_.world.set_transform(body, {circling(home, 20, time)}).value();
          });
    }
  }

  /// Moving viewers, each of which reveals an explored map in every frame.
  void add_team(int count) {
    explored_ = ExploredMap::create({{0, 0}, glm::vec2(rooms * room_size)}, 4).value();
    stage_.explored = &explored_;
    stage_.viewers.resize(count, {.range = 350});
    for (VisibilityQuery& viewer : stage_.viewers) {
      moves_.emplace_back([this, &viewer, home = in_shown_room()](float time) {
        viewer.eye = circling(home, 20, time);
        explored_.reveal(stage_.world, viewer).value();
      });
    }
  }

  void run(benchmark::State& state) {
    stage_.settings.ambient = rgb(0x101018);
    LightMap map;
    int frame = 0;
    const auto play = [&] {
      // Time runs back and forth, so that the camera stays over the same rooms however long the run is.
      const auto time = static_cast<float>(std::abs(frame++ % 200 - 100));
      for (const auto& move : moves_) move(time);
      map.draw(stage_.world, stage_.frame(), stage_.size).value();
    };
    play();
    for ([[maybe_unused]] auto iteration : state) play();
  }

 private:
  static constexpr int rooms = 20;
  static constexpr int room_tiles = 10;
  static constexpr float room_size = 320;

  /// A room has a wall with a door along its top and its left side, and up to four pillars.
  bool is_solid(int x, int y) {
    if (x == 0 || y == 0) return x + y != 4 && x + y != 5;
    return (x == 2 || x == 8) && (y == 2 || y == 8) && dice_.fraction() < 0.6F;
  }
  static glm::vec2 circling(glm::vec2 home, float radius, float time) {
    const float angle = home.x + time / 20;
    return home + radius * glm::vec2(std::cos(angle), std::sin(angle));
  }
  glm::vec2 within(glm::vec2 low, glm::vec2 high) {
    return low + (high - low) * glm::vec2{dice_.fraction(), dice_.fraction()};
  }
  glm::vec2 in_shown_room() {
    const glm::ivec2 room{dice_.between(3, 9), dice_.between(3, 6)};
    return glm::vec2(room) * room_size + within({130, 130}, {220, 220});
  }
  Color any_color() { return Color{dice_.fraction(), dice_.fraction(), dice_.fraction()} * 0.6F; }
  void add_moving_lamp(glm::vec2 home, float range, float source_radius) {
    moves_.emplace_back([this, home, i = stage_.lights.size()](float time) {
      stage_.lights[i].position = circling(home, 12, time);
    });
    stage_.lights.push_back({.range = range, .color = any_color(), .source_radius = source_radius});
  }

  Dice dice_{1};
  Stage stage_;
  ExploredMap explored_;
  std::vector<std::function<void(float)>> moves_;
};

void open_frame(benchmark::State& state, int lights, float range, float source_radius) {
  FrameGame game;
  game.scatter_crowd(lights, range, source_radius);
  game.run(state);
}

void tiled_frame(benchmark::State& state, int walkers, int viewers) {
  FrameGame game;
  game.dig_dungeon();
  game.add_walkers(walkers);
  if (viewers > 0) game.add_team(viewers);
  game.run(state);
}

BENCHMARK_CAPTURE(tiled_frame, dungeon, 0, 0)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(tiled_frame, walkers, 100, 0)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(tiled_frame, team_fog, 0, 200)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(open_frame, swarm_soft, 1000, 60, 3)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(open_frame, crowd_soft, 64, 150, 6)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(open_frame, crowd_hard, 64, 150, 0)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace sightline::testing
