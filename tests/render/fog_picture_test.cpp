// What sight and memory show of a sealed room of thin walls.
#include <cmath>

#include "lighting/height_reference.hpp"
#include "render/every_setup.hpp"
#include "support/dice.hpp"

namespace sightline::testing {
namespace {

/// A convex room that has been wholly seen, at some cell size, under some camera. Memory is white.
struct RememberedRoom {
  Stage stage{.size = {64, 48}, .settings = {.remembered = Color(1)}};
  ExploredMap explored;
  std::vector<glm::vec2> corners;
  VisibilityQuery viewer;

  explicit RememberedRoom(int seed) {
    Dice dice(seed);
    const glm::vec2 middle = glm::vec2{dice.fraction(), dice.fraction()} * (seed % 4 == 0 ? 3000.0F : 100.0F);
    const int count = dice.between(3, 7);
    for (int i = 0; i < count; ++i) {
      const float angle =
          full_turn * (static_cast<float>(i) + 0.4F * dice.fraction()) / static_cast<float>(count);
      corners.push_back(middle + 20.0F * glm::vec2(std::cos(angle), std::sin(angle)));
    }
    for (int i = 0; i < count; ++i) stage.world.add_line(corners[i], corners[(i + 1) % count]).value();
    const float zoom = std::exp2(dice.fraction() * 6 - 2);
    stage.camera = {zoom > 1.5F ? corners[0] : middle,
                    {32, 24},
                    zoom,
                    dice.one_in(2) ? 0 : dice.fraction() * 6,
                    dice.one_in(3)};
    explored = ExploredMap::create(std::exp2(dice.fraction() * 10 - 2.5F)).value();
    viewer.eye = middle;
    explored.reveal(stage.world, viewer).value();
    stage.explored = &explored;
  }

  /// How far a pixel's centre is inside the room, in pixels. Outside, it is at least as far as this says.
  float depth(int x, int y) const {
    const glm::vec2 point = stage.camera.to_world(glm::vec2(x, y) + 0.5F);
    float least = 1e9;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const glm::vec2 along = corners[(i + 1) % corners.size()] - corners[i];
      const glm::vec2 way = point - corners[i];
      least = std::min(least, (along.x * way.y - along.y * way.x) / std::hypot(along.x, along.y));
    }
    return least * stage.camera.zoom;
  }
};

TEST(Picture, MemoryReachesAThinWallAndNeverPassesIt) {
  on_every_setup({64, 48}, [&](Rig& rig, const Features& has) {
    for (int seed = 0; seed < seeds_to_run(60); ++seed) {
      const RememberedRoom room(seed);
      const Picture picture = rig.light_map(room.stage);
      int behind = 0;
      int lacking = 0;
      for (int i = 0; i < 64 * 48; ++i) {
        const float depth = room.depth(i % 64, i / 64);
        const int level = picture.at(i % 64, i / 64).x;
        behind += depth < -0.71F && level > 0 ? 1 : 0;
        lacking += depth > (has.lit_walls ? 1.5F : 3) && level < 253 ? 1 : 0;
      }
      EXPECT_EQ(behind, 0) << seed;
      EXPECT_EQ(lacking, 0) << seed;
    }
  });
}

TEST(Picture, InTotalDarknessNoLineOfMemoryTracesWhatIsSeen) {
  on_every_setup({64, 48}, [&](Rig& rig, const Features& /*has*/) {
    for (int seed = 0; seed < seeds_to_run(60); ++seed) {
      RememberedRoom room(seed);
      room.stage.world.add_box({1, 2}, {.transform = {room.viewer.eye + glm::vec2(4, 1), 0.3F}}).value();
      if (seed % 3 == 0) room.viewer.range = 15;
      room.explored.clear();
      room.explored.reveal(room.stage.world, room.viewer).value();
      room.stage.viewers = {room.viewer};
      room.stage.settings.remembered = rgb(0x404040);
      const Picture picture = rig.light_map(room.stage);
      int brightest = 0;
      for (int i = 0; i < 64 * 48; ++i) brightest = std::max(brightest, picture.at(i % 64, i / 64).x);
      EXPECT_LE(brightest, 1) << seed;
    }
  });
}

/// Some lamps, an emitter and a sun, none of which lights the room.
void light_the_outside(RememberedRoom& room, int seed) {
  Dice dice(seed);
  Stage& stage = room.stage;
  const auto outside = [&] {
    const float angle = dice.fraction() * full_turn;
    return room.viewer.eye + glm::vec2(std::cos(angle), std::sin(angle)) * (23 + 20 * dice.fraction());
  };
  for (int i = 0; i < 3; ++i)
    stage.lights.push_back(
        {.position = outside(), .range = 90, .source_radius = dice.one_in(2) ? 0.0F : 5.0F});
  if (stage.settings.bounce > 0)
    stage.world.add_box({1, 1}, {.transform = {outside()}, .emission = Color(4)}).value();
  if (dice.one_in(3)) stage.suns.push_back({.direction = dice.fraction() * 6, .elevation = 0.4F});
}

TEST(Picture, AViewerInADarkSealedRoomIsShownNoLightFromOutside) {
  on_every_setup({64, 48}, [&](Rig& rig, const Features& /*has*/) {
    for (int seed = 0; seed < seeds_to_run(40); ++seed) {
      RememberedRoom room(seed);
      Stage& stage = room.stage;
      Dice dice(seed + 1);
      stage.settings.texel_size = dice.one_in(2) ? 0 : (1 + 7 * dice.fraction()) / stage.camera.zoom;
      stage.settings.texel_filter = dice.one_in(2) ? TexelFilter::nearest : TexelFilter::linear;
      stage.settings.bounce = dice.one_in(4) ? 0.5F : 0;
      stage.settings.wall_depth = dice.one_in(4) ? 3 : 0;
      stage.world.add_box({1, 2}, {.transform = {room.viewer.eye + glm::vec2(4, 1), 0.3F}}).value();
      light_the_outside(room, seed);
      for (int i = dice.between(1, 3); i > 0; --i) {
        stage.viewers.push_back({.eye = room.viewer.eye + glm::vec2(i - 2, 0),
                                 .range = dice.one_in(2) ? unlimited_range : 10 + 15 * dice.fraction(),
                                 .range_softness = dice.one_in(3) ? 0.5F : 0});
      }
      room.explored.clear();
      LightField field;
      field.update(stage.world, stage.frame()).value();
      for (const VisibilityQuery& viewer : stage.viewers) room.explored.reveal(field, viewer).value();
      const Picture picture = rig.light_map(stage);
      int brightest = 0;
      for (int i = 0; i < 64 * 48; ++i) brightest = std::max(brightest, picture.at(i % 64, i / 64).x);
      EXPECT_EQ(brightest, 0) << seed;
    }
  });
}

TEST(Picture, ThePixelsThatAThinWallCutsShowTheLightOfTheSeenSide) {
  Stage stage{.size = {32, 24}, .settings = {.ambient = rgb(0x202020)}, .viewers = {{.eye = {5, 12}}}};
  stage.world.add_line({20.5F, -100}, {20.5F, 100}).value();
  stage.lights = {{.position = {10, 12}, .range = 99, .color = {0.5F, 0, 0}, .falloff = Falloff::none},
                  {.position = {30, 12}, .range = 99, .color = {0, 1, 0}, .falloff = Falloff::none}};
  on_every_setup(stage.size, [&](Rig& rig, const Features& has) {
    const Picture picture = rig.light_map(stage);
    for (int y = 0; y < 24 && has.lit_walls; ++y)
      EXPECT_LE(difference(picture.at(20, y), {80, 16, 16}), 1) << y;
    EXPECT_LE(difference(picture.at(16, 12), {160, 32, 32}), 1);
  });
}

}  // namespace
}  // namespace sightline::testing
