#include <cmath>

#include "lighting/height_reference.hpp"
#include "support/dice.hpp"

namespace sightline::testing {

namespace {

constexpr float one_degree = full_turn / 360;

class StageDice : public Dice {
 public:
  using Dice::Dice;

  float from(float low, float high) { return low + (high - low) * fraction(); }
  glm::vec2 within(glm::vec2 low, glm::vec2 high) {
    const float x = from(low.x, high.x);
    return {x, from(low.y, high.y)};
  }
  Color color(float least) {
    const glm::vec2 two = within(glm::vec2(least), glm::vec2(1));
    return {two, from(least, 1)};
  }
};

ShapeOptions any_heights(StageDice& dice) {
  ShapeOptions options;
  options.bottom = dice.one_in(4) ? dice.from(4, 30) : 0;
  options.top = dice.one_in(6) ? unlimited_height : options.bottom + dice.from(2, 30);
  options.material = dice.one_in(5)   ? ShapeMaterial::glass
                     : dice.one_in(4) ? ShapeMaterial::body
                                      : ShapeMaterial::opaque;
  options.color = dice.color(0.1F);
  return options;
}

void add_any_shape(StageDice& dice, int kind, World& world) {
  ShapeOptions options = any_heights(dice);
  options.transform.position = dice.within({5, 5}, {123, 91});
  options.transform.rotation = dice.one_in(2) ? 0 : dice.from(0, full_turn);
  const glm::vec2 half = dice.within({2, 2}, {9, 9});
  if (kind == 0) {
    world.add_line({{-15, 0}, {0, 3}, half * 2.0F}, options).value();
  } else if (kind == 1) {
    world.add_circle(half.x, options, 12).value();
  } else if (kind == 2) {
    world.add_solid({{0, 0}, {20, 0}, {20, 5}, half, {5, 18}, {0, 18}}, options).value();
  } else if (kind == 3) {
    std::vector<std::uint8_t> tiles(16);
    for (std::uint8_t& tile : tiles) tile = dice.one_in(2) ? 1 : 0;
    world.add_grid({4, 4, {6, 6}}, tiles, options).value();
  } else if (kind == 4) {
    for (float x : {-14.0F, -7.0F, 0.0F, 7.0F})
      world.add_solid({{x, 0}, {x + 7, 0}, {x + 7, 6}, {x, 6}}, options).value();
  } else {
    world.add_box(half, options).value();
  }
}

}  // namespace

Stage height_stage(int seed, bool soft) {
  StageDice dice(seed);
  Stage stage{.name = std::string(soft ? "soft" : "hard") + " seed " + std::to_string(seed),
              .size = {128, 96}};
  stage.settings.ambient = rgb(0x101418);
  stage.camera = {.target = {64.13F, 48.21F},
                  .offset = {64, 48},
                  .rotation = seed % 3 == 0 ? 0.4F : 0,
                  .y_up = seed % 5 == 0};
  for (int i = 0; i < 8; ++i) add_any_shape(dice, i, stage.world);
  const glm::vec2 corner = dice.within({0, 0}, {80, 50});
  stage.zones = {{{corner, corner + glm::vec2(45, 5), corner + glm::vec2(20, 20), corner + glm::vec2(8, 44)},
                  dice.color(0) * 0.3F,
                  seed % 4 < 2 ? 6.0F : 0.0F}};

  if (seed % 2 == 1) {
    const float elevations[] = {0, 1, 90, dice.from(10, 80), dice.from(10, 80)};
    const float direction = dice.from(0, full_turn);
    stage.suns = {{direction, std::min(elevations[seed / 2 % 5] * one_degree, full_turn / 4),
                   dice.color(0.5F), 0.9F, soft ? dice.from(0.5F, 6) * one_degree : 0}};
    return stage;
  }
  Light lamp{.position = dice.within({20, 20}, {108, 76}),
             .range = 150,
             .color = dice.color(0.6F),
             .intensity = 0.9F};
  lamp.source_radius = soft ? dice.from(1, 9) : 0;
  lamp.height = dice.from(8, 50);
  const glm::vec2 beside = lamp.position + dice.within({-6, -6}, {6, 6});
  if (seed / 2 % 4 == 0)
    stage.world.add_box({4, 6}, {.transform = {beside + glm::vec2(18, 0)}, .top = lamp.height}).value();
  if (seed / 2 % 4 == 1)
    stage.world.add_box({20, 15}, {.transform = {beside}, .bottom = lamp.height + 3, .top = lamp.height + 5})
        .value();
  if (seed / 2 % 4 == 2)
    stage.world.add_box({9, 8}, {.transform = {beside, 0.3F}, .top = lamp.height * 0.4F}).value();
  stage.lights = {lamp};
  return stage;
}

Stage storey_stage(int seed, bool soft) {
  Stage stage = height_stage(seed, soft);
  StageDice dice(seed + 1000000);
  LightingSettings& settings = stage.settings;
  for (int i = 0; i < 3; ++i) {
    ShapeOptions mist = any_heights(dice);
    mist.material = ShapeMaterial::mist;
    mist.thickness = dice.from(15, 60);
    mist.transform.position = dice.within({10, 10}, {118, 86});
    mist.transform.rotation = dice.one_in(2) ? 0 : dice.from(0, full_turn);
    const glm::vec2 half = dice.within({6, 6}, {24, 18});
    std::vector<std::uint8_t> tiles(16);
    for (std::uint8_t& tile : tiles) tile = dice.one_in(3) ? 0 : 1;
    (i == 0   ? stage.world.add_circle(half.x, mist, 14)
     : i == 1 ? stage.world.add_solid({{0, 0}, {40, 0}, {40, 9}, half, {9, 30}, {0, 30}}, mist)
              : stage.world.add_grid({4, 4, half / 2.0F}, tiles, mist))
        .value();
  }
  if (dice.one_in(2)) {
    settings.floor = dice.from(4, 20);
    const glm::vec2 deck = dice.within({30, 30}, {98, 66});
    stage.world
        .add_box({40, 22}, {.transform = {deck, 0.2F}, .bottom = settings.floor - 3, .top = settings.floor})
        .value();
  }
  Light& ringed = stage.lights.emplace_back(
      Light{.position = dice.within({10, 10}, {118, 86}), .range = 70, .intensity = 0.6F});
  ringed.source_radius = soft ? dice.from(0, 5) : 0;
  ringed.height = dice.from(5, 45);
  const float step = dice.from(0.3F, 0.6F);
  ringed.ramp = {{0.1F, dice.color(0.8F)}, {step, Color(0.8F)}, {step, Color(0.3F)}, {1, Color(0)}};
  stage.lights.push_back({.position = dice.within({10, 10}, {118, 86}),
                          .range = 90,
                          .intensity = 0.4F,
                          .height = 30,
                          .receivers = 2});
  if (dice.one_in(3)) settings.blend = LightBlend::brightest;
  if (dice.one_in(3)) {
    stage.camera.rotation = full_turn / 8;
    stage.camera.squash = 0.5F;
    stage.camera.height_scale = dice.from(0.7F, 1.3F);
  }
  for (int i = 0; i < 2; ++i) {
    const glm::vec2 corner = dice.within({0, 0}, {90, 60});
    AmbientZone zone{.points = {corner, corner + glm::vec2(42, 3), corner + glm::vec2(38, 35),
                                corner + glm::vec2(-4, 30)}};
    zone.fade = dice.one_in(2) ? 0 : 7;
    zone.has_ambient = dice.one_in(3);
    (i == 0 ? zone.light : zone.haze) = dice.color(0) * 0.6F;
    zone.bottom = dice.one_in(3) ? dice.from(0, 15) : 0;
    if (dice.one_in(2)) zone.top = zone.bottom + dice.from(5, 25);
    stage.zones.push_back(zone);
  }
  settings.haze = dice.color(0.3F) * 0.5F;
  settings.haze_height = dice.one_in(4) ? 0 : dice.from(8, 50);
  return stage;
}

Stage maze_stage(int rooms, float source_angle) {
  const int side = rooms * 8 + 1;
  std::vector<std::uint8_t> tiles;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x)
      tiles.push_back((x % 8 == 0 && y % 8 != 2) || (y % 8 == 0 && x % 8 != 5) ? 1 : 0);
  }
  Stage stage{.size = {320, 240},
              .camera = {.target = glm::vec2(static_cast<float>(rooms - 4) * 96)},
              .suns = {{.direction = 0.9F, .elevation = 0.6F, .source_angle = source_angle}}};
  stage.world.add_grid({side, side, {12, 12}}, tiles).value();
  return stage;
}

Stage roofed_stage(int seed) {
  StageDice dice(seed);
  Stage stage{.name = "roofed seed " + std::to_string(seed)};
  stage.camera = {.target = {80, 60}, .offset = {80, 60}, .rotation = dice.one_in(2) ? 0 : dice.from(0, 1)};
  const glm::vec2 low = sealed_room.min;
  const glm::vec2 high = sealed_room.max;
  const auto ring = [&](float out) {
    return std::vector<glm::vec2>{
        low - out, {high.x + out, low.y - out}, high + out, {low.x - out, high.y + out}};
  };
  const float eaves = dice.from(5, 40);
  const float thickness = seed % 4 == 1 ? 3 : 0;
  const std::vector<glm::vec2> corners = ring(0);
  if (seed % 4 == 0) stage.world.add_loop(corners, {.top = eaves}).value();
  if (seed % 4 == 1)
    stage.world.add_solid_with_holes(ring(3), std::vector(1, corners), {.top = eaves}).value();
  for (std::size_t i = 0; i < 4 && seed % 4 >= 2; ++i) {
    // Walls with no top meet ones that are built of a lower part and an upper one.
    const bool endless = seed % 4 == 3 && i % 2 == 0;
    stage.world.add_line(corners[i], corners[(i + 1) % 4], {.top = endless ? unlimited_height : eaves / 3})
        .value();
    if (!endless)
      stage.world.add_line(corners[(i + 1) % 4], corners[i], {.bottom = eaves / 3, .top = eaves}).value();
  }
  // The roof is in two halves that only touch, and may have no thickness.
  const std::vector<glm::vec2> roof = ring(dice.one_in(2) ? 0 : thickness);
  const ShapeOptions slab{.bottom = eaves, .top = dice.one_in(2) ? eaves : eaves + 2};
  stage.world.add_solid({roof[0], roof[1], roof[2]}, slab).value();
  stage.world.add_solid({roof[0], roof[2], roof[3]}, slab).value();
  stage.world.add_box({5, 5}, {.transform = {{70, 50}, 0.3F}, .top = eaves / 2}).value();

  const bool soft = seed / 4 % 3 != 0;
  for (int i = 0; i < 3; ++i) {
    Light lamp{.position = dice.within({0, 0}, {160, 120}), .range = 400, .intensity = 3};
    lamp.source_radius = soft ? dice.from(0.1F, 15) : 0;
    lamp.height = dice.from(1, 70);
    if (touches({lamp.position, lamp.position}, {low - 3.1F, high + 3.1F})) lamp.height += eaves + 2;
    stage.lights.push_back(lamp);
  }
  const float elevations[] = {0, one_degree, full_turn / 4, dice.from(0, 1.5F), dice.from(0, 1.5F)};
  const float direction = dice.one_in(4) ? 0 : dice.from(0, full_turn);
  stage.suns = {{direction, elevations[seed % 5], Color(1), 3, soft ? dice.from(0.1F, 8) * one_degree : 0}};
  return stage;
}

Stage cellar_stage(int seed) {
  StageDice dice(seed);
  Stage stage{.name = "cellar seed " + std::to_string(seed)};
  stage.camera = {.offset = {80, 60},
                  .zoom = 0.5F,
                  .rotation = dice.from(0, full_turn),
                  .squash = seed % 2 == 0 ? 0.2F : 0.5F};
  const std::vector<glm::vec2> room{{-40, -40}, {40, -40}, {40, 40}, {-40, 40}};
  stage.world.add_loop(room, {.top = 20}).value();
  stage.world.add_solid(room, {.bottom = 20, .top = 22}).value();
  stage.world.add_loop(room, {.bottom = 22, .top = 42}).value();
  stage.world.add_box({9, 9}, {.bottom = 22, .top = 28, .material = ShapeMaterial::body}).value();
  stage.lights = {{.position = dice.within({-39, -39}, {39, 39}),
                   .range = 300,
                   .source_radius = seed % 3 == 0 ? 0 : dice.from(2, 10),
                   .falloff = Falloff::none,
                   .height = dice.from(1, 19)}};
  stage.settings = {.floor = 22, .haze = Color(1), .haze_height = 20};
  return stage;
}

}  // namespace sightline::testing
