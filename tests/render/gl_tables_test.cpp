// What `gl` finds pixel by pixel from tables: on degenerate scenes, from frame to frame, and at what cost.
#include "lighting/frame/back_end.hpp"
#include "lighting/height_reference.hpp"
#include "render/every_setup.hpp"
#include "render/gl_traffic.hpp"
#include "support/random_scene.hpp"

namespace sightline::testing {
namespace {

constexpr sightline::testing::Setup on_gl{"Gl", Backend::gl, Driver::opengl};

/// Shapes on a lattice, and one light whose lamp is often on a wall or a corner.
Stage lattice_stage(int seed) {
  Dice dice(seed);
  const Terrain terrain = seed % 5 == 0 ? Terrain::far : Terrain::lattice;
  SceneDice scene(dice, terrain);
  const float unit = scene.unit();
  Stage stage{.name = "seed " + std::to_string(seed), .size = {96, 96}};
  const glm::vec2 middle = terrain == Terrain::far ? glm::vec2(1000000, -500000) : glm::vec2(0);
  stage.camera = {.target = middle, .offset = {48.3F, 47.6F}, .zoom = 9 / unit};
  for (int i = 0; i < 7; ++i) {
    ShapeSpec shape = scene.shape();
    if (i == 0 || dice.one_in(3)) scene.raise(shape.options);
    shape.options.color = {0.3F, 0.8F, 0.5F};
    shape.add_to(stage.world).value();
  }
  const bool soft = seed % 2 == 0;
  if (seed % 3 == 0) {
    stage.suns = {{.direction = static_cast<float>(dice.between(0, 15)) * full_turn / 16,
                   .elevation = static_cast<float>(dice.between(0, 4)) * full_turn / 16,
                   .source_angle = soft ? 0.05F : 0}};
  } else {
    stage.lights = {{.position = scene.eye(),
                     .range = (dice.one_in(2) ? 9.0F : 900.0F) * unit,
                     .source_radius = soft ? 0.3F * unit : 0,
                     .height = scene.height() + unit}};
  }
  return stage;
}

TEST(GlTables, AgreeWithTheCpuOnDegenerateScenes) {
  Rig rig(on_gl, {96, 96});
  int compared = 0;
  const int seeds = seeds_to_run(300);
  for (int seed = 0; seed < seeds; ++seed) {
    const Stage stage = lattice_stage(seed);
    const Picture wanted = light_map_of(stage);
    const Picture picture = rig.light_map(stage);
    int worst = 0;
    for (int i = 0; i < 94 * 94; ++i) {
      const glm::ivec2 at{1 + i % 94, 1 + i / 94};
      // The two smooth sharp edges in different ways.
      int step = 0;
      for (int j = 0; j < 9; ++j)
        step =
            std::max(step, difference(wanted.at(at.x + j % 3 - 1, at.y + j / 3 - 1), wanted.at(at.x, at.y)));
      if (step > 24) continue;
      ++compared;
      const int apart = difference(picture.at(at.x, at.y), wanted.at(at.x, at.y));
      worst = std::max(worst, apart - step);
    }
    EXPECT_LE(worst, 16) << stage.name;
  }
  EXPECT_GT(compared, seeds * 6000);
}

/// Streets of low boxes and walkers, under lamps and a sun.
Stage street_stage(ShapeId& walker) {
  Stage stage = height_stage(2, true);
  stage.camera = {};
  stage.suns = height_stage(7, true).suns;
  stage.lights = {{.position = {100, 20}, .range = 40, .height = 15},
                  {.position = {30, 60}, .range = 35, .source_radius = 3, .height = 25}};
  walker = stage.world.add_circle(4, {.top = 14, .material = ShapeMaterial::body}).value();
  return stage;
}

TEST(GlTables, AFrameDependsOnlyOnTheScene) {
  ShapeId walker;
  Stage stage = street_stage(walker);
  Rig rig(on_gl, stage.size);
  const std::uint8_t pixels[] = {255, 0, 0, 255, 0, 255, 0, 255};
  Dice dice(5);
  for (int frame = 0; frame < 40; ++frame) {
    const float number = dice.fraction();
    const std::function<void()> edits[] = {
        [&] {
          stage.world.set_transform(walker, {{number * 128, 30}}).value();
        },
        [&] { stage.world.set_heights(walker, 0, number * 30).value(); },
        [&] { stage.camera.target.x += number * 30 - 12; },
        [&] { stage.lights[0].height = 5 + number * 30; },
        [&] { stage.suns[0].elevation = number; },
        [&] { stage.zones[0].points[0].x += 3; },
        [&] { std::swap(stage.lights[0], stage.lights[1]); },
        [&] { stage.world.set_material(walker, static_cast<ShapeMaterial>(frame / 10 % 3)).value(); },
        [&] {
          stage.lights[0].texture =
              LightTexture::create({1 + frame / 10 % 2, 2 - frame / 10 % 2}, pixels).value();
        },
        [&] { stage.camera.zoom = 0.4F + 2 * number; }};
    edits[frame % 10]();
    const Picture kept = rig.light_map(stage);
    LightRenderer fresh = LightRenderer::create(nullptr, {.backend = Backend::gl}).value();
    fresh.draw(stage.world, stage.frame(), {.pass = Pass::light}).value();
    ASSERT_EQ(difference(kept, rig.read()), 0) << frame;
  }
}

TEST(GlTables, OnlyWhatHasChangedIsUploadedAndNothingIsReadBack) {
  ShapeId walker;
  Stage stage = street_stage(walker);
  const std::vector<std::uint8_t> white(std::size_t{4} * 64 * 64, 255);
  stage.lights[0].texture = LightTexture::create({64, 64}, white).value();
  Rig rig(on_gl, stage.size);
  const Gl& driver = rig.gl();
  GLuint height = 0;
  driver.GenTextures(1, &height);
  driver.BindTexture(GL_TEXTURE_2D, height);
  driver.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, white.data());
  auto renderer = GlLightRenderer::create(GlTraffic::loader).value();
  GlTraffic& traffic = GlTraffic::so_far();
  const auto draw = [&] {
    traffic = {};
    renderer.draw(stage.world, stage.frame(), {.surfaces = {.height = height}}).value();
    EXPECT_EQ(traffic.waits, 0);
    EXPECT_LE(traffic.draws, 9);
    return traffic;
  };
  EXPECT_GT(draw().other_bytes, white.size());
  const GlTraffic still = draw();
  EXPECT_EQ(still.table_bytes + still.other_bytes, 0);
  stage.lights[0].intensity = 0.7F;
  const GlTraffic flickering = draw();
  EXPECT_EQ(flickering.table_bytes, 0);
  EXPECT_LT(flickering.other_bytes, 1000);
  stage.lights[1].position.x += 1;
  const GlTraffic moving = draw();
  EXPECT_GT(moving.table_bytes, 0);
  EXPECT_EQ(renderer.stats().polygons_built, 1);

  // Among flat walls, with lit faces, a lamp has slivers. Scrolling uploads no table.
  stage = random_stage(36);
  stage.lights[0].range = 40;
  stage.viewers = {{.eye = {50, 40}, .range = 30}};
  stage.settings.wall_depth = 2;
  EXPECT_GT(draw().table_bytes, 0);
  stage.camera.target.x += 3.3F;
  EXPECT_EQ(draw().table_bytes, 0);
}

/// The work that a frame's tables take, and their size.
std::pair<std::size_t, std::size_t> cost_of(const Stage& stage) {
  LightField field;
  field.update(stage.world, stage.frame()).value();
  detail::lighting::FramePreparer preparer(detail::lighting::ShadowForm::tables, {});
  const auto layout = detail::lighting::lay_out(stage.frame(), stage.size, {1, 1}).value();
  const detail::lighting::PreparedFrame& frame = *preparer.prepare(field, layout).value();
  return {frame.mask_work, frame.lights[0].table->size()};
}

TEST(GlTables, ATextureForEachFrameDoesNotPileUp) {
  Stage stage{.size = {16, 16}, .lights = {{.position = {8, 8}, .range = 20}}};
  const std::vector<std::uint8_t> white(std::size_t{4} * 512 * 512, 255);
  Rig rig(on_gl, stage.size);
  for (int frame = 0; frame < 60; ++frame) {
    stage.lights[0].texture = LightTexture::create({512, 512}, white).value();
    rig.light_map(stage);
  }
  int held = 0;
  for (GLuint name = 1; name < 200; ++name) held += rig.gl().IsTexture(name) != 0 ? 1 : 0;
  EXPECT_GT(held, 3);
  EXPECT_LT(held, 30);
}

TEST(GlTables, ASunStopsLookingOnceTheViewIsDark) {
  Rig rig(on_gl, {320, 240});
  for (float source_angle : {0.0F, 0.035F}) {
    const auto [small_work, small_size] = cost_of(maze_stage(24, source_angle));
    const Stage large = maze_stage(100, source_angle);
    EXPECT_GT(small_work, 100);
    EXPECT_LT(cost_of(large).first, small_work * 3 / 2) << source_angle;
    EXPECT_LT(cost_of(large).second, small_size * 3 / 2) << source_angle;
    EXPECT_LE(difference(rig.light_map(large), light_map_of(large)), 1) << source_angle;
  }
}

TEST(GlTables, ALowSunStillFindsTheGapsAmongThousandsOfBoxes) {
  Stage stage{.size = {200, 150}, .camera = {.target = {1500, 1500}}};
  Dice dice(7);
  for (int i = 0; i < 2500; ++i) {
    const float x = 1800 * dice.fraction();
    stage.world
        .add_box({2, 2}, {.transform = {{x, 1800 * dice.fraction()}, x}, .top = 5 + 25 * dice.fraction()})
        .value();
  }
  Rig rig(on_gl, stage.size);
  for (float source_angle : {0.0F, 0.01F}) {
    stage.suns = {{.direction = 0.8F, .elevation = 0.02F, .source_angle = source_angle}};
    const Picture wanted = light_map_of(stage);
    const Picture picture = rig.light_map(stage);
    double light = 0;
    double apart = 0;
    for (int i = 0; i < 200 * 150; ++i) {
      const glm::ivec2 at{i % 200, i / 200};
      light += wanted.at(at.x, at.y).x;
      apart += difference(picture.at(at.x, at.y), wanted.at(at.x, at.y));
    }
    EXPECT_GT(light / (200 * 150), 5) << source_angle;
    EXPECT_LT(apart / (200 * 150), 1) << source_angle;
  }
}

}  // namespace
}  // namespace sightline::testing
