#include "lighting/stage.hpp"

#include <algorithm>
#include <cmath>

#include "support/dice.hpp"

namespace sightline::testing {
namespace {

Stage lamp_stage(const char* name, glm::vec2 position, float radius) {
  return {.name = name, .lights = {{.position = position, .range = 400, .source_radius = radius}}};
}

/// Pillars whose penumbras overlap, shown through a camera that undoes the scale and the shift.
Stage pillars(const char* name, float scale, glm::vec2 shift) {
  const auto place = [&](float x, float y) { return glm::vec2(x, y) * scale + shift; };
  Stage stage = lamp_stage(name, place(20, 60), 9 * scale);
  stage.lights[0].range *= scale;
  stage.camera = {.target = shift, .zoom = 1 / scale};
  stage.add_box(place(50, 52), glm::vec2(3, 3) * scale, 0.4F);
  stage.add_box(place(72, 63), glm::vec2(2, 4) * scale);
  stage.add_box(place(100, 40), glm::vec2(6, 5) * scale, 1);
  stage.world.add_circle(7 * scale, {.transform = {place(55, 90)}}).value();
  stage.world.add_line(place(40, 30), place(44, 32)).value();
  return stage;
}

void add_obstacles(Stage& stage) {
  stage.add_box({115, 45}, {5, 7}, 0.3F);
  stage.add_box({40, 30}, {6, 4});
  stage.add_box({60, 100}, {4, 4});
}

}  // namespace

ShapeId Stage::add_box(glm::vec2 centre, glm::vec2 half_size, float rotation) {
  return world.add_box(half_size, {.transform = {centre, rotation}}).value();
}

int difference(glm::ivec3 a, glm::ivec3 b) {
  return std::max({std::abs(a.x - b.x), std::abs(a.y - b.y), std::abs(a.z - b.z)});
}

int difference(const Picture& a, const Picture& b) {
  if (a.size != b.size) return 256;
  int most = 0;
  for (int y = 0; y < a.size.y; ++y) {
    for (int x = 0; x < a.size.x; ++x) most = std::max(most, difference(a.at(x, y), b.at(x, y)));
  }
  return most;
}

glm::ivec3 to_bytes(Color color) {
  const auto byte = [](float value) { return std::lround(std::min(value, 1.0F) * 255); };
  return {byte(color.x), byte(color.y), byte(color.z)};
}

Picture light_map_of(const Stage& stage, MapKind kind) {
  if (other_way_to_draw != nullptr) return other_way_to_draw(stage, kind);
  LightMap map;
  LightField field;
  field.update(stage.world, stage.frame()).value();
  map.draw(field, stage.size, kind).value();
  return {map.size(), {map.pixels().begin(), map.pixels().end()}};
}

std::vector<Stage> soft_stages() {
  std::vector<Stage> stages{pillars("pillars", 1, {0, 0}), pillars("tiny", 0x1p-13F, {0, 0}),
                            pillars("huge", 4096, {3e6F, -2e6F})};
  const auto add = [&](const char* name, glm::vec2 position, float radius) -> Stage& {
    return stages.emplace_back(lamp_stage(name, position, radius));
  };

  Stage& crossing = add("crossing", {30, 60}, 8);
  for (Segment wall : {Segment{{60, 35}, {75, 55}},
                       {{75, 35}, {60, 55}},
                       {{70, 75}, {70, 95}},
                       {{70, 85}, {55, 85}},
                       {{70, 75}, {70, 95}},
                       {{90, 60}, {110, 60}},
                       {{20, 30}, {30, 30}},
                       {{30, 30}, {40, 30}}}) {
    crossing.world.add_line(wall.from, wall.to).value();
  }

  Stage& tiles = add("tiles", {75, 65}, 4);
  std::vector<std::uint8_t> cells(16 * 12);
  for (int cell : {37, 54, 41, 42, 89, 106, 133, 148, 139, 99, 77}) cells[cell] = 1;
  tiles.world.add_grid({16, 12, {10, 10}}, cells).value();
  tiles.world.optimize();

  Stage& beside = add("beside_wall", {80, 66}, 12);
  beside.add_box({80, 74}, {30, 5});
  add_obstacles(beside);

  Stage& corner = add("at_corner", {77, 57}, 14);
  corner.add_box({90, 70}, {10, 10}, 0.1F);
  add_obstacles(corner);

  Stage& clutter = add("clutter_in_disc", {80, 60}, 20);
  clutter.add_box({88, 57}, {2, 2}, 0.5F);
  clutter.world.add_line({70, 66}, {78, 90}).value();
  clutter.world.add_line({66, 52}, {76, 49}).value();
  add_obstacles(clutter);

  Stage& torch = add("on_solid", {80, 70}, 10);
  torch.add_box({80, 75}, {25, 5});
  add_obstacles(torch);

  Stage& thin = add("on_thin_wall", {80, 60}, 10);
  thin.world.add_line({60, 60}, {105, 60}).value();
  add_obstacles(thin);

  Stage& spot = add("spot", {20, 60}, 7);
  spot.lights[0].cone = 1.6F;
  spot.lights[0].cone_softness = 0.4F;
  spot.add_box({60, 62}, {4, 6});
  return stages;
}

Stage random_stage(int seed) {
  Dice dice(seed);
  const float step = seed % 2 == 0 ? 8 : 0.0625F;
  const auto number = [&](float most) { return std::floor(dice.fraction() * most / step) * step; };
  const auto point = [&](float width, float height) {
    const float x = number(width);
    return glm::vec2(x, number(height));
  };
  Stage stage{.name = "seed " + std::to_string(seed), .size = {96, 72}};
  for (int i = 0; i < 10; ++i) {
    const glm::vec2 from = point(96, 72);
    if (i % 3 == 0) {
      stage.add_box(from, {4, 4}, seed % 2 == 0 ? 0 : dice.fraction());
    } else {
      stage.world.add_line(from, from + point(40, 40) - 16.0F).value();
    }
  }
  const glm::vec2 position = stage.world.push_out(point(64, 48) + 16.0F, 0).value();
  stage.lights = {{.position = position, .range = 250, .source_radius = 3 + dice.fraction() * 12}};
  return stage;
}

Stage hard_stage() {
  Stage stage{.name = "hard", .size = {320, 240}};
  stage.camera = {.target = {16, 12}, .offset = {160, 120}, .zoom = 10, .rotation = 0.3F, .y_up = true};
  stage.settings.ambient = rgb(0x101018);
  stage.lights = {{.position = {8, 8}, .range = 12, .color = rgb(0xffcc88)},
                  {.position = {24, 15}, .range = 10, .color = rgb(0x4080ff), .intensity = 2.5F},
                  {.position = {-6, 14}, .range = 16, .color = rgb(0x40a040), .falloff = Falloff::linear},
                  {.position = {27, 3}, .range = 25, .color = rgb(0xff4040), .direction = 2.4F, .cone = 0.7F},
                  {.position = {13, 20}, .range = 9, .falloff = Falloff::inverse_square},
                  {.position = {19, 3}, .range = 3, .intensity = 0.3F, .falloff = Falloff::none}};
  stage.add_box({12, 9}, {1, 1}, 0.5F);
  stage.add_box({8.6F, 7.5F}, {0.06F, 0.06F});
  stage.add_box({-3, 14}, {0.3F, 0.5F});
  stage.world.add_circle(1.2F, {.transform = {{20, 14}}}).value();
  stage.world.add_line({3, 12}, {9, 14}).value();
  stage.world.add_line({5, 16}, {7, 11}).value();
  return stage;
}

std::vector<Stage> sealed_stages() {
  const glm::vec2 low = sealed_room.min;
  const glm::vec2 high = sealed_room.max;
  const auto ring = [&](float out) {
    return std::vector<glm::vec2>{
        low - out, {high.x + out, low.y - out}, high + out, {low.x - out, high.y + out}};
  };
  std::vector<Stage> stages;
  const auto add = [&](const char* name, float thickness) -> Stage& {
    Stage& stage = stages.emplace_back(Stage{.name = name});
    stage.settings.ambient = rgb(0x203040);
    stage.settings.wall_depth = 12;
    const float out = thickness + 0.01F;
    for (glm::vec2 position :
         {glm::vec2(low.x - out, 55), high + out, glm::vec2(low.x + 9, low.y - out - 2)}) {
      stage.lights.push_back({.position = position, .range = 200, .intensity = 3, .source_radius = 25});
    }
    stage.lights.push_back({.position = {80, high.y + out}, .range = 200, .intensity = 3});
    stage.add_box({low.x + 8, 55}, {4, 4});  // Within a face's depth of the lit side.
    stage.add_box({25, 40}, {3, 3}, 0.5F);
    stage.add_box({130, 70}, {3, 3});
    return stage;
  };
  Stage& loop = add("loop", 0);
  loop.world.add_loop(ring(0)).value();
  loop.add_box({low.x + 4, 70}, {4, 4});  // Flush with the wall.
  add("solid", 3).world.add_solid_with_holes(ring(3), std::vector(1, ring(0))).value();

  // Four solids that share only the room's corners.
  Stage& slabs = add("slabs", 3);
  const auto corners = ring(0);
  const glm::vec2 outward[] = {{0, -3}, {3, 0}, {0, 3}, {-3, 0}};
  for (std::size_t i = 0; i < 4; ++i) {
    const glm::vec2 a = corners[i];
    const glm::vec2 b = corners[(i + 1) % 4];
    slabs.world.add_solid(std::vector{a, b, b + outward[i], a + outward[i]}).value();
  }
  return stages;
}

Stage busy_stage() {
  Stage stage = hard_stage();
  stage.size = {301, 227};
  stage.lights[0].source_radius = 0.4F;
  stage.lights[3].source_radius = 0.3F;
  stage.lights[3].cone_softness = 0.5F;
  stage.viewers = {{.eye = {15, 12}, .range = 12}, {.eye = {3, 5}, .direction = 0.4F, .cone = 1}};
  stage.settings.wall_depth = 0.5F;
  stage.settings.dither = true;
  return stage;
}

Stage extreme_stage(int seed, ExploredMap& explored) {
  Dice dice(seed);
  const auto pick = [&](std::initializer_list<float> values) {
    return values.begin()[dice.between(0, static_cast<int>(values.size()) - 1)];
  };
  const auto any_length = [&] { return pick({0, 0, 1e-30F, 1e-4F, 3, 40, 1e5F, unlimited_range}); };
  const auto any_point = [&] {
    return glm::vec2{pick({0, 24.5F, 40, -coordinate_limit}), pick({0, 16.5F, 32, 1e7F})};
  };
  Stage stage = random_stage(seed);
  stage.size = {dice.between(1, 50), dice.between(1, 40)};
  stage.camera = {any_point(),
                  {pick({0, 20, 20, 1e30F}), 0},
                  pick({1, 1, 1, 0x1p-30F, 1e-3F, 1e4F, 0x1p30F}),
                  pick({0, 0, 1, 1e20F})};
  for (int i = 0; i < 3; ++i) {
    stage.lights.push_back({.position = any_point(),
                            .range = any_length(),
                            .intensity = pick({1, brightness_limit}),
                            .source_radius = any_length(),
                            .direction = pick({0, 2, -1e30F}),
                            .cone = pick({0, 1e-20F, 1, 6.28F, 7, 1e38F}),
                            .cone_softness = pick({0, 1}),
                            .falloff = static_cast<Falloff>(dice.between(0, 3))});
  }
  const Color grey = rgb(0x404040);
  stage.settings = {.ambient = grey,
                    .wall_depth = any_length(),
                    .texel_size = any_length(),
                    .texel_filter = static_cast<TexelFilter>(seed % 2),
                    .remembered = grey,
                    .unexplored = grey};
  if (dice.one_in(2)) {
    stage.viewers = {{.eye = any_point(), .range = pick({0, 30, 1e38F})}};
    explored = ExploredMap::create({{0, 0}, {96, 72}}, pick({0.5F, 7, 1e6F})).value();
    explored.reveal(stage.world, stage.viewers[0]).value();
    stage.explored = &explored;
  }
  return stage;
}

Stage crowd_stage(float source_radius) {
  Stage stage{.name = "crowd", .size = {1280, 720}};
  stage.settings.ambient = rgb(0x101018);
  Dice dice(1);
  for (int i = 0; i < 500; ++i) {
    const glm::vec2 centre{dice.fraction() * 1280, dice.fraction() * 720};
    const glm::vec2 half_size{2 + dice.fraction() * 6, 2 + dice.fraction() * 6};
    stage.add_box(centre, half_size, dice.fraction() * full_turn);
  }
  stage.world.optimize();
  for (int i = 0; i < 64; ++i) {
    const Color color{dice.fraction(), dice.fraction(), dice.fraction()};
    stage.lights.push_back({.range = 150, .color = color, .source_radius = source_radius});
  }
  move_lights(stage, 0);
  return stage;
}

void move_lights(Stage& crowd, int frame) {
  Dice dice(2);
  for (Light& light : crowd.lights) {
    const glm::vec2 home{60 + dice.fraction() * 1160, 60 + dice.fraction() * 600};
    const float angle = (dice.fraction() + static_cast<float>(frame % 120) / 120) * full_turn;
    light.position =
        crowd.world.push_out(home + glm::vec2(std::cos(angle), std::sin(angle)) * 40.0F, 0.5F).value();
  }
}

}  // namespace sightline::testing
