// What the explored map shows of a sealed room of thin walls.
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

}  // namespace
}  // namespace sightline::testing
