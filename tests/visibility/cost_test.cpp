// What queries cost, counted in work and never in time; and queries from several threads.
#include <gtest/gtest.h>

#include <atomic>
#include <thread>

#include "support/judge.hpp"
#include "support/large_scenes.hpp"
#include "visibility/outline/polygon_data.hpp"
#include "visibility/rooms.hpp"

namespace sightline::testing {
namespace {

struct MeanCost {
  double steps = 0;
  double vertices = 0;
};

/// For eyes within a square.
MeanCost mean_cost(const World& world, float size, float range) {
  VisibilityPolygon seen;
  MeanCost mean;
  for (const glm::vec2 eye : random_points(200, size)) {
    world.visibility({.eye = eye, .range = range}, seen).value();
    const detail::Work& work = detail::Access::data(seen)->work;
    mean.steps += (work.splits + work.boxes + work.cuts) / 200.0;
    mean.vertices += static_cast<double>(seen.vertices().size()) / 200;
  }
  return mean;
}

TEST(Cost, FollowsWhatIsSeenAndNotTheSizeOfTheWorld) {
  World small = make_town(2500);
  World large = make_town(40000);
  const auto expect_alike = [&](float range) {
    const MeanCost little = mean_cost(small, town_size(2500), range);
    const MeanCost much = mean_cost(large, town_size(40000), range);
    EXPECT_LT(much.steps / much.vertices, 2 * little.steps / little.vertices);
  };
  expect_alike(20);
  expect_alike(unlimited_range);
  small.optimize();
  large.optimize();
  expect_alike(20);
  expect_alike(unlimited_range);
}

TEST(Cost, TheFarSidesOfALooseShapeAreNotCutIn) {
  World world;
  const ShapeId crate = world.add_box({1, 1}).value();
  world.set_transform(crate, {{9, 0}}).value();
  world.add_loop({{-9, -2}, {-9, 2}, {-5, 2}, {-7, 0}, {-5, -2}}).value();
  VisibilityPolygon seen = look(world, {.range = 20});
  EXPECT_EQ(detail::Access::data(seen)->work.cuts, 3U);
}

TEST(Cost, ADugOutLevelLeavesNothingToWalkThrough) {
  World world;
  const ShapeId grid = add_random_grid(world, 64, 2);
  world.optimize();
  for (int i = 0; i < 64 * 63; ++i) world.set_tile(grid, {i % 64, i / 64}, false).value();
  EXPECT_LT(mean_cost(world, 30, 25).steps, 40);
}

TEST(Cost, AWalkAmongThinTrianglesIsGivenUpForTheTrees) {
  World world = make_cliff(Cliff::row, 2000);
  world.optimize();
  VisibilityPolygon seen = look(world, {.eye = {300, 700}});
  EXPECT_EQ(detail::Access::data(seen)->work.splits, 0U);
  EXPECT_NO_THROW(require_same(seen, look(make_cliff(Cliff::row, 2000), {.eye = {300, 700}})));
}

TEST(Cost, AWalkTooLongForAWaveGoesDepthFirstToTheSameAnswer) {
  World loose = make_cliff(Cliff::pillars, 4000);
  for (std::uint32_t index = 0; index < 4000; index += 9) loose.set_enabled({index, 1}, false).value();
  World meshed = loose;
  meshed.optimize();
  for (const VisibilityQuery& query :
       {VisibilityQuery{.eye = {300, 700}}, VisibilityQuery{.eye = {500, 500}, .range = 450},
        VisibilityQuery{.eye = {400, 600}, .direction = 1, .cone = 5}}) {
    VisibilityPolygon seen = look(meshed, query);
    EXPECT_GT(detail::Access::data(seen)->work.splits, 4096U);
    EXPECT_NO_THROW(require_same(seen, look(loose, query)));
  }
}

TEST(Cost, TheTreeStaysShallowWhateverTheOrderOfWalls) {
  for (std::size_t i = 0; i < cliff_names.size(); ++i) {
    const World world = make_cliff(static_cast<Cliff>(i), 8192);
    EXPECT_LE(detail::Access::data(world).walls.loose().root().height, 3 * 13) << cliff_names[i];
  }
}

TEST(ConcurrentQueries, GiveTheAnswersOfOneThread) {
  const World world = town_with_movers();
  const std::vector<glm::vec2> eyes = random_points(100, town_size(4000));
  std::vector<VisibilityPolygon> expected;
  expected.reserve(eyes.size());
  for (const glm::vec2 eye : eyes) expected.push_back(look(world, {.eye = eye, .range = 50}));
  std::atomic<int> right = 0;
  const auto ask_all = [&] {
    VisibilityPolygon seen;
    for (std::size_t i = 0; i < eyes.size(); ++i) {
      world.visibility({.eye = eyes[i], .range = 50}, seen).value();
      require_same(seen, expected[i]);
      const RayHit hit = world.raycast({eyes[i], {1, 0}, 9}).value();
      const glm::vec2 near = eyes[i] + glm::vec2(9, 0);
      right += world.line_of_sight(eyes[i], near) == !hit.shape && expected[i].contains(near) == !hit.shape &&
               !world.solid_at(world.push_out(eyes[i], 0.1F).value()) &&
               !world.changed_since(world.revision(), seen.bounds());
    }
  };
  std::array<std::thread, 4> threads;
  for (std::thread& thread : threads) thread = std::thread(ask_all);
  for (std::thread& thread : threads) thread.join();
  EXPECT_EQ(right, 400);
}

}  // namespace
}  // namespace sightline::testing
