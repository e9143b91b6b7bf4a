// The calls for crowds give what the single calls do.
#include <gtest/gtest.h>

#include <limits>

#include "support/random_scene.hpp"

namespace sightline::testing {
namespace {

World any_world(Dice& dice, SceneDice& scene) {
  World world;
  for (int i = dice.between(0, 14); i > 0; --i) scene.shape().add_to(world);
  if (dice.one_in(2)) world.optimize();
  return world;
}

TEST(Batches, CirclesAreSeenIfAnyOfThemIsExposed) {
  VisibilityPolygon polygon;
  std::array<int, 2> tally{};
  for (int seed = 0; seed < 2000; ++seed) {
    Dice dice(seed);
    SceneDice scene(dice, static_cast<Terrain>(seed % terrain_count));
    const World world = any_world(dice, scene);
    const std::vector<VisibilityQuery> eyes{scene.query(), scene.query(), {scene.eye()}};
    std::vector<glm::vec2> centers(60);
    std::vector<float> radii(centers.size());
    for (glm::vec2& center : centers) center = scene.eye();
    // Whole units just touch the walls of a lattice.
    for (float& radius : radii)
      radius =
          scene.unit() * (dice.one_in(2) ? 0.5F * static_cast<float>(dice.between(0, 3)) : dice.fraction());
    for (float& radius : radii) radius = std::min(radius, coordinate_limit);
    std::vector<std::uint8_t> seen(eyes.size() * centers.size(), 7);
    world.see_circles(eyes, centers, radii, seen, polygon).value();
    for (std::size_t i = 0; i < seen.size(); ++i) {
      const std::size_t circle = i % centers.size();
      if (circle == 0) world.visibility(eyes[i / centers.size()], polygon).value();
      ASSERT_EQ(seen[i], polygon.circle_exposure(centers[circle], radii[circle]) > 0) << seed << ", " << i;
      ++tally[seen[i]];
    }
  }
  EXPECT_GT(std::min(tally[0], tally[1]), 50000);
}

TEST(Batches, LinesAndRaysAreTheSingleOnes) {
  for (int seed = 0; seed < 200; ++seed) {
    Dice dice(seed);
    SceneDice scene(dice, static_cast<Terrain>(seed % terrain_count));
    const World world = any_world(dice, scene);
    const VisibilityQuery like = scene.query();
    const Filter filter{.mask = like.mask};
    std::vector<glm::vec2> eyes(seed % 2 == 0 ? 1 : 20);
    std::vector<glm::vec2> targets(20);
    std::vector<glm::vec2> ways(20);
    for (glm::vec2& eye : eyes) eye = scene.eye();
    for (glm::vec2& target : targets) target = scene.eye();
    for (glm::vec2& way : ways) way = glm::vec2{dice.between(-3, 3), 2 * dice.between(-1, 1) + 1};
    std::array<std::uint8_t, 20> clear{};
    std::array<float, 20> distances{};
    world.lines_of_sight(eyes, targets, clear, filter).value();
    world.ray_distances(eyes, ways, like.range, distances, filter).value();
    for (std::size_t i = 0; i < 20; ++i) {
      const glm::vec2 eye = eyes[i % eyes.size()];
      ASSERT_EQ(clear[i], world.line_of_sight(eye, targets[i], filter)) << seed;
      ASSERT_EQ(distances[i], world.raycast({eye, ways[i], like.range, like.mask}).value().distance) << seed;
    }
  }
}

TEST(Batches, BadInputIsNamedAndLeavesTheAnswers) {
  const World world;
  VisibilityPolygon scratch;
  const float nan = std::numeric_limits<float>::quiet_NaN();
  const std::vector<glm::vec2> two{{1, 0}, {0, 0}};
  const std::vector<glm::vec2> bad{{1, 0}, {nan, 0}};
  const std::vector<VisibilityQuery> eye(1);
  const std::vector<VisibilityQuery> eyes{{}, {.range = -1}};
  std::vector<std::uint8_t> answers(2, 7);
  std::vector<float> distances(2, 7);
  const std::pair<Result<void>, const char*> cases[] = {
      {world.see_circles(eye, bad, std::array{1.0F}, answers, scratch), "centers[1]"},
      {world.see_circles(eye, two, std::array{1.0F, nan}, answers, scratch), "radii[1]"},
      {world.see_circles(eye, two, {}, answers, scratch), "one radius"},
      {world.see_circles(eyes, two, std::array{1.0F}, answers, scratch), "an answer for each"},
      {world.see_circles(eyes, std::span(two).first(1), std::array{1.0F}, answers, scratch),
       "eyes[1]: the range"},
      {world.lines_of_sight(bad, two, answers), "eyes[1]"},
      {world.lines_of_sight({}, two, answers), "one eye"},
      {world.lines_of_sight(two, two, answers, {.height = -1}), "height"},
      {world.ray_distances(two, two, 5, distances), "ray 1: the direction"},
      {world.ray_distances(two, two, nan, distances), "range"}};
  for (const auto& [result, words] : cases) {
    ASSERT_FALSE(result) << words;
    EXPECT_NE(result.error().message.find(words), std::string::npos) << result.error().message;
  }
  EXPECT_EQ(answers, std::vector<std::uint8_t>(2, 7));
  EXPECT_EQ(distances, std::vector<float>(2, 7));
}

}  // namespace
}  // namespace sightline::testing
