#include <array>
#include <cmath>
#include <sightline/lighting.hpp>

#include "release.hpp"

using namespace sightline;

namespace {

void use_pictures(LightField& field) {
  LightMap map;
  std::array<std::uint8_t, 64> bytes{};
  std::array<float, 64> floats{};
  for (const MapKind kind : {MapKind::light, MapKind::air, MapKind::direction}) {
    CHECK(map.draw(field, {4, 4}, kind) && map.draw_unclamped(field, {4, 4}, kind));
    CHECK(map.draw(field, {4, 4}, bytes, kind) && map.draw_unclamped(field, {4, 4}, floats, kind));
    CHECK(bytes[0] > 0 && floats[0] > 0);
  }
}

void use_meshes(const World& world, ShapeId tower, const Camera& camera, LightField& field) {
  std::vector<Surface> surfaces;
  CHECK(surfaces_of(world, tower, camera, surfaces, Rect({-99, -99}, {99, 99})) && surfaces.size() == 3);
  surfaces.push_back({.corner = {0, 0, 1},
                      .across = {1, 0, 0},
                      .down = {0, 1, 0},
                      .shape = {},
                      .shading = 1,
                      .triangle = true,
                      .receiver = 1,
                      .cells = {2, 2}});
  UprightMesh mesh;
  CHECK(mesh.build(field, surfaces) && mesh.parts().size() == 4);
  const std::array sprites{UprightSprite{.size = {1, 1}, .receiver = 2}};
  CHECK(mesh.build(field, sprites[0]) && mesh.build(field, sprites));
  const UprightPart part = mesh.parts()[0];
  CHECK(part.cells.x > 0 && part.first_vertex + part.vertex_count == mesh.vertices().size() &&
        part.first_index + part.index_count == mesh.indices().size());
}

}  // namespace

void use_the_field() {
  World world;
  const ShapeId tower = world.add_box({2, 2}, {.transform = {{-30, 0}}, .top = 6}).value();
  const std::array lights{
      Light{.range = 100, .ramp = {RampStop{.t = 0, .color = Color(0.5F)}}, .receivers = 1}};
  const std::array suns{SunLight{.elevation = 1, .receivers = 2}};
  const std::array zones{AmbientZone{.points = {{0, 20}, {9, 20}, {0, 29}},
                                     .has_ambient = false,
                                     .light = Color(0),
                                     .haze = Color(0),
                                     .bottom = 0,
                                     .top = 9}};
  const Camera camera{.rotation = full_turn / 8, .squash = 0.5F, .height_scale = 1};
  CHECK(ramp_stop_limit >= 8 && std::abs(camera.to_world(camera.to_screen({3, 4}, 5), 5).x - 3) < 0.01F);
  LightField field{ParallelFor()};
  CHECK(field.update(world, {.lights = lights,
                             .camera = camera,
                             .settings = {.tone_mapping = ToneMapping::keep_hue,
                                          .floor = 0,
                                          .blend = LightBlend::brightest,
                                          .haze = Color(0.5F),
                                          .haze_height = 0},
                             .suns = suns,
                             .zones = zones}));
  CHECK(std::abs(field.light_at({5, 0}).value().x - 0.5F) < 0.01F &&
        field.light_at({5, 0}, 2).value().x > 0.9F);
  CHECK(field.light_at({2, 22}).value().x == 0 && field.air_at({5, 0}).value().x > 0.2F);
  std::array<LightSample, 1> samples{};
  CHECK(field.sample(std::array{glm::vec3(5, 0, 1)}, samples, 1) && samples[0].direction.x < 0);
  CHECK(field.sight_at({-30, 0}, tower).value() == 1 && LightingSettings().blend == LightBlend::add);
  use_pictures(field);
  use_meshes(world, tower, camera, field);

  ExploredMap own = ExploredMap::create(1).value();
  ExploredMap team = own;
  std::array<std::uint8_t, 1> known{};
  CHECK(own.reveal(field, {.range = 9}) && team.merge(own) &&
        team.read(Rect({1, 1}, {2, 2}), {1, 1}, known) && known[0] > 100);
}
