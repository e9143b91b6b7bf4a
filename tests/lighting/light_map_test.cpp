#include <gtest/gtest.h>

#include <cstring>
#include <limits>

#include "lighting/frame/back_end.hpp"
#include "lighting/stage.hpp"
#include "lighting/two_threads.hpp"

namespace sightline::testing {
namespace {

TEST(Camera, MapsBothWays) {
  const Camera camera{
      .target = {10, 20}, .offset = {100, 50}, .zoom = 2, .rotation = full_turn / 4, .y_up = true};
  const glm::vec2 screen = camera.to_screen({7, 25});  // 5 toward +y is right, and 3 toward -x is up.
  EXPECT_NEAR(screen.x, 110, 1e-4);
  EXPECT_NEAR(screen.y, 44, 1e-4);
  EXPECT_NEAR(camera.to_world(screen).x, 7, 1e-4);
  EXPECT_NEAR(camera.to_world(screen).y, 25, 1e-4);
  EXPECT_EQ(Camera::fit({{0, 0}, {40, 10}}, {200, 100}).to_screen({0, 0}), glm::vec2(0, 25));
}

TEST(LightAt, IsTheFormula) {
  const Light light{.position = {3, 4}, .range = 10, .color = {1, 0.5F, 0}, .intensity = 4};
  const Frame frame{.lights = {&light, 1}, .settings = {.ambient = {0, 0, 0.25F}}};
  const Color value = light_at({}, frame, {6, 8}).value();
  EXPECT_NEAR(value.x, 4 * 0.5625, 1e-5);
  EXPECT_NEAR(value.y, 2 * 0.5625, 1e-5);
  EXPECT_EQ(value.z, 0.25F);
  EXPECT_EQ(light_at({}, frame, {3, 4}).value().x, 4);
  EXPECT_EQ(light_at({}, frame, {14, 4}).value(), frame.settings.ambient);
}

TEST(LightAt, IsWhatThePictureShowsInPixelArt) {
  for (TexelFilter filter : {TexelFilter::nearest, TexelFilter::linear}) {
    Stage stage = soft_stages()[0];
    stage.settings.texel_size = 4;
    stage.settings.texel_filter = filter;
    stage.settings.wall_depth = 6;
    const Picture picture = light_map_of(stage);
    LightMeter meter;
    for (int y = 0; y < 120; y += 5) {
      for (int x = 0; x < 160; x += 5) {
        const Color light = meter.light_at(stage.world, stage.frame(), glm::vec2(x, y) + 0.5F).value();
        EXPECT_LE(difference(to_bytes(light), picture.at(x, y)), 8) << x << ", " << y;
      }
    }
  }
}

TEST(LightMap, KeepsPolygonsUntilSomethingNearChanges) {
  Stage stage{.lights = {{.position = {30, 60}, .range = 40},
                         {.position = {130, 60}, .range = 30, .source_radius = 3},
                         {.position = {900, 60}, .range = 30}}};
  const ShapeId wall = stage.world.add_line({40, 50}, {40, 70}).value();
  LightMap map;
  const auto built = [&] {
    map.draw(stage.world, stage.frame(), stage.size).value();
    EXPECT_EQ(map.stats().lights_drawn, 2);
    EXPECT_EQ(map.stats().polygons_built + map.stats().polygons_reused, 2);
    EXPECT_EQ(difference({map.size(), {map.pixels().begin(), map.pixels().end()}}, light_map_of(stage)), 0);
    return map.stats().polygons_built;
  };
  EXPECT_EQ(built(), 2);
  EXPECT_EQ(built(), 0);
  stage.camera.target = {5, 5};
  stage.lights[0].color = {1, 0, 0};
  stage.add_box({500, 500}, {5, 5});
  EXPECT_EQ(built(), 0);
  stage.lights[0].ignore = wall;
  EXPECT_EQ(built(), 1);
  stage.lights[0].ignore = {};
  stage.lights[1].position.x += 1;
  EXPECT_EQ(built(), 2);
  stage.world.remove(wall).value();
  EXPECT_EQ(built(), 1);
  stage.world = World();
  stage.add_box({140, 60}, {2, 2});
  EXPECT_EQ(built(), 2);
}

TEST(LightMap, KeepsAStillLightsShadowWhereverItMovesInTheList) {
  Stage stage;
  stage.add_box({80, 60}, {5, 5});
  for (int i = 0; i < 50; ++i) {
    // Lights share their places in pairs, and the last ten are off screen.
    const glm::vec2 position{i / 2 * 7, i < 40 ? 30 : 900};
    stage.lights.push_back({.position = position, .range = i % 4 == 0 ? 70.0F : 60.0F, .intensity = 0.05F});
  }
  LightMap map;
  const auto built = [&] {
    map.draw(stage.world, stage.frame(), stage.size).value();
    EXPECT_EQ(difference({map.size(), {map.pixels().begin(), map.pixels().end()}}, light_map_of(stage)), 0);
    return map.stats().polygons_built;
  };
  EXPECT_EQ(built(), 40);
  stage.lights.erase(stage.lights.begin());
  EXPECT_EQ(built(), 0);
  std::reverse(stage.lights.begin(), stage.lights.end());
  EXPECT_EQ(built(), 0);
  stage.lights.insert(stage.lights.begin(), {.position = {80, 100}, .range = 60});
  stage.lights[30].position.y += 1;
  EXPECT_EQ(built(), 2);
}

TEST(LightMap, GivesItsLightUnclamped) {
  const Stage stage = hard_stage();
  const Picture picture = light_map_of(stage);
  LightMap map;
  map.draw_unclamped(stage.world, stage.frame(), stage.size).value();
  ASSERT_EQ(map.unclamped().size(), picture.bytes.size());
  EXPECT_TRUE(map.pixels().empty());
  for (std::size_t i = 0; i < picture.bytes.size(); ++i)
    ASSERT_NEAR(std::min(map.unclamped()[i], 1.0F) * 255, picture.bytes[i], 0.501) << i;
  EXPECT_GT(*std::max_element(map.unclamped().begin(), map.unclamped().end()), 2.4F);
}

TEST(LightMap, IsTheSameOnTwoThreadsAndWithPlainInstructions) {
  const Stage stage = busy_stage();
  const Picture alone = light_map_of(stage);
  {
    TwoThreads threads;
    LightMap map(threads.hook());
    map.draw(stage.world, stage.frame(), stage.size).value();
    EXPECT_TRUE(std::equal(alone.bytes.begin(), alone.bytes.end(), map.pixels().begin()));
  }
  using namespace detail::lighting;
  std::vector<std::uint32_t> pixels(alone.bytes.size() / 4);
  FramePreparer preparer(ShadowForm::edges, {});
  const ScreenLayout layout = lay_out(stage.frame(), stage.size, {1, 1}).value();
  LightField field;
  field.update(stage.world, stage.frame()).value();
  Rasterizer().draw(*preparer.prepare(field, layout).value(),
                    {.pixels = pixels.data(), .stride = static_cast<std::size_t>(stage.size.x)}, true);
  Picture plain = alone;
  std::memcpy(plain.bytes.data(), pixels.data(), plain.bytes.size());
  EXPECT_LE(difference(plain, alone), 1);
}

TEST(LightMap, NamesBadInputAndKeepsTheLastPicture) {
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  const Stage good = hard_stage();
  LightMap map;
  map.draw(good.world, good.frame(), {8, 8}).value();
  const auto refusal = [&](const auto& spoil) {
    Stage stage = good;
    spoil(stage);
    const auto drawn = map.draw(stage.world, stage.frame(), stage.size);
    EXPECT_EQ(map.size(), glm::ivec2(8, 8));
    return drawn ? "" : drawn.error().message.substr(0, drawn.error().message.find(" must"));
  };
  EXPECT_EQ(refusal([](Stage& s) { s.lights[2].range = -1; }), "lights[2].range");
  EXPECT_EQ(refusal([](Stage& s) { s.lights[0].position.y = nan; }), "lights[0].position");
  EXPECT_EQ(refusal([](Stage& s) { s.lights[1].color.z = nan; }), "lights[1].color");
  EXPECT_EQ(refusal([](Stage& s) { s.lights[1].cone_softness = 2; }), "lights[1].cone_softness");
  EXPECT_EQ(refusal([](Stage& s) { s.camera.zoom = 0; }), "camera.zoom");
  EXPECT_EQ(refusal([](Stage& s) { s.settings.wall_depth = nan; }), "wall_depth");
  EXPECT_EQ(refusal([](Stage& s) { s.viewers = {{.cone = -1}}; }), "viewers[0].cone");
  EXPECT_EQ(refusal([](Stage& s) { s.size.x = light_map_limit + 1; }), "the view");
  EXPECT_FALSE(light_at(good.world, good.frame(), {nan, 0}));
}

TEST(LightMap, TakesEveryExtremeThatIsValid) {
  for (int seed = 0; seed < 400; ++seed) {
    ExploredMap explored;
    const Stage stage = extreme_stage(seed, explored);
    const Picture picture = light_map_of(stage);
    // Light only adds to the ambient, and memory is as bright.
    for (int y = 0; y < stage.size.y; ++y) {
      for (int x = 0; x < stage.size.x; ++x) ASSERT_GE(picture.at(x, y).x, 0x40) << stage.name;
    }
    const Color light = light_at(stage.world, stage.frame(), {40, 30}).value();
    ASSERT_TRUE(light.x >= 0.25F && light.x < 1e11F) << stage.name;
  }
}

}  // namespace
}  // namespace sightline::testing
