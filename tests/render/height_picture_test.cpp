// Heights, suns, zones and textures on each back end.
#include <cstdio>

#include "lighting/height_reference.hpp"
#include "render/every_setup.hpp"

namespace sightline::testing {
namespace {

TEST(HeightPicture, GlFollowsTheDefinition) {
  on_every_setup(height_stage(0, false).size, [&](Rig& rig, const Features& /*has*/) {
    if (rig.lighting().backend() != Backend::gl) return;
    ErrorTally hard;
    ErrorTally soft;
    for (int seed = 0; seed < seeds_to_run(10); ++seed) {
      const Stage sharp = height_stage(seed, false);
      hard.add(compare_heights(sharp, rig.light_map(sharp), 2));
      const Stage blurred = height_stage(seed, true);
      soft.add(compare_heights(blurred, rig.light_map(blurred), 6));
    }
    std::printf("hard: worst %.2f; soft: mean %.2f, 99%% within %.1f\n", hard.within(1), soft.mean(),
                soft.within(0.99));
    EXPECT_LE(hard.within(1), 2);
    EXPECT_LE(soft.mean(), 1.5);
    EXPECT_LE(soft.within(0.99), 16);
  });
}

TEST(HeightPicture, NoLightEntersAClosedRoofedRoomOnGl) {
  on_every_setup({160, 120}, [&](Rig& rig, const Features& /*has*/) {
    for (int seed = 0; seed < seeds_to_run(12) && rig.lighting().backend() == Backend::gl; ++seed) {
      const Stage stage = roofed_stage(seed);
      const Picture picture = rig.light_map(stage);
      int lit[2] = {};
      for (int i = 0; i < 160 * 120; ++i) {
        const glm::vec2 point = stage.camera.to_world(glm::vec2(i % 160, i / 160) + 0.5F);
        const bool inside = touches({point, point}, {sealed_room.min + 1.0F, sealed_room.max - 1.0F});
        lit[inside ? 1 : 0] += picture.at(i % 160, i / 160).x > 0 ? 1 : 0;
      }
      EXPECT_GT(lit[0], 5000) << stage.name;
      EXPECT_EQ(lit[1], 0) << stage.name;
    }
  });
}

TEST(HeightPicture, ALampInASealedCellarShowsNowhereOnGl) {
  on_every_setup({160, 120}, [&](Rig& rig, const Features& /*has*/) {
    const Picture dark{{160, 120}, std::vector<std::uint8_t>(std::size_t{4} * 160 * 120)};
    for (int seed = 0; seed < seeds_to_run(48) && rig.lighting().backend() == Backend::gl; ++seed) {
      const Stage stage = cellar_stage(seed);
      EXPECT_EQ(difference(rig.light_map(stage), dark), 0) << stage.name;
    }
  });
}

TEST(HeightPicture, TexturesAreTheSameAsOnTheCpu) {
  const std::uint8_t pixels[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 102};
  Stage stage = height_stage(4, false);
  stage.lights[0].texture = LightTexture::create({2, 2}, pixels).value();
  stage.lights.push_back(
      {.position = {100, 70}, .range = 30, .direction = 1, .texture = stage.lights[0].texture});
  on_every_setup(stage.size, [&](Rig& rig, const Features& has) {
    if (has.smooth_edges) {
      EXPECT_LE(difference(rig.light_map(stage), light_map_of(stage)), 2);
    }
  });
}

TEST(HeightPicture, ToSdlAShapeThatReachesTheLampIsAWall) {
  Stage stage{.lights = {{.position = {20, 60}, .range = 900, .falloff = Falloff::none, .height = 20}}};
  stage.world.add_line({40, 40}, {40, 55}, {.top = 20}).value();
  stage.world.add_line({40, 65}, {40, 80}, {.top = 19}).value();
  on_every_setup(stage.size, [&](Rig& rig, const Features& /*has*/) {
    const Picture picture = rig.light_map(stage);
    EXPECT_EQ(picture.at(60, 35).x, 0);
    EXPECT_EQ(picture.at(60, 85).x, rig.lighting().backend() == Backend::sdl ? 255 : 0);
  });
}

}  // namespace
}  // namespace sightline::testing
