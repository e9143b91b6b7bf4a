// Heights, materials and colours, by example.
#include <gtest/gtest.h>

#include <cmath>

#include "visibility/rooms.hpp"

namespace sightline::testing {
namespace {

TEST(Heights, AFenceHidesOnlyThoseBelowItsTop) {
  World world = make_room();
  const ShapeId fence = world.add_line({5, 0}, {5, 10}, {.top = 1}).value();
  world.optimize();
  EXPECT_DOUBLE_EQ(look(world, {.eye = {2, 5}, .height = 0.5F}).area(), 50);
  EXPECT_DOUBLE_EQ(look(world, {.eye = {2, 5}, .height = 1}).area(), 100);
  EXPECT_DOUBLE_EQ(look(world, {.eye = {2, 5}, .taller_than = 1}).area(), 100);
  EXPECT_DOUBLE_EQ(look(world, {.eye = {2, 5}, .taller_than = unlimited_height}).area(), 100);
  world.set_heights(fence, 1, 2).value();
  EXPECT_TRUE(world.line_of_sight({2, 5}, {8, 5}));
  EXPECT_EQ(world.raycast({.eye = {2, 5}, .height = 1}).value().shape, fence);
}

TEST(Heights, GlassAndBodiesStopRaysButNotAllSight) {
  World world = make_room();
  const ShapeId pane = world.add_line({7, 0}, {7, 10}, {.material = ShapeMaterial::glass}).value();
  const ShapeId guard =
      world.add_box({1, 1}, {.transform = {{3, 5}}, .material = ShapeMaterial::body}).value();
  EXPECT_DOUBLE_EQ(look(world, {.eye = {3, 5}}).area(), 100);
  EXPECT_DOUBLE_EQ(look(world, {.eye = {6, 5}, .bodies = false}).area(), 100);
  EXPECT_FALSE(world.line_of_sight({6, 5}, {1, 5}));
  EXPECT_EQ(world.raycast({.eye = {6, 5}}).value().shape, pane);
  EXPECT_EQ(world.solid_at({3, 5}), guard);
}

TEST(Heights, PushOutMindsOnlyWhatIsAtItsHeight) {
  World world;
  world.add_box({1, 1}, {.bottom = 2, .top = 3}).value();
  EXPECT_EQ(world.push_out({0.5F, 0}, 1).value(), glm::vec2(0.5F, 0));
  EXPECT_EQ(world.push_out({0.5F, 0}, 1, {.height = 2}).value(), glm::vec2(2, 0));
}

TEST(Heights, ASightLineMeetsLidsAndPassesUnderRoofs) {
  World world;
  world.add_box({1, 1}, {.top = 2}).value();
  EXPECT_TRUE(world.line_of_sight_3d({-3, 0, 4}, {3, 0, 1}));  // It grazes the far edge of the lid.
  EXPECT_FALSE(world.line_of_sight_3d({-3, 0, 4}, {3, 0, std::nextafter(1.0F, 0.0F)}));
  EXPECT_TRUE(world.line_of_sight_3d({-3, 0, 9}, {0, 0, 2}));
  EXPECT_FALSE(world.line_of_sight_3d({0, 0, 9}, {0, 0, 1}));

  for (const float x : {10.0F, 12.0F})
    world.add_box({1, 1}, {.transform = {{x, 0}}, .bottom = 4, .top = 4}).value();
  EXPECT_TRUE(world.line_of_sight_3d({8, 0, 1}, {14, 0, 3}));
  EXPECT_FALSE(world.line_of_sight_3d({11, 0, 9}, {11, 0, 0}));  // Down the seam between the two roofs.
  EXPECT_TRUE(world.line_of_sight_3d({13, 0, 9}, {13, 0, 0}));   // Down their outer edge.
}

TEST(Heights, BadValuesAreRefusedAndChangeNothing) {
  World world;
  const ShapeId box = world.add_box({1, 1}, {.bottom = 1, .top = 2}).value();
  const Revision before = world.revision();
  const float nan = std::nanf("");
  VisibilityPolygon seen;
  std::vector<RayHit> hits;
  for (const Result<void>& result :
       {world.set_heights(box, 3, 2), world.set_heights(box, -1, 2), world.set_heights(box, 0, nan),
        world.set_material(box, static_cast<ShapeMaterial>(4)), world.set_color(box, {0, 2, 0}),
        world.set_emission(box, {0, 0, nan}), world.visibility({.height = -1}, seen),
        world.visibility({.range_softness = 2}, seen), world.visibility({.taller_than = nan}, seen),
        world.raycast_all({.height = nan}, hits)}) {
    EXPECT_EQ(result.error().code, ErrorCode::bad_argument);
  }
  EXPECT_EQ(world.add_box({1, 1}, {.bottom = 2, .top = 1}).error().message,
            "the top is below the bottom, or NaN");
  EXPECT_FALSE(world.add_grid({1, 1}, {}, {.color = {-1, 0, 0}}));
  EXPECT_FALSE(world.push_out({0, 0}, 1, {.height = nan}));
  EXPECT_FALSE(world.circle_cast({}, -1));
  EXPECT_FALSE(world.line_of_sight({5, 5}, {6, 6}, {.height = -1}));
  EXPECT_FALSE(world.line_of_sight_3d({5, 5, 0}, {6, 6, nan}));
  EXPECT_EQ(world.revision(), before);
  EXPECT_EQ(world.options(box).value().top, 2);
}

TEST(Heights, TheSummaryAndTheListsFollowEdits) {
  World world = make_room();
  const ShapeId crate = world.add_box({1, 1}, {.transform = {{20, 5}}, .top = 3}).value();
  const ShapeId roof = world.add_box({2, 2}, {.transform = {{20, 5}}, .bottom = 5, .top = 6}).value();
  world.set_emission(crate, {0, 4, 0}).value();
  const WorldSummary summary = world.summary();
  EXPECT_EQ(summary.bounds, Rect({0, 0}, {22, 10}));
  EXPECT_EQ(summary.highest_top, 6);
  EXPECT_EQ((std::array{summary.endless, summary.raised, summary.emitting}),
            (std::array<std::size_t, 3>{1, 2, 1}));
  std::vector<ShapeId> solids;
  world.solids_in(summary.bounds, solids);
  EXPECT_EQ(solids, (std::vector{crate, roof}));
  EXPECT_EQ(all_walls(world).size(), 12U);
  world.set_emission(roof, {1, 0, 0}).value();
  EXPECT_EQ(world.summary().glowing, 1U);
  world.set_enabled(crate, false).value();
  EXPECT_EQ(world.summary().glowing, 0U);
  world.set_emission(roof, {0, 0, 0}).value();
  world.remove(crate).value();
  EXPECT_EQ(world.summary().emitting, 0U);
  EXPECT_EQ(world.options(world.add_box({1, 1}).value()).value().top, unlimited_height);
}

}  // namespace
}  // namespace sightline::testing
