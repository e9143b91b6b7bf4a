// Heights, suns, bodies, glass, zones and textures, on the CPU and in the meter.
#include <gtest/gtest.h>

#include <cstdio>
#include <glm/geometric.hpp>

#include "lighting/frame/back_end.hpp"
#include "lighting/height_reference.hpp"
#include "lighting/two_threads.hpp"
#include "support/dice.hpp"

namespace sightline::testing {

namespace {

Picture draw_with(LightMap& map, const Stage& stage) {
  map.draw(stage.world, stage.frame(), stage.size).value();
  return {map.size(), {map.pixels().begin(), map.pixels().end()}};
}

detail::lighting::ScreenLayout layout_of(const Stage& stage) {
  return detail::lighting::lay_out(stage.frame(), stage.size, {1, 1}).value();
}

Color sample_at(const Stage& stage, glm::vec3 point) {
  LightSample sample;
  LightMeter().sample(stage.world, stage.frame(), {&point, 1}, {&sample, 1}).value();
  return sample.light;
}

TEST(Heights, HardLightFollowsTheDefinition) {
  double worst = 0;
  for (int seed = 0; seed < seeds_to_run(40); ++seed) {
    const Stage stage = height_stage(seed, false);
    const ErrorTally errors = compare_heights(stage, light_map_of(stage), 1);
    EXPECT_GT(errors.count(), 128 * 96 * 3 / 4) << stage.name;
    EXPECT_LE(errors.within(1), 2) << stage.name;
    worst = std::max(worst, errors.within(1));
  }
  std::printf("worst %.2f\n", worst);
}

TEST(Heights, SoftLightFollowsTheDefinition) {
  ErrorTally all;
  glm::dvec2 worst(0);
  for (int seed = 0; seed < seeds_to_run(20); ++seed) {
    const Stage stage = height_stage(seed, true);
    const ErrorTally errors = compare_heights(stage, light_map_of(stage), 4);
    EXPECT_LE(errors.mean(), 1.5) << stage.name;
    EXPECT_LE(errors.within(0.99), 16) << stage.name;
    worst = {std::max(worst.x, errors.mean()), std::max(worst.y, errors.within(0.99))};
    all.add(errors);
  }
  EXPECT_LE(all.mean(), 1.5);
  EXPECT_LE(all.within(0.99), 16);
  std::printf("mean %.2f, 99%% within %.1f; in the worst scenes %.2f and %.1f\n", all.mean(),
              all.within(0.99), worst.x, worst.y);
}

TEST(Heights, ALampsDiscMayLiePartlyInsideGlass) {
  for (float x : {58.5F, 59.9F, 61.5F}) {
    Stage stage{.size = {128, 96},
                .lights = {{.position = {x, 46.3F}, .range = 100, .source_radius = 3, .height = 16}}};
    stage.world
        .add_solid({{60, 30}, {100, 30}, {100, 70}, {60, 70}},
                   {.top = 20, .material = ShapeMaterial::glass, .color = {0.2F, 0.5F, 0.8F}})
        .value();
    const ErrorTally errors = compare_heights(stage, light_map_of(stage), 4);
    EXPECT_LE(errors.mean(), 1.5) << x;
    EXPECT_LE(errors.within(0.99), 16) << x;
  }
}

TEST(Heights, TheMeterFollowsTheDefinitionOnTheMapAndInSpace) {
  ErrorTally all;
  for (int seed = 0; seed < 2 * seeds_to_run(20); ++seed) {
    const bool soft = seed % 2 == 1;
    const Stage stage = height_stage(seed / 2, soft);
    const HeightReference reference(stage);
    Dice dice(seed);
    std::vector<glm::vec3> points(150);
    for (glm::vec3& point : points) {
      for (int axis = 0; axis < 3; ++axis) point[axis] = dice.fraction() * glm::vec3(128, 96, 50)[axis];
    }
    std::vector<LightSample> samples(points.size());
    LightMeter meter;
    meter.sample(stage.world, stage.frame(), points, samples).value();
    ErrorTally errors;
    for (std::size_t i = 0; i < points.size(); ++i) {
      const glm::vec2 place(points[i]);
      errors.add(samples[i].light, reference.at(place, points[i].z));
      errors.add(meter.light_at(stage.world, stage.frame(), place).value(), reference.at(place));
    }
    EXPECT_LE(errors.mean(), 1.5) << stage.name;
    EXPECT_LE(errors.within(soft ? 0.99 : 1), soft ? 16 : 0.5) << stage.name;
    if (soft) all.add(errors);
  }
  std::printf("soft: mean %.2f, 99%% within %.1f\n", all.mean(), all.within(0.99));
}

TEST(Heights, NoLightEntersAClosedRoofedRoom) {
  for (int seed = 0; seed < seeds_to_run(60); ++seed) {
    const Stage stage = roofed_stage(seed);
    const Picture picture = light_map_of(stage);
    LightMeter meter;
    int lit_outside = 0;
    int leaks = 0;
    for (int y = 0; y < stage.size.y; ++y) {
      for (int x = 0; x < stage.size.x; ++x) {
        const glm::vec2 point = stage.camera.to_world(glm::vec2(x, y) + 0.5F);
        const bool inside = touches({point, point}, {sealed_room.min + 1.0F, sealed_room.max - 1.0F});
        (inside ? leaks : lit_outside) += picture.at(x, y).x > 0 ? 1 : 0;
        if (inside && x % 9 == 0 && y % 9 == 0) {
          ASSERT_EQ(meter.light_at(stage.world, stage.frame(), point).value().x, 0) << stage.name;
        }
      }
    }
    EXPECT_EQ(leaks, 0) << stage.name;
    EXPECT_GT(lit_outside, 5000) << stage.name;
  }
}

TEST(Heights, TouchingShapesLeaveNoSeam) {
  for (int seed = 0; seed < 16; ++seed) {
    const ShapeOptions options{.bottom = seed / 4 % 2 == 0 ? 0.0F : 6.0F,
                               .top = 12,
                               .material = seed < 8 ? ShapeMaterial::opaque : ShapeMaterial::glass,
                               .color = {0.5F, 0.9F, 0.2F}};
    const float size = seed % 2 == 0 ? 0 : 1;
    Stage whole;
    if (seed % 4 < 2)
      whole.lights = {{.position = {20.3F, 10.1F}, .range = 900, .source_radius = 5 * size, .height = 30}};
    if (seed % 4 >= 2) whole.suns = {{.direction = 1.1F, .elevation = 0.3F, .source_angle = 0.05F * size}};
    Stage parts = whole;
    whole.world.add_solid({{30.5F, 40.5F}, {90.5F, 40.5F}, {90.5F, 50.5F}, {30.5F, 50.5F}}, options).value();
    for (int i = 0; i < 6; ++i) {
      ShapeOptions placed = options;
      placed.transform.position = {35.5F + 10.0F * static_cast<float>(i), 45.5F};
      if (seed < 8) parts.world.add_box({5, 5}, placed).value();
    }
    // Each pane of glass that a ray crosses tints it, so panes must be thin to stand for one.
    if (seed >= 8) {
      whole.world = World();
      whole.world.add_line({30, 40}, {90, 40}, options).value();
      for (float x : {30.0F, 50.0F, 70.0F}) parts.world.add_line({x, 40}, {x + 20, 40}, options).value();
    }
    const Picture wanted = light_map_of(whole);
    const Picture picture = light_map_of(parts);
    const int shadow = (whole.suns.empty() ? wanted.at(75, 55) : wanted.at(85, 66)).z;
    ASSERT_LT(shadow, 80) << seed;
    for (int y = 1; y + 1 < 120; ++y) {
      for (int x = 1; x + 1 < 160; ++x) {
        const auto is_even = [&](int dx, int dy) {
          return difference(wanted.at(x + dx, y + dy), wanted.at(x, y)) <= 1;
        };
        if (!is_even(-1, 0) || !is_even(1, 0) || !is_even(0, -1) || !is_even(0, 1)) continue;
        ASSERT_LE(difference(picture.at(x, y), wanted.at(x, y)), 3) << seed << " at " << x << ", " << y;
      }
    }
  }
}

TEST(Heights, NothingPopsAsALampRisesPastATopOrTheCameraPans) {
  for (float radius : {0.0F, 5.0F}) {
    Stage stage{.lights = {{.position = {30, 60}, .range = 200, .source_radius = radius}}};
    stage.world.add_line({60, 30}, {64, 55}, {.top = 20}).value();
    stage.world.add_box({6, 6}, {.transform = {{70, 80}, 0.3F}, .top = 20}).value();
    Picture last;
    for (float height : {19.999F, 20.0F, 20.001F}) {
      stage.lights[0].height = height;
      const Picture picture = light_map_of(stage);
      for (int i = 0; i < 160 * 120 && !last.bytes.empty(); ++i) {
        // By the definition, the box's own lid is lit only once the lamp is level with it.
        if (glm::distance(glm::vec2(i % 160, i / 160), glm::vec2(70, 80)) < 11) continue;
        ASSERT_LE(difference(picture.at(i % 160, i / 160), last.at(i % 160, i / 160)), 3) << height;
      }
      last = picture;
    }
  }
  for (int seed = 0; seed < 20; ++seed) {
    Stage stage = height_stage(seed, seed % 4 < 2);
    stage.camera = {};
    const Picture still = light_map_of(stage);
    stage.camera.target = {37, -21};
    const Picture panned = light_map_of(stage);
    for (int y = 0; y < 96 - 21; ++y) {
      for (int x = 37; x < 128; ++x)
        ASSERT_LE(difference(panned.at(x - 37, y + 21), still.at(x, y)), 6)
            << stage.name << " at " << x << ", " << y;
    }
  }
}

TEST(Heights, AFrameDependsOnlyOnTheScene) {
  TwoThreads threads;
  LightMap map(threads.hook());
  Stage stage = height_stage(2, true);
  stage.suns = height_stage(7, true).suns;
  stage.lights.push_back({.position = {100, 20}, .range = 40, .height = 15});
  const ShapeId walker = stage.world.add_circle(4, {.top = 14, .material = ShapeMaterial::body}).value();
  Dice dice(5);
  for (int frame = 0; frame < 60; ++frame) {
    const float number = dice.fraction();
    switch (frame % 10) {
      case 0:
        stage.world.set_transform(walker, {{number * 128, 30}}).value();
        break;
      case 1:
        stage.world.set_heights(walker, 0, number * 30).value();
        break;
      case 2:
        stage.camera.target.x += number * 9;
        break;
      case 3:
        stage.lights[0].height = 5 + number * 30;
        break;
      case 4:
        stage.suns[0].elevation = number;
        break;
      case 5:
        stage.zones[0].points[0].x += 3;
        break;
      case 6:
        std::swap(stage.lights[0], stage.lights[1]);
        break;
      case 7:
        stage.world.set_material(walker, static_cast<ShapeMaterial>(frame / 10 % 3)).value();
        break;
      case 8:
        stage.world.set_color(walker, Color(number)).value();
        break;
      default:
        stage.lights[0].intensity = number;
    }
    ASSERT_EQ(difference(draw_with(map, stage), light_map_of(stage)), 0) << frame;
  }
}

TEST(Heights, ACharacterInALowWallsShadowHasDarkLegsAndALitHead) {
  Stage stage{.lights = {{.position = {0, 0}, .range = 1e4F, .height = 20}}};
  stage.world.add_line({40, -50}, {40, 50}, {.top = 10}).value();
  stage.world.add_circle(4, {.transform = {{50, 0}}, .top = 28, .material = ShapeMaterial::body}).value();
  const glm::vec3 points[] = {{50, 0, 5}, {50, 0, 20}};
  LightSample samples[2];
  LightMeter meter;
  meter.sample(stage.world, stage.frame(), points, samples).value();
  EXPECT_EQ(samples[0].light, Color(0));
  EXPECT_GT(samples[1].light.x, 0.99F);
  EXPECT_LT(glm::distance(samples[1].direction, glm::vec3(-1, 0, 0)), 1e-5F);
  EXPECT_EQ(sample_at(stage, {60, 0, 20}), Color(0));

  const glm::vec3 underground[] = {{0, 0, 0}, {0, 0, -1}};
  EXPECT_TRUE(meter.sample(stage.world, stage.frame(), underground, samples)
                  .error()
                  .message.starts_with("points[1]"));
  EXPECT_FALSE(meter.sample(stage.world, stage.frame(), points, {samples, 1}));
}

TEST(Heights, MasksCarriersOneWayWallsAndLampsOnWallsWorkAsForFlatShapes) {
  for (float radius : {0.0F, 2.0F}) {
    Stage stage{
        .lights = {{.position = {80, 60}, .range = 100, .source_radius = radius, .falloff = Falloff::none}}};
    const ShapeOptions high{.transform = {{80, 60}}, .top = 90};
    const ShapeId east = stage.world.add_line({10, -9}, {10, 9}, high).value();
    stage.world.set_layers(east, 2).value();
    ShapeOptions one_way = high;
    one_way.one_way = true;
    stage.world.add_line({-10, -9}, {-10, 9}, one_way).value();
    stage.world.add_line({9, 10}, {-9, 10}, one_way).value();
    stage.world.add_solid({{-1, 0}, {1, 0}, {20, -8}, {-20, -8}}, high).value();
    const auto expect = [&](int x, int y, int light) {
      EXPECT_NEAR(light_map_of(stage).at(80 + x, 60 + y).x, light, 1) << x << ", " << y << " by " << radius;
      EXPECT_NEAR(sample_at(stage, {80 + x, 60 + y, 0}).x * 255, light, 1)
          << x << ", " << y << " by " << radius;
    };
    expect(20, 6, 0);
    expect(-20, 6, 0);
    expect(1, 40, 255);
    expect(0, -20, 0);
    stage.lights[0].mask = 1;
    stage.lights[0].position.y += radius;
    expect(30, 14, 255);
    stage.lights[0].mask = all_layers;
    stage.lights[0].ignore = east;
    expect(30, 14, 255);
  }
}

TEST(Suns, ShapesFarOffScreenCastIntoTheView) {
  Stage stage{.suns = {{.elevation = 0.5F}}};
  stage.world.add_box({5, 10}, {.transform = {{-90000, 30}}}).value();
  stage.world.add_box({5, 10}, {.transform = {{-1000, 90}}, .top = 590}).value();
  stage.world.add_box({2000, 2000}, {.transform = {{0, -2000}}, .bottom = 9, .top = 9}).value();
  const Picture picture = light_map_of(stage);
  for (glm::ivec3 place : {glm::ivec3(150, 30, 0), {80, 90, 0}, {90, 90, 255}, {80, 60, 255}}) {
    EXPECT_EQ(picture.at(place.x, place.y).x, place.z) << place.x << ", " << place.y;
    EXPECT_EQ(sample_at(stage, {place.x, place.y, 0}).x * 255, place.z) << place.x << ", " << place.y;
  }
  stage.camera.target = {0, -900};
  EXPECT_EQ(light_map_of(stage).at(80, 60).x, 0);
}

TEST(Suns, CostFollowsWhatCanCastIntoTheView) {
  const auto work_for = [](int side, float elevation, float top) {
    Stage stage{.suns = {{.direction = 1.3F, .elevation = elevation}}};
    for (int y = -side; y < side; ++y) {
      for (int x = -side; x < side; ++x)
        stage.world.add_box({4, 4}, {.transform = {glm::vec2(x, y) * 20.0F}, .top = top}).value();
    }
    detail::lighting::FramePreparer preparer(detail::lighting::ShadowForm::edges, {});
    LightField field;
    field.update(stage.world, stage.frame()).value();
    return preparer.prepare(field, layout_of(stage)).value()->mask_work;
  };
  EXPECT_GT(work_for(10, 0.6F, 10), 100);
  EXPECT_EQ(work_for(10, 0.6F, 10), work_for(60, 0.6F, 10));
  EXPECT_LT(work_for(60, 0, unlimited_height), 3 * work_for(10, 0, unlimited_height));
}

TEST(LightTextures, MultiplyTheLightAndTurnWithIt) {
  const std::uint8_t pixels[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 102};
  Stage stage{.lights = {{.position = {80, 60},
                          .range = 50,
                          .direction = full_turn / 4,
                          .falloff = Falloff::none,
                          .texture = LightTexture::create({2, 2}, pixels).value()}}};
  stage.world.add_line({70, 70}, {75, 75}, {.top = 3}).value();
  const Picture picture = light_map_of(stage);
  EXPECT_EQ(picture.at(110, 30), glm::ivec3(255, 0, 0));
  EXPECT_EQ(picture.at(110, 90), glm::ivec3(0, 255, 0));
  EXPECT_EQ(picture.at(50, 30), glm::ivec3(0, 0, 255));
  EXPECT_EQ(picture.at(50, 90), glm::ivec3(102));
  for (int x = 50; x < 110; ++x)
    EXPECT_LE(difference(picture.at(x, 52), to_bytes(sample_at(stage, {x + 0.5, 52.5, 0}))), 1) << x;
  EXPECT_FALSE(LightTexture::create({2, 1}, pixels));
  EXPECT_EQ(LightTexture::create({4097, 1}, {}).error().code, ErrorCode::too_large);
}

TEST(Heights, BadSunsAndZonesAreNamed) {
  const auto refusal = [](const Stage& stage) {
    return LightMap().draw(stage.world, stage.frame(), stage.size).error().message;
  };
  EXPECT_EQ(refusal({.suns = {{}, {.elevation = 1.6F}}}), "suns[1].elevation must be from 0 to 90 degrees");
  EXPECT_EQ(refusal({.zones = {{.points = {{0, 0}, {1, 1}}}}}), "zones[0].points must be three or more");
}

TEST(Heights, TakeEveryExtremeThatIsValid) {
  for (int seed = 0; seed < 300; ++seed) {
    ExploredMap explored;
    Stage stage = extreme_stage(seed, explored);
    const Stage raised = height_stage(seed, seed % 4 < 2);
    stage.world = raised.world;
    stage.suns = raised.suns;
    if (seed % 7 == 0)
      stage.suns.push_back({.elevation = seed % 2 == 0 ? 1e-30F : 1.5F, .source_angle = full_turn / 8});
    stage.zones = {{{{-coordinate_limit, 3}, {coordinate_limit, 1e7F}, {40, 0}, {40, 0}},
                    rgb(0x505050),
                    seed % 3 == 0 ? unlimited_range : 0}};
    const Picture picture = light_map_of(stage);
    for (std::size_t i = 0; i < picture.bytes.size(); i += 4) ASSERT_GE(picture.bytes[i], 0x40) << stage.name;
    const Color light = sample_at(stage, {40, 30, seed % 2 == 0 ? 5 : coordinate_limit});
    ASSERT_TRUE(light.x >= 0.25F && light.x < 1e11F) << stage.name;
  }
}

}  // namespace
}  // namespace sightline::testing
