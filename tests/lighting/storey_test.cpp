// Floors, mist, ramps, blends, receivers and zones of darkness, on the CPU and in the field.
#include <gtest/gtest.h>

#include <cmath>
#include <cstdio>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <limits>

#include "lighting/faces/face_reference.hpp"
#include "lighting/glow/glow_reference.hpp"
#include "lighting/height_reference.hpp"
#include "support/dice.hpp"

namespace sightline::testing {
namespace {

TEST(Storeys, HardLightFollowsTheDefinition) {
  double worst = 0;
  for (int seed = 0; seed < seeds_to_run(16); ++seed) {
    const Stage stage = storey_stage(seed, false);
    const ErrorTally errors = compare_heights(stage, light_map_of(stage), 2);
    EXPECT_GT(errors.count(), 64 * 48 * 3 / 4) << stage.name;
    EXPECT_LE(errors.within(1), 2) << stage.name;
    worst = std::max(worst, errors.within(1));
  }
  std::printf("worst %.2f\n", worst);
}

TEST(Storeys, SoftLightFollowsTheDefinition) {
  WorstErrors worst;
  for (int seed = 0; seed < seeds_to_run(8); ++seed) {
    const Stage stage = storey_stage(seed, true);
    EXPECT_TRUE(worst.are_soft(compare_heights(stage, light_map_of(stage), 4))) << stage.name;
  }
  worst.print();
}

TEST(Storeys, TheMeterFollowsTheDefinitionForEachReceiver) {
  WorstErrors worst;
  for (int seed = 0; seed < 2 * seeds_to_run(10); ++seed) {
    const bool soft = seed % 2 == 1;
    const Stage stage = storey_stage(seed / 2, soft);
    const HeightReference reference(stage);
    LightField field;
    field.update(stage.world, stage.frame()).value();
    Dice dice(seed);
    ErrorTally errors;
    for (int i = 0; i < 150; ++i) {
      const glm::vec3 point =
          glm::vec3{dice.fraction(), dice.fraction(), dice.fraction()} * glm::vec3(128, 96, 50);
      const std::uint32_t receiver = 1 + i % 3;
      LightSample sample;
      field.sample({&point, 1}, {&sample, 1}, receiver).value();
      errors.add(sample.light, reference.at(glm::vec2(point), point.z, receiver));
      errors.add(field.light_at(point, receiver).value(), reference.at(glm::vec2(point), {}, receiver));
    }
    EXPECT_TRUE(worst.are_soft(errors)) << stage.name;
    EXPECT_LE(errors.within(1), soft ? 255 : 2) << stage.name;
  }
  worst.print();
}

/// The shapes that stand on the stage's floor, as flat ones, with no lights.
Stage standing_part(const Stage& stage) {
  Stage flat{.world = stage.world, .settings = {.wall_depth = stage.settings.wall_depth}};
  std::vector<Wall> walls;
  stage.world.walls_in({glm::vec2(-coordinate_limit), glm::vec2(coordinate_limit)}, walls);
  for (const Wall& wall : walls) {
    const ShapeOptions options = stage.world.options(wall.shape).value();
    const float floor = stage.settings.floor;
    flat.world
        .set_enabled(wall.shape, options.material == ShapeMaterial::opaque && options.bottom <= floor &&
                                     floor < options.top)
        .value();
    flat.world.set_heights(wall.shape, 0, unlimited_height).value();
  }
  return flat;
}

/// Whether a pixel's centre and all of its corners are alike.
template <class Test>
bool is_even_about(const Stage& stage, glm::vec2 pixel, const Test& test) {
  const auto at = [&](glm::vec2 offset) { return test(stage.camera.to_world(pixel + offset)); };
  const std::array<glm::vec2, 4> corners{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};
  return std::all_of(corners.begin(), corners.end(), [&](glm::vec2 corner) {
    return at(corner) == at({0, 0});
  });
}

TEST(Storeys, MixWithGlowFacesAndFog) {
  WorstErrors worst;
  for (int seed = 0; seed < seeds_to_run(4); ++seed) {
    const bool soft = seed / 2 % 2 == 1;
    Stage stage = storey_stage(seed, soft);
    stage.settings.bounce = 0.4F;
    stage.settings.sky = SkyLight{rgb(0x203048)};
    stage.settings.wall_depth = 4;
    const Stage flat = standing_part(stage);
    const bool fog = seed % 3 == 1;
    const glm::vec2 eye = flat.world.push_out({61.3F, 50.7F}, 1).value();
    if (fog) stage.viewers = {{.eye = eye, .height = stage.settings.floor, .bodies = false}};
    const HeightReference direct(stage, 300);
    const GlowReference glow(stage);
    const auto zoned = [&](HeightReference::Zoned field, glm::dvec2 point) {
      return direct.zoned(field, {point, direct.shown_height(point)});
    };
    using enum HeightReference::Zoned;
    const FaceReference faces(flat, [&](glm::dvec2 sill) {
      return direct.at(sill) - zoned(ambient, sill) + glow.at(sill) * zoned(light, sill);
    });
    const auto is_solid = [&](glm::vec2 point) { return static_cast<bool>(flat.world.solid_at(point)); };
    const auto is_seen = [&](glm::vec2 point) { return !fog || flat.world.line_of_sight(eye, point); };
    const Picture picture = light_map_of(stage);
    ErrorTally errors;
    for (int i = 0; i < 32 * 24; ++i) {
      const glm::ivec2 pixel = glm::ivec2(i % 32, i / 32) * 4 + 1;
      const glm::vec2 centre = glm::vec2(pixel) + 0.5F;
      const glm::vec2 point = stage.camera.to_world(centre);
      // Each of the three references is of a pixel's centre, so pixels that a wall or sight's edge cuts are
      // left out.
      if (faces.distance_to_walls(point) < 0.75 / stage.camera.squash ||
          !is_even_about(stage, centre, is_seen) || (fog && is_solid(point)))
        continue;
      Color wanted =
          direct.in_pixel(pixel.x, pixel.y) + glow.at(point) * direct.zoned_in_pixel(light, pixel.x, pixel.y);
      if (is_solid(point))
        wanted = glm::max(wanted, direct.zoned_in_pixel(ambient, pixel.x, pixel.y) + faces.at(point));
      if (!is_seen(point)) wanted = Color(0);
      const glm::ivec3 got = picture.at(pixel.x, pixel.y);
      // As in `compare_heights`, the edges of hard shadows are left out.
      if (soft || difference(got, to_bytes(wanted)) <= 8 || !direct.is_near_edge(pixel.x, pixel.y))
        errors.add(Color(got) / 255.0F, wanted);
    }
    EXPECT_GT(errors.count(), 32 * 24 / 2) << stage.name;
    EXPECT_TRUE(worst.are_soft(errors)) << stage.name;
  }
  worst.print();
}

TEST(Mist, ChunksGiveThePictureOfOnePiece) {
  for (int seed = 0; seed < seeds_to_run(16); ++seed) {
    Dice dice(seed);
    const float size = seed % 2 == 0 ? 0 : 1;
    const ShapeOptions options{.bottom = seed / 4 % 2 == 0 ? 0.0F : 6.0F,
                               .top = seed / 8 % 2 == 0 ? 20 : unlimited_height,
                               .material = ShapeMaterial::mist,
                               .color = {0.2F, 0.5F, 0.8F},
                               .thickness = 30};
    Stage whole{.settings = {.haze = Color(0.3F), .haze_height = 24}};
    // Some lamps are on a joint, and some suns shine along the joints.
    const glm::vec2 place =
        dice.one_in(2) ? glm::vec2(60, 50) : glm::vec2{160 * dice.fraction(), 120 * dice.fraction()};
    if (seed % 4 < 2)
      whole.lights = {
          {.position = place, .range = 200, .intensity = 0.7F, .source_radius = 4 * size, .height = 14}};
    if (seed % 4 >= 2)
      whole.suns = {{.direction = dice.one_in(2) ? 0 : 6 * dice.fraction(),
                     .elevation = 0.4F,
                     .intensity = 0.7F,
                     .source_angle = 0.05F * size}};
    const Picture clear = light_map_of(whole);
    Stage boxes = whole;
    Stage tiles = whole;
    whole.world.add_solid({{30, 30}, {120, 30}, {120, 90}, {30, 90}}, options).value();
    for (int i = 0; i < 18; ++i) {
      ShapeOptions placed = options;
      placed.transform.position = glm::vec2(30) + glm::vec2(i % 6, i / 6) * glm::vec2(15, 20);
      tiles.world.add_grid({3, 2, {5, 10}}, std::vector<std::uint8_t>(6, 1), placed).value();
      boxes.world.add_solid({{0, 0}, {15, 0}, {15, 20}, {0, 20}}, placed).value();
    }
    ASSERT_GT(difference(light_map_of(whole), clear), 40) << seed;
    for (const MapKind kind : {MapKind::light, MapKind::air}) {
      const Picture wanted = light_map_of(whole, kind);
      EXPECT_LE(difference(light_map_of(boxes, kind), wanted), 2) << seed;
      EXPECT_LE(difference(light_map_of(tiles, kind), wanted), 2) << seed;
    }
    // The sky is glow, which is found on a mesh that follows the joints. So it has glow's own tolerance.
    if (seed % 16 > 1) continue;
    whole.settings.sky = boxes.settings.sky = SkyLight{Color(0.2F)};
    EXPECT_LE(difference(light_map_of(boxes), light_map_of(whole)), 4) << seed;
  }
}

TEST(Storeys, NoLightOrAirPassesASealedFloorOrWall) {
  for (int seed = 0; seed < seeds_to_run(24); ++seed) {
    // The room of a roofed stage is raised onto a slab, and fires are lit under it too.
    Stage stage = roofed_stage(seed);
    constexpr float floor = 30;
    std::vector<Wall> walls;
    stage.world.walls_in({{0, 0}, {160, 120}}, walls);
    const World grounded = stage.world;
    for (const Wall& wall : walls) {
      const ShapeOptions options = grounded.options(wall.shape).value();
      stage.world
          .set_heights(wall.shape, options.bottom + floor, std::min(options.top + floor, unlimited_height))
          .value();
    }
    for (Light& lamp : stage.lights) lamp.height += floor;
    const Rect& room = sealed_room;
    stage.world
        .add_solid({room.min, {room.max.x, room.min.y}, room.max, {room.min.x, room.max.y}},
                   {.bottom = floor - 1, .top = floor})
        .value();
    stage.lights.push_back({.position = {90, 70},
                            .range = 200,
                            .intensity = 3,
                            .source_radius = seed % 2 == 0 ? 0.0F : 6.0F,
                            .height = floor - 2});
    stage.world
        .add_circle(30, {.transform = {{60, 70}}, .material = ShapeMaterial::mist, .color = Color(0.8F)})
        .value();
    stage.settings = {.floor = floor, .haze = Color(0.5F), .haze_height = seed % 3 == 0 ? 0.0F : 4.5F};
    for (const MapKind kind : {MapKind::light, MapKind::air}) {
      const Picture picture = light_map_of(stage, kind);
      const float depth = kind == MapKind::air ? stage.settings.haze_height : 0;
      int lit = 0;
      int leaks = 0;
      for (int i = 0; i < 160 * 120; ++i) {
        const glm::vec2 pixel = glm::vec2(i % 160, i / 160) + 0.5F;
        const auto is_inside = [&](float height) {
          const glm::vec2 point = stage.camera.to_world(pixel, height);
          return touches({point, point}, {room.min + 1.0F, room.max - 1.0F});
        };
        (is_inside(0) && is_inside(depth) ? leaks : lit) += picture.at(i % 160, i / 160).x > 0 ? 1 : 0;
      }
      EXPECT_EQ(leaks, 0) << stage.name << (kind == MapKind::air ? ", air" : "");
      EXPECT_GT(lit, 3000) << stage.name;
    }
  }
}

TEST(Storeys, ALampInASealedCellarShowsNowhere) {
  for (int seed = 0; seed < seeds_to_run(240); ++seed) {
    Stage stage = cellar_stage(seed);
    const Picture dark{stage.size, std::vector<std::uint8_t>(std::size_t{4} * 160 * 120)};
    for (const MapKind kind : {MapKind::light, MapKind::air})
      EXPECT_EQ(difference(light_map_of(stage, kind), dark), 0) << stage.name;
    stage.lights[0].height = 35;
    EXPECT_GT(difference(light_map_of(stage), dark), 100) << stage.name;
  }
}

TEST(Storeys, ALampAgainstAWallShinesThroughNoJointWithARaisedOne) {
  for (int seed = 0; seed < seeds_to_run(40); ++seed) {
    Dice dice(seed);
    const glm::vec2 place{50 + 60 * dice.fraction(), 28.01F + dice.fraction()};
    Stage stage{.lights = {{.position = place,
                            .range = 300,
                            .intensity = 5,
                            .source_radius = 2 + 6 * dice.fraction(),
                            .height = 10}}};
    stage.world.add_line({{112, 28}, {48, 28}, {48, 92}, {112, 92}}).value();
    stage.world.add_line({112, 28}, {112, 92}, {.top = 30}).value();
    const Picture picture = light_map_of(stage);
    int lit[2] = {};
    for (int i = 0; i < 160 * 120; ++i)
      lit[i % 160 > 113 ? 1 : 0] += picture.at(i % 160, i / 160).x > 0 ? 1 : 0;
    EXPECT_GT(lit[0], 3000) << seed;
    EXPECT_EQ(lit[1], 0) << seed;
  }
}

TEST(Mist, StaysRoundALampWhileOtherShapesMove) {
  World world;
  world.add_line({60, 60}, {90, 60}, {.top = 10}).value();
  world
      .add_box({30, 30}, {.top = 60, .material = ShapeMaterial::mist, .color = Color(0.25F), .thickness = 30})
      .value();
  const ShapeId walker = world.add_box({4, 4}, {.top = 20, .material = ShapeMaterial::body}).value();
  const Light lamp{.range = 150, .falloff = Falloff::none, .height = 20};
  LightField field;
  for (const float x : {-60.0F, -59.0F, -58.0F, -57.0F}) {
    world.set_transform(walker, {{x, 60}}).value();
    field.update(world, {.lights = {&lamp, 1}}).value();
    EXPECT_NEAR(field.light_at({0, -70}).value().x, 0.25, 0.01) << x;
  }
}

TEST(Storeys, AFrameDependsOnlyOnTheScene) {
  Stage stage = storey_stage(6, true);
  stage.settings.wall_depth = 4;
  stage.settings.haze_height = 20;
  stage.suns = height_stage(7, true).suns;
  const ShapeId puff =
      stage.world
          .add_circle(12, {.top = 24, .material = ShapeMaterial::mist, .color = Color(0.3F), .thickness = 20})
          .value();
  LightField field;
  LightMap map;
  Dice dice(5);
  for (int frame = 0; frame < 48; ++frame) {
    const float number = dice.fraction();
    ShapeOptions options = stage.world.options(puff).value();
    switch (frame % 12) {
      case 0:
        options.transform.position = {number * 128, 40};
        break;
      case 1:
        options.thickness = 5 + 50 * number;
        break;
      case 2:
        options.color = Color(number);
        break;
      case 3:
        stage.settings.floor = 12 * number;
        break;
      case 4:
        stage.lights[1].ramp[0].color = Color(number);
        break;
      case 5:
        stage.lights[2].receivers ^= 1;
        break;
      case 6:
        stage.settings.blend = static_cast<LightBlend>(frame / 12 % 2);
        break;
      case 7:
        stage.zones[1].light = Color(number);
        break;
      case 8:
        stage.zones[2].top = stage.zones[2].bottom + 30 * number;
        break;
      case 9:
        stage.camera.squash = 0.5F + number / 2;
        break;
      case 10:
        options.material = frame / 12 % 2 == 0 ? ShapeMaterial::opaque : ShapeMaterial::mist;
        break;
      default:
        stage.settings.haze_height = frame / 12 % 2 == 0 ? 0 : 30 * number;
    }
    stage.world.set_options(puff, options).value();
    field.update(stage.world, stage.frame()).value();
    for (const MapKind kind : {MapKind::light, MapKind::air}) {
      map.draw(field, stage.size, kind).value();
      ASSERT_EQ(
          difference({map.size(), {map.pixels().begin(), map.pixels().end()}}, light_map_of(stage, kind)), 0)
          << frame;
    }
  }
}

TEST(Storeys, TheMeterAndTheDirectionMapAgree) {
  const Stage stage{.lights = {{.position = {80, 60}, .range = 200, .height = 40}},
                    .camera = {.target = {80, 60}, .offset = {80, 60}, .rotation = 1}};
  const Picture picture = light_map_of(stage, MapKind::direction);
  // A pixel 30 to the lamp's right, and one 30 below it, are 50 from it in space.
  EXPECT_LE(difference(picture.at(110, 60), to_bytes(0.5F + glm::vec3(-0.6F, 0, 0.8F) / 2.0F)), 2);
  EXPECT_LE(difference(picture.at(80, 90), to_bytes(0.5F + glm::vec3(0, 0.6F, 0.8F) / 2.0F)), 2);
}

TEST(Storeys, AFrameOfALightMapIsToneMapped) {
  Stage stage{.size = {8, 8}, .settings = {.ambient = {2, 1, 0.5F}, .tone_mapping = ToneMapping::keep_hue}};
  const float most = 1 - 0.16F / 1.8F;
  EXPECT_LE(difference(light_map_of(stage).at(4, 4), to_bytes(Color(1, 0.5F, 0.25F) * most)), 1);
  stage.settings.tone_mapping = ToneMapping::reinhard;
  EXPECT_LE(difference(light_map_of(stage).at(4, 4), to_bytes({2 / 3.0F, 0.5F, 1 / 3.0F})), 1);
}

TEST(Storeys, BadInputIsNamedAndChangesNothing) {
  const float nan = std::numeric_limits<float>::quiet_NaN();
  const auto refusal = [](const Stage& stage) {
    return LightMap().draw(stage.world, stage.frame(), stage.size).error().message;
  };
  const std::vector<glm::vec2> corners{{0, 0}, {9, 0}, {0, 9}};
  const std::pair<Stage, const char*> cases[] = {
      {{.lights = {{.ramp = {{0.6F}, {0.4F}}}}}, "lights[0].ramp[1].t must be no less"},
      {{.lights = {{.ramp = {{nan}}}}}, "lights[0].ramp[0].t"},
      {{.lights = {{.ramp = std::vector<RampStop>(9)}}}, "at most 8 stops"},
      {{.camera = {.squash = 0}}, "squash"},
      {{.camera = {.height_scale = nan}}, "height_scale"},
      {{.settings = {.floor = -1}}, "floor"},
      {{.settings = {.haze = Color(nan)}}, "haze"},
      {{.settings = {.haze_height = nan}}, "haze_height"},
      {{.zones = {{.points = corners, .light = Color(-1)}}}, "zones[0].light"},
      {{.zones = {{.points = corners, .bottom = 5, .top = 4}}}, "zones[0].top"}};
  for (const auto& [stage, words] : cases)
    EXPECT_NE(refusal(stage).find(words), std::string::npos) << refusal(stage);

  World world;
  EXPECT_NE(world.add_line(corners, {.material = ShapeMaterial::mist}).error().message.find("mist"),
            std::string::npos);
  for (const float thickness : {0.0F, -1.0F, nan})
    EXPECT_NE(world.add_solid(corners, {.material = ShapeMaterial::mist, .thickness = thickness})
                  .error()
                  .message.find("thickness"),
              std::string::npos);
  const ShapeId loop = world.add_loop(corners).value();
  EXPECT_FALSE(world.set_material(loop, ShapeMaterial::mist));
  EXPECT_EQ(world.options(loop).value().material, ShapeMaterial::opaque);
  EXPECT_EQ(world.summary().mist, 0U);
}

TEST(Mist, TheMeterOfTransmissionFollowsTheWayThroughIt) {
  World world;
  world
      .add_box({10, 10},
               {.top = 30, .material = ShapeMaterial::mist, .color = {0.25F, 0.5F, 1}, .thickness = 10})
      .value();
  world.add_line({20, -9}, {20, 9}, {.material = ShapeMaterial::glass, .color = {1, 1, 0.5F}}).value();
  world.add_line({40, -9}, {40, 9}).value();
  const auto is = [&](glm::vec3 from, glm::vec3 to, Color wanted) {
    return glm::distance(world.transmission(from, to), wanted) < 1e-4F;
  };
  EXPECT_TRUE(is({-15, 0, 5}, {0, 0, 5}, {0.25F, 0.5F, 1}));
  EXPECT_TRUE(is({-15, 0, 5}, {30, 0, 5}, {0.0625F, 0.25F, 0.5F}));
  EXPECT_TRUE(is({-15, 0, 35}, {15, 0, 35}, Color(1)));
  EXPECT_TRUE(is({-15, 0, 5}, {50, 0, 5}, Color(0)));
  EXPECT_TRUE(world.line_of_sight(glm::vec2(-15, 0), glm::vec2(15, 0)));
  EXPECT_FALSE(world.solid_at({0, 0}));
  EXPECT_EQ(world.transmission({std::numeric_limits<float>::quiet_NaN(), 0, 0}, {1, 1, 1}), Color(0));
}

}  // namespace
}  // namespace sightline::testing
