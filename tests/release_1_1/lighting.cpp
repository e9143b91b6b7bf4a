#include <array>
#include <sightline/light_texture.hpp>
#include <sightline/lighting.hpp>
#include <sightline/upright.hpp>

#include "release.hpp"

using namespace sightline;

namespace {

void use_suns_and_zones() {
  const Room room;
  const SunLight sun{.direction = 0,
                     .elevation = full_turn / 4,
                     .color = {1, 0, 0},
                     .intensity = 2,
                     .source_angle = 0,
                     .mask = all_layers,
                     .ignore = room.box};
  const AmbientZone zone{.points = {{0, 0}, {4, 0}, {4, 10}, {0, 10}}, .ambient = {0, 0.5F, 0}, .fade = 1};
  CHECK(validate(sun) && validate(zone) && sun != SunLight() && zone != AmbientZone());
  const Frame frame{.suns = {&sun, 1}, .zones = {&zone, 1}};
  const std::array<glm::vec3, 1> points{{{2, 5, 1}}};
  std::array<LightSample, 1> samples;
  CHECK(LightMeter().sample(room.world, frame, points, samples));
  CHECK(close_to(samples[0].light.r, 2) && close_to(samples[0].light.g, 0.5) && samples[0].direction.z > 0);

  LightMap map;
  CHECK(map.draw_unclamped(room.world, frame, {4, 4}));
  const std::span<const float> floats = map.unclamped();
  CHECK(floats.size() == 64 && close_to(floats[40], 2, 0.01));
}

void use_glow() {
  const SkyLight sky{.color = {0, 0, 0.5F}, .direction = 1, .cone = full_turn};
  LightingSettings settings{.bounce = 0.5F, .sky = sky, .glow_range = 100, .glow_quality = GlowQuality::low};
  CHECK(sky != SkyLight() &&
        close_to(light_at(World(), {.settings = settings}, {0, 0}).value().b, 0.5, 0.01));
  settings.glow_quality = GlowQuality::high;
  CHECK(validate(settings) && !validate(LightingSettings{.bounce = 1}));
  CHECK(LightingSettings() == LightingSettings{.glow_quality = GlowQuality::medium});
}

void use_textures_and_sprites() {
  const std::array<std::uint8_t, 4> green{0, 255, 0, 255};
  const LightTexture texture = LightTexture::create({1, 1}, green).value();
  CHECK(texture && texture != LightTexture() && texture.size() == glm::ivec2(1) &&
        texture.pixels()[1] == 255);
  const Light lamp{.position = {2, 5}, .range = 20, .falloff = Falloff::none, .texture = texture};
  const UprightSprite sprite{.feet = {2, 8},
                             .size = {2, 4},
                             .pivot = {0.5F, 1},
                             .body = ShapeId(),
                             .flip = false,
                             .lift = 0,
                             .cells = {1, 2}};
  UprightMesh mesh;
  CHECK(mesh.build(World(), {.lights = {&lamp, 1}}, sprite));
  CHECK(mesh.cells() == glm::ivec2(1, 2) && mesh.vertices().size() == 6 && mesh.indices().size() == 12);
  const UprightVertex& corner = mesh.vertices()[0];
  CHECK(corner.position == glm::vec2(1, 4) && corner.uv == glm::vec2(0) && corner.direction.y < 0);
  CHECK(corner.light.r == 0 && close_to(corner.light.g, 1, 0.01));
}

void use_explored_maps() {
  ExploredMap map = ExploredMap::create({{0, 0}, {10, 10}}, 1).value();
  const std::vector<std::uint8_t> blank = map.save();
  CHECK(map.reveal_polygon(std::vector<glm::vec2>{{0, 0}, {9, 0}, {0, 9}}) && map.save() != blank);
}

}  // namespace

void use_new_lighting() {
  use_suns_and_zones();
  use_glow();
  use_textures_and_sprites();
  use_explored_maps();
}
