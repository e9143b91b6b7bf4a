#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "lighting/faces/face_reference.hpp"
#include "lighting/height_reference.hpp"
#include "support/dice.hpp"

namespace sightline::testing {
namespace {

Stage evenly_lit(glm::vec2 position, float wall_depth) {
  return {.lights = {{.position = position, .range = 1000, .falloff = Falloff::none}},
          .settings = {.wall_depth = wall_depth}};
}

TEST(WallFaces, FadeToTheSetDepthWhateverTheAngle) {
  Stage stage = evenly_lit({10, 55}, 10);
  stage.add_box({80, 90}, {200, 30});
  const Picture picture = light_map_of(stage);
  for (int x : {10, 80, 150}) {
    EXPECT_GT(picture.at(x, 60).x, 250);
    EXPECT_NEAR(picture.at(x, 64).x, 147, 2);
    EXPECT_EQ(picture.at(x, 70).x, 0);
  }
  stage.settings.wall_depth = 0;
  EXPECT_EQ(light_map_of(stage).at(80, 60).x, 0);
}

TEST(WallFaces, HaveNoNotchesHoweverTheRoomIsBuilt) {
  // The floor is 40 to 120 by 40 to 80.
  Stage tiles = evenly_lit({70, 55}, 12);
  Stage boxes = tiles;
  Stage slabs = tiles;
  std::vector<std::uint8_t> cells(8 * 6);
  for (int y = 0; y < 6; ++y) {
    for (int x = 0; x < 8; ++x) {
      cells[y * 8 + x] = x < 2 || x > 5 || y < 2 || y > 3;
      if (cells[y * 8 + x] != 0) boxes.add_box(glm::vec2(x, y) * 20.0F + 10.0F, {10, 10});
    }
  }
  tiles.world.add_grid({8, 6, {20, 20}}, cells).value();
  for (float y : {30.0F, 90.0F}) slabs.add_box({80, y}, {55, 10});
  for (float x : {30.0F, 130.0F}) slabs.add_box({x, 60}, {10, 35});

  for (const Stage* stage : {&tiles, &boxes, &slabs}) {
    const Picture picture = light_map_of(*stage);
    for (int y = 0; y < 120; ++y) {
      for (int x = 0; x < 160; ++x) {
        const double depth =
            std::hypot(std::max(std::abs(x - 79.5) - 40, 0.0), std::max(std::abs(y - 59.5) - 20, 0.0));
        const double left = std::max(1 - depth / 12, 0.0);
        ASSERT_NEAR(picture.at(x, y).x, 255 * left * left * (3 - 2 * left), 2) << x << ", " << y;
      }
    }
  }
}

TEST(WallFaces, StopWhereTheSolidFirstEnds) {
  Stage stage = evenly_lit({20, 60}, 30);
  stage.add_box({52, 60}, {2, 100});
  stage.add_box({62, 60}, {4, 100});
  const Picture picture = light_map_of(stage);
  EXPECT_GT(picture.at(53, 60).x, 200);
  for (int x = 54; x < 90; ++x) EXPECT_EQ(picture.at(x, 60).x, 0) << x;
}

TEST(WallFaces, AreLitByFloorThatIsOffScreen) {
  Stage stage = evenly_lit({-50, 60}, 12);
  stage.add_box({45, 60}, {50, 100});
  EXPECT_NEAR(light_map_of(stage).at(0, 60).x, 143, 2);
}

TEST(WallFaces, FollowEditsAndAgreeWithLightAt) {
  Stage stage = evenly_lit({20, 60}, 8);
  stage.lights[0].falloff = Falloff::smooth;
  const ShapeId crate = stage.add_box({60, 60}, {15, 15});
  LightMap map;
  LightMeter meter;
  for (float x : {60.0F, 90.0F}) {
    stage.world.set_transform(crate, {{x, 60}}).value();
    map.draw(stage.world, stage.frame(), stage.size).value();
    const Picture picture{map.size(), {map.pixels().begin(), map.pixels().end()}};
    EXPECT_GT(picture.at(static_cast<int>(x) - 13, 60).x, 150);
    for (int column = 25; column < 130; ++column) {
      const Color light = meter.light_at(stage.world, stage.frame(), glm::vec2(column, 60) + 0.5F).value();
      EXPECT_LE(difference(to_bytes(light), picture.at(column, 60)), 2) << column;
    }
  }
}

TEST(WallFaces, ShowOnlyOnTheSideThatIsSeen) {
  Stage stage = evenly_lit({120, 60}, 20);
  stage.add_box({80, 60}, {4, 100});
  stage.viewers = {{.eye = {30, 60}}};
  EXPECT_EQ(light_map_of(stage).at(77, 60).x, 0);
  stage.lights[0].position = {20, 60};
  EXPECT_GT(light_map_of(stage).at(77, 60).x, 240);
}

/// Ground in a side view, with a pit and steps, and faces four tiles deep.
Stage terraces() {
  Stage stage{.lights = {{.position = {28, 50}, .range = 220, .source_radius = 3}},
              .settings = {.wall_depth = 32}};
  const int tops[20] = {8, 8, 8, 8, 8, 8, 10, 10, 10, 8, 7, 7, 6, 5, 5, 8, 8, 8, 7, 7};
  std::vector<std::uint8_t> tiles(300);
  for (int i = 0; i < 300; ++i) tiles[i] = i / 20 >= tops[i % 20] ? 1 : 0;
  stage.world.add_grid({20, 15, {8, 8}}, tiles).value();
  return stage;
}

/// Overlapping boxes, a disc and a thin wall, under two lights.
Stage boulders(int seed) {
  Dice dice(seed);
  const auto anywhere = [&] { return glm::vec2{20 + dice.fraction() * 120, 20 + dice.fraction() * 80}; };
  Stage stage{.settings = {.ambient = rgb(0x102030), .wall_depth = 8 + dice.fraction() * 30}};
  for (int i = 0; i < 6; ++i) stage.add_box(anywhere(), anywhere() / 5.0F, dice.fraction() * 3);
  stage.world.add_circle(18, {.transform = {anywhere()}}, 16).value();
  stage.world.add_line(anywhere(), anywhere()).value();
  for (float radius : {0.0F, 4.0F}) {
    const glm::vec2 position = stage.world.push_out(anywhere(), 6).value();
    stage.lights.push_back(
        {.position = position, .range = 160, .color = {0.6F, radius / 5, 0.2F}, .source_radius = radius});
  }
  return stage;
}

TEST(WallFaces, FollowTheirDefinition) {
  for (int seed = 0; seed < seeds_to_run(6); ++seed) {
    const Stage stage = seed == 0 ? terraces() : boulders(seed);
    const FaceReference reference(stage);
    const Picture picture = light_map_of(stage);
    LightMeter meter;
    std::vector<int> errors[2];
    for (int y = 0; y < 120; y += 3) {
      for (int x = y % 2; x < 160; x += 3) {
        const glm::vec2 point = glm::vec2(x, y) + 0.5F;
        if (!reference.in_solid(point) || reference.distance_to_walls(point) < 0.75) continue;
        const glm::ivec3 wanted = to_bytes(stage.settings.ambient + reference.at(point));
        const glm::ivec3 got[2]{picture.at(x, y),
                                to_bytes(meter.light_at(stage.world, stage.frame(), point).value())};
        for (int i = 0; i < 2; ++i) {
          if (wanted != to_bytes(stage.settings.ambient) || wanted != got[i])
            errors[i].push_back(difference(got[i], wanted));
        }
      }
    }
    for (std::vector<int>& found : errors) {
      ASSERT_GT(found.size(), 50);
      std::sort(found.begin(), found.end());
      const int most = found[found.size() * 95 / 100];
      std::printf("seed %d, %s: median %d, 95%% within %d, worst %d\n", seed,
                  &found == errors ? "map" : "meter", found[found.size() / 2], most, found.back());
      EXPECT_LE(found[found.size() / 2], 1) << seed;
      EXPECT_LE(most, &found == errors ? 8 : 3) << seed;
    }
  }
}

TEST(WallFaces, LookTheSameFarFromTheOrigin) {
  for (int seed = 0; seed < 100; ++seed) {
    const auto picture_at = [seed](glm::vec2 shift) {
      Dice dice(seed);
      // Every corner is a multiple of a quarter, which floats hold exactly in both places.
      const auto up_to = [&](float most) {
        return glm::round(glm::vec2{dice.fraction(), dice.fraction()} * most * 4.0F) / 4.0F;
      };
      Stage stage{.size = {96, 96}, .camera = {.target = shift}, .settings = {.wall_depth = 6}};
      for (int i = 0; i < 4; ++i) {
        const glm::vec2 a = up_to(12) + glm::vec2(6, -6);
        const glm::vec2 b{-a.y, a.x};
        stage.world.add_solid({a, b, -a, -b}, {.transform = {shift + 24.0F + up_to(48)}}).value();
      }
      for (glm::vec2 corner : {glm::vec2(2, 3), glm::vec2(93, 90)})
        stage.lights.push_back({.position = shift + corner, .range = 150, .intensity = 0.7F});
      return light_map_of(stage);
    };
    const Picture near = picture_at({0, 0});
    const Picture far = picture_at({1e5F, -1e5F});
    int apart = 0;
    for (int i = 0; i < 96 * 96; ++i)
      apart += difference(near.at(i % 96, i / 96), far.at(i % 96, i / 96)) > 16 ? 1 : 0;
    EXPECT_LE(apart, 4) << seed;
  }
}

TEST(WallFaces, FadeSmoothlyIntoDeepGround) {
  const Stage stage = terraces();
  const FaceReference reference(stage);
  const Picture picture = light_map_of(stage);
  int steepest = 0;
  for (int y = 0; y < 119; ++y) {
    for (int x = 0; x < 159; ++x) {
      const glm::vec2 point = glm::vec2(x, y) + 1.0F;
      if (!reference.in_solid(point) || reference.distance_to_walls(point) < 8) continue;
      for (glm::ivec3 beside : {picture.at(x + 1, y), picture.at(x, y + 1)})
        steepest = std::max(steepest, difference(picture.at(x, y), beside));
    }
  }
  EXPECT_GT(steepest, 8);  // The fade itself.
  EXPECT_LE(steepest, 32);
}

TEST(WallFaces, CarryNoLightAndNoSightIntoASealedRoom) {
  LightMap map;
  LightMeter meter;
  int checked = 0;
  int lit = 0;
  const int count = sealed_room_count(150);
  for (int seed = 0; seed < count; ++seed) {
    SealedRoom room(seed);
    Stage& stage = room.stage;
    map.draw(stage.world, stage.frame(), stage.size).value();
    const Picture picture{map.size(), {map.pixels().begin(), map.pixels().end()}};
    EXPECT_EQ(room.leaks_in(picture, checked), 0) << stage.name;
    for (int i = 0; i < 64; ++i) lit += picture.at(i, i).x > 0 ? 1 : 0;

    stage.settings.ambient = Color(0);
    Dice dice(seed);
    const float reach =
        stage.settings.texel_size * (stage.settings.texel_filter == TexelFilter::linear ? 1.5F : 1);
    for (std::size_t i = 0; i < 24; ++i) {
      const std::size_t corners = room.corners.size();
      const glm::vec2 from = room.corners[i % corners];
      const glm::vec2 on_wall = from + (room.corners[(i + 1) % corners] - from) * dice.fraction();
      const glm::vec2 point =
          on_wall + (room.corners[(i + 2) % corners] - on_wall) * (dice.fraction() * dice.fraction() / 3);
      if (!room.holds(point, reach)) continue;
      EXPECT_LT(meter.light_at(stage.world, stage.frame(), point).value().x, 1e-3) << stage.name;
    }
  }
  EXPECT_GT(checked, 500 * count);
  EXPECT_GT(lit, 5 * count);
}

TEST(WallFaces, KeepRoomsSealedInRareAlignments) {
  // A penumbra's tip on the wall; a texel of one pixel; corners a rounding error from the wall; a ray that
  // grazes a face from within; and a lamp's disc that only just touches the wall.
  for (int seed : {430, 990, 4488, 1644, 1960, 4303, 5348, 32085, 57161, 254, 748}) {
    const SealedRoom room(seed);
    int checked = 0;
    EXPECT_EQ(room.leaks_in(light_map_of(room.stage), checked), 0) << room.stage.name;
    EXPECT_GT(checked, 0) << room.stage.name;
  }
}

TEST(WallFaces, CrossNoSolidThatIsAFewStepsOfAFloatThick) {
  for (int seed = 0; seed < 200; ++seed) {
    Dice dice(seed);
    const glm::vec2 middle(1e6F, -1e6F);  // Floats are 1/16 apart here.
    std::vector<glm::vec2> rings[2];
    for (int i = 0; i < 5; ++i) {
      const float angle = (static_cast<float>(i) + 0.3F * dice.fraction()) * full_turn / 5;
      const glm::vec2 way(std::cos(angle), std::sin(angle));
      rings[0].push_back(middle + way * 30.0F);
      rings[1].push_back(middle + way * (seed % 4 < 2 ? 30.2F : 31.0F));
    }
    Stage stage = evenly_lit(middle + glm::vec2(-26, 38), 16);
    stage.size = {96, 96};
    stage.camera = {.target = middle, .offset = {48, 48}};
    if (seed % 2 == 0) stage.world.add_solid_with_holes(rings[1], {rings, 1}).value();
    for (int i = 0; i < 5 && seed % 2 == 1; ++i)
      stage.world.add_solid({rings[0][i], rings[1][i], rings[1][(i + 1) % 5], rings[0][(i + 1) % 5]}).value();
    const Picture picture = light_map_of(stage);
    EXPECT_GT(picture.at(22, 80).x, 250) << seed;
    for (int pixel = 0; pixel < 96 * 96; ++pixel) {
      const glm::vec2 at = glm::vec2(pixel % 96, pixel / 96) - 47.5F;
      bool is_inside = true;
      for (int i = 0; i < 5; ++i) {
        const glm::vec2 side = rings[0][(i + 1) % 5] - rings[0][i];
        const glm::vec2 offset = at - (rings[0][i] - middle);
        is_inside = is_inside && side.x * offset.y - side.y * offset.x > std::hypot(side.x, side.y);
      }
      ASSERT_EQ(is_inside ? picture.at(pixel % 96, pixel / 96).x : 0, 0) << seed;
    }
  }
}

TEST(WallFaces, LeaveABoxBehindAThinWallDark) {
  Stage stage = evenly_lit({20, 32}, 12);
  stage.add_box({76, 32}, {10, 10}, 0.1F);
  EXPECT_GT(light_map_of(stage).at(68, 40).x, 150);
  stage.world.add_line({64, -500}, {64, 500}).value();
  EXPECT_EQ(light_map_of(stage).at(68, 40).x, 0);
}

TEST(WallFaces, LeaveABoxBehindASolidWallDarkInPixelArt) {
  Stage stage = evenly_lit({20, 32}, 24);
  stage.settings.texel_size = 4;
  stage.add_box({81, 32}, {16, 16});
  EXPECT_GT(light_map_of(stage).at(74, 32).x, 150);
  stage.add_box({62, 0}, {2, 500});
  EXPECT_EQ(light_map_of(stage).at(74, 32).x, 0);
}

TEST(WallFaces, DoNotFlickerWhereTilesMeetAtACorner) {
  Stage stage = evenly_lit({24, 40}, 8);
  stage.size = {48, 48};
  const std::uint8_t tiles[]{1, 0, 0, 1};
  stage.world.add_grid({2, 2, {16, 16}}, tiles, {.transform = {{16, 16}}}).value();
  Picture last = light_map_of(stage);
  EXPECT_GT(last.at(31, 31).x, 240);
  for (int step = 1; step <= 100; ++step) {
    stage.camera.target.x = 0.01F * static_cast<float>(step);
    const Picture now = light_map_of(stage);
    ASSERT_LE(difference(now, last), 16) << step;
    last = now;
  }
}

TEST(WallFaces, AreRememberedAndShowNoRimOfMemoryWhileSeen) {
  Stage stage{.settings = {.wall_depth = 16}, .viewers = {{.eye = {30, 60}}}};
  stage.add_box({100, 60}, {38, 500});
  ExploredMap explored = ExploredMap::create({{0, 0}, {160, 120}}, 8).value();
  explored.reveal(stage.world, stage.viewers[0]).value();
  stage.explored = &explored;
  const Picture seen = light_map_of(stage);
  for (int x = 50; x < 100; ++x) EXPECT_EQ(seen.at(x, 60).x, 0) << x;
  stage.viewers[0].range = 0;
  const Picture remembered = light_map_of(stage);
  EXPECT_NEAR(remembered.at(62, 60).x, 0x40, 1);
  EXPECT_NEAR(remembered.at(70, 60).x, 29, 1);
  EXPECT_EQ(remembered.at(80, 60).x, 0);
}

TEST(WallFaces, InTheMeterIgnoreAViewersMask) {
  Stage stage{.lights = {{.position = {20, 60}, .range = 100, .mask = 1}}, .settings = {.wall_depth = 20}};
  stage.world.add_box({15, 15}, {.transform = {{70, 60}}, .layers = 2}).value();
  const Color alone = light_at(stage.world, stage.frame(), {58, 60}).value();
  stage.viewers = {{.eye = {20, 20}, .mask = 3}};
  EXPECT_EQ(light_at(stage.world, stage.frame(), {58, 60}).value(), alone);
}

TEST(WallFaces, AreLitByASunThatRunsExactlyAlongThem) {
  Stage stage{.camera = {.target = {18.5F, 32.5F}, .offset = {0.5F, 0.5F}},
              .settings = {.wall_depth = 8},
              .suns = {{.direction = full_turn / 4}}};
  stage.add_box({32, 32}, {16, 16});
  EXPECT_NEAR(light_at(stage.world, stage.frame(), stage.camera.target).value().x * 255, 196, 2);
  for (float zoom : {1.0F, 64.0F}) {
    stage.camera.zoom = zoom;
    EXPECT_NEAR(light_map_of(stage).at(0, 0).x, 196, 2) << zoom;
  }
}

TEST(WallFaces, AreLitBySunsAndOnlyOpaqueSolidsOnTheFloorHaveThem) {
  Stage stage{.settings = {.wall_depth = 10}};
  const ShapeId ground = stage.add_box({80, 90}, {200, 30});
  const SunLight sun{.direction = 1.2F};
  Frame frame = stage.frame();
  frame.suns = {&sun, 1};
  LightMap map;
  map.draw(stage.world, frame, stage.size).value();
  EXPECT_NEAR(map.pixels()[std::size_t{4} * (64 * 160 + 80)], 147, 2);
  EXPECT_NEAR(light_at(stage.world, frame, {80.5F, 64.5F}).value().x * 255, 147, 2);
  stage.world.set_material(ground, ShapeMaterial::glass).value();
  stage.world.set_color(ground, Color(0)).value();
  EXPECT_EQ(light_at(stage.world, frame, {80.5F, 64.5F}).value().x, 0);
}

}  // namespace
}  // namespace sightline::testing
