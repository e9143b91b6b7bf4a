#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <limits>

#include "lighting/fog/explored.hpp"
#include "lighting/half_explored.hpp"
#include "lighting/height_reference.hpp"
#include "lighting/stage.hpp"
#include "support/dice.hpp"

namespace sightline::testing {
namespace {

TEST(ExploredMap, RemembersAllThatWasSeen) {
  ExploredMap map = half_explored();
  EXPECT_EQ(map.explored_at({5, 25}), 1);
  EXPECT_EQ(map.explored_at({48, 55}), 1);
  EXPECT_EQ(map.explored_at({53, 50}), 0);
  EXPECT_EQ(map.explored_at({45, 5}), 0);
  EXPECT_EQ(map.explored_at({45, 65}), 0);
  EXPECT_EQ(map.explored_at({std::numeric_limits<float>::quiet_NaN(), 0}), 0);
  const ExploredMap copy = map;
  map.clear();
  EXPECT_EQ(map.explored_at({5, 25}), 0);
  EXPECT_EQ(copy.explored_at({5, 25}), 1);
}

/// Thin walls, boxes and some viewers within 100 of a place. For even seeds they are on a coarse grid.
struct Tour {
  Dice dice;
  glm::vec2 origin;
  float cell_size;
  World world{};
  std::vector<VisibilityQuery> viewers{};

  explicit Tour(int seed)
      : dice(seed),
        origin(seed % 5 == 0 ? glm::vec2(30000, -20000) : glm::vec2(-40)),
        cell_size(std::ldexp(seed % 2 == 0 ? 1 : 1.3F, dice.between(-2, 9))) {
    const auto spot = [&] {
      const glm::vec2 point = anywhere();
      return seed % 2 == 0 ? glm::vec2(glm::ivec2(point / 10.0F)) * 10.0F : point;
    };
    for (int i = 0; i < 6; ++i)
      world.add_line(spot(), spot(), {.top = i == 0 ? 5 : unlimited_height}).value();
    for (int i = 0; i < 4; ++i)
      world.add_box({5, 5}, {.transform = {spot(), seed % 2 == 0 ? 0 : dice.fraction()}}).value();
    for (int i = 0; i < 8; ++i) {
      viewers.push_back({.eye = spot(),
                         .range = 10 + 60 * dice.fraction(),
                         .direction = dice.fraction() * full_turn,
                         .cone = dice.one_in(3) ? 0.2F + 4 * dice.fraction() : full_turn,
                         .height = dice.one_in(3) ? 6.0F : 0.0F});
    }
  }

  glm::vec2 anywhere() { return origin + glm::vec2{dice.fraction(), dice.fraction()} * 100.0F; }

  /// Of the viewers from `first` up to `end`.
  ExploredMap map(std::size_t first = 0, std::size_t end = 8) const {
    ExploredMap made = ExploredMap::create(cell_size).value();
    for (std::size_t i = first; i < end; ++i) made.reveal(world, viewers[i]).value();
    return made;
  }

  /// The brute force: nothing is remembered that no polygon holds, and all is that one holds with some room.
  ::testing::AssertionResult is_remembered_by(const ExploredMap& map) {
    std::vector<VisibilityPolygon> polygons(viewers.size());
    for (std::size_t i = 0; i < viewers.size(); ++i) world.visibility(viewers[i], polygons[i]).value();
    for (int i = 0; i < 600; ++i) {
      const glm::vec2 point = anywhere();
      bool is_touched = false;
      bool is_held = false;
      for (const VisibilityPolygon& polygon : polygons) {
        is_touched = is_touched || polygon.contains(point) || polygon.circle_exposure(point, 0.01F) > 0;
        is_held = is_held ||
                  polygon.circle_exposure(
                      point, std::min(cell_size, viewers[&polygon - polygons.data()].range / 32)) > 0.999999;
      }
      const float known = map.explored_at(point);
      if ((known > 0 && !is_touched) || (known < 1 && is_held))
        return ::testing::AssertionFailure()
               << known << " at " << point.x << ", " << point.y << " for cells of " << cell_size;
    }
    return ::testing::AssertionSuccess();
  }
};

TEST(ExploredMap, HoldsTheUnionOfThePolygonsAtAnyCellSize) {
  for (int seed = 0; seed < seeds_to_run(100); ++seed) {
    Tour tour(seed);
    EXPECT_TRUE(tour.is_remembered_by(ExploredMap::restore(tour.map().save()).value())) << seed;
  }
}

TEST(ExploredMap, MergedHoldsWhatEitherDid) {
  for (int seed = 0; seed < seeds_to_run(40); ++seed) {
    Tour tour(seed);
    ExploredMap team = tour.map(0, 4);
    const ExploredMap other = tour.map(4, 8);
    team.merge(other).value();
    EXPECT_TRUE(tour.is_remembered_by(team)) << seed;
    const std::vector<std::uint8_t> once = team.save();
    team.merge(ExploredMap::restore(once).value()).value();
    EXPECT_TRUE(team.save() == once) << seed;
  }
  ExploredMap map = half_explored();
  EXPECT_TRUE(map.merge(map) && map.merge({}));
  EXPECT_EQ(map.merge(ExploredMap::create(2).value()).error().code, ErrorCode::bad_argument);
  EXPECT_EQ(map.save(), half_explored().save());
}

TEST(ExploredMap, FadesAsSightDoesAndKeepsTheBest) {
  ExploredMap map = ExploredMap::create(1).value();
  World world;
  world.add_line({10.3F, -50}, {10.3F, 50}).value();
  for (const float y : {0.0F, 30.0F})
    map.reveal(world, {.eye = {0, y}, .range = 40, .range_softness = 1}).value();
  Dice dice(3);
  for (int i = 0; i < 2000; ++i) {
    const glm::vec2 point{dice.fraction() * 60 - 45, dice.fraction() * 90 - 45};
    const float t =
        std::max(1 - std::hypot(point.x, std::min(std::abs(point.y), std::abs(point.y - 30))) / 40, 0.0F);
    ASSERT_NEAR(map.explored_at(point), point.x < 10.3F ? t * t * (3 - 2 * t) : 0, 0.025)
        << point.x << " " << point.y;
  }
}

TEST(ExploredMap, FromAFieldRemembersGroundAsWellAsItWasLit) {
  Stage stage{.lights = {{.position = {20, 20}, .range = 60, .color = {0.2F, 0.9F, 0.4F}, .height = 20}}};
  for (const float x : {0.0F, 50.0F})
    stage.world.add_loop({{x, 0}, {x + 50, 0}, {x + 50, 40}, {x, 40}}).value();
  stage.world.add_box({5, 5}, {.transform = {{32, 20}}, .top = 4}).value();
  LightField field;
  ExploredMap map = ExploredMap::create(2).value();
  EXPECT_EQ(map.reveal(field, {}).error().code, ErrorCode::bad_argument);
  field.update(stage.world, stage.frame()).value();
  for (const float x : {10.0F, 80.0F}) map.reveal(field, {.eye = {x, 10}, .height = 10}).value();
  for (const glm::vec2 point : {glm::vec2{5, 5}, {20, 35}, {49.9F, 3}, {32, 20}, {0.1F, 20}})
    EXPECT_NEAR(map.explored_at(point), field.light_at(point).value().y, 0.02) << point.x;
  // The second room was in sight, and pitch dark.
  for (const float x : {50.1F, 51.0F, 75.0F}) EXPECT_EQ(map.explored_at({x, 5}), 0);
  stage.settings.ambient = Color(2);
  field.update(stage.world, stage.frame()).value();
  map.reveal(field, {.eye = {80, 10}}).value();
  EXPECT_EQ(map.explored_at({50.1F, 5}), 1);
}

TEST(ExploredMap, KeepsTheLevelsOfAThinWallsSidesApart) {
  for (int seed = 0; seed < seeds_to_run(60); ++seed) {
    Dice dice(seed);
    const float cell_size = std::exp2(dice.fraction() * 7 - 1);
    const float angle = seed % 3 == 0 ? 0 : dice.fraction() * full_turn;
    const glm::vec2 normal(std::cos(angle), std::sin(angle));
    const glm::vec2 along(-normal.y, normal.x);
    const glm::vec2 middle = glm::vec2{dice.fraction(), dice.fraction()} * (seed % 4 == 0 ? 5000.0F : 50.0F);
    World world;
    if (seed % 2 == 0) world.add_line(middle - along * 200.0F, middle + along * 200.0F).value();
    if (seed % 2 == 1) world.add_box({0.2F, 200}, {.transform = {middle, angle}}).value();
    // Each side is walked up to, in its own light, until the wall is in range.
    const std::array<float, 2> levels{dice.one_in(2) ? 1 : dice.fraction(),
                                      dice.one_in(2) ? 1 : dice.fraction()};
    const std::size_t count = dice.one_in(2) ? 1 : 2;
    std::vector maps(count, ExploredMap::create(cell_size).value());
    LightField field;
    for (const int side : {0, 1}) {
      field.update(world, {.settings = {.ambient = Color(levels[side])}}).value();
      ExploredMap& map = maps[side % count];
      const glm::vec2 way = side == 0 ? -normal : normal;
      // Or else it is on a map that the player has found.
      const bool is_found = levels[side] == 1 && dice.one_in(2);
      const glm::vec2 foot = middle + way * 0.22F;
      if (is_found)
        map.reveal_polygon(std::array{foot - along * 60.0F, foot + along * 60.0F, foot + way * 60.0F})
            .value();
      for (int step = 45; step > 5 && !is_found; --step)
        map.reveal(field, {.eye = middle + way * static_cast<float>(step), .range = 40}).value();
    }
    maps[0].merge(maps.back()).value();
    const ExploredMap map = ExploredMap::restore(maps[0].save()).value();
    for (int i = 0; i < 400; ++i) {
      const float aside = (0.25F + 10 * dice.fraction() * dice.fraction()) * (i % 2 == 0 ? -1.0F : 1.0F);
      ASSERT_NEAR(map.explored_at(middle + normal * aside + along * (dice.fraction() * 40 - 20)),
                  levels[i % 2], 0.005)
          << seed << ", " << aside << " from the wall, for cells of " << cell_size;
    }
  }
}

TEST(ExploredMap, KeepsADarkRoomDarkAmongRoundPillars) {
  for (int seed = 0; seed < seeds_to_run(40); ++seed) {
    Dice dice(seed);
    World world;
    const glm::vec2 middle = glm::vec2{dice.fraction(), dice.fraction()} * 300.0F;
    const auto round = [&](float eighths, float radius) {
      return middle +
             radius * glm::vec2(std::cos(eighths * full_turn / 8), std::sin(eighths * full_turn / 8));
    };
    world.add_loop({round(1, 30), round(3, 30), round(5, 30), round(7, 30)}).value();
    for (int i = 0; i < 8; ++i)
      world.add_circle(4, {.transform = {round(static_cast<float>(i) + dice.fraction(), 60)}}).value();
    ExploredMap map = ExploredMap::create(8 + 16 * dice.fraction()).value();
    LightField field;
    for (int i = 0; i <= 24; ++i) {
      const Light torch{.position = round(static_cast<float>(i) / 3, i < 12 ? 75 : 45), .range = 90};
      field.update(world, {.lights = {&torch, 1}}).value();
      map.reveal(field, {.eye = i < 24 ? torch.position : middle, .range = i < 12 ? 35.0F : 90.0F}).value();
    }
    for (int i = 0; i < 16; ++i) ASSERT_EQ(map.explored_at(round(static_cast<float>(i) / 2, 20)), 0) << seed;
  }
}

TEST(ExploredMap, StopsGrowingWhileADoorSwings) {
  World world;
  const ShapeId door = world.add_line({0, 0}, {30, 0}).value();
  ExploredMap map = ExploredMap::create(4).value();
  LightField field;
  std::size_t early = 0;
  for (int frame = 1; frame <= 1200; ++frame) {
    world.set_transform(door, {{33, 33}, std::sin(static_cast<float>(frame) / 20)}).value();
    field.update(world, {.settings = {.ambient = Color(0.5F)}}).value();
    map.reveal(field, {.eye = {50, 5}, .range = 70}).value();
    if (frame == 30) early = map.save().size();
  }
  EXPECT_LT(map.save().size(), early * 3 / 2);
}

TEST(ExploredMap, IsReadInBulkAsAtEachPixelsCentre) {
  const ExploredMap map = half_explored();
  std::vector<std::uint8_t> pixels(std::size_t{40} * 16, 7);
  map.read({{-20, 0}, {60, 64}}, {40, 16}, pixels).value();
  for (int i = 0; i < 40 * 16; ++i)
    ASSERT_EQ(pixels[i], 255 * map.explored_at({i % 40 * 2 - 19, i / 40 * 4 + 2})) << i;
  EXPECT_GT(std::count(pixels.begin(), pixels.end(), 255), 200);
  EXPECT_EQ(map.read({{0, 0}, {1, 1}}, {40, 15}, pixels).error().message,
            "out must have one byte for each pixel of size");
  EXPECT_FALSE(map.read({{0, 0}, {0, 1}}, {40, 16}, pixels));
}

TEST(ExploredMap, TakesMemoryOnlyNearWhatWasSeen) {
  for (ExploredMap map :
       {ExploredMap::create({{0, 0}, {134400, 38400}}, 4).value(), ExploredMap::create(4).value()}) {
    for (const glm::vec2 eye : {glm::vec2{500, 500}, {134000, 38000}}) {
      map.reveal({}, {.eye = eye, .range = 300}).value();
      EXPECT_EQ(map.explored_at(eye + 200.0F), 1);
    }
    EXPECT_LT(detail::lighting::ExploredData::of(&map)->tiles.size(), 2 * 11 * 11U);
  }
}

TEST(ExploredMap, GrowsWithTheGroundAndNotWithTheTimeThatAWalkTakes) {
  const auto bytes_after = [](int steps) {
    World world;
    for (int i = 0; i < 30; ++i)
      world.add_circle(9, {.transform = {{i * 20, i * 37 % 200 - 100}}}, 7).value();
    ExploredMap map = ExploredMap::create(4).value();
    for (int i = 0; i < steps; ++i) {
      const float x = 600.0F * static_cast<float>(i) / static_cast<float>(steps);
      map.reveal(world, {.eye = {x, 130 + 20 * std::sin(x / 40)}, .range = 200}).value();
    }
    return map.save().size();
  };
  EXPECT_LT(bytes_after(4000), 2 * bytes_after(200));
}

TEST(ExploredMap, MergedBothWaysInEachFrameStaysAsSmallAsOneSharedMap) {
  for (int seed = 0; seed < seeds_to_run(6); ++seed) {
    Tour tour(seed);
    std::array maps{tour.map(0, 0), tour.map(0, 0), tour.map(0, 0)};
    for (int frame = 0; frame < 60; ++frame) {
      for (int i = 0; i < 2; ++i) {
        tour.viewers[i].eye += glm::vec2{0.5F, i == 0 ? 0.3F : -0.4F};
        for (const int map : {i, 2}) maps[map].reveal(tour.world, tour.viewers[i]).value();
      }
      for (int i = 0; i < 2; ++i) maps[i].merge(maps[1 - i]).value();
    }
    EXPECT_TRUE(ExploredMap::restore(maps[0].save()) && ExploredMap::restore(maps[2].save())) << seed;
    EXPECT_LT(maps[0].save().size(), 3 * maps[2].save().size()) << seed;
  }
}

TEST(ExploredMap, StopsGrowingWhileBodiesWalkPastAStillViewer) {
  World world;
  std::vector<ShapeId> bodies(20);
  for (ShapeId& body : bodies) body = world.add_circle(8, {.material = ShapeMaterial::body}, 8).value();
  ExploredMap map = ExploredMap::create(4).value();
  Dice dice(2);
  std::size_t early = 0;
  for (int frame = 1; frame <= 1500; ++frame) {
    for (const ShapeId body : bodies)
      world.set_transform(body, {glm::vec2{dice.fraction(), dice.fraction()} * 440.0F - 220.0F}).value();
    map.reveal(world, {.range = 200}).value();
    if (frame == 100) early = map.save().size();
  }
  EXPECT_LT(map.save().size(), early * 3 / 2);
}

TEST(ExploredMap, ReachesAFinelyCurvedWall) {
  for (const int sides : {64, 128, 2000}) {
    World world;
    world.add_circle(20, {}, sides).value();
    ExploredMap map = ExploredMap::create(32).value();
    map.reveal(world, {.eye = {-300, 0}, .range = 2000}).value();
    for (int i = -140; i <= 140; ++i) {
      const glm::vec2 way(-std::cos(static_cast<float>(i) / 100), std::sin(static_cast<float>(i) / 100));
      ASSERT_EQ(map.explored_at(way * 20.1F), 1) << sides << " " << i;
      ASSERT_EQ(map.explored_at(way * 19.9F), 0) << sides << " " << i;
    }
  }
}

TEST(ExploredMap, RevealsAPolygonOfEitherWindingWhateverItsCorners) {
  // A U that reaches past the map on two sides.
  std::vector<glm::vec2> outline{{-5, 3.5F},   {30, 3.5F}, {30, 8},  {6.25F, 8},
                                 {14.25F, 16}, {20, 16},   {20, 40}, {-5, 40}};
  const auto inside = [](glm::vec2 p) {
    return p.y > 3.5F && (p.y < 8 || p.x < (p.y < 16 ? p.y - 1.75F : 20)) ? 1.0F : 0.0F;
  };
  for (int winding = 0; winding < 2; ++winding) {
    ExploredMap map = ExploredMap::create({{0, 0}, {24, 24}}, 1).value();
    map.reveal_polygon(outline).value();
    for (int i = 0; i < 60 * 60; ++i) {
      const glm::vec2 point = glm::vec2(i % 60, i / 60) * 0.5F - glm::vec2(2.9F, 2.8F);
      const bool is_on_map = std::min(point.x, point.y) > 0 && std::max(point.x, point.y) < 24;
      ASSERT_EQ(map.explored_at(point), is_on_map ? inside(point) : 0) << point.x << " " << point.y;
    }
    std::reverse(outline.begin(), outline.end());
  }
  ExploredMap map = half_explored();
  const std::vector<std::uint8_t> before = map.save();
  EXPECT_EQ(map.reveal_polygon(std::span(outline).first(2)).error().message,
            "outline must be three points or more");
  outline[5].y = std::numeric_limits<float>::quiet_NaN();
  EXPECT_EQ(map.reveal_polygon(outline).error().message,
            "outline[5] must be within 16777216 of 0 on each axis");
  EXPECT_EQ(map.save(), before);
}

/// The tests also run without AVX2 and FMA, and under another compiler.
TEST(ExploredMap, IsTheSameOnEveryMachine) {
  Dice dice(5);
  const auto anywhere = [&] { return glm::vec2{dice.fraction() * 256, dice.fraction() * 256}; };
  World world;
  for (int i = 0; i < 60; ++i) world.add_box({5, 3}, {.transform = {anywhere(), dice.fraction()}}).value();
  ExploredMap map = ExploredMap::create({{0, 0}, {256, 256}}, 0.7F).value();
  for (int i = 0; i < 30; ++i) {
    map.reveal(world, {.eye = anywhere(),
                       .range = 40,
                       .direction = dice.fraction() * 8,
                       .cone = dice.fraction() * 8,
                       .range_softness = i % 2 == 0 ? 0 : 0.3F})
        .value();
  }
  const std::vector<std::uint8_t> saved = map.save();
  EXPECT_EQ(std::vector(saved.end() - 4, saved.end()), (std::vector<std::uint8_t>{0x6c, 0xe2, 0x38, 0xb3}));
}

TEST(ExploredMap, RefusesBadInput) {
  ExploredMap endless = ExploredMap::create(4).value();
  EXPECT_EQ(endless.reveal({}, {}).error().code, ErrorCode::too_large);
  EXPECT_EQ(endless.explored_at({0, 0}), 0);
  EXPECT_EQ(ExploredMap::create(-1).error().code, ErrorCode::bad_argument);
  EXPECT_EQ(ExploredMap::create({{0, 0}, {1, 1}}, 0).error().code, ErrorCode::bad_argument);
  EXPECT_EQ(ExploredMap::create({{0, 0}, {1, 0}}, 1).error().code, ErrorCode::bad_argument);
  EXPECT_EQ(ExploredMap::create({{0, 0}, {1e9F, 1}}, 1).error().code, ErrorCode::bad_coordinate);
  EXPECT_EQ(half_explored().reveal({}, {.range = -1}).error().message, "range must be 0 or more");
}

}  // namespace
}  // namespace sightline::testing
