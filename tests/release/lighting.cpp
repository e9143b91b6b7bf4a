#include <sightline/camera.hpp>
#include <sightline/explored_map.hpp>
#include <sightline/frame.hpp>
#include <sightline/light.hpp>
#include <sightline/light_map.hpp>
#include <sightline/lighting.hpp>

#include "release.hpp"

using namespace sightline;

namespace {

void use_lights() {
  const Room room;
  Light lamp{.position = {2, 5},
             .range = 12,
             .color = rgb(0xff0033),
             .intensity = 2,
             .source_radius = 0.1F,
             .direction = 0,
             .cone = 2,
             .cone_softness = 0.5F,
             .falloff = Falloff::smooth,
             .height = 1,
             .mask = 1,
             .ignore = room.box};
  CHECK(validate(lamp) && lamp != Light() && !validate(Light{.intensity = 2 * brightness_limit}));
  const Frame frame{.lights = {&lamp, 1}};
  const Color half_way = light_at(room.world, frame, {8, 5}).value();
  CHECK(close_to(half_way.r, 1.125) && half_way.g == 0 && close_to(half_way.b, 0.225));

  LightMeter meter;
  const auto red_with = [&](Falloff falloff) {
    lamp.falloff = falloff;
    return meter.light_at(room.world, frame, {8, 5}).value().r;
  };
  CHECK(close_to(red_with(Falloff::linear), 1) && close_to(red_with(Falloff::none), 2));
  CHECK(close_to(red_with(Falloff::inverse_square), 1.125 / 7.25));
}

void use_settings() {
  LightingSettings settings{.ambient = {0.1F, 0.1F, 0.1F},
                            .shadow_quality = ShadowQuality::hard,
                            .wall_depth = 1,
                            .texel_size = 1,
                            .texel_filter = TexelFilter::linear,
                            .dither = true,
                            .overbright = false,
                            .tone_mapping = ToneMapping::reinhard,
                            .exposure = 2,
                            .remembered = rgb(0x202020),
                            .unexplored = rgb(0x010101)};
  CHECK(validate(settings) && settings != LightingSettings() &&
        !validate(LightingSettings{.wall_depth = -1}));
  settings.tone_mapping = ToneMapping::filmic;
  for (ShadowQuality quality : {ShadowQuality::low, ShadowQuality::high}) {
    settings.shadow_quality = quality;
    CHECK(validate(settings));
  }
  CHECK(LightingSettings() == LightingSettings{.shadow_quality = ShadowQuality::medium,
                                               .texel_filter = TexelFilter::nearest,
                                               .tone_mapping = ToneMapping::none});
}

void use_cameras() {
  const Camera camera{.target = {1, 1}, .offset = {50, 50}, .zoom = 10, .rotation = 0, .y_up = true};
  CHECK(camera.to_screen({2, 3}) == glm::vec2(60, 30) && close_to(camera.to_world({60, 30}).y, 3));
  CHECK(Camera::fit({{0, 0}, {10, 10}}, {200, 100}).to_screen({0, 0}) == glm::vec2(50, 0));
  CHECK(camera != Camera());
}

void use_light_maps() {
  const Room room;
  ExploredMap explored = ExploredMap::create({{0, 0}, {10, 10}}, 0.25F).value();
  CHECK(explored.reveal(room.world, {.eye = {8, 5}, .range = 1.5F}));
  CHECK(explored.explored_at({8, 5}) == 1 && ExploredMap().explored_at({8, 5}) == 0);
  ExploredMap restored = ExploredMap::restore(explored.save()).value();
  const ExploredMap copy = restored;
  restored.clear();
  CHECK(copy.explored_at({8, 5}) == 1 && restored.explored_at({8, 5}) == 0);

  std::size_t tasks = 0;
  const ParallelFor in_turn = [&](std::size_t count, const std::function<void(std::size_t)>& task) {
    for (std::size_t i = 0; i < count; ++i, ++tasks) task(i);
  };
  const Light lamp{.position = {2, 5}, .range = 20, .falloff = Falloff::none};
  const VisibilityQuery viewer{.eye = {2, 5}};
  const Frame frame{.lights = {&lamp, 1},
                    .camera = {.zoom = 20},
                    .settings = {},
                    .viewers = {&viewer, 1},
                    .explored = &explored};
  LightMap map(in_turn);
  CHECK(map.draw(room.world, frame, {200, 200}) && map.size() == glm::ivec2(200, 200) && tasks > 0);
  const auto red_at = [&](std::size_t x, std::size_t y) { return map.pixels()[4 * (200 * y + x)]; };
  CHECK(red_at(20, 100) == 255 && red_at(160, 100) == 0x40 && red_at(100, 100) == 0);
  const FrameStats first = map.stats();
  CHECK(first.lights_drawn == 1 && first.polygons_built == 2 && first.polygons_reused == 0);
  CHECK(!LightMap().draw(room.world, frame, {light_map_limit + 1, 1}));
}

}  // namespace

void use_lighting() {
  use_lights();
  use_settings();
  use_cameras();
  use_light_maps();
}
