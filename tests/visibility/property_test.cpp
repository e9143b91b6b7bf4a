// Seeded comparisons with brute force, and the answers that CGAL and rational arithmetic gave.
#include <gtest/gtest.h>

#include "support/judge.hpp"
#include "support/large_scenes.hpp"
#include "support/test_data.hpp"
#include "support/trial.hpp"

namespace sightline::testing {
namespace {

TEST(Properties, StillScenesMatchBruteForce) {
  for (std::uint64_t seed = 0; seed < 1400; ++seed) ASSERT_NO_THROW(run_still_trial(seed)) << "seed " << seed;
}

TEST(Properties, AfterEveryEditAWorldAnswersLikeANewOne) {
  for (std::uint64_t seed = 0; seed < std::uint64_t{2} * terrain_count; ++seed) {
    ASSERT_NO_THROW(run_editing_trial(seed, 400)) << "seed " << seed;
  }
}

void expect_same_answers(const World& a, const World& b, const std::vector<glm::vec2>& eyes, float range) {
  VisibilityPolygon first;
  VisibilityPolygon second;
  for (std::size_t i = 1; i < eyes.size(); ++i) {
    const VisibilityQuery query{.eye = eyes[i], .range = i % 2 == 0 ? range : unlimited_range};
    a.visibility(query, first).value();
    b.visibility(query, second).value();
    ASSERT_NO_THROW(require_same(first, second)) << "eye " << i;
    const RayQuery ray{eyes[i], eyes[i - 1] - eyes[i] + glm::vec2(0.5F, 0)};
    ASSERT_EQ(a.raycast(ray).value().point, b.raycast(ray).value().point) << "eye " << i;
    if (i % 2 == 0) continue;
    ASSERT_EQ(a.line_of_sight(eyes[i], eyes[i - 1]), second.contains(eyes[i - 1])) << "eye " << i;
  }
}

TEST(Properties, MeshAndTreeAgreeOnLargeAwkwardLayouts) {
  for (std::size_t i = 0; i < cliff_names.size(); ++i) {
    SCOPED_TRACE(cliff_names[i]);
    const World loose = make_cliff(static_cast<Cliff>(i), 600);
    World meshed = loose;
    meshed.optimize();
    std::vector<glm::vec2> eyes = random_points(16, 1000);
    eyes.insert(eyes.end(), {{500, 500}, {500, 500}, {0, 500}});
    expect_same_answers(meshed, loose, eyes, 200);
    for (std::uint32_t index = 0; index < 600; index += 2) meshed.remove({index, 1}).value();
    World thinned = loose;
    for (std::uint32_t index = 0; index < 600; index += 2) thinned.remove({index, 1}).value();
    expect_same_answers(meshed, thinned, eyes, 200);
  }
}

TEST(Properties, LongWallsAmongManyCornersAgree) {
  // The long walls cut many edges of the mesh, and run through corners of the lattice.
  Dice dice(7);
  World loose;
  const auto lattice = [&] { return glm::vec2{dice.between(0, 60), dice.between(0, 60)}; };
  for (int i = 0; i < 40; ++i) loose.add_line({lattice(), lattice()}).value();
  for (int i = 0; i < 1500; ++i) {
    const glm::vec2 start = lattice();
    loose.add_line(start, start + glm::vec2{dice.between(-1, 1), dice.between(0, 1)} * 0.25F).value();
  }
  World meshed = loose;
  meshed.optimize();
  std::vector<glm::vec2> eyes(120);
  for (glm::vec2& eye : eyes) eye = lattice() + glm::vec2(0.5F * static_cast<float>(dice.between(0, 1)), 0);
  expect_same_answers(meshed, loose, eyes, 5);
}

TEST(Properties, CornersAlmostInLineWithTheEyeAgree) {
  // Each row of corners is off a ray by a few last bits, far less than a wave's keys can tell.
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Dice dice(seed);
    World loose;
    const glm::vec2 eye{dice.fraction(), dice.fraction()};
    for (int row = 0; row < 12; ++row) {
      const glm::vec2 along{dice.fraction() - 0.5F, dice.fraction() - 0.5F};
      for (int i = 1; i < 9; ++i) {
        const glm::vec2 corner = eye + along * static_cast<float>(i * 30);
        const glm::vec2 aside = glm::vec2(-along.y, along.x) * (dice.one_in(2) ? 0.5F : -0.5F);
        loose.add_line(corner, corner + aside, {.enabled = !dice.one_in(5)}).value();
      }
    }
    World meshed = loose;
    meshed.optimize();
    expect_same_answers(meshed, loose, {eye, eye, eye}, 70);
  }
}

void expect_known_areas(const Case& known) {
  const World loose = known.world();
  World meshed = loose;
  meshed.optimize();
  VisibilityPolygon seen;
  VisibilityPolygon seen_loose;
  for (const Case::Answer& answer : known.answers) {
    meshed.visibility({.eye = answer.eye}, seen).value();
    loose.visibility({.eye = answer.eye}, seen_loose).value();
    ASSERT_NEAR(seen.area(), answer.area, answer.tolerance)
        << known.name << " at " << answer.eye.x << "," << answer.eye.y;
    ASSERT_NO_THROW(require_same(seen, seen_loose)) << known.name;
  }
}

TEST(KnownAnswers, AwkwardCases) {
  if (!has_test_data()) GTEST_SKIP() << "SIGHTLINE_TEST_DATA is not set";
  const std::vector<Case> cases = load_awkward_cases();
  ASSERT_FALSE(cases.empty());
  for (const Case& known : cases) expect_known_areas(known);
}

TEST(KnownAnswers, RealMaps) {
  if (!has_test_data()) GTEST_SKIP() << "SIGHTLINE_TEST_DATA is not set";
  for (const char* name : map_names) {
    const Case map = load_map(name);
    ASSERT_EQ(map.answers.size(), 2000U);
    expect_known_areas(map);
  }
}

}  // namespace
}  // namespace sightline::testing
