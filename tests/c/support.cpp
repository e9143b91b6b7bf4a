#include "c/support.hpp"

namespace sightline::testing {

Twins::Twins() {
  EXPECT_OK(sl_world_create(&c_world));
  EXPECT_OK(sl_polygon_create(&c_seen));
  const sl_vec2 walls[] = {{0, 0}, {100, 0}, {100, 80}, {0, 80}};
  EXPECT_OK(sl_add_loop(c_world, walls, 4, nullptr, &room));
  world.add_loop({{0, 0}, {100, 0}, {100, 80}, {0, 80}});

  sl_shape_options options = sl_default_shape_options();
  options.one_way = 1;
  options.layers = 2;
  const sl_vec2 line[] = {{10, 60}, {30, 62}, {40, 70}};
  EXPECT_OK(sl_add_line(c_world, line, 3, &options, &fence));
  world.add_line({{10, 60}, {30, 62}, {40, 70}}, {.layers = 2, .one_way = true});

  options = sl_default_shape_options();
  options.color = {0.9F, 0.5F, 0.2F};
  options.emission = {0.1F, 0.3F, 0.6F};
  const sl_vec2 outline[] = {{70, 10}, {90, 10}, {90, 30}, {70, 30}};
  const sl_vec2 inside[] = {{75, 15}, {85, 15}, {80, 25}};
  const sl_ring hole{inside, 3};
  EXPECT_OK(sl_add_solid(c_world, outline, 4, &hole, 1, &options, &pillar));
  world.add_solid_with_holes(std::vector<glm::vec2>{{70, 10}, {90, 10}, {90, 30}, {70, 30}},
                             std::vector<std::vector<glm::vec2>>{{{75, 15}, {85, 15}, {80, 25}}},
                             {.color = {0.9F, 0.5F, 0.2F}, .emission = {0.1F, 0.3F, 0.6F}});

  options = sl_default_shape_options();
  options.transform = {{50, 40}, 0.3F};
  options.bottom = 1;
  options.top = 6;
  options.user_data = 1ULL << 40;
  EXPECT_OK(sl_add_box(c_world, {5, 3}, &options, &crate));
  world.add_box({5, 3}, {.transform = {{50, 40}, 0.3F}, .user_data = 1ULL << 40, .bottom = 1, .top = 6});

  options = sl_default_shape_options();
  options.transform.position = {30, 20};
  options.material = SL_MATERIAL_BODY;
  options.top = 12;
  EXPECT_OK(sl_add_circle(c_world, 3, 7, &options, &guard));
  world.add_circle(3, {.transform = {{30, 20}}, .top = 12, .material = ShapeMaterial::body}, 7);

  options = sl_default_shape_options();
  options.material = SL_MATERIAL_GLASS;
  options.color = {1, 0.2F, 0.1F};
  const sl_vec2 glass[] = {{12, 30}, {12, 50}};
  EXPECT_OK(sl_add_line(c_world, glass, 2, &options, &pane));
  world.add_line({12, 30}, {12, 50}, {.material = ShapeMaterial::glass, .color = {1, 0.2F, 0.1F}});

  options = sl_default_shape_options();
  options.transform.position = {60, 55};
  const std::uint8_t cells[] = {1, 0, 1, 1, 1, 0};
  EXPECT_OK(sl_add_grid(c_world, {3, 2}, {5, 4}, cells, 6, &options, &tiles));
  world.add_grid({3, 2, {5, 4}}, cells, {.transform = {{60, 55}}});
  EXPECT_OK(sl_world_optimize(c_world));
}

Twins::~Twins() {
  sl_polygon_destroy(c_seen);
  sl_world_destroy(c_world);
}

LitTwins::LitTwins() {
  const std::uint8_t texels[] = {255, 128, 64, 255, 64, 255, 128, 200};
  c_lights[0].position = {60, 30};
  c_lights[0].range = 40;
  sl_light& lamp = c_lights[1];
  lamp.position = {22, 38};
  lamp.range = 70;
  lamp.color = {0.9F, 0.7F, 0.5F};
  lamp.intensity = 1.5F;
  lamp.source_radius = 2;
  lamp.direction = 0.2F;
  lamp.cone = 5;
  lamp.cone_softness = 0.4F;
  lamp.falloff = SL_FALLOFF_LINEAR;
  lamp.height = 9;
  lamp.mask = 1;
  EXPECT_OK(sl_texture_create({2, 1}, texels, 8, &lamp.texture));
  lamp.ignore_count = 1;
  lamp.ignore = &guard;
  lights = {{{.position = {60, 30}, .range = 40},
             {{22, 38},
              70,
              {0.9F, 0.7F, 0.5F},
              1.5F,
              2,
              0.2F,
              5,
              0.4F,
              Falloff::linear,
              9,
              1,
              id_of(guard),
              LightTexture::create({2, 1}, texels).value()}}};

  sl_sun& sun = c_suns[1];
  sun.direction = 1;
  sun.elevation = 0.6F;
  sun.color = {0.3F, 0.2F, 0.1F};
  sun.intensity = 0.8F;
  sun.source_angle = 0.05F;
  sun.mask = 1;
  sun.ignore_count = 1;
  sun.ignore = &room;
  suns[1] = {1, 0.6F, {0.3F, 0.2F, 0.1F}, 0.8F, 0.05F, 1, id_of(room)};

  for (std::size_t i = 0; i < 2; ++i) {
    c_zones[i].point_count = 3;
    c_zones[i].points = corners.data();
    zones[i].points = {{0, 0}, {50, 0}, {0, 50}};
  }
  c_zones[1].ambient = {0.2F, 0.1F, 0.3F};
  c_zones[1].fade = 6;
  zones[1].ambient = {0.2F, 0.1F, 0.3F};
  zones[1].fade = 6;

  c_viewers[0].eye = {20, 40};
  c_viewers[0].range = 45;
  c_viewers[0].range_softness = 0.3F;
  c_viewers[1].eye = {95, 45};
  c_viewers[1].range = 15;
  c_viewers[1].night_vision = {0.1F, 0.6F, 0.3F};
  c_viewers[1].night_range = 9;
  viewers = {{{.eye = {20, 40}, .range = 45, .range_softness = 0.3F},
              {.eye = {95, 45}, .range = 15, .night_vision = {0.1F, 0.6F, 0.3F}, .night_range = 9}}};

  c_settings.ambient = {0.05F, 0.1F, 0.15F};
  c_settings.shadow_quality = SL_SHADOWS_LOW;
  c_settings.wall_depth = 2;
  c_settings.dither = 1;
  c_settings.remembered = {0.3F, 0.2F, 0.25F};
  c_settings.unexplored = {0.02F, 0.04F, 0.06F};
  c_settings.bounce = 0.4F;
  c_settings.glow_range = 60;
  c_settings.glow_quality = SL_GLOW_LOW;
  c_frame.camera = {{50, 40}, {32, 24}, 0.6F, 0.1F, 1};
  c_frame.light_count = c_frame.sun_count = c_frame.zone_count = c_frame.viewer_count = 2;
  c_frame.lights = c_lights.data();
  c_frame.suns = c_suns.data();
  c_frame.zones = c_zones.data();
  c_frame.viewers = c_viewers.data();
  c_frame.settings = &c_settings;
  frame = {.lights = lights,
           .camera = {{50, 40}, {32, 24}, 0.6F, 0.1F, true},
           .settings = {.ambient = {0.05F, 0.1F, 0.15F},
                        .shadow_quality = ShadowQuality::low,
                        .wall_depth = 2,
                        .dither = true,
                        .remembered = {0.3F, 0.2F, 0.25F},
                        .unexplored = {0.02F, 0.04F, 0.06F},
                        .bounce = 0.4F,
                        .glow_range = 60,
                        .glow_quality = GlowQuality::low},
           .viewers = viewers,
           .explored = &explored,
           .suns = suns,
           .zones = zones};

  sl_visibility_query earlier = sl_default_visibility_query();
  earlier.eye = {80, 70};
  EXPECT_OK(sl_explored_create({{0, 0}, {100, 80}}, 2, &c_frame.explored));
  EXPECT_OK(sl_explored_reveal(c_frame.explored, c_world, &earlier));
  explored = ExploredMap::create({{0, 0}, {100, 80}}, 2).value();
  explored.reveal(world, {.eye = {80, 70}});
  EXPECT_OK(sl_light_map_create(nullptr, &c_map));
}

LitTwins::~LitTwins() {
  sl_light_map_destroy(c_map);
  sl_explored_destroy(c_frame.explored);
  sl_texture_destroy(c_lights[1].texture);
}

}  // namespace sightline::testing
