// The rules of sight, one example each, with answers worked out on paper.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "visibility/rooms.hpp"

namespace sightline::testing {
namespace {

constexpr double pi = std::numbers::pi;

std::vector<glm::vec2> outline_of(const VisibilityPolygon& seen) {
  return {seen.vertices().begin(), seen.vertices().end()};
}

TEST(Sight, ACrateCastsAShadowWithLabelledEdges) {
  World world = make_room();
  const ShapeId room = all_walls(world)[0].shape;
  const ShapeId crate = world.add_box({1, 1}, {.transform = {{5, 5}}}).value();
  const VisibilityPolygon seen = look(world, {.eye = {2, 5}});
  EXPECT_EQ(outline_of(seen),
            (std::vector<glm::vec2>{{4, 6}, {10, 9}, {10, 10}, {0, 10}, {0, 0}, {10, 0}, {10, 1}, {4, 4}}));
  const std::vector<Edge> edges{{},
                                {room, 1, EdgeKind::wall},
                                {room, 2, EdgeKind::wall},
                                {room, 3, EdgeKind::wall},
                                {room, 0, EdgeKind::wall},
                                {room, 1, EdgeKind::wall},
                                {},
                                {crate, 3, EdgeKind::wall}};
  EXPECT_TRUE(std::equal(edges.begin(), edges.end(), seen.edges().begin(), seen.edges().end()));
  EXPECT_EQ(seen.area(), 70);
  EXPECT_EQ(seen.bounds(), Rect({0, 0}, {10, 10}));

  std::vector<ShapeId> shapes;
  seen.seen_shapes(shapes);
  EXPECT_EQ(shapes, (std::vector{room, crate}));
  std::vector<VisibilityPolygon::Span> spans;
  seen.seen_spans(spans);
  ASSERT_EQ(spans.size(), 6U);
  EXPECT_EQ(spans.back().shape, crate);
  EXPECT_EQ(spans.back().segment.from, glm::vec2(4, 4));
  EXPECT_EQ(spans.back().segment.to, glm::vec2(4, 6));
  std::vector<glm::vec2> fan;
  seen.triangle_fan(fan);
  ASSERT_EQ(fan.size(), 10U);
  EXPECT_EQ(fan[0], glm::vec2(2, 5));
  EXPECT_EQ(fan[1], fan[9]);
}

TEST(Sight, AnEyeOnAThinWallSeesBothSidesAndOnASolidOnlyOne) {
  World world = make_room();
  world.add_line({5, 0}, {5, 10}).value();
  EXPECT_EQ(look(world, {.eye = {5, 5}}).area(), 100);
  const ShapeId block = world.add_solid({{5, 2}, {8, 2}, {8, 8}, {5, 8}}).value();
  EXPECT_EQ(look(world, {.eye = {5, 5}}).area(), 50);
  EXPECT_EQ(look(world, {.eye = {6, 5}}).area(), 18);
  EXPECT_EQ(look(world, {.eye = {6, 5}, .ignore = block}).area(), 50);
}

TEST(Sight, NoNeedleSlipsBetweenTilesThatShareACorner) {
  World world = make_room();
  world.add_solid({{4, 5}, {5, 5}, {5, 6}, {4, 6}}).value();
  world.add_solid({{5, 4}, {6, 4}, {6, 5}, {5, 5}}).value();
  EXPECT_TRUE(world.line_of_sight({2, 2}, {5, 5}));
  EXPECT_FALSE(world.line_of_sight({2, 2}, {8, 8}));
  EXPECT_EQ(world.raycast({{2, 2}, {1, 1}}).value().point, glm::vec2(5, 5));
  // In line with an edge of each, one on either side: the ray stops at the second.
  EXPECT_EQ(world.raycast({{1, 5}, {1, 0}}).value().point, glm::vec2(5, 5));
  // Grazing one alone, it goes on.
  EXPECT_EQ(world.raycast({{1, 6}, {1, 0}}).value().point, glm::vec2(10, 6));
}

TEST(Sight, HolesAndSelfCrossingsFollowTheEvenOddRule) {
  World world;
  const std::vector<glm::vec2> outline{{0, 0}, {9, 0}, {9, 9}, {0, 9}};
  const std::vector<std::vector<glm::vec2>> holes{{{3, 3}, {6, 3}, {6, 6}, {3, 6}}};
  const ShapeId ring = world.add_solid_with_holes(outline, holes).value();
  EXPECT_EQ(look(world, {.eye = {3, 4}}).area(), 9);
  EXPECT_EQ(world.raycast({{4, 4}, {1, 0}}).value().wall, 5U);
  EXPECT_FALSE(world.solid_at({4, 4}));
  EXPECT_EQ(world.solid_at({3, 4}), ring);
  const ShapeId bow = world.add_solid({{20, 0}, {24, 4}, {24, 0}, {20, 4}}).value();
  EXPECT_EQ(world.solid_at({21, 2}), bow);
  EXPECT_FALSE(world.solid_at({22, 1}));
  EXPECT_TRUE(world.line_of_sight({22, 2}, {22, 9}));
  EXPECT_FALSE(world.line_of_sight({22, 2}, {23, 2}));
}

TEST(Sight, EndsAtTheRangeTheConeOrTheCoordinateLimit) {
  const World open;
  const VisibilityPolygon all = look(open, {.eye = {3, 4}});
  EXPECT_EQ(all.area(), 0x1p50);
  EXPECT_EQ(all.edges()[0].kind, EdgeKind::limit);

  const VisibilityPolygon disc = look(open, {.range = 5});
  EXPECT_NEAR(disc.area(), 25 * pi, 0.002 * 25 * pi);
  EXPECT_EQ(disc.vertices()[0], glm::vec2(5, 0));
  EXPECT_TRUE(disc.contains({3, 4}));
  EXPECT_FALSE(disc.contains({3, std::nextafter(4.0F, 5.0F)}));
  EXPECT_NEAR(look(open, {.range = 5, .arc_tolerance = 1e-6F}).area(), 25 * pi, 3e-6 * 25 * pi);
  EXPECT_TRUE(look(open, {.range = 0}).empty());
  EXPECT_TRUE(look(open, {.cone = 0}).empty());

  const VisibilityPolygon cone = look(make_room(), {.eye = {5, 5}, .direction = 0, .cone = full_turn / 4});
  EXPECT_EQ(outline_of(cone), (std::vector<glm::vec2>{{5, 5}, {10, 0}, {10, 10}}));
}

TEST(Sight, AWallThatOnlyTouchesTheRangeIsNotAnEdge) {
  World world;
  world.add_line({-9, 5}, {9, 5}).value();
  world.add_line({3, -4}, {6, -8.5F}).value();
  std::vector<ShapeId> shapes;
  look(world, {.range = 5}).seen_shapes(shapes);
  EXPECT_TRUE(shapes.empty());
  look(world, {.range = std::nextafter(5.0F, 6.0F)}).seen_shapes(shapes);
  EXPECT_EQ(shapes.size(), 2U);
}

TEST(Sight, MasksOneWayWallsAndDoors) {
  for (const bool optimized : {false, true}) {
    World world = make_room();
    world.add_line({7, 0}, {7, 10}, {.layers = 2}).value();
    world.add_line({3, 0}, {3, 10}, {.one_way = true}).value();
    const ShapeId door = world.add_line({5, 0}, {5, 10}, {.enabled = false}).value();
    if (optimized) world.optimize();
    EXPECT_EQ(look(world, {.eye = {1, 5}}).area(), 70);
    EXPECT_EQ(look(world, {.eye = {4, 5}, .mask = 1}).area(), 70);
    world.set_enabled(door, true).value();
    EXPECT_EQ(look(world, {.eye = {4, 5}}).area(), 20);
    world.set_layers(door, 4).value();
    EXPECT_EQ(look(world, {.eye = {4, 5}, .mask = 3}).area(), 40);
  }
}

TEST(Sight, ARayReportsWhatItHit) {
  World world;
  const ShapeId slope = world.add_line({{-9, 9}, {0, 7}, {7, 0}}).value();
  const RayHit hit = world.raycast({.eye = {0, 0}, .direction = {3e-30F, 4e-30F}}).value();
  EXPECT_EQ(hit.shape, slope);
  EXPECT_EQ(hit.wall, 1U);
  EXPECT_FLOAT_EQ(hit.distance, 5);
  EXPECT_FLOAT_EQ(hit.point.x, 3);
  EXPECT_FLOAT_EQ(hit.normal.x, -std::sqrt(0.5F));
  EXPECT_FLOAT_EQ(hit.normal.y, -std::sqrt(0.5F));
  EXPECT_EQ(world.raycast({.direction = {3, 4}, .range = 5}).value().shape, slope);
  const RayHit miss = world.raycast({.direction = {3, 4}, .range = 2.5F}).value();
  EXPECT_FALSE(miss.shape);
  EXPECT_EQ(miss.point, glm::vec2(1.5F, 2));
}

TEST(Sight, ExposureIsTheShareOfAreaInView) {
  World world = make_room();
  world.add_line({5, 0}, {5, 5}).value();
  const VisibilityPolygon seen = look(world, {.eye = {1, 5}});  // All but the quarter x > 5, y < 5.
  EXPECT_EQ(seen.circle_exposure({2, 2}, 1), 1);
  EXPECT_EQ(seen.circle_exposure({8, 2}, 1), 0);
  EXPECT_NEAR(seen.circle_exposure({5, 5}, 2), 0.75, 1e-12);
  EXPECT_NEAR(seen.circle_exposure({8, 4.5F}, 1), 1.0 / 3 - std::sqrt(3.0) / (4 * pi), 1e-12);
  EXPECT_NEAR(seen.circle_exposure({5, 5}, 100), 75 / (1e4 * pi), 1e-12);
  EXPECT_EQ(seen.circle_exposure({8, 5}, 0), 1);
  EXPECT_EQ(seen.circle_exposure({2, 2}, -1), 0);

  EXPECT_EQ(seen.box_exposure({1, 0.3F}, {{2, 2}, 1}), 1);
  EXPECT_EQ(seen.box_exposure({1, 0.3F}, {{8, 2}, 1}), 0);
  EXPECT_EQ(seen.box_exposure({1, 2}, {{8, 4}}), 0.25);
  EXPECT_EQ(seen.box_exposure({2, 1}, {{8, 4}, full_turn / 4}), 0.25);
  EXPECT_NEAR(seen.box_exposure({1, 1}, {{8, 4}, full_turn / 8}), std::pow(std::sqrt(2.0) - 1, 2) / 4, 1e-7);
  EXPECT_GT(seen.box_exposure({2, 0.1F}, {{5, 5}, 0.5F}), 0.95);
  EXPECT_LT(seen.box_exposure({2, 0.1F}, {{5, 5}, -0.5F}), 0.55);
}

TEST(Sight, BadQueriesGiveAnErrorAndAnEmptyPolygon) {
  const World world = make_room();
  const float nan = std::nanf("");
  for (const VisibilityQuery& bad : std::vector<VisibilityQuery>{{.eye = {nan, 0}},
                                                                 {.eye = {0, 2e7F}},
                                                                 {.range = -1},
                                                                 {.range = nan},
                                                                 {.direction = INFINITY},
                                                                 {.cone = -1},
                                                                 {.cone = nan},
                                                                 {.arc_tolerance = 0}}) {
    VisibilityPolygon seen = look(world, {.eye = {5, 5}});
    EXPECT_FALSE(world.visibility(bad, seen));
    EXPECT_TRUE(seen.empty());
    EXPECT_FALSE(seen.contains({5, 5}));
  }
  EXPECT_EQ(look(world, {.eye = {5, 5}, .range = INFINITY, .cone = INFINITY}).area(), 100);
  EXPECT_FALSE(world.line_of_sight({5, 5}, {nan, 5}));
  EXPECT_FALSE(world.raycast({.direction = {0, 0}}));
  EXPECT_FALSE(world.raycast({.direction = {INFINITY, 0}}));
  EXPECT_FALSE(world.raycast({.range = -1}));
  EXPECT_FALSE(world.push_out({5, 5}, nan));
  EXPECT_DEATH(world.raycast({.eye = {nan, 0}}).value(), "");
}

}  // namespace
}  // namespace sightline::testing
