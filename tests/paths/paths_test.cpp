#include <gtest/gtest.h>

#include <fstream>
#include <glm/geometric.hpp>
#include <thread>

#include "paths/path_trial.hpp"
#include "support/large_scenes.hpp"
#include "support/test_data.hpp"

namespace sightline::testing {
namespace {

/// Each seed is a scene, with four rounds of edits and checks. SIGHTLINE_SEEDS sets how many there are.
void run_trials(int usual, std::string (PathTrial::*check)(), const std::vector<Terrain>& terrains) {
  const char* asked = std::getenv("SIGHTLINE_SEEDS");
  const int seeds = asked != nullptr ? std::atoi(asked) : usual;
  int turned = 0;
  for (int seed = 0; seed < seeds; ++seed) {
    Dice dice(seed);
    PathTrial trial(dice, terrains[seed % terrains.size()]);
    std::string fault;
    for (int step = 0; step < 4 && fault.empty(); ++step) {
      for (int edit = 0; edit < (step == 0 ? 8 : 2); ++edit) trial.edit();
      fault = (trial.*check)();
    }
    EXPECT_EQ(fault, "") << "seed " << seed;
    turned += trial.paths_that_turned();
  }
  if (check != &PathTrial::check_others) {
    EXPECT_GT(turned, seeds / 2);
  }
}

TEST(Paths, OfAPointMatchBruteForce) {
  using enum Terrain;
  run_trials(1000, &PathTrial::check_point, {lattice, far, tiny, huge, nudged, grazing, soup});
}

// On the tiny terrain a body is no wider than the steps of its coordinates.
TEST(Paths, OfACircleKeepClearAndAreShortest) {
  using enum Terrain;
  run_trials(120, &PathTrial::check_circle, {lattice, far, huge, nudged, grazing, soup});
}

TEST(Paths, NearestPlacesDistancesAndCoverAgreeWithSinglePaths) {
  using enum Terrain;
  run_trials(200, &PathTrial::check_others, {lattice, far, nudged, soup});
}

TEST(Paths, MatchThePublishedLengths) {
  if (!has_test_data()) GTEST_SKIP() << "SIGHTLINE_TEST_DATA is not set";
  World world = load_map("iron-harvest").world();
  world.optimize();
  std::ifstream file(std::string(std::getenv("SIGHTLINE_TEST_DATA")) + "/maps/iron-harvest.paths");
  PathFinder finder;
  Path path;
  int count = 0;
  glm::vec2 from;
  glm::vec2 to;
  char comma = 0;
  for (double length = 0;
       file >> from.x >> comma >> from.y >> comma >> to.x >> comma >> to.y >> comma >> length; ++count) {
    ASSERT_TRUE(finder.find(world, {from}, to, path));
    EXPECT_NEAR(path.length, length, 1e-4 * length) << "line " << count + 1;
  }
  EXPECT_EQ(count, 998);
}

/// A room from 0,0 to 10,10 with a door in the middle of its right side.
struct PathsInARoom : ::testing::Test {
  World world;
  ShapeId walls =
      world.add_line(std::vector<glm::vec2>{{10, 6}, {10, 10}, {0, 10}, {0, 0}, {10, 0}, {10, 4}}).value();
  ShapeId door = world.add_line(std::vector<glm::vec2>{{10, 4}, {10, 6}}).value();
  PathFinder finder;
  Path path;

  bool reaches(const PathQuery& query, glm::vec2 to) {
    return finder.find(world, query, to, path) && path.reaches;
  }
};

TEST_F(PathsInARoom, FollowTheDoorAndTheBodysWidth) {
  EXPECT_FALSE(reaches({{2, 2}}, {15, 1}));
  EXPECT_TRUE(path.points.empty());
  EXPECT_TRUE(reaches({.from = {2, 2}, .ignore = door}, {15, 1}));
  world.set_enabled(door, false);
  EXPECT_TRUE(reaches({{2, 2}}, {15, 1}));
  EXPECT_EQ(path.points, (std::vector<glm::vec2>{{2, 2}, {10, 4}, {15, 1}}));
  EXPECT_TRUE(reaches({{2, 2}, 1}, {15, 1}));
  EXPECT_FALSE(reaches({{2, 2}, 1.01F}, {15, 1}));
}

TEST_F(PathsInARoom, PassOverLowWallsAtTheirHeight) {
  world.set_heights(door, 0, 1);
  EXPECT_FALSE(reaches({{2, 5}}, {15, 5}));
  EXPECT_TRUE(reaches({.from = {2, 5}, .height = 2}, {15, 5}));
}

TEST_F(PathsInARoom, EndAtTheNearestPlaceIfAsked) {
  EXPECT_FALSE(reaches({.from = {2, 2}, .radius = 1, .nearest = true}, {15, 7}));
  ASSERT_FALSE(path.points.empty());
  EXPECT_LT(glm::distance(path.points.back(), {9, 7}), 1e-3);
}

TEST_F(PathsInARoom, StepClearOfAWallThatTheyStartIn) {
  ASSERT_TRUE(reaches({{0.25F, 5}, 1}, {5, 5}));
  EXPECT_EQ(path.points.front(), glm::vec2(0.25F, 5));
  EXPECT_NEAR(path.length, 4.75, 1e-3);
}

TEST_F(PathsInARoom, RefuseBadInputAndLeaveNoPath) {
  const float nan = std::numeric_limits<float>::quiet_NaN();
  const std::vector<std::pair<PathQuery, std::string>> cases{{{{nan, 0}}, "from"},
                                                             {{.radius = -1}, "radius"},
                                                             {{.radius = nan}, "radius"},
                                                             {{.max_length = -1}, "max_length"},
                                                             {{.height = nan}, "height"}};
  for (const auto& [query, word] : cases) {
    ASSERT_TRUE(reaches({{2, 2}}, {3, 3}));
    const Result<void> found = finder.find(world, query, {3, 3}, path);
    ASSERT_FALSE(found);
    EXPECT_TRUE(found.error().message.starts_with(word)) << found.error().message;
    EXPECT_TRUE(path.points.empty());
  }
  EXPECT_FALSE(finder.find(world, {}, {1e9F, 0}, path));
  EXPECT_FALSE(finder.distances(world, {}, std::vector<glm::vec2>(2, {1, 1}), {}));
  EXPECT_FALSE(finder.find_cover(world, {}, {.range = -1}, path));
}

TEST(Paths, SayQuicklyThatAGoalInALargeWorldIsShutIn) {
  World world = make_town(40000);
  world.add_loop(std::vector<glm::vec2>{{499, 499}, {501, 499}, {501, 501}, {499, 501}}).value();
  PathFinder finder;
  Path path;
  ASSERT_TRUE(finder.find(world, {{400, 400}}, {500, 500}, path));
  EXPECT_FALSE(path.reaches);
  EXPECT_LT(finder.stats().corners_visited, 5000U);
}

TEST(Paths, KeepToTheirCapAndAgreeAcrossThreads) {
  const World world = town_with_movers();
  const std::vector<glm::vec2> places = random_points(20, town_size(4000) / 2);
  const auto walk = [&](std::size_t cap, std::vector<glm::vec2>& points) {
    PathFinder finder(cap);
    Path path;
    for (std::size_t i = 1; i < places.size(); ++i) {
      EXPECT_TRUE(
          finder.find(world, {.from = places[i - 1], .radius = 0.25F, .nearest = true}, places[i], path));
      EXPECT_LE(finder.stats().kept_bytes, cap);
      points.insert(points.end(), path.points.begin(), path.points.end());
    }
  };
  std::array<std::vector<glm::vec2>, 2> points;
  std::thread other([&] { walk(400000, points[0]); });
  walk(PathFinder::usual_bytes, points[1]);
  other.join();
  EXPECT_GT(points[0].size(), 3 * places.size());
  EXPECT_EQ(points[0], points[1]);
}

}  // namespace
}  // namespace sightline::testing
