// The log of where edits were.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "support/large_scenes.hpp"
#include "visibility/world/world_data.hpp"

namespace sightline::testing {
namespace {

TEST(Changes, AreReportedOnlyWhereTheyHappened) {
  World world;
  const ShapeId crate = world.add_box({1, 1}).value();
  const ShapeId grid = world.add_grid({9, 9}, {}, {.transform = {{100, 0}}}).value();
  const Rect here({-2, -2}, {2, 2});
  const Rect between({9, -2}, {11, 2});
  const Rect there({19, -2}, {21, 2});
  EXPECT_TRUE(world.changed_since({}, here));

  Revision moment = world.revision();
  world.optimize();
  world.set_user_data(crate, 1).value();
  world.set_transform(crate, {}).value();
  EXPECT_FALSE(world.changed_since(moment, here));
  world.set_transform(crate, {{20, 0}}).value();
  EXPECT_TRUE(world.changed_since(moment, here) && world.changed_since(moment, there));
  EXPECT_FALSE(world.changed_since(moment, between));

  const auto expect_change = [&](const Result<void>& edit, const Rect& area) {
    EXPECT_TRUE(edit && world.changed_since(moment, area));
    EXPECT_FALSE(world.changed_since(moment, here) || world.changed_since(moment, {{107, 7}, {109, 9}}));
    moment = world.revision();
  };
  moment = world.revision();
  expect_change(world.set_layers(crate, 2), there);
  expect_change(world.set_enabled(crate, false), there);
  expect_change(world.remove(crate), there);
  expect_change(world.set_tile(grid, {1, 1}, true), {{101.4F, 1.4F}, {101.6F, 1.6F}});
}

TEST(Changes, AForeignOrForgottenRevisionCountsAsChanged) {
  World world;
  World other;
  const ShapeId crate = world.add_box({1, 1}).value();
  other.add_loop({{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}).value();
  const Rect here({0, 0}, {1, 1});
  EXPECT_TRUE(world.changed_since(other.revision(), here));
  const Revision moment = world.revision();
  for (int i = 0; i < 9000; ++i) world.set_transform(crate, {{100 + i, 0}}).value();
  EXPECT_TRUE(world.changed_since(moment, here));
  EXPECT_FALSE(world.changed_since(world.revision(), here));

  const Revision before_body = world.revision();
  const ShapeId body = world.add_box({1, 1}, {.material = ShapeMaterial::body}).value();
  const Rect round_body{{-2, -2}, {2, 2}};
  EXPECT_TRUE(world.changed_since(before_body, round_body));
  EXPECT_FALSE(world.changed_since(before_body, round_body, ChangeKind::structural));
  world.set_material(body, ShapeMaterial::opaque).value();
  EXPECT_TRUE(world.changed_since(before_body, round_body, ChangeKind::structural));
}

TEST(Changes, AreStructuralOnlyForOpaqueShapesOnTheFloor) {
  World world;
  const ShapeId crate = world.add_box({1, 1}).value();
  Revision moment = world.revision();
  const auto is_structural = [&](const Result<void>& edit) {
    std::vector<WorldChange> changes;
    EXPECT_TRUE(edit && world.changes_since(moment, changes) && !changes.empty());
    for (const WorldChange& change : changes) EXPECT_EQ(change.shape, crate);
    moment = world.revision();
    return std::any_of(changes.begin(), changes.end(),
                       [](const WorldChange& change) { return change.structural; });
  };
  EXPECT_FALSE(is_structural(world.set_color(crate, {1, 0, 0})));
  EXPECT_TRUE(is_structural(world.set_transform(crate, {{1, 0}})));
  EXPECT_TRUE(is_structural(world.set_material(crate, ShapeMaterial::body)));
  EXPECT_FALSE(is_structural(world.set_transform(crate, {{2, 0}})));
  EXPECT_FALSE(is_structural(world.set_heights(crate, 1, 2)));
  EXPECT_FALSE(is_structural(world.set_material(crate, ShapeMaterial::opaque)));
  EXPECT_TRUE(is_structural(world.set_heights(crate, 0, 2)));
  EXPECT_TRUE(is_structural(world.remove(crate)));
}

TEST(Changes, TwentyThousandMoversCostTheLightsBetweenThemLittle) {
  World world;
  std::vector<ShapeId> movers;
  movers.reserve(20000);
  for (int i = 0; i < 20000; ++i) movers.push_back(world.add_box({2, 2}).value());
  const auto place = [&](float shift) {
    for (int i = 0; i < 20000; ++i)
      world.set_transform(movers[i], {glm::vec2(glm::ivec2(i % 200, i / 200)) * 200.0F + shift}).value();
  };
  place(0);
  const Revision moment = world.revision();
  place(1);
  std::size_t steps = 0;
  for (int i = 0; i < 1000; ++i) {
    const glm::vec2 corner = glm::vec2(glm::ivec2(i % 40, i / 40)) * 600.0F + 10.0F;
    const Rect lit(corner, corner + 180.0F);
    ASSERT_FALSE(world.changed_since(moment, lit));
    ASSERT_TRUE(world.changed_since(moment, {corner - 7.0F, lit.max}));
    steps += detail::Access::data(world).log.changed_since(detail::Access::moment(moment), lit).steps;
  }
  EXPECT_LT(steps / 1000, 200U);
}

TEST(Changes, OfEverySizeAreFoundJustWhereTheListHasThem) {
  Dice dice(6);
  const auto some_box = [&](int largest) {
    const glm::vec2 low = glm::vec2{dice.between(-999, 999), dice.between(-999, 999)} * 0.25F;
    return Rect(low, low + glm::vec2{dice.between(0, 4), dice.between(0, 4)} *
                               std::ldexp(1.0F, dice.between(-12, largest)));
  };
  World world;
  std::vector<WorldChange> changes;
  int touched = 0;
  for (int round = 0; round < 24; ++round) {
    const Revision moment = world.revision();
    for (int i = 0; i < 400; ++i) {
      const Rect box = some_box(i == 0 ? round - 2 : 2);
      world.remove(world.add_line(box.min, box.max).value()).value();
    }
    ASSERT_TRUE(world.changes_since(moment, changes));
    for (int i = 0; i < 400; ++i) {
      const glm::vec2 corner = changes[i].area.max;
      const Rect area = i % 4 == 0 ? Rect(corner, corner + 1.0F) : some_box(5);
      const bool expected = std::any_of(changes.begin(), changes.end(), [&](const WorldChange& change) {
        return touches(change.area, area);
      });
      ASSERT_EQ(world.changed_since(moment, area), expected) << round << " " << i;
      touched += expected ? 1 : 0;
    }
    detail::Access::data(world).validate();
  }
  EXPECT_LT(touched, 7000);
  EXPECT_FALSE(world.changes_since({}, changes));
  EXPECT_TRUE(changes.empty());
}

}  // namespace
}  // namespace sightline::testing
