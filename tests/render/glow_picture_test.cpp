// Glow on each back end that has it.
#include <cstdio>

#include "lighting/glow/glow_reference.hpp"
#include "lighting/height_reference.hpp"
#include "render/every_setup.hpp"

namespace sightline::testing {
namespace {

TEST(GlowPicture, OpenGlFollowsTheBruteForce) {
  GlowErrors worst;
  for (int seed = 0; seed < seeds_to_run(2); ++seed) {
    const Stage stage = glow_stage(seed);
    Rig rig(gl_setups[seed % gl_setups.size()], stage.size);
    const Picture unlit = rig.light_map(glow_stage(seed, false));
    const GlowErrors errors = compare_glow(stage, unlit, {rig.light_map(stage)})[0];
    EXPECT_LE(errors.mean, 1.5) << stage.name;
    EXPECT_LE(errors.percentile_99, 10) << stage.name;
    worst = {std::max(worst.mean, errors.mean), std::max(worst.percentile_99, errors.percentile_99)};
  }
  std::printf("In the worst scene: mean %.2f, 99th percentile %.1f\n", worst.mean, worst.percentile_99);
}

TEST(GlowPicture, NoneEntersASealedRoomOnOpenGl) {
  Rig rig(gl_setups[0], {64, 64});
  for (int seed = 0; seed < seeds_to_run(6); ++seed) {
    SealedGlowRoom room = sealed_glow_room(seed);
    room.stage.lights.clear();
    const Picture picture = rig.light_map(room.stage);
    int leaks = 0;
    for (int y = 0; y < 64; ++y) {
      for (int x = 0; x < 64; ++x)
        leaks += room.holds({x + 0.5, y + 0.5}) && picture.at(x, y) != glm::ivec3(0) ? 1 : 0;
    }
    EXPECT_EQ(leaks, 0) << room.stage.name;
  }
}

TEST(GlowPicture, NoPixelIsMissedOrDoubled) {
  Stage stage{.settings = {.bounce = 0.5F}};
  const ShapeOptions shining{.emission = Color(0.2F)};
  stage.world.add_loop({{-200, -200}, {300, -200}, {300, 300}, {-200, 300}}, shining).value();
  stage.world.add_line({{20.5F, 20.5F}, {90.5F, 20.5F}, {90.5F, 100.5F}, {10.5F, 20.5F}, {130, 50}}, shining)
      .value();
  on_every_setup(stage.size, [&](Rig& rig, const Features& has) {
    for (const float turn : {0.0F, 0.7F}) {
      stage.camera.rotation = turn;
      const Picture picture = rig.light_map(stage);
      for (int y = 0; y < 120; ++y) {
        for (int x = 0; x < 160; ++x)
          ASSERT_NEAR(picture.at(x, y).x, has.glow ? 102 : 0, 2) << x << ", " << y;
      }
    }
  });
}

}  // namespace
}  // namespace sightline::testing
