// Glow against its definition.
#include <gtest/gtest.h>

#include <cmath>
#include <cstdio>
#include <string>

#include "lighting/glow/glow_reference.hpp"
#include "lighting/height_reference.hpp"

namespace sightline::testing {
namespace {

Color metered(const Stage& stage, glm::vec2 point) {
  return light_at(stage.world, stage.frame(), point).value();
}

/// Both the meter and the light map give this much red at the centre of a pixel, within 2%.
void expect_red(const Stage& stage, glm::ivec2 pixel, float red) {
  EXPECT_NEAR(metered(stage, stage.camera.to_world(glm::vec2(pixel) + 0.5F)).x, red, red * 0.02F);
  EXPECT_NEAR(light_map_of(stage).at(pixel.x, pixel.y).x, red * 255, red * 255 * 0.02F);
}

TEST(Glow, AClosedRoomHoldsItsEmissionOverOneLessBounce) {
  for (const float bounce : {0.0F, 0.07F, 0.3F, 0.5F, 0.8F, 0.95F}) {
    SCOPED_TRACE(bounce);
    Stage stage{.settings = {.bounce = bounce}};
    const ShapeOptions shining{.emission = Color(0.8F * (1 - bounce))};
    stage.world.add_loop({{-5, -5}, {165, -9}, {170, 125}, {-3, 130}}, shining).value();
    stage.world.add_line({{40, 30.2F}, {90.3F, 70}, {120, 20}}, shining).value();
    stage.world.add_line({20, 100}, {100, -30}, shining).value();
    const Picture picture = light_map_of(stage);
    for (int y = 0; y < 120; ++y) {
      for (int x = 0; x < 160; ++x) ASSERT_NEAR(picture.at(x, y).x, 204, 4) << x << "," << y;
    }
    EXPECT_NEAR(metered(stage, {70, 100}).x, 0.8F, 0.016F);
  }
}

TEST(Glow, AWallThatFillsAQuarterOfTheViewGivesAQuarter) {
  Stage stage;
  stage.world.add_line({40.5F, 20.5F}, {120.5F, 20.5F}, {.emission = {2, 0, 0}}).value();
  expect_red(stage, {80, 60}, 0.5F);
}

TEST(Glow, OpenGroundGetsHalfOfASideViewSky) {
  Stage stage{.settings = {.sky = SkyLight{{0.8F, 0, 0}, full_turn / 4, full_turn / 2}}};
  expect_red(stage, {80, 60}, 0.4F);
  stage.add_box({80, 150}, {400, 50});
  expect_red(stage, {80, 95}, 0.4F);
  stage.settings.glow_range = 10;
  expect_red(stage, {80, 95}, 0.4F);
  // A roof far out of range still hides the sky.
  stage.add_box({80, -500}, {1e6F, 10});
  EXPECT_LT(metered(stage, {80, 95}).x, 0.001F);
}

TEST(Glow, FollowsTheBruteForce) {
  GlowErrors worst;
  for (int seed = 0; seed < seeds_to_run(4); ++seed) {
    const Stage stage = glow_stage(seed);
    const GlowErrors errors =
        compare_glow(stage, light_map_of(glow_stage(seed, false)), {light_map_of(stage)})[0];
    EXPECT_LE(errors.mean, 1.5) << stage.name;
    EXPECT_LE(errors.percentile_99, 10) << stage.name;
    worst = {std::max(worst.mean, errors.mean), std::max(worst.percentile_99, errors.percentile_99),
             std::max(worst.mean_glow, errors.mean_glow)};
  }
  EXPECT_GT(worst.mean_glow, 20);
  std::printf("In the worst scene: mean %.2f, 99th percentile %.1f\n", worst.mean, worst.percentile_99);
}

TEST(Glow, TheMeterFollowsTheBruteForce) {
  for (int seed = 0; seed < seeds_to_run(4); ++seed) {
    const Stage stage = glow_stage(seed);
    const Stage unlit = glow_stage(seed, false);
    const GlowReference reference(stage);
    std::vector<glm::vec3> points;
    points.reserve(60);
    for (int i = 0; i < 60; ++i)
      points.emplace_back(stage.camera.to_world(glm::vec2(i * 37 % 160, i * 2) + 0.3F), 0);
    std::vector<LightSample> samples(points.size());
    std::vector<LightSample> unlit_samples(points.size());
    LightMeter().sample(unlit.world, unlit.frame(), points, unlit_samples).value();
    LightMeter meter;
    meter.sample(stage.world, stage.frame(), points, samples).value();
    for (std::size_t i = 0; i < points.size(); ++i) {
      const glm::vec2 point(points[i]);
      const Color light = meter.light_at(stage.world, stage.frame(), point).value();
      const Color direct = metered(unlit, point);
      const Color expected = reference.at(glm::dvec2(point));
      for (int c = 0; c < 3; ++c) {
        EXPECT_NEAR(light[c] - direct[c], expected[c], 0.012F) << stage.name;
        // A sample is on the floor even under a lid, so its direct light may not be the light map's.
        EXPECT_NEAR(samples[i].light[c] - unlit_samples[i].light[c], light[c] - direct[c], 1e-5F);
      }
    }
  }
}

TEST(Glow, NoneEntersASealedRoom) {
  int inside = 0;
  int lit_outside = 0;
  for (int seed = 0; seed < seeds_to_run(12); ++seed) {
    const SealedGlowRoom room = sealed_glow_room(seed);
    const Picture picture = light_map_of(room.stage);
    // The lamps light the outer part of a pixel that a wall crosses, and glow must add nothing to that.
    Stage lamps_only = room.stage;
    lamps_only.settings = {};
    std::vector<Wall> walls;
    lamps_only.world.walls_in(lamps_only.world.summary().bounds, walls);
    for (const Wall& wall : walls) lamps_only.world.set_emission(wall.shape, Color(0)).value();
    const Picture direct = light_map_of(lamps_only);
    int leaks = 0;
    for (int y = 0; y < 64; ++y) {
      for (int x = 0; x < 64; ++x) {
        const bool gained = picture.at(x, y) != direct.at(x, y);
        const bool held = room.holds({x + 0.5, y + 0.5});
        inside += held ? 1 : 0;
        (held ? leaks : lit_outside) += gained ? 1 : 0;
      }
    }
    EXPECT_EQ(leaks, 0) << room.stage.name;
  }
  EXPECT_GT(inside, 1000);
  EXPECT_GT(lit_outside, 1000);
}

TEST(Glow, OnlyOpaqueShapesOnTheFloorTakePart) {
  Stage stage;
  stage.world.add_line({20, 20}, {140, 20}, {.top = 2, .emission = {1, 1, 1}}).value();
  const Picture alone = light_map_of(stage);
  EXPECT_GT(alone.at(80, 60).x, 60);
  ShapeOptions other{.transform = {{80, 50}}, .emission = {1, 0, 0}};
  for (const ShapeMaterial material : {ShapeMaterial::body, ShapeMaterial::glass, ShapeMaterial::opaque}) {
    other.material = material;
    other.bottom = material == ShapeMaterial::opaque ? 5 : 0;
    stage.world.add_box({30, 8}, other).value();
  }
  EXPECT_EQ(difference(light_map_of(stage), alone), 0);
}

TEST(Glow, ADarkSolidHoldsOnlyWhatItsFacesCarryIn) {
  Stage stage{.settings = {.sky = SkyLight{}}};
  stage.add_box({80, 60}, {30, 30});
  EXPECT_EQ(light_map_of(stage).at(52, 60).x, 0);
  EXPECT_EQ(metered(stage, {52, 60}).x, 0);
  stage.settings.wall_depth = 12;
  const Picture picture = light_map_of(stage);
  EXPECT_GT(picture.at(52, 60).x, 90);
  EXPECT_NEAR(metered(stage, {52.5F, 60.5F}).x * 255, picture.at(52, 60).x, 6);
  EXPECT_EQ(picture.at(80, 60).x, 0);
}

TEST(Glow, ASolidShowsTheEmissionOfTheHighest) {
  Stage stage;
  const ShapeId rock = stage.world.add_box({9, 9}, {.transform = {{60, 60}}, .top = 5}).value();
  stage.world.add_box({50, 30}, {.transform = {{80, 60}, 0.2F}, .top = 1, .emission = {0.8F, 0, 0}}).value();
  stage.world.add_box({9, 9}, {.transform = {{100, 60}}, .top = 2, .emission = {0.4F, 0, 0}}).value();
  stage.world.add_box({60, 5}, {.transform = {{80, 60}}, .bottom = 7, .top = 8, .emission = Color(1)})
      .value();
  expect_red(stage, {80, 60}, 0.8F);
  expect_red(stage, {100, 60}, 0.4F);
  expect_red(stage, {60, 60}, 0);
  stage.world.set_heights(rock, 0, 0.5F).value();
  expect_red(stage, {60, 60}, 0.8F);
}

TEST(Glow, ItsEdgesDoNotFlickerAsTheCameraPans) {
  for (int kind = 0; kind < 4; ++kind) {
    Stage stage{.size = {48, 48}, .settings = {.wall_depth = kind == 3 ? 5.0F : 0.0F}};
    const ShapeOptions shining{.transform = {{24, 24}}, .emission = Color(kind == 0 ? 1 : 0.9F)};
    if (kind == 0) stage.world.add_box({12, 12}, shining).value();
    if (kind != 0) stage.world.add_line({-18, -20}, {-18, 20}, shining).value();
    if (kind == 1) stage.world.add_line({12, 4}, {12, 44}).value();
    if (kind >= 2) stage.add_box({24, 24}, {12, 12});
    LightMap map;
    Picture last;
    for (int step = 0; step <= 50; ++step) {
      stage.camera.target.x = 0.02F * static_cast<float>(step);
      map.draw(stage.world, stage.frame(), stage.size).value();
      const Picture now{stage.size, {map.pixels().begin(), map.pixels().end()}};
      int jumps = 0;
      for (int i = 0; i < 48 * 48 && step > 0; ++i)
        jumps += difference(now.at(i % 48, i / 48), last.at(i % 48, i / 48)) > 12 ? 1 : 0;
      // Along a thin wall the two sides have probes of their own, which may disagree near its ends.
      EXPECT_LE(jumps, kind == 1 ? 4 : 0) << kind << " " << step;
      last = now;
    }
  }
}

TEST(Glow, ShowsOnlyInSight) {
  Stage stage{.settings = {.sky = SkyLight{}}, .viewers = {{.eye = {40, 60}, .range = 30}}};
  const Picture picture = light_map_of(stage);
  EXPECT_EQ(picture.at(50, 60).x, 255);
  EXPECT_EQ(picture.at(100, 60).x, 0);
}

TEST(Glow, ASunFeedsItByTheCosineInSpace) {
  Stage stage{.settings = {.bounce = 0.5F}, .suns = {{full_turn / 4, full_turn / 6, Color(1), 0.25F}}};
  stage.world.add_line({40.5F, 100.5F}, {120.5F, 100.5F}, {.top = 10}).value();
  // The wall fills a quarter of the view.
  const float glow = 0.25F * 0.5F * 0.5F / 4;
  EXPECT_NEAR(metered(stage, {80.5F, 60.5F}).x - 0.25F, glow, glow * 0.02F);
  EXPECT_NEAR(metered(stage, {80.5F, 140.5F}).x, 0.25F, 1e-5F);
  // An awning shades the wall's foot, but not the point.
  stage.world.add_box({60, 15}, {.transform = {{80, 100}}, .bottom = 12, .top = 13}).value();
  EXPECT_NEAR(metered(stage, {80.5F, 60.5F}).x, 0.25F, 1e-5F);
}

TEST(Glow, LightsUprightSprites) {
  Stage stage{.settings = {.sky = SkyLight{{0.8F, 0, 0}}}};
  const auto expect_lit = [&](const UprightSprite& sprite, float red) {
    UprightMesh mesh;
    mesh.build(stage.world, stage.frame(), sprite).value();
    ASSERT_FALSE(mesh.vertices().empty());
    for (const UprightVertex& vertex : mesh.vertices()) EXPECT_NEAR(vertex.light.x, red, 0.01F);
  };
  const ShapeId body =
      stage.world.add_box({6, 3}, {.transform = {{80, 60}}, .top = 20, .material = ShapeMaterial::body})
          .value();
  expect_lit({.feet = {80, 60}, .size = {16, 24}, .body = body}, 0.8F);
  // The front of a wall sees half of the sky.
  stage.add_box({80, 10}, {60, 10});
  expect_lit({.feet = {80, 20}, .size = {80, 24}}, 0.4F);
}

TEST(Glow, AHigherQualityIsCloser) {
  Stage stage = glow_stage(6);
  std::vector<Picture> pictures;
  for (const GlowQuality quality : {GlowQuality::low, GlowQuality::medium, GlowQuality::high}) {
    stage.settings.glow_quality = quality;
    pictures.push_back(light_map_of(stage));
  }
  const std::vector<GlowErrors> errors = compare_glow(stage, light_map_of(glow_stage(6, false)), pictures);
  EXPECT_GT(errors[0].mean, errors[1].mean);
  EXPECT_GT(errors[1].mean, errors[2].mean);
}

TEST(Glow, BadSettingsAreRefusedByName) {
  const auto expect_refused = [](const LightingSettings& settings, const std::string& field) {
    const Stage stage{.settings = settings};
    const Result<void> drawn = LightMap().draw(stage.world, stage.frame(), stage.size);
    ASSERT_FALSE(drawn) << field;
    EXPECT_TRUE(drawn.error().message.find(field) != std::string::npos) << drawn.error().message;
    EXPECT_FALSE(light_at(stage.world, stage.frame(), {0, 0})) << field;
  };
  expect_refused({.bounce = 0.951F}, "bounce");
  for (const float bad : {-0.1F, std::nanf("")}) {
    expect_refused({.bounce = bad}, "bounce");
    expect_refused({.glow_range = bad}, "glow_range");
    expect_refused({.sky = SkyLight{{1, bad, 1}}}, "sky.color");
    expect_refused({.sky = SkyLight{.cone = bad}}, "sky.cone");
    EXPECT_FALSE(World().add_box({1, 1}, {.emission = {bad, 0, 0}}));
    EXPECT_FALSE(World().add_box({1, 1}, {.color = {bad, 0, 0}}));
  }
}

TEST(Glow, ALampOffScreenFeedsIt) {
  for (const float range : {unlimited_range, 150.0F}) {
    Stage stage{.lights = {{.position = {-40, 60}, .range = 35, .intensity = 8}},
                .settings = {.bounce = 0.5F, .glow_range = range}};
    stage.world.add_line({-50, 0}, {-50, 120}, {.color = {1, 0, 0}}).value();
    stage.add_box({3000, 0}, {1, 1});
    const glm::ivec3 pixel = light_map_of(stage).at(0, 60);
    EXPECT_GT(pixel.x, 25);
    EXPECT_NEAR(pixel.x, metered(stage, {0.5F, 60.5F}).x * 255, 5) << range;
    EXPECT_EQ(pixel.y, 0);
  }
}

TEST(Glow, DoesNotJumpAsAShadowCrossesAPatch) {
  Stage stage{.lights = {{.range = 400}}, .settings = {.bounce = 0.5F, .glow_quality = GlowQuality::low}};
  stage.world.add_line({-1000, 100}, {1000, 100}).value();
  stage.world.add_line({0, 50}, {500, 50}, {.color = {0, 0, 0}}).value();
  LightMeter meter;
  const auto glow_with_lamp_at = [&](float x) {
    stage.lights[0].position.x = x;
    return meter.light_at(stage.world, stage.frame(), {30, 95}).value().x;
  };
  // The point stays in the shadow while the lit part of the wall comes up to it.
  const float first = glow_with_lamp_at(10);
  float last = first;
  for (int step = 1; step <= 160; ++step) {
    const float now = glow_with_lamp_at(10 - 0.25F * static_cast<float>(step));
    EXPECT_NEAR(now, last, 1.0F / 255);
    last = now;
  }
  EXPECT_GT(last - first, 0.04F);
}

}  // namespace
}  // namespace sightline::testing
