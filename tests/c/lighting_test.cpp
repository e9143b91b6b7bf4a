// Light through the C interface is the light that C++ gives, to the bit.
#include <algorithm>
#include <cstring>
#include <set>
#include <thread>
#include <utility>

#include "c/support.hpp"

namespace sightline::testing {
namespace {

class CLight : public LitTwins {
 protected:
  /// Each picture must also differ from all before it, or the comparison would prove nothing new.
  void expect_same_and_new(const char* what) {
    SCOPED_TRACE(what);
    const std::uint8_t* pixels = nullptr;
    ASSERT_OK(sl_light_map_draw(c_map, c_world, &c_frame, {64, 48}, &pixels));
    map.draw(world, frame, {64, 48}).value();
    EXPECT_EQ(std::memcmp(pixels, map.pixels().data(), 64 * 48 * 4), 0);
    EXPECT_TRUE(pictures.emplace(pixels, pixels + 64 * 48 * 4).second);
  }

  LightMap map;
  std::set<std::string> pictures;
};

TEST_F(CLight, LightMapsAreTheSame) {
  expect_same_and_new("everything");
  c_frame.viewer_count = 0;
  frame.viewers = {};
  expect_same_and_new("only memory");
  EXPECT_OK(sl_explored_destroy(std::exchange(c_frame.explored, {})));
  frame.explored = nullptr;
  expect_same_and_new("no fog");
  c_settings.sky = 1;
  c_settings.sky_color = {0.2F, 0.4F, 0.6F};
  c_settings.sky_direction = 1;
  c_settings.sky_cone = 3;
  frame.settings.sky = SkyLight{{0.2F, 0.4F, 0.6F}, 1, 3};
  expect_same_and_new("sky");
  c_settings.texel_size = frame.settings.texel_size = 4;
  expect_same_and_new("texels");
  c_settings.texel_filter = SL_TEXELS_LINEAR;
  frame.settings.texel_filter = TexelFilter::linear;
  expect_same_and_new("texel filter");
  c_frame.settings = nullptr;
  frame.settings = {};
  expect_same_and_new("default settings");

  const float* floats = nullptr;
  ASSERT_OK(sl_light_map_draw_unclamped(c_map, c_world, &c_frame, {64, 48}, &floats));
  map.draw_unclamped(world, frame, {64, 48}).value();
  EXPECT_TRUE(std::equal(map.unclamped().begin(), map.unclamped().end(), floats));
  sl_stats stats = sl_default_stats();
  ASSERT_OK(sl_light_map_stats(c_map, &stats));
  EXPECT_EQ(stats.lights_drawn, int(map.stats().lights_drawn));
  EXPECT_EQ(stats.polygons_built, int(map.stats().polygons_built));
  EXPECT_EQ(stats.polygons_reused, int(map.stats().polygons_reused));
}

TEST_F(CLight, TheGamesThreadsDoTheWork) {
  int rounds = 0;
  const sl_threads threads{[](void* user, std::int32_t count, sl_task task, void* work) {
                             ++*static_cast<int*>(user);
                             std::thread other([=] {
                               for (int i = 1; i < count; i += 2) task(work, i);
                             });
                             for (int i = 0; i < count; i += 2) task(work, i);
                             other.join();
                           },
                           &rounds};
  ASSERT_OK(sl_light_map_destroy(c_map));
  ASSERT_OK(sl_light_map_create(&threads, &c_map));
  expect_same_and_new("on two threads");
  EXPECT_GT(rounds, 0);
}

TEST_F(CLight, TheMeterAndUprightsAreTheSame) {
  sl_meter c_meter{};
  ASSERT_OK(sl_meter_create(&c_meter));
  LightMeter meter;
  sl_color light{};
  EXPECT_OK(sl_meter_light_at(c_meter, c_world, &c_frame, {40, 30}, &light));
  EXPECT_EQ(color_of(light), meter.light_at(world, frame, {40, 30}).value());
  const sl_vec3 points[] = {{40, 30, 0}, {58, 42, 7}};
  std::array<sl_light_sample, 2> samples{};
  std::array<LightSample, 2> expected{};
  EXPECT_OK(sl_meter_sample(c_meter, c_world, &c_frame, points, 2, samples.data()));
  meter.sample(world, frame, std::vector<glm::vec3>{{40, 30, 0}, {58, 42, 7}}, expected).value();
  EXPECT_EQ(color_of(samples[1].light), expected[1].light);
  EXPECT_EQ(samples[1].direction.z, expected[1].direction.z);
  EXPECT_OK(sl_meter_destroy(c_meter));

  sl_upright c_mesh{};
  ASSERT_OK(sl_upright_create(&c_mesh));
  sl_sprite sprite = sl_default_sprite();
  sprite.feet = {30, 20};
  sprite.extent = {8, 12};
  sprite.pivot = {0.4F, 0.9F};
  sprite.body = guard;
  sprite.flip = 1;
  sprite.lift = 2;
  sprite.cells = {3, 4};
  sl_triangles triangles{};
  ASSERT_OK(sl_upright_build(c_mesh, c_world, &c_frame, &sprite, &triangles));
  UprightMesh mesh;
  mesh.build(world, frame, {{30, 20}, {8, 12}, {0.4F, 0.9F}, id_of(guard), true, 2, {3, 4}}).value();
  ASSERT_EQ(triangles.vertex_count, 20);
  ASSERT_EQ(triangles.index_count, 72);
  EXPECT_TRUE(std::equal(mesh.indices().begin(), mesh.indices().end(), triangles.indices));
  for (int i = 0; i < 20; ++i) {
    EXPECT_EQ(point_of(triangles.vertices[i].position), mesh.vertices()[i].position);
    EXPECT_EQ(color_of(triangles.vertices[i].light), mesh.vertices()[i].light);
  }
  EXPECT_OK(sl_upright_destroy(c_mesh));
}

TEST_F(CLight, AnExploredMapIsSavedAndRestored) {
  const std::uint8_t* bytes = nullptr;
  std::int32_t count = 0;
  ASSERT_OK(sl_explored_save(c_frame.explored, &bytes, &count));
  EXPECT_EQ(std::vector(bytes, bytes + count), explored.save());
  sl_explored restored{};
  EXPECT_NE(sl_explored_restore(bytes, count - 1, &restored), SL_OK);
  ASSERT_OK(sl_explored_restore(bytes, count, &restored));
  float share = 0;
  EXPECT_OK(sl_explored_at(restored, {85, 70}, &share));
  EXPECT_EQ(share, 1);
  EXPECT_OK(sl_explored_clear(restored));
  EXPECT_OK(sl_explored_at(restored, {85, 70}, &share));
  EXPECT_EQ(share, 0);
  EXPECT_OK(sl_explored_reveal_polygon(restored, corners.data(), 3));
  EXPECT_OK(sl_explored_at(restored, {10, 10}, &share));
  EXPECT_EQ(share, 1);
  EXPECT_OK(sl_explored_destroy(restored));
}

TEST_F(CLight, EndlessMapsAreMergedAndRead) {
  std::array<sl_explored, 2> maps{};
  for (sl_explored& each : maps) ASSERT_OK(sl_explored_create_endless(4, &each));
  EXPECT_OK(sl_explored_reveal_polygon(maps[1], corners.data(), 3));
  EXPECT_OK(sl_explored_merge(maps[0], maps[1]));
  std::array<std::uint8_t, 4> pixels{};
  EXPECT_OK(sl_explored_read(maps[0], {{0, 0}, {80, 80}}, {2, 2}, pixels.data(), 4));
  EXPECT_EQ(pixels, (std::array<std::uint8_t, 4>{255, 0, 0, 0}));
  EXPECT_EQ(sl_explored_read(maps[0], {{0, 0}, {80, 80}}, {2, -2}, pixels.data(), 4), SL_BAD_ARGUMENT);
  EXPECT_EQ(sl_explored_read(maps[0], {{0, 0}, {80, 80}}, {2, 2}, nullptr, 4), SL_BAD_ARGUMENT);
  EXPECT_EQ(sl_explored_merge(maps[0], c_frame.explored), SL_BAD_ARGUMENT);
  for (const sl_explored each : maps) EXPECT_OK(sl_explored_destroy(each));
}

TEST_F(CLight, AFieldGivesWhatTheShortWaysDo) {
  sl_field field{};
  sl_upright mesh{};
  ASSERT_OK(sl_field_create(nullptr, &field));
  ASSERT_OK(sl_upright_create(&mesh));
  std::vector<std::uint8_t> pixels(std::size_t{4} * 120 * 90);
  const auto draw = [&](int count) {
    return sl_light_map_draw_field(c_map, field, {120, 90}, pixels.data(), count, SL_MAP_LIGHT);
  };
  EXPECT_EQ(draw(43200), SL_BAD_ARGUMENT);
  ASSERT_OK(sl_field_update(field, c_world, &c_frame));
  EXPECT_EQ(draw(43199), SL_BAD_ARGUMENT);
  EXPECT_EQ(sl_light_map_draw_field(c_map, field, {1, 1}, pixels.data() + 1, 4, SL_MAP_LIGHT),
            SL_BAD_ARGUMENT);
  for (int edits = 0; edits < 2; ++edits) {
    const std::uint8_t* wanted = nullptr;
    ASSERT_OK(draw(43200));
    ASSERT_OK(sl_light_map_draw(c_map, c_world, &c_frame, {120, 90}, &wanted));
    EXPECT_TRUE(std::equal(pixels.begin(), pixels.end(), wanted)) << edits;
    ASSERT_OK(sl_add_circle(c_world, 25, 8, nullptr, nullptr));
  }

  std::array sprites{sl_default_sprite(), sl_default_sprite()};
  for (sl_sprite& sprite : sprites) sprite.extent = {6, 9};
  sprites[1].feet = {22, 42};
  std::array<sl_upright_part, 2> parts{};
  sl_triangles triangles{};
  ASSERT_OK(sl_upright_build_all(mesh, field, sprites.data(), 2, parts.data(), 2, &triangles));
  const sl_upright_vertex corner = triangles.vertices[parts[1].first_vertex];
  ASSERT_OK(sl_upright_build(mesh, c_world, &c_frame, &sprites[1], &triangles));
  EXPECT_EQ(std::tuple(corner.light.g, parts[1].index_count),
            std::tuple(triangles.vertices[0].light.g, triangles.index_count));

  sl_world gone{};
  ASSERT_OK(sl_world_copy(c_world, &gone));
  ASSERT_OK(sl_field_update(field, gone, &c_frame));
  EXPECT_OK(sl_world_destroy(gone));
  EXPECT_EQ(draw(43200), SL_STALE_HANDLE);
  EXPECT_OK(sl_upright_destroy(mesh));
  EXPECT_OK(sl_field_destroy(field));
}

TEST_F(CLight, CamerasMapPoints) {
  sl_vec2 point{};
  EXPECT_OK(sl_camera_to_screen(&c_frame.camera, {7, 9}, &point));
  EXPECT_EQ(point_of(point), frame.camera.to_screen({7, 9}));
  EXPECT_OK(sl_camera_to_world(&c_frame.camera, {7, 9}, &point));
  EXPECT_EQ(point_of(point), frame.camera.to_world({7, 9}));
  sl_camera camera{};
  EXPECT_OK(sl_camera_fit({{0, 0}, {100, 80}}, {400, 400}, &camera));
  EXPECT_EQ(std::tuple(camera.target.y, camera.offset.x, camera.zoom), std::tuple(40, 200, 4));
}

static_assert(SL_FALLOFF_INVERSE_SQUARE == int(Falloff::inverse_square) &&
              SL_FALLOFF_NONE == int(Falloff::none));
static_assert(SL_SHADOWS_HARD == int(ShadowQuality::hard) && SL_SHADOWS_HIGH == int(ShadowQuality::high));
static_assert(SL_TONE_REINHARD == int(ToneMapping::reinhard) && SL_TONE_FILMIC == int(ToneMapping::filmic));
static_assert(SL_GLOW_HIGH == int(GlowQuality::high));

}  // namespace
}  // namespace sightline::testing
