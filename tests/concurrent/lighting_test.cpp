// The lighting on several threads, with every effect at once. `./dev sanitize` runs this under
// ThreadSanitizer.
#include <gtest/gtest.h>

#include <thread>

#include "lighting/stage.hpp"

namespace sightline::testing {
namespace {

/// Deals the tasks to three new threads in turn. Nothing orders one thread's tasks against another's, so a
/// race is reported however they happen to be scheduled.
void on_three_threads(std::size_t count, const std::function<void(std::size_t)>& task) {
  std::thread threads[3];
  for (std::size_t first = 0; first < 3; ++first) {
    threads[first] = std::thread([&, first] {
      for (std::size_t i = first; i < count; i += 3) task(i);
    });
  }
  for (std::thread& thread : threads) thread.join();
}

Stage stage_with_everything() {
  Stage stage = busy_stage();
  stage.size = {160, 120};
  stage.camera = Camera::fit({{0, 0}, {32, 24}}, stage.size);
  const ShapeOptions shapes[] = {
      {.transform = {{9, 14}}, .top = 1},
      {.transform = {{14, 6}}, .bottom = 3, .top = 4},
      {.transform = {{5, 8}}, .top = 2, .material = ShapeMaterial::body},
      {.transform = {{22, 12}}, .top = 3, .material = ShapeMaterial::glass, .color = {1, 0, 0}},
      {.transform = {{18, 19}}, .emission = {0, 1, 1}}};
  for (const ShapeOptions& shape : shapes) stage.world.add_box({1, 1}, shape).value();
  const std::uint8_t pixels[] = {255, 0, 0, 255, 0, 0, 255, 255};
  stage.lights.push_back(
      {.position = {12, 12}, .range = 9, .texture = LightTexture::create({2, 1}, pixels).value()});
  stage.suns = {{.direction = 1, .elevation = 0.6F, .intensity = 0.2F, .source_angle = 0.02F}};
  stage.zones = {{.points = {{2, 2}, {12, 2}, {12, 12}}, .ambient = Color(0.2F), .fade = 1}};
  stage.settings.bounce = 0.3F;
  stage.settings.sky = SkyLight{.color = Color(0.1F)};
  stage.settings.glow_quality = GlowQuality::low;
  return stage;
}

bool shows(const LightMap& map, const Picture& picture) {
  return std::equal(picture.bytes.begin(), picture.bytes.end(), map.pixels().begin(), map.pixels().end());
}

TEST(ConcurrentLighting, TasksOfOneFrameChangeNoPixel) {
  Stage stage = stage_with_everything();
  const ShapeId crate = stage.add_box({15, 15}, {1, 1});
  ExploredMap explored = ExploredMap::create({{0, 0}, {32, 24}}, 0.5F).value();
  explored.reveal(stage.world, {.eye = {25, 20}}).value();
  stage.explored = &explored;
  LightMap map(on_three_threads);
  for (float step : {0.0F, 1.0F, 2.0F}) {
    stage.lights[0].position.x += step;
    stage.world.set_transform(crate, {{15, 15}, step}).value();
    map.draw(stage.world, stage.frame(), stage.size).value();
    EXPECT_TRUE(shows(map, light_map_of(stage))) << "step " << step;
  }
}

TEST(ConcurrentLighting, MapsAndMetersShareAWorld) {
  const Stage stage = stage_with_everything();
  LightMap maps[3];
  Color measured[3];
  on_three_threads(3, [&](std::size_t i) {
    maps[i].draw(stage.world, stage.frame(), stage.size).value();
    measured[i] = light_at(stage.world, stage.frame(), {11, 9}).value();
  });
  const Picture alone = light_map_of(stage);
  for (std::size_t i = 0; i < 3; ++i) {
    EXPECT_TRUE(shows(maps[i], alone));
    EXPECT_EQ(measured[i], light_at(stage.world, stage.frame(), {11, 9}).value());
  }
}

}  // namespace
}  // namespace sightline::testing
