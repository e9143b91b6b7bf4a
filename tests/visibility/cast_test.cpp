// Rays and moving circles, used as a game uses them.
#include <gtest/gtest.h>

#include <cmath>
#include <glm/geometric.hpp>

#include "support/large_scenes.hpp"
#include "visibility/rooms.hpp"

namespace sightline::testing {
namespace {

/// A small town, walled in by a slanted loop with one sharp corner.
World walled_town() {
  World world = make_town(100);
  world.add_loop({{-30.3F, -7.1F}, {400.7F, -1.3F}, {55.1F, 61.9F}, {-9.7F, 70.3F}}).value();
  world.optimize();
  return world;
}

TEST(Casts, ARicochetNeverSticksOrEscapes) {
  const World world = walled_town();
  RayQuery ray{.eye = {0, 0}, .direction = {0.3F, 0.7F}};
  int points_in_solids = 0;
  for (int bounce = 0; bounce < 20000; ++bounce) {
    const RayHit hit = world.raycast(ray).value();
    ASSERT_TRUE(hit.shape && hit.distance > 0) << bounce;
    ASSERT_FALSE(world.solid_at(hit.clear_point)) << bounce;
    ASSERT_LT(glm::distance(hit.point, hit.clear_point), 1e-3F) << bounce;
    points_in_solids += world.solid_at(hit.point) ? 1 : 0;
    ray = {hit.clear_point, glm::reflect(ray.direction, hit.normal)};
  }
  EXPECT_GT(points_in_solids, 1000);
}

TEST(Casts, ARayIntoASharpCornerComesToRestInsideIt) {
  const World world = walled_town();
  const glm::vec2 eye(300.7F, 5);
  const RayHit hit = world.raycast({eye, glm::vec2(400.7F, -1.3F) - eye}).value();
  EXPECT_TRUE(world.line_of_sight(eye, hit.clear_point));
  EXPECT_LT(glm::distance(hit.clear_point, {400.7F, -1.3F}), 0.01F);
}

TEST(Casts, AllHitsComeInOrderAndAGrazeIsNone) {
  World world = make_room();
  const ShapeId far_box = world.add_box({1, 1}, {.transform = {{7, 5}}}).value();
  const ShapeId near_box = world.add_box({1, 1}, {.transform = {{5, 5}}}).value();
  world.add_box({0.5F, 0.5F}, {.transform = {{2, 5.5F}}}).value();
  std::vector<RayHit> hits;
  world.raycast_all({.eye = {1, 5}, .range = 8}, hits).value();
  std::vector<std::pair<ShapeId, float>> found;
  found.reserve(hits.size());
  for (const RayHit& hit : hits) found.emplace_back(hit.shape, hit.distance);
  EXPECT_EQ(found, (std::vector<std::pair<ShapeId, float>>{
                       {near_box, 3}, {far_box, 5}, {near_box, 5}, {far_box, 7}}));
}

TEST(Casts, ACircleStopsAtAWallOrACornerAndMayLeaveEither) {
  World world = make_room();
  const ShapeId box = world.add_box({1, 1}, {.transform = {{7, 5}}}).value();
  const RayHit square_on = world.circle_cast({.eye = {2, 5}}, 1).value();
  EXPECT_EQ(square_on.shape, box);
  EXPECT_EQ(square_on.distance, 3);
  EXPECT_EQ(square_on.point, glm::vec2(6, 5));
  EXPECT_EQ(square_on.normal, glm::vec2(-1, 0));
  const RayHit corner = world.circle_cast({.eye = {2, 6.75F}}, 1.25F).value();
  EXPECT_EQ(corner.distance, 3);
  EXPECT_EQ(corner.point, glm::vec2(6, 6));
  EXPECT_EQ(world.circle_cast({.eye = {2, 7}}, 1).value().distance, 7);
  EXPECT_EQ(world.circle_cast({.eye = {5.5F, 5}}, 1).value().distance, 0);
  EXPECT_EQ(world.circle_cast({.eye = {5.5F, 5}, .direction = {-1, 0}, .range = 2}, 1).value().clear_point,
            glm::vec2(3.5F, 5));
}

/// Moves, and spends what is left of the move along whatever it hits.
glm::vec2 move_and_slide(const World& world, glm::vec2 at, glm::vec2 move, float radius) {
  for (int slide = 0; slide < 3 && glm::length(move) > 1e-6F; ++slide) {
    const RayHit hit = world.circle_cast({at, move, glm::length(move)}, radius).value();
    at = hit.clear_point;
    if (!hit.shape) break;
    move *= 1 - hit.distance / glm::length(move);
    move -= hit.normal * glm::dot(move, hit.normal);
  }
  return at;
}

TEST(Casts, ACircleSlidesAlongASlantedRowWithoutCatching) {
  for (const float angle : {0.0F, 0.3F, 1.1F, 2.9F}) {
    const glm::vec2 along(std::cos(angle), std::sin(angle));
    const glm::vec2 out(-along.y, along.x);
    World world;
    for (int i = 0; i < 60; ++i)
      world.add_box({0.5F, 0.5F}, {.transform = {along * static_cast<float>(i) + 100.0F, angle}}).value();
    glm::vec2 at = out + 100.0F;
    for (int frame = 0; frame < 500; ++frame) at = move_and_slide(world, at, (along - out) * 0.1F, 0.4F);
    EXPECT_NEAR(glm::dot(at - 100.0F, along), 50, 0.05) << angle;
  }
}

TEST(Casts, AWanderingCircleNeverSinksIntoAWall) {
  const World world = walled_town();
  Dice dice(5);
  glm::vec2 at(0, 0);
  float travelled = 0;
  for (int frame = 0; frame < 5000; ++frame) {
    const glm::vec2 to =
        move_and_slide(world, at, glm::vec2{dice.fraction() - 0.5F, dice.fraction() - 0.5F} * 9.0F, 0.7F);
    travelled += glm::distance(at, to);
    at = to;
    ASSERT_EQ(world.push_clear(at, 0.7F).value(), at) << frame;
  }
  EXPECT_GT(travelled, 10000);
}

TEST(Casts, PushClearMindsLinesAndLoops) {
  const World world = make_room();
  EXPECT_EQ(world.push_out({0.25F, 9.5F}, 1).value(), glm::vec2(0.25F, 9.5F));
  EXPECT_EQ(world.push_clear({0.25F, 9.5F}, 1).value(), glm::vec2(1, 9));
}

TEST(Casts, AShapeIsSeenThroughASlitThoughNoCornerIs) {
  World world;
  world.add_line({2, -9}, {2, -0.01F}).value();
  world.add_line({2, 0.01F}, {2, 9}).value();
  const ShapeId thief = world.add_box({1, 1}, {.transform = {{6, 0}}, .layers = 2}).value();
  EXPECT_TRUE(world.is_seen(thief, look(world, {.range = 5, .mask = 1})));
  EXPECT_FALSE(world.is_seen(thief, look(world, {.range = 4.999F, .mask = 1})));
  EXPECT_FALSE(world.is_seen(thief, look(world, {.eye = {0, 3}, .mask = 1})));
  EXPECT_FALSE(world.is_seen({}, look(world, {})));
}

TEST(ResultDeathTest, TheValueOfAFailurePrintsTheError) {
  World world;
  EXPECT_DEATH(world.add_box({-1, 1}).value(), "half size is negative");
  EXPECT_DEATH(world.remove({}).value(), "names no shape");
}

}  // namespace
}  // namespace sightline::testing
