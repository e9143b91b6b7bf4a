#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <sightline/geometry.hpp>

#include "geometry/exact.hpp"
#include "geometry/trig.hpp"
#include "support/big_int.hpp"
#include "support/random_scene.hpp"

namespace sightline::testing {
namespace {

IntersectionKind kind_of(const Segment& a, const Segment& b) { return intersect(a, b).value().kind; }

TEST(Lines, HaveTheStatedCoefficientsAndMeetWhereTheyShould) {
  const Line line = line_through({1, 2}, {4, 8});
  EXPECT_EQ(line.a, 6);
  EXPECT_EQ(line.b, -3);
  EXPECT_EQ(line.c, 0);
  const Line other = line_through({0, 7}, {5, 2});
  EXPECT_EQ(other.c, -35);
  EXPECT_EQ(determinant(line, other), -45);
  EXPECT_EQ(intersect(line, other), glm::dvec2(7.0 / 3, 14.0 / 3));
  EXPECT_FALSE(intersect(line, line_through({0, 1}, {1, 3})));
}

TEST(Lines, NearlyParallelOnesAreNotParallel) {
  // Both products round to 2^60.
  const Line first{0x1p30 + 1, 0x1p30, 1};
  const Line second{0x1p30, 0x1p30 - 1, 1};
  EXPECT_EQ(determinant(first, second), -1);
  EXPECT_EQ(intersect(first, second), glm::dvec2(1, -1));
}

TEST(Segments, EveryWayOfMeetingIsToldApart) {
  const Segment wall{{0, 0}, {4, 4}};
  EXPECT_EQ(kind_of(wall, {{0, 4}, {4, 0}}), IntersectionKind::crossing);
  EXPECT_EQ(kind_of(wall, {{0, 4}, {2, 2}}), IntersectionKind::touch);
  EXPECT_EQ(kind_of(wall, {{4, 4}, {6, 6}}), IntersectionKind::touch);
  EXPECT_EQ(kind_of(wall, {{0, 4}, {1, 3}}), IntersectionKind::apart);
  EXPECT_EQ(kind_of(wall, {{4, 6}, {6, 4}}), IntersectionKind::apart);
  EXPECT_EQ(kind_of(wall, {{0, 1}, {4, 5}}), IntersectionKind::parallel);
  EXPECT_EQ(kind_of(wall, {{5, 5}, {6, 6}}), IntersectionKind::parallel);
  EXPECT_EQ(kind_of(wall, {{2, 2}, {2, 2}}), IntersectionKind::zero_length);
  const Intersection shared = intersect(wall, {{9, 9}, {3, 3}}).value();
  EXPECT_EQ(shared.kind, IntersectionKind::overlap);
  EXPECT_EQ(shared.point, glm::dvec2(3, 3));
  EXPECT_EQ(shared.end, glm::dvec2(4, 4));
  EXPECT_EQ(intersect(wall, {{0, 0}, {std::nanf(""), 0}}).error().code, ErrorCode::bad_coordinate);
}

TEST(Segments, NoCrossingOfAVerticalWallIsMissed) {
  Dice dice(1);
  for (int i = 0; i < 20000; ++i) {
    const float x = 100 + 1000 * dice.fraction();
    const Segment across{{99 * dice.fraction(), 1 + 700 * dice.fraction()},
                         {1200, 1 + 700 * dice.fraction()}};
    const Intersection met = intersect({{x, 0}, {x, 720}}, across).value();
    ASSERT_EQ(met.kind, IntersectionKind::crossing);
    ASSERT_EQ(met.point.x, x);
    const double share = (double{x} - across.from.x) / (double{across.to.x} - across.from.x);
    ASSERT_NEAR(met.point.y, across.from.y + share * (double{across.to.y} - across.from.y), 1e-7);
  }
}

TEST(Orientation, IsExactWhereDoublesAreNot) {
  Dice dice(2);
  SceneDice scene(dice, Terrain::grazing);
  const auto units = [](float to, float from) {
    return BigInt(std::llrint(to * 0x1p28) - std::llrint(from * 0x1p28));
  };
  int misled = 0;
  for (int i = 0; i < 50000; ++i) {
    const std::array<glm::vec2, 3> points{scene.eye(), scene.eye(), scene.eye()};
    const auto [a, b, c] = points;
    const int exact = (units(b.x, a.x) * units(c.y, a.y) - units(b.y, a.y) * units(c.x, a.x)).sign();
    ASSERT_EQ(orientation(a, b, c), exact);
    const glm::dvec2 p = glm::dvec2(b) - glm::dvec2(a);
    const glm::dvec2 q = glm::dvec2(c) - glm::dvec2(a);
    if (exact != 0 && p.x * q.y == p.y * q.x) ++misled;
  }
  EXPECT_GT(misled, 100) << "the points are too easy to test anything";
}

TEST(Orientation, OnSegmentCountsTheEndsAndNothingBeyond) {
  const Segment wall{{1, 1}, {7, 4}};
  EXPECT_TRUE(on_segment({3, 2}, wall));
  EXPECT_TRUE(on_segment({7, 4}, wall));
  EXPECT_FALSE(on_segment({9, 5}, wall));
  EXPECT_FALSE(on_segment({3, std::nextafter(2.0F, 3.0F)}, wall));
  EXPECT_TRUE(on_segment({1, 1}, {{1, 1}, {1, 1}}));
  EXPECT_FALSE(on_segment({1, 2}, {{1, 1}, {1, 1}}));
}

TEST(Coordinates, AreRoundedToTheGridWithTiesToEven) {
  EXPECT_EQ(detail::snap(0x1p-29), 0);
  EXPECT_EQ(detail::snap(3 * 0x1p-29), 0x1p-27F);
  EXPECT_EQ(detail::snap(-5 * 0x1p-29), -0x1p-27F);
  EXPECT_EQ(detail::snap(0.1F), 0.1F);
  EXPECT_TRUE(within_limit({coordinate_limit, -coordinate_limit}));
  EXPECT_FALSE(within_limit({0, coordinate_limit + 2}));
  EXPECT_FALSE(within_limit({std::numeric_limits<float>::quiet_NaN(), 0}));
}

TEST(ExactSign, DecidesDegreeSixAtTheLargestSizes) {
  const double big = 0x1p25 - 0x1p-28;
  for (const int sign : {-1, 0, 1}) {
    const double tiny = sign * 0x1p-28;
    EXPECT_EQ(detail::exact_sign([&]<class Number>() {
                const Number cube = Number(-big) * Number(big) * Number(big);
                const Number step(0x1p-28);
                return cube * cube + Number(tiny) * step * step * step * step * step - cube * cube;
              }),
              sign);
  }
}

TEST(Rectangles, IntersectWhicheverWayUpTheyAre) {
  EXPECT_TRUE(intersects({{3, 2}, {5, 1}}, {{1, 3}, {4, 1}}));
  EXPECT_TRUE(intersects({{5, -2}, {3, -1}}, {{1, -3}, {4, -1}}));
  const Rect unit({0, 0}, {1, 1});
  for (const glm::vec2 step : {glm::vec2(1, 0), glm::vec2(-1, 0), glm::vec2(0, 1), glm::vec2(0, -1)}) {
    EXPECT_FALSE(intersects(unit, {unit.min + step, unit.max + step}));
    EXPECT_TRUE(touches(unit, {unit.min + step, unit.max + step}));
    EXPECT_FALSE(touches(unit, {unit.min + step * 1.5F, unit.max + step * 1.5F}));
  }
}

TEST(Trigonometry, AgreesWithTheCLibraryAndKeepsQuarterTurnsExact) {
  for (int i = -2000; i <= 2000; ++i) {
    const double angle = i * 0.0123;
    const detail::Vec unit = detail::unit_at(angle);
    ASSERT_NEAR(unit.x, std::cos(angle), 1e-14);
    ASSERT_NEAR(unit.y, std::sin(angle), 1e-14);
    ASSERT_NEAR(detail::angle_of(unit), std::atan2(unit.y, unit.x), 1e-14);
  }
  EXPECT_EQ(detail::unit_at(full_turn / 4), (detail::Vec{0, 1}));
  EXPECT_EQ(detail::unit_at(-full_turn / 2), (detail::Vec{-1, 0}));
}

}  // namespace
}  // namespace sightline::testing
