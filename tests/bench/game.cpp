#include "bench/game.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

#include <algorithm>
#include <glm/common.hpp>

namespace sightline::testing {
namespace {

constexpr int rooms = 20;
constexpr int room_tiles = 10;
constexpr float room_size = 320;

void add_moving_lamp(Game& game, glm::vec2 home, Light lamp) {
  game.moves.emplace_back([&game, home, i = game.stage.lights.size()](float time) {
    game.stage.lights[i].position = circling(home, 12, time);
  });
  lamp.color = game.any_color();
  game.stage.lights.push_back(lamp);
}

void scroll(Game& game, glm::vec2 start, glm::vec2 step) {
  game.moves.emplace_back(
      [&game, start, step](float time) { game.stage.camera.target = start + step * time; });
}

void add_moving_sun(Game& game, const SunLight& sun) {
  game.stage.suns = {sun};
  game.moves.emplace_back(
      [&game, start = sun.direction](float time) { game.stage.suns[0].direction = start + time / 5000; });
}

/// A room has a wall with a door along its top and its left side, and up to four pillars.
bool is_solid(Dice& dice, int x, int y) {
  if (x == 0 || y == 0) return x + y != 4 && x + y != 5;
  return (x == 2 || x == 8) && (y == 2 || y == 8) && dice.fraction() < 0.6F;
}

glm::vec2 in_shown_room(Game& game) {
  const glm::ivec2 room{game.dice.between(3, 9), game.dice.between(3, 6)};
  return glm::vec2(room) * room_size + game.within({130, 130}, {220, 220});
}

/// `door` is the middle of its front wall. It has a lamp and an ambient of its own.
void add_cottage(Game& game, glm::vec2 door) {
  const glm::vec2 size = game.within({130, 80}, {180, 110});
  constexpr float eaves = 60;
  const std::vector<glm::vec2> floor{door + glm::vec2(size.x / 2, 0), door + glm::vec2(size.x / 2, -size.y),
                                     door - glm::vec2(size.x / 2, size.y), door - glm::vec2(size.x / 2, 0)};
  std::vector<glm::vec2> walls = floor;
  walls.insert(walls.begin(), door + glm::vec2(15, 0));
  walls.push_back(door - glm::vec2(15, 0));
  game.stage.world.add_line(walls, {.top = eaves}).value();
  game.stage.world.add_solid(floor, {.bottom = eaves, .top = eaves + 5}).value();
  game.stage.zones.push_back({.points = floor, .ambient = rgb(0x1c1410), .fade = 5});
  game.stage.lights.push_back(
      {.position = door - glm::vec2(0, size.y / 2), .range = 190, .color = rgb(0xb07038), .height = 28});
  game.sprites.push_back({.feet = door, .size = {size.x, eaves}});
  game.sprites.push_back({.feet = door, .size = size, .lift = eaves + 5});
}

void plant_tree(Game& game, glm::vec2 feet) {
  World& world = game.stage.world;
  const float crown = 22 + 8 * game.dice.fraction();
  const ShapeId trunk =
      world.add_circle(4, {.transform = {feet}, .top = 36, .material = ShapeMaterial::body}, 8).value();
  world.add_circle(crown, {.transform = {feet}, .bottom = 36, .top = 66}, 12).value();
  game.sprites.push_back({.feet = feet, .size = {8, 36}, .body = trunk});
  game.sprites.push_back({.feet = feet, .size = glm::vec2(2 * crown), .lift = 66});
}

}  // namespace

void scatter_crowd(Game& game, int lamps, const Light& lamp, float top) {
  game.stage.size = {1280, 720};
  for (int i = 0; i < 500; ++i) {
    const Transform place{game.within({0, 0}, {1280, 720}), game.dice.fraction() * full_turn};
    game.stage.world.add_box(game.within({2, 2}, {8, 8}), {.transform = place, .top = top}).value();
  }
  game.stage.world.optimize();
  for (int i = 0; i < lamps; ++i) add_moving_lamp(game, game.within({0, 0}, {1280, 720}), lamp);
}

void dig_dungeon(Game& game) {
  Stage& stage = game.stage;
  constexpr int side = rooms * room_tiles;
  std::vector<std::uint8_t> tiles(std::size_t{side} * side);
  for (int i = 0; i < side * side; ++i)
    tiles[i] = is_solid(game.dice, i % side % room_tiles, i / side % room_tiles) ? 1 : 0;
  stage.world.add_grid({side, side, glm::vec2(room_size / room_tiles)}, tiles).value();
  stage.world.optimize();
  stage.settings.wall_depth = 16;
  for (int room = 0; room < rooms * rooms; ++room) {
    const glm::vec2 corner = glm::vec2(room % rooms, room / rooms) * room_size;
    stage.lights.push_back({.position = corner + game.within({110, 110}, {240, 240}),
                            .range = 300,
                            .color = game.any_color(),
                            .source_radius = 6});
  }
  scroll(game, glm::vec2(1000), {2.3F, 0.9F});
  game.moves.emplace_back([&stage](float time) {
    for (int i = 0; i < rooms * rooms; ++i)
      stage.lights[i].intensity = 1 + std::sin(time + static_cast<float>(i)) / 10;
  });
  for (int i = 0; i < 4; ++i) add_moving_lamp(game, in_shown_room(game), {.range = 400, .source_radius = 8});
}

void add_walkers(Game& game) {
  World& world = game.stage.world;
  for (int i = 0; i < 100; ++i) {
    game.moves.emplace_back(
        [&world, home = in_shown_room(game), body = world.add_circle(9, {}, 12).value()](float time) {
          world.set_transform(body, {circling(home, 20, time)}).value();
        });
  }
}

void add_team(Game& game) {
  game.explored = ExploredMap::create({{0, 0}, glm::vec2(rooms * room_size)}, 4).value();
  game.stage.explored = &game.explored;
  game.stage.viewers.resize(200, {.range = 350});
  for (VisibilityQuery& viewer : game.stage.viewers) {
    game.moves.emplace_back([&game, &viewer, home = in_shown_room(game)](float time) {
      viewer.eye = circling(home, 20, time);
      game.explored.reveal(game.stage.world, viewer).value();
    });
  }
}

void add_heist(Game& game) {
  World& world = game.stage.world;
  game.stage.settings.bounce = 0.5F;
  game.stage.settings.glow_range = 1.5F * room_size;
  const glm::vec2 hinge = glm::vec2(5.4F, 5.05F) * room_size;
  game.moves.emplace_back([&world, hinge, door = world.add_line({0, 0}, {64, 0}).value()](float time) {
    world.set_transform(door, {hinge, time / 70}).value();
  });
  game.guards.resize(30);
  for (glm::vec2& guard : game.guards)
    game.moves.emplace_back(
        [&guard, home = in_shown_room(game)](float time) { guard = circling(home, 15, time); });
}

void build_town(Game& game, bool soft) {
  World& world = game.stage.world;
  // Each street has a row of cottages behind it, and a hedge and trees before it.
  constexpr glm::vec2 plot{280, 360};
  for (int i = 0; i < 24 * 18; ++i) {
    const glm::vec2 corner = glm::vec2(i % 24, i / 24) * plot;
    add_cottage(game, corner + game.within({110, 125}, {150, 145}));
    game.stage.lights.push_back({.position = corner + game.within({240, 150}, {275, 175}),
                                 .range = 250,
                                 .color = rgb(0x907040),
                                 .source_radius = soft ? 4.0F : 0,
                                 .height = 54});
    const glm::vec2 hedge = corner + glm::vec2(130, 255);
    world
        .add_line({hedge + glm::vec2(-110, 70), hedge - glm::vec2(110, 0), hedge + glm::vec2(110, 0)},
                  {.top = 16})
        .value();
    game.sprites.push_back({.feet = hedge, .size = {220, 16}});
    for (const float x : {50.0F, 135.0F, 220.0F})
      plant_tree(game, corner + game.within({x, 290}, {x + 30, 330}));
  }
  world.optimize();
  for (int i = 0; i < 60; ++i) {
    const auto street = static_cast<float>(game.dice.between(3, 5));
    const glm::vec2 home = glm::vec2(0, street * plot.y) + game.within({1100, 200}, {3100, 220});
    const ShapeId body = world.add_circle(7, {.top = 38, .material = ShapeMaterial::body}, 10).value();
    game.moves.emplace_back([&game, home, body, sprite = game.sprites.size()](float time) {
      game.sprites[sprite].feet = circling(home, 18, time);
      game.stage.world.set_transform(body, {game.sprites[sprite].feet}).value();
    });
    game.sprites.push_back({.size = {18, 38}, .body = body});
  }
  add_moving_sun(
      game,
      {.direction = 5.3F, .elevation = 0.55F, .color = rgb(0x786048), .source_angle = soft ? 0.02F : 0});
  scroll(game, glm::vec2(1000), {2, 1});
}

void add_smoke(Game& game) {
  World& world = game.stage.world;
  for (int i = 0; i < 10; ++i) {
    const ShapeOptions smoke{
        .bottom = 5, .top = 70, .material = ShapeMaterial::mist, .color = Color(0.4F), .thickness = 60};
    const ShapeId puff = world.add_circle(30 + 20 * game.dice.fraction(), smoke, 12).value();
    game.moves.emplace_back([&game, puff, home = game.within({100, 100}, {1820, 980})](float time) {
      game.stage.world.set_transform(puff, {game.stage.camera.target + circling(home, 40, time)}).value();
    });
  }
}

void add_haze(Game& game) {
  game.stage.settings.haze = Color(0.25F);
  game.stage.settings.haze_height = 60;
}

void make_isometric(Game& game) {
  Stage& stage = game.stage;
  // At this zoom the view holds as much of the town as it does from above.
  stage.camera = {.offset = glm::vec2(stage.size) / 2.0F,
                  .zoom = std::sqrt(2.0F),
                  .rotation = -full_turn / 8,
                  .squash = 0.5F};
  scroll(game, {2100, 1700}, {2, 1});
  for (UprightSprite& sprite : game.sprites) {
    if (sprite.size.x > 100) sprite.size = {0, 0};
  }
  std::vector<Wall> walls;
  const glm::vec2 middle(2200, 1750);
  stage.world.walls_in({middle - 1500.0F, middle + 1500.0F}, walls);
  std::erase_if(walls, [](const Wall& wall) {
    return wall.solid || glm::distance(wall.segment.from, wall.segment.to) < 20;
  });
  std::stable_sort(walls.begin(), walls.end(), [&](const Wall& a, const Wall& b) {
    return glm::distance(a.segment.from, middle) < glm::distance(b.segment.from, middle);
  });
  for (const Wall& wall : std::span(walls).first(200)) {
    const float top = stage.world.options(wall.shape).value().top;
    game.surfaces.push_back({.corner = {wall.segment.from, top},
                             .across = {wall.segment.to - wall.segment.from, 0},
                             .down = {0, 0, -top},
                             .shading = 0.5F});
  }
}

void dig_cave(Game& game) {
  Stage& stage = game.stage;
  constexpr glm::ivec2 size{900, 160};
  constexpr float tile = 16;
  std::vector<std::uint8_t> tiles(std::size_t{size.x} * size.y);
  float surface = 28;
  for (int x = 0; x < size.x; ++x) {
    surface += game.dice.fraction() * 1.6F - 0.8F + (28 - surface) / 40;
    for (int y = static_cast<int>(surface); y < size.y; ++y) tiles[y * size.x + x] = 1;
  }
  // Tunnels wander, and swell and shrink as they go.
  for (int tunnel = 0; tunnel < 330; ++tunnel) {
    glm::vec2 at = game.within({0, 34}, size);
    float heading = game.dice.fraction() * full_turn;
    for (int step = 0; step < 24; ++step) {
      heading += game.dice.fraction() - 0.5F;
      at += glm::vec2(1.5F * std::cos(heading), 0.7F * std::sin(heading));
      const int radius = 2 + step / 6 % 2;
      for (int y = -radius; y <= radius; ++y) {
        for (int x = -radius; x <= radius; ++x) {
          const glm::ivec2 cell = glm::clamp(glm::ivec2(at) + glm::ivec2(x, y), glm::ivec2(0), size - 1);
          if (x * x + y * y <= radius * (radius + 1)) tiles[cell.y * size.x + cell.x] = 0;
        }
      }
    }
  }
  const ShapeId ground = stage.world.add_grid({size.x, size.y, glm::vec2(tile)}, tiles).value();
  stage.world.optimize();

  constexpr float down = full_turn / 4;
  const SkyLight sky{.color = rgb(0x90b0ff), .direction = down, .cone = full_turn / 2};
  stage.settings = {.wall_depth = 2 * tile, .bounce = 0.4F, .sky = sky, .glow_range = 400};
  add_moving_sun(game, {.direction = down + 0.25F, .intensity = 0.5F});
  while (stage.lights.size() < 24) {
    const glm::vec2 place = game.within({3000, 620}, {5200, 1240});
    if (stage.world.solid_at(place)) continue;
    stage.lights.push_back({.position = place, .range = 200, .color = rgb(0xd09050), .source_radius = 4});
  }
  scroll(game, {3000, 160}, {3, 0});
  game.moves.emplace_back([&stage, ground](float time) {
    const auto frame = static_cast<int>(time);
    if (frame % 5 == 0) stage.world.set_tile(ground, {250, 26 + frame / 5}, false).value();
  });
}

}  // namespace sightline::testing
