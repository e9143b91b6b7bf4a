// What wall faces cost, by counting their work, and that nothing which they keep ever shows.
#include <gtest/gtest.h>

#include "lighting/faces/wall_faces.hpp"
#include "lighting/frame/back_end.hpp"
#include "lighting/stage.hpp"
#include "support/dice.hpp"

namespace sightline::testing {
namespace {

using detail::lighting::FaceWork;

/// A grid of 16-unit cells, a fifth of them solid.
Stage face_cave(int side) {
  Dice dice(1);
  std::vector<std::uint8_t> tiles(static_cast<std::size_t>(side) * side);
  for (std::uint8_t& tile : tiles) tile = dice.one_in(5) ? 1 : 0;
  Stage stage{.size = {1280, 720}};
  stage.world.add_grid({side, side, {16, 16}}, tiles).value();
  return stage;
}

class FaceCounter {
 public:
  /// Prepares a frame, and returns the work of all so far.
  FaceWork after(const Stage& stage) {
    const auto layout = detail::lighting::lay_out(stage.frame(), stage.size, {1, 1}).value();
    field_.update(stage.world, stage.frame()).value();
    return preparer_.prepare(field_, layout).value()->face_work;
  }

 private:
  LightField field_;
  detail::lighting::FramePreparer preparer_{detail::lighting::ShadowForm::edges, {}};
};

TEST(FaceWork, GrowsLittleWithDepth) {
  Stage stage = face_cave(120);
  stage.lights = {{.position = stage.world.push_out({640, 360}, 2).value(), .range = 400}};
  stage.settings.wall_depth = 24;
  const FaceWork shallow = FaceCounter().after(stage);
  stage.settings.wall_depth = 240;
  const FaceWork deep = FaceCounter().after(stage);
  EXPECT_GT(shallow.pieces_cut, 10);
  EXPECT_LE(deep.pieces_cut, 3 * shallow.pieces_cut);
  EXPECT_LE(deep.faces_found, 3 * shallow.faces_found);
}

TEST(FaceWork, IsNoneWhereNoLightFalls) {
  Stage stage = face_cave(100);
  stage.settings.wall_depth = 16;
  EXPECT_EQ(FaceCounter().after(stage).faces_found, 0);
  stage.lights = {{.position = stage.world.push_out({640, 360}, 2).value(), .range = 40}};
  const FaceWork work = FaceCounter().after(stage);
  EXPECT_GT(work.pieces_cut, 0);
  EXPECT_LT(work.pieces_cut, 60);
  EXPECT_LT(work.faces_found, 300);  // The view holds about 1,900.
}

TEST(FaceWork, IsKeptThroughFlickerPansBodiesAndFarEdits) {
  Stage stage = face_cave(50);
  stage.size = {640, 480};
  stage.settings.wall_depth = 8;
  for (float x : {100.0F, 500.0F})
    stage.lights.push_back(
        {.position = stage.world.push_out({x, 200}, 2).value(), .range = 80, .source_radius = 3});
  const ShapeId body =
      stage.world.add_box({3, 3}, {.transform = {{300, 200}}, .material = ShapeMaterial::body}).value();
  FaceCounter counter;
  const FaceWork first = counter.after(stage);
  EXPECT_EQ(first.lights_traced, 2);
  stage.lights[0].intensity = 0.5F;
  stage.camera.target = {0.3F, 0.7F};
  std::swap(stage.lights[0], stage.lights[1]);
  stage.world.set_transform(body, {{310, 200}}).value();
  const FaceWork second = counter.after(stage);
  EXPECT_EQ(second.maps_found, 1);
  EXPECT_EQ(second.lights_traced, 2);
  EXPECT_EQ(second.pieces_cut, first.pieces_cut);
  stage.add_box({480, 190}, {3, 3});
  EXPECT_EQ(counter.after(stage).lights_traced, 3);
}

TEST(FaceWork, FollowsWhatComesIntoViewOrIsDug) {
  Stage stage = face_cave(160);
  stage.settings.wall_depth = 8;
  stage.suns = {{.direction = 1.2F, .source_angle = 0.02F}};
  for (int i = 0; i < 12; ++i) {
    const glm::vec2 place = glm::vec2(i % 4, i / 4) * 150.0F + 300.0F;
    stage.lights.push_back(
        {.position = stage.world.push_out(place + glm::vec2(300, -50), 2).value(), .range = 60});
  }
  stage.lights.push_back({.position = {0, 0}, .range = 1e4F, .mask = 2});  // It lights every face.
  FaceCounter counter;
  const FaceWork first = counter.after(stage);
  FaceWork last = first;
  for (int step = 1; step <= 50; ++step) {
    stage.camera.target = glm::vec2(5, 2) * static_cast<float>(step);
    if (step % 10 == 0) stage.add_box({500, 620}, glm::vec2(static_cast<float>(step) / 4));
    const FaceWork now = counter.after(stage);
    EXPECT_LT(now.pieces_cut - last.pieces_cut, first.pieces_cut / 8) << step;
    EXPECT_LE(now.lights_traced - last.lights_traced, 2) << step;
    last = now;
  }
  EXPECT_GT(last.maps_found, 7);
}

TEST(FaceWork, UnderAStillSunIsOnlyWhereABodysShadowMayFall) {
  Stage stage = face_cave(100);
  stage.settings.wall_depth = 8;
  stage.suns = {{.direction = 1.2F, .source_angle = 0.02F}};
  const ShapeId body =
      stage.world.add_box({4, 2}, {.transform = {{600, 400}}, .top = 28, .material = ShapeMaterial::body})
          .value();
  FaceCounter counter;
  const FaceWork first = counter.after(stage);
  stage.suns[0].intensity = 0.5F;
  EXPECT_EQ(counter.after(stage).groups_sunlit, first.groups_sunlit);
  stage.world.set_transform(body, {{601, 400}}).value();
  const FaceWork second = counter.after(stage);
  EXPECT_EQ(second.maps_found, 1);
  EXPECT_GT(second.groups_sunlit, first.groups_sunlit);
  EXPECT_LE(second.groups_sunlit - first.groups_sunlit, first.groups_sunlit / 4);
}

TEST(FaceWork, IsKeptForTwoViewsThatNearlyCoincide) {
  Stage stage = face_cave(100);
  stage.settings.wall_depth = 8;
  stage.suns = {{.direction = 1.2F}};
  FaceCounter counter;
  FaceWork work;
  for (int turn = 0; turn < 20; ++turn) {
    stage.camera.target.x = turn % 2 == 0 ? 0 : 140;
    work = counter.after(stage);
  }
  EXPECT_EQ(work.maps_found, 3);
}

TEST(FaceWork, IsKeptForEachOfManyGuards) {
  using namespace detail::lighting;
  Stage stage{.settings = {.wall_depth = 48, .texel_size = 4}};
  for (int i = 0; i < 50; ++i) {
    const glm::vec2 place = glm::vec2(i % 8, i / 8) * 700.0F;
    stage.add_box(place, {8, 8});
    stage.lights.push_back({.position = place + 20.0F, .range = 200});
  }
  const Frame frame = stage.frame();
  DirectLight direct;
  direct.update(stage.world, frame);
  WallFaces faces;
  const detail::lighting::Zones zones;
  for (int i = 0; i < 200; ++i) {
    const detail::Vec guard = detail::widen(stage.lights[i % 50].position - 14.0F);
    EXPECT_GT(faces.light_at({direct, zones}, guard, 4, Color(0)).x, 0.9);
  }
  EXPECT_EQ(faces.work().maps_found, 50);
  EXPECT_EQ(faces.work().lights_traced, 50);
}

TEST(WallFaces, AreThoseOfAFreshLightMapAfterAnyPansAndEdits) {
  Stage stage = face_cave(24);
  stage.size = {96, 64};
  stage.settings.wall_depth = 10;
  Dice dice(3);
  const auto anywhere = [&] { return glm::vec2{dice.fraction() * 200, dice.fraction() * 140}; };
  std::vector<ShapeId> boxes;
  for (int i = 0; i < 8; ++i) {
    boxes.push_back(stage.add_box(anywhere(), {6, 4}, dice.fraction()));
    stage.lights.push_back({.position = anywhere(), .range = 45, .source_radius = i % 2 == 0 ? 0.0F : 3.0F});
  }
  boxes.back() = stage.world.add_circle(7, {.transform = {anywhere()}}, 12).value();
  stage.suns = {{.direction = 2, .elevation = 0.5F, .intensity = 0.3F, .source_angle = 0.03F}};
  LightMap map;
  for (int frame = 0; frame < 400; ++frame) {
    const int which = dice.between(0, 7);
    const int change = dice.between(0, 11);
    if (change < 3) stage.world.set_transform(boxes[which], {anywhere(), dice.fraction()}).value();
    if (change == 3) stage.world.set_enabled(boxes[which], dice.one_in(2)).value();
    if (change == 4)
      stage.world.set_material(boxes[which], static_cast<ShapeMaterial>(dice.between(0, 2))).value();
    if (change == 5) stage.lights[which].position = anywhere();
    if (change == 6) stage.lights[which].falloff = static_cast<Falloff>(dice.between(0, 3));
    if (change == 7) std::swap(stage.lights[0], stage.lights[which]);
    if (change == 8) stage.camera.target = anywhere() / 2.0F;
    if (change == 9) stage.viewers.assign(dice.between(0, 1), {.eye = anywhere()});
    if (change == 10) stage.world.set_heights(boxes[which], 0, dice.one_in(2) ? 6 : unlimited_height).value();
    stage.camera.target.x += 0.3F;
    map.draw(stage.world, stage.frame(), stage.size).value();
    ASSERT_EQ(difference({map.size(), {map.pixels().begin(), map.pixels().end()}}, light_map_of(stage)), 0)
        << frame;
  }
}

}  // namespace
}  // namespace sightline::testing
