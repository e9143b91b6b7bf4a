// What a LightMap keeps from frame to frame, and how much work it does.
#include <gtest/gtest.h>

#include <cmath>
#include <glm/common.hpp>
#include <utility>

#include "lighting/fog/explored.hpp"
#include "lighting/reference.hpp"
#include "lighting/shadows/shadow_reader.hpp"
#include "support/dice.hpp"

namespace sightline::testing {
namespace {

std::vector<ShapeId> strew_boxes(World& world, int count, const Rect& area, float half_size) {
  Dice dice(2);
  std::vector<ShapeId> boxes;
  for (int i = 0; i < count; ++i) {
    const glm::vec2 at = area.min + (area.max - area.min) * glm::vec2{dice.fraction(), dice.fraction()};
    boxes.push_back(world.add_box(glm::vec2(half_size), {.transform = {at, dice.fraction()}}).value());
  }
  return boxes;
}

std::size_t walls_tested_for(const World& world, const Light& light) {
  using namespace detail::lighting;
  const VisibilityQuery query = shadow_key(light, ShadowQuality::medium, false).query;
  PenumbraBuilder builder;
  Shadow shadow;
  builder.build(world, query, light.source_radius, 0.004, shadow.slivers, shadow.outlines);
  EXPECT_FALSE(shadow.slivers.empty());
  return builder.walls_tested();
}

TEST(Cost, ASoftLightIsNotQuadraticInItsCorners) {
  const auto among = [](int count) {
    World world;
    strew_boxes(world, count, {{0, 0}, {640, 360}}, 0.4F);
    return walls_tested_for(
        world, {.position = world.push_out({320, 180}, 1).value(), .range = 350, .source_radius = 6});
  };
  EXPECT_LT(among(4000), 12 * among(400));
}

TEST(Cost, AWallInALampsDiscIsNotSlicedByFarCorners) {
  using namespace detail::lighting;
  World world;
  strew_boxes(world, 2000, {{350, 0}, {640, 360}}, 0.4F);
  world.add_line({317, 178}, {317, 182}).value();
  VisibilityPolygon seen;
  world.visibility({.eye = {320, 180}, .range = 350}, seen);
  std::vector<OutlinePoint> outline;
  append_outline(seen, outline);
  std::vector<Sliver> fan;
  add_fan(outline, fan);
  LampDisc disc;
  disc.reset(fan, 6);
  EXPECT_FALSE(disc.whole());
  EXPECT_GT(fan.size(), 500U);
  EXPECT_LT(disc.slice_count(), 10U);
}

TEST(Cost, ASoftLightInASealedRoomLooksAtNoWallOutside) {
  const auto among = [](int count) {
    World world;
    world.add_loop({{0, 0}, {200, 0}, {200, 200}, {0, 200}}).value();
    world.add_line({120, 90}, {120, 130}).value();
    strew_boxes(world, count, {{350, -1000}, {2000, 1000}}, 4);
    return walls_tested_for(world, {.position = {100, 100}, .range = unlimited_range, .source_radius = 6});
  };
  EXPECT_EQ(among(1000), among(0));
}

TEST(Cost, RevealingARoomChangesOnlyItsTilesAndOnlyOnce) {
  World world;
  world.add_loop({{400, 400}, {500, 400}, {500, 500}, {400, 500}}).value();
  ExploredMap explored = ExploredMap::create({{0, 0}, {1024, 1024}}, 1).value();
  explored.reveal(world, {.eye = {450, 450}}).value();
  EXPECT_EQ(detail::lighting::ExploredData::of(&explored)->tiles_changed, 8 * 8);
  explored.reveal(world, {.eye = {420, 470}}).value();
  EXPECT_EQ(detail::lighting::ExploredData::of(&explored)->tiles_changed, 8 * 8);
}

TEST(Cost, TwentyThousandFarMoversRebuildNoStillLight) {
  Stage stage{.lights = {{.position = {20, 32}, .range = 200}}};
  const std::vector<ShapeId> movers = strew_boxes(stage.world, 20000, {{5000, 0}, {15000, 10000}}, 2);
  LightMap map;
  map.draw(stage.world, stage.frame(), stage.size).value();
  for (ShapeId mover : movers)
    stage.world.set_transform(mover, {stage.world.options(mover).value().transform.position + 1.0F}).value();
  map.draw(stage.world, stage.frame(), stage.size).value();
  EXPECT_EQ(map.stats().polygons_built, 0);
  EXPECT_EQ(map.stats().polygons_reused, 1);
}

TEST(Cost, AWalkingBodyRebuildsNoLampsShadow) {
  Stage stage{.lights = {{.position = {20, 32}, .range = 200, .source_radius = 3}}};
  const ShapeId body = stage.world.add_box({3, 3}, {.material = ShapeMaterial::body}).value();
  LightMap map;
  const auto built = [&] {
    map.draw(stage.world, stage.frame(), stage.size).value();
    EXPECT_EQ(difference({map.size(), {map.pixels().begin(), map.pixels().end()}}, light_map_of(stage)), 0);
    return map.stats().polygons_built;
  };
  EXPECT_EQ(built(), 1);
  stage.world.set_transform(body, {{60, 40}}).value();
  EXPECT_EQ(built(), 0);
  stage.world.set_material(body, ShapeMaterial::opaque).value();
  EXPECT_EQ(built(), 1);
}

TEST(Walls, TellWhichSideTheirSolidIsOn) {
  World world;
  const std::uint8_t tiles[]{1, 1, 0, 1, 0, 1, 1, 1, 1};
  world.add_grid({3, 3, {4, 4}}, tiles, {.transform = {{0, 0}, 0.7F}}).value();
  world.add_solid({{30, 0}, {40, 0}, {35, 3}, {30, 10}}).value();
  world.add_solid({{50, 0}, {50, 10}, {60, 0}}).value();
  std::vector<Wall> walls;
  world.walls_in({{-99, -99}, {99, 99}}, walls);
  ASSERT_GT(walls.size(), 15U);
  for (const Wall& wall : walls) {
    const glm::vec2 step = wall.segment.to - wall.segment.from;
    const glm::vec2 left = wall.segment.from + step * 0.4F + glm::vec2(-step.y, step.x) * 0.01F;
    EXPECT_EQ(wall.winding, world.covers(wall.shape, left) ? 1 : -1);
  }
}

TEST(SoftShadows, GiveAPointTheSameShareInAnyBatch) {
  using namespace detail::lighting;
  for (const Stage& stage : soft_stages()) {
    Shadow shadow;
    ShadowBuilder().build(stage.world, shadow_key(stage.lights[0], ShadowQuality::medium, false), shadow);
    std::vector<detail::Vec> points;
    for (int i = 0; i < 3000; ++i) {
      const glm::vec2 place(i / 3 % 40 * 4, i / 120 * 5);  // Each comes three times.
      points.push_back(detail::widen(stage.camera.to_world(place)));
    }
    for (double pixel : {0.0, 3.0 / stage.camera.zoom}) {
      std::vector<float> shares(points.size());
      ShadowReader reader;
      reader.start(shadow, bounds_of(points).grown(pixel));
      for (std::size_t i = 0; i < points.size(); ++i) shares[i] = reader.read_point(points[i], pixel);
      for (std::size_t i = 0; i < points.size(); ++i) {
        reader.start(shadow, around(points[i], pixel));
        ASSERT_EQ(shares[i], reader.read_point(points[i], pixel)) << stage.name << ", point " << i;
      }
    }
  }
}

/// So many walls are searched through a tree.
TEST(SoftShadows, FollowTheDefinitionInACrowdOfWalls) {
  Stage stage{.lights = {{.position = {80, 60}, .range = 110, .source_radius = 5, .falloff = Falloff::none}}};
  strew_boxes(stage.world, 260, {{0, 0}, {160, 120}}, 0.6F);
  const Errors errors = compare_light_at(stage, 14);
  EXPECT_GT(errors.penumbra_pixels, 50);
  EXPECT_LE(errors.worst, 8);
  EXPECT_LE(errors.mean, 1.5);
}

TEST(SoftShadows, LeaveARoomByADoorThatTheCentreDoesNotSee) {
  Stage stage{.lights = {{.range = unlimited_range, .source_radius = 6, .falloff = Falloff::none}}};
  stage.world.add_line({20, -3}, {20, -20}).value();
  stage.world.add_line({20, -20}, {-20, -20}).value();
  stage.world.add_line({-20, -20}, {-20, 20}).value();
  stage.world.add_line({-20, 20}, {20, 20}).value();
  stage.world.add_line({20, 20}, {20, 3}).value();
  stage.world.add_line({10, -2}, {10, 2}).value();
  for (float x : {80.0F, 300.0F, 5000.0F}) stage.world.add_line({x, 0.1F * x}, {x, 0.11F * x}).value();
  const Reference reference(stage, 16384);
  LightMeter meter;
  float brightest = 0;
  for (float x : {60.0F, 200.0F, 2000.0F, 9000.0F}) {
    for (int i = -20; i < 20; ++i) {
      const glm::vec2 point{x, x * static_cast<float>(i) * 0.0107F};
      const float wanted = reference.at(point).light.x;
      EXPECT_NEAR(meter.light_at(stage.world, stage.frame(), point).value().x, wanted, 0.01)
          << x << ", " << i;
      if (x > 1000) brightest = std::max(brightest, wanted);
    }
  }
  EXPECT_GT(brightest, 0.1);
}

/// A small game in which everything that a LightMap keeps is put out of date, now and then.
class RestlessGame {
 public:
  RestlessGame() {
    stage.size = {80, 56};
    stage.settings = {.ambient = rgb(0x101018), .wall_depth = 6};
    stage.explored = &explored_;
    std::vector<std::uint8_t> tiles(std::size_t{24} * 24);
    for (std::uint8_t& tile : tiles) tile = dice_.one_in(6) ? 1 : 0;
    grid_ = stage.world.add_grid({24, 24, {12, 12}}, tiles).value();
    stage.world.optimize();
    boxes_ = strew_boxes(stage.world, 12, {{0, 0}, {288, 288}}, 4);
    for (int i = 0; i < 24; ++i)
      stage.lights.push_back(lamp_at({dice_.fraction() * 288, dice_.fraction() * 288}));
  }

  void step(int frame) {
    const float time = static_cast<float>(frame) / 60;
    stage.camera.target = {100 + 90 * std::sin(time), 110 + 90 * std::cos(0.7F * time)};
    for (Light& light : stage.lights) light.intensity = 0.8F + 0.2F * dice_.fraction();
    dice_.one_in(2) ? edit_world() : edit_frame();
    for (const VisibilityQuery& viewer : stage.viewers) explored_.reveal(stage.world, viewer).value();
  }

  Stage stage;

 private:
  glm::vec2 near_view() {
    return stage.camera.target + glm::vec2{dice_.fraction() * 140 - 30, dice_.fraction() * 110 - 30};
  }
  Light lamp_at(glm::vec2 position) {
    return {.position = position, .range = 50, .source_radius = dice_.one_in(2) ? 0.0F : 3.0F};
  }

  void edit_world() {
    World& world = stage.world;
    ShapeId& box = boxes_[dice_.between(0, 11)];
    const int edit = dice_.between(0, 19);
    const glm::ivec2 tile = glm::clamp(glm::ivec2(near_view() / 12.0F), 0, 23);
    if (edit < 6) world.set_transform(box, {near_view(), dice_.fraction()}).value();
    if (edit >= 6 && edit < 10) world.set_tile(grid_, tile, dice_.one_in(6)).value();
    if (edit == 10) world.set_enabled(box, dice_.one_in(2)).value();
    if (edit == 11) world.set_heights(box, 0, dice_.one_in(2) ? 6 : unlimited_height).value();
    if (edit == 12) world.set_layers(box, dice_.between(1, 3)).value();
    if (edit == 13) world.remove(std::exchange(box, stage.add_box(near_view(), {5, 3}))).value();
    if (edit == 14 && dice_.one_in(4)) world.optimize();
  }

  void edit_frame() {
    const auto light = stage.lights.begin() + dice_.between(0, 23);
    const int edit = dice_.between(0, 19);
    if (edit < 3) light->position = near_view();
    if (edit == 3) light->range = 20 + 50 * dice_.fraction();
    if (edit == 4) light->mask = dice_.between(1, 3);
    if (edit == 5) light->cone = dice_.one_in(2) ? 2 : full_turn;
    if (edit == 6) {
      stage.lights.erase(light);
      stage.lights.push_back(lamp_at(near_view()));
    }
    if (edit == 7)
      stage.viewers.assign(dice_.between(0, 1),
                           {.eye = near_view(), .range = 60, .range_softness = dice_.one_in(2) ? 0 : 0.5F});
    if (edit == 8) stage.camera.zoom = dice_.one_in(2) ? 1 : 0.6F + dice_.fraction();
    if (edit == 9) stage.size.x = dice_.between(60, 90);
  }

  Dice dice_{11};
  ExploredMap explored_ = ExploredMap::create({{0, 0}, {288, 288}}, 3).value();
  ShapeId grid_;
  std::vector<ShapeId> boxes_;
};

TEST(LightMap, AfterAThousandFramesOfScrollingAndEditsGivesAFreshOnesPicture) {
  RestlessGame game;
  const Stage& stage = game.stage;
  LightMap map;
  std::size_t reused = 0;
  for (int frame = 1; frame <= 1000; ++frame) {
    game.step(frame);
    map.draw(stage.world, stage.frame(), stage.size).value();
    reused += map.stats().polygons_reused;
    if (frame % 4 != 0) continue;
    ASSERT_EQ(difference({map.size(), {map.pixels().begin(), map.pixels().end()}}, light_map_of(stage)), 0)
        << frame;
  }
  EXPECT_GT(reused, 3000);
}

}  // namespace
}  // namespace sightline::testing
