// Pins version 1 of the scene format. every_field.json must never change: new fields get a file of their own.
#include "scene/scene_support.hpp"

namespace sightline::scene_test {
namespace {

LoadedScene every_field() { return must(load_scene(SCENE_TEST_FOLDER "/every_field.json")); }

TEST(EveryField, LoadsWithNoWarningAndSurvivesSaving) {
  const LoadedScene loaded = every_field();
  EXPECT_EQ(loaded.format, SceneFormat::sightline);
  EXPECT_EQ(loaded.warnings, Lines{});
  EXPECT_EQ(saved_and_loaded(loaded.scene), loaded.scene);
}

TEST(EveryField, Settings) {
  const Scene scene = every_field().scene;
  EXPECT_EQ(scene.bounds, Rect({-10, -20}, {640, 360}));
  const LightingSettings settings{.ambient = rgb(0x101018),
                                  .shadow_quality = ShadowQuality::high,
                                  .wall_depth = 6,
                                  .texel_size = 2,
                                  .texel_filter = TexelFilter::linear,
                                  .dither = true,
                                  .overbright = false,
                                  .tone_mapping = ToneMapping::filmic,
                                  .exposure = 1.5F,
                                  .remembered = rgb(0x303040),
                                  .unexplored = {0.015625F, 0, 0.03125F}};
  EXPECT_EQ(scene.settings, settings);
}

TEST(EveryField, Walls) {
  const std::vector<SceneWall> walls{
      {.points = {{100, 50}, {100, 200}}},
      {.points = {{100, 200}, {100, 240}}, .role = WallRole::door, .open = true, .name = "porte d'entrée"},
      {.points = {{100, 240}, {100, 280}}, .layers = all_layers, .role = WallRole::window},
      {.kind = WallKind::loop,
       .points = {{0, 0}, {40, 0}, {0, 20}},
       .position = {400, 250},
       .rotation = quarter_turn,
       .layers = 6,
       .one_way = true},
      {.kind = WallKind::solid,
       .points = {{300, 100}, {340, 100}, {340, 140}, {300, 140}},
       .holes = {{{310, 110}, {330, 110}, {320, 130}}}},
      {.kind = WallKind::grid,
       .size = {3, 2},
       .cell_size = {16, 8},
       .tiles = {1, 0, 1, 1, 1, 0},
       .position = {500, 20}}};
  EXPECT_EQ(every_field().scene.walls, walls);
}

TEST(EveryField, LightsAndViewers) {
  const std::vector<SceneLight> lights{
      {{.position = {50, 60}, .range = 70}},
      {{.position = {200, 120.5F},
        .range = 300,
        .color = rgb(0xffcc88),
        .intensity = 2.5F,
        .source_radius = 4,
        .direction = -quarter_turn / 2,
        .cone = static_cast<float>(std::numbers::pi / 3),
        .cone_softness = 0.25F,
        .falloff = Falloff::inverse_square,
        .height = 30,
        .mask = 5},
       "torch"},
      {{.position = {1, 2}, .range = 3, .color = {2, 0.5F, 0}, .falloff = Falloff::linear}},
      {{.position = {4, 5}, .range = 6, .falloff = Falloff::none}}};
  const std::vector<SceneViewer> viewers{{.position = {20, 30}},
                                         {.position = {250, 300},
                                          .range = 150,
                                          .direction = 2 * quarter_turn,
                                          .cone = quarter_turn,
                                          .mask = 1,
                                          .name = "guard"}};
  const Scene scene = every_field().scene;
  EXPECT_EQ(scene.lights, lights);
  EXPECT_EQ(scene.viewers, viewers);
}

TEST(EveryField, Art) {
  const Image file{.file = SCENE_TEST_FOLDER "/every_field.png"};
  const Image dot{
      .bytes = std::string("GIF89a\1\0\1\0\x80\0\0\xff\xff\xff\0\0\0,\0\0\0\0\1\0\1\0\0\2\2D\1\0;", 35)};
  const Sprite patch{.across = {640, 0}, .down = {0, 360}, .tint = {rgb(0x203040), 128 / 255.0F}};
  const Sprite turned{.picture = 0,
                      .source = {{2, 0}, {4, 2}},
                      .position = {32, 0},
                      .across = {0, 24},
                      .down = {-32, 0},
                      .tint = {1, 0.5F, 0.25F, 0.75F}};
  const ArtLayer floor{.name = "floor",
                       .sprites = {{.picture = 0}, turned},
                       .position = {8, 16},
                       .size = {3, 2},
                       .step = {32, 24},
                       .cells = {1, 0, 2, 2, 1, 0}};
  const Art art{
      .pictures =
          {{.image = file, .normal_map = file, .emissive = dot, .color_key = rgb(0xff00ff), .smooth = true}},
      .layers = {{.sprites = {patch}}, floor},
      .shows_walls = true,
      .baked_lighting = true};
  EXPECT_EQ(every_field().scene.art, art);
}

TEST(EveryField, World) {
  const SceneWorld built = build_world(every_field().scene).value();
  const World& world = built.world;
  EXPECT_FALSE(world.line_of_sight({90, 100}, {110, 100}));
  EXPECT_TRUE(world.line_of_sight({90, 220}, {110, 220})) << "the open door";
  EXPECT_TRUE(world.line_of_sight({90, 260}, {110, 260})) << "the window";
  EXPECT_TRUE(world.line_of_sight({395, 255}, {420, 255})) << "out of the one-way loop";
  EXPECT_FALSE(world.line_of_sight({420, 255}, {395, 255})) << "into it";
  EXPECT_TRUE(world.line_of_sight({420, 255}, {395, 255}, {.mask = 1}));
  EXPECT_EQ(world.solid_at({305, 105}), built.shapes[4]);
  EXPECT_FALSE(world.solid_at({320, 115})) << "the hole";
  EXPECT_EQ(world.solid_at({520, 30}), built.shapes[5]);
  EXPECT_FALSE(world.solid_at({520, 24}));
  EXPECT_EQ(world.options(built.shapes[3]).value().user_data, 3U);
  EXPECT_EQ(built.lights.at(1).range, 300);
  EXPECT_EQ(built.viewers.at(1).eye, glm::vec2(250, 300));
  EXPECT_EQ(built.viewers.at(1).cone, quarter_turn);
}

TEST(EveryField, OtherWordsOfTheSettings) {
  const auto settings = [](const std::string& field) {
    return load({{"a.json", "{\"version\":1," + field + "}"}}).scene.settings;
  };
  EXPECT_EQ(settings(R"("shadow_quality":"hard")").shadow_quality, ShadowQuality::hard);
  EXPECT_EQ(settings(R"("shadow_quality":"low")").shadow_quality, ShadowQuality::low);
  EXPECT_EQ(settings(R"("shadow_quality":"medium")").shadow_quality, ShadowQuality::medium);
  EXPECT_EQ(settings(R"("texel_filter":"nearest")").texel_filter, TexelFilter::nearest);
  EXPECT_EQ(settings(R"("tone_mapping":"none")").tone_mapping, ToneMapping::none);
  EXPECT_EQ(settings(R"("tone_mapping":"reinhard")").tone_mapping, ToneMapping::reinhard);
}

}  // namespace
}  // namespace sightline::scene_test
