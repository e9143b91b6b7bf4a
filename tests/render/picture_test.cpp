// What each back end draws.
#include <cmath>
#include <cstdio>
#include <map>

#include "lighting/height_reference.hpp"
#include "lighting/reference.hpp"
#include "render/every_setup.hpp"

namespace sightline::testing {
namespace {

TEST(Picture, HardLightsFollowTheFormulaWithNoSeams) {
  const Stage stage = hard_stage();
  const Reference reference(stage);
  std::vector<std::pair<glm::ivec2, glm::ivec3>> wanted;
  for (int y = 0; y < stage.size.y; ++y) {
    for (int x = 0; x < stage.size.x; ++x) {
      if (reference.away_from_edges(x, y))
        wanted.emplace_back(glm::ivec2(x, y), to_bytes(reference.in_pixel(x, y).light));
    }
  }
  ASSERT_GT(wanted.size(), 320 * 240 * 3 / 4);
  on_every_setup(stage.size, [&](Rig& rig, const Features& has) {
    const Picture picture = rig.light_map(stage);
    for (const auto& [at, color] : wanted) {
      ASSERT_LE(difference(picture.at(at.x, at.y), color), has.smooth_edges ? 2 : 4) << at.x << ", " << at.y;
    }
  });
}

TEST(Picture, HardEdgesAreSmoothedAlikeAtCornersAndAlongGrazedWalls) {
  on_every_setup(random_stage(0).size, [&](Rig& rig, const Features& has) {
    for (int seed = 0; seed < 60 && has.smooth_edges; ++seed) {
      Stage stage = random_stage(seed);
      stage.settings.shadow_quality = ShadowQuality::hard;
      EXPECT_LE(difference(rig.light_map(stage), light_map_of(stage)), 2) << stage.name;
    }
  });
}

TEST(Picture, NoPixelIsLitTwiceAmongManyWalls) {
  Stage stage = crowd_stage(0);
  stage.size = {320, 240};
  stage.settings = {};
  const std::vector<Light> lights = stage.lights;
  on_every_setup(stage.size, [&](Rig& rig, const Features& /*has*/) {
    for (std::size_t i = 0; i < 8; ++i) {
      stage.lights = {
          {.position = lights[i].position, .range = 150, .intensity = 0.4F, .falloff = Falloff::none}};
      stage.camera = {.target = lights[i].position, .offset = {160.5F, 120.5F}, .zoom = 0.9F};
      const Picture picture = rig.light_map(stage);
      int brightest = 0;
      for (std::size_t at = 0; at < picture.bytes.size(); at += 4)
        brightest = std::max<int>(brightest, picture.bytes[at]);
      EXPECT_LT(brightest, 160) << "light " << i;
      EXPECT_GE(brightest, 102) << "light " << i;
    }
  });
}

TEST(Picture, SoftShadowsFollowTheDefinition) {
  // The mean error and the 99th percentile. `sdl` has only 16 points of the disc, so each scene is held to
  // what those can do there: least where walls cut the disc, and leave few of them.
  const glm::dvec2 smooth_limits{0.8, 6};
  const std::map<std::string, glm::dvec2> banded_limits{
      {"pillars", {3.6, 27}},   {"tiny", {3.6, 27}},
      {"huge", {3.6, 27}},      {"crossing", {2.4, 32}},
      {"tiles", {2, 41}},       {"beside_wall", {2.9, 49}},
      {"at_corner", {6.5, 35}}, {"clutter_in_disc", {13, 45}},
      {"on_solid", {2.4, 44}},  {"on_thin_wall", {7.4, 28}},
      {"spot", {2.1, 23}}};
  const std::vector<Stage> stages = soft_stages();
  std::vector<std::vector<Picture>> pictures(stages.size());
  on_every_setup({160, 120}, [&](Rig& rig, const Features& /*has*/) {
    for (std::size_t i = 0; i < stages.size(); ++i) pictures[i].push_back(rig.light_map(stages[i]));
  });
  for (std::size_t i = 0; i < stages.size(); ++i) {
    const std::vector<Errors> errors = compare(stages[i], pictures[i], 1);
    for (std::size_t j = 0; j < errors.size(); ++j) {
      SCOPED_TRACE(stages[i].name + " on " + setups[j].name);
      const bool smooth = features(setups[j].backend).smooth_soft_shadows;
      std::printf("%-16s %-15s mean %5.2f, 99%% within %4.1f\n", stages[i].name.c_str(), setups[j].name,
                  errors[j].mean, errors[j].penumbra_99th);
      EXPECT_GT(errors[j].penumbra_pixels, 2000);
      const glm::dvec2 limits = smooth ? smooth_limits : banded_limits.at(stages[i].name);
      EXPECT_LE(errors[j].mean, limits.x);
      EXPECT_LE(errors[j].penumbra_99th, limits.y);
    }
  }
}

// In so small a picture, slanted walls cut many of the partly lit pixels.
TEST(Picture, SoftShadowsFollowTheDefinitionAmongRandomWalls) {
  std::vector<Stage> stages(seeds_to_run(20));
  for (std::size_t i = 0; i < stages.size(); ++i) stages[i] = random_stage(35 + static_cast<int>(i));
  std::vector<std::vector<Picture>> pictures(stages.size());
  on_every_setup(stages[0].size, [&](Rig& rig, const Features& has) {
    if (!has.smooth_soft_shadows) return;
    for (std::size_t i = 0; i < stages.size(); ++i) pictures[i].push_back(rig.light_map(stages[i]));
  });
  for (std::size_t i = 0; i < stages.size(); ++i) {
    ASSERT_FALSE(pictures[i].empty());
    for (const Errors& errors : compare(stages[i], pictures[i], 1)) {
      std::printf("%-8s mean %5.2f, 99%% within %4.1f\n", stages[i].name.c_str(), errors.mean,
                  errors.penumbra_99th);
      EXPECT_LE(errors.mean, 1) << stages[i].name;
      EXPECT_LE(errors.penumbra_99th, 8) << stages[i].name;
    }
  }
}

TEST(Picture, ASealedRoomStaysAtExactlyAmbient) {
  std::vector<Stage> stages = sealed_stages();
  on_every_setup({160, 120}, [&](Rig& rig, const Features& /*has*/) {
    for (Stage& stage : stages) {
      for (float rotation : {0.0F, 0.4F, 0.8F}) {
        stage.camera = {.target = {80, 60}, .offset = {80, 60}, .rotation = rotation};
        const Picture picture = rig.light_map(stage);
        int lit_outside = 0;
        for (int y = 0; y < 120; ++y) {
          for (int x = 0; x < 160; ++x) {
            const glm::vec2 point = stage.camera.to_world(glm::vec2(x, y) + 0.5F);
            const bool inside = touches({point, point}, {sealed_room.min + 1.0F, sealed_room.max - 1.0F});
            const bool ambient = picture.at(x, y) == glm::ivec3(0x20, 0x30, 0x40);
            ASSERT_TRUE(ambient || !inside)
                << stage.name << " turned " << rotation << " at " << x << ", " << y;
            lit_outside += ambient ? 0 : 1;
          }
        }
        EXPECT_GT(lit_outside, 10000);
      }
    }
  });
}

TEST(Picture, MultipliesTheScene) {
  Stage stage{.size = {16, 16}, .settings = {.ambient = {0.5F, 1, 3}}};
  on_every_setup(stage.size, [&](Rig& rig, const Features& has) {
    for (bool overbright : {true, false}) {
      stage.settings.overbright = overbright;
      const glm::ivec3 wanted{100, 100, overbright && has.overbright ? 150 : 50};
      EXPECT_LE(difference(rig.lit_scene(stage, {200, 100, 50}).at(8, 8), wanted), 1);
    }
  });
}

TEST(Picture, AddsUpAnyNumberOfLights) {
  Stage stage{.size = {16, 16}};
  stage.lights.assign(2000,
                      {.position = {8, 8}, .range = 100, .color = {0, 0, 0.0004F}, .falloff = Falloff::none});
  stage.lights.back().color.x = 1;
  on_every_setup(stage.size, [&](Rig& rig, const Features& /*has*/) {
    // The sdl back end adds whole steps of 1/255.
    EXPECT_EQ(rig.light_map(stage).at(3, 3),
              glm::ivec3(255, 0, rig.lighting().backend() == Backend::sdl ? 0 : 204));
    EXPECT_EQ(rig.lighting().stats().lights_drawn, 2000);
  });
}

TEST(Picture, SightMasksTheLightAndMemoryIsGrey) {
  Stage stage{
      .camera = {.target = {80, 60}, .offset = {80, 60}, .rotation = 0.2F, .y_up = true},
      .settings = {.ambient = rgb(0x804020), .unexplored = rgb(0x000010)},
      .viewers = {{.eye = {30, 60}}, {.eye = {35, 50}, .range = 20}, {.eye = {130, 40}, .range = 15}}};
  for (float x : {50.0F, 80.0F, 110.0F}) stage.add_box({x, 60}, {4, 500});
  ExploredMap explored = ExploredMap::create({{40, 20}, {120, 100}}, 2).value();
  explored.reveal(stage.world, {.eye = {65, 60}}).value();
  stage.explored = &explored;
  on_every_setup(stage.size, [&](Rig& rig, const Features& /*has*/) {
    const Picture picture = rig.light_map(stage);
    const auto at = [&](float x, float y) {
      const glm::ivec2 pixel = stage.camera.to_screen({x, y});
      return picture.at(pixel.x, pixel.y);
    };
    for (glm::ivec3 seen : {at(20, 90), at(33, 55), at(130, 45)})
      EXPECT_EQ(seen, glm::ivec3(0x80, 0x40, 0x20));
    for (glm::ivec3 known : {at(58, 25), at(72, 95)}) EXPECT_LE(difference(known, glm::ivec3(0x40)), 1);
    for (glm::ivec3 not_seen : {at(95, 60), at(130, 80), at(65, 12)})
      EXPECT_EQ(not_seen, glm::ivec3(0, 0, 0x10));
  });
}

TEST(Picture, PixelArtIsAnchoredToTheWorld) {
  Stage stage{.lights = {{.position = {41, 29}, .range = 50}}, .settings = {.texel_size = 4}};
  const Reference reference(stage);
  on_every_setup(stage.size, [&](Rig& rig, const Features& /*has*/) {
    for (float pan : {0.0F, 1.5F}) {
      stage.camera = {.target = {pan, -pan}, .zoom = 2};
      stage.settings.texel_filter = TexelFilter::nearest;
      const Picture blocks = rig.light_map(stage);
      stage.settings.texel_filter = TexelFilter::linear;
      const Picture smooth = rig.light_map(stage);
      for (int y = 0; y < 120; y += 3) {
        for (int x = 0; x < 160; ++x) {
          const glm::vec2 point = stage.camera.to_world(glm::vec2(x, y) + 0.5F);
          const glm::vec2 centre{std::floor(point.x / 4) * 4 + 2, std::floor(point.y / 4) * 4 + 2};
          ASSERT_LE(difference(blocks.at(x, y), to_bytes(reference.at(centre).light)), 4) << x << ", " << y;
          ASSERT_LE(difference(smooth.at(x, y), to_bytes(reference.at(point).light)), 6) << x << ", " << y;
        }
      }
    }
  });
}

TEST(Picture, DitheringKeepsTheLevelsBetweenTwoSteps) {
  const Stage stage{.size = {8, 8}, .settings = {.ambient = Color(10.25F, 20, 0) / 255.0F, .dither = true}};
  on_every_setup(stage.size, [&](Rig& rig, const Features& has) {
    const Picture picture = rig.light_map(stage);
    glm::ivec3 sum(0);
    for (int i = 0; i < 64; ++i) sum += picture.at(i % 8, i / 8);
    EXPECT_EQ(sum, glm::ivec3(has.dither ? 656 : 640, 1280, 0));
  });
}

TEST(Picture, CpuAndGlAgreeOnEverythingAtOnce) {
  Stage stage = busy_stage();
  ExploredMap explored = ExploredMap::create({{0, 0}, {32, 24}}, 0.25F).value();
  explored.reveal(stage.world, {.eye = {25, 20}}).value();
  stage.explored = &explored;
  const Picture wanted = light_map_of(stage);
  on_every_setup(stage.size, [&](Rig& rig, const Features& has) {
    if (!has.lit_walls) return;
    const Picture picture = rig.light_map(stage);
    int apart = 0;
    for (int y = 0; y < stage.size.y; ++y) {
      for (int x = 0; x < stage.size.x; ++x)
        apart += difference(picture.at(x, y), wanted.at(x, y)) > 8 ? 1 : 0;
    }
    EXPECT_LT(apart, stage.size.x * stage.size.y / 200);  // They smooth hard edges in different ways.
  });
}

TEST(Picture, TakesEveryExtremeThatIsValid) {
  on_every_setup({50, 40}, [&](Rig& rig, const Features& /*has*/) {
    for (int seed = 0; seed < 30; ++seed) {
      ExploredMap explored;
      const Stage stage = extreme_stage(seed, explored);
      EXPECT_GE(rig.light_map(stage).at(stage.size.x / 2, stage.size.y / 2).x, 0x3c) << stage.name;
    }
  });
}

}  // namespace
}  // namespace sightline::testing
