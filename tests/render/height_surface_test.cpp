// GlSurfaces::height, held to LightMeter::sample and to the brute force.
#include <algorithm>
#include <cstdio>
#include <numeric>

#include "lighting/height_reference.hpp"
#include "render/every_setup.hpp"

namespace sightline::testing {
namespace {

/// A height surface that is drawn as a game would, back to front.
class HeightSurface {
 public:
  explicit HeightSurface(const Stage& stage) : stage_(stage) {}

  /// A picture of whole pixels that stands on the line under it.
  void stand(const SDL_Rect& box) {
    fill(box, [&](int y) { return (static_cast<float>(box.y + box.h - y) - 0.5F) / stage_.camera.zoom; });
  }
  /// Likewise for pixel art, whose texels are one unit each.
  void stand_in_steps(const SDL_Rect& box) {
    fill(box, [&](int y) {
      return std::floor(static_cast<float>(box.y + box.h - y - 1) / stage_.camera.zoom) + 0.5F;
    });
  }
  void lay(const SDL_Rect& box, float height) {
    fill(box, [&](int /*y*/) { return height; });
  }

  /// The point in space that a pixel shows.
  glm::vec3 point_at(int x, int y) const {
    const float height = heights_[place(x, y)];
    return {stage_.camera.to_world(glm::vec2(x, y) + glm::vec2(0.5F, 0.5F + height * stage_.camera.zoom)),
            height};
  }

  GLuint upload(const Gl& gl) const {
    GLuint name = 0;
    gl.GenTextures(1, &name);
    gl.BindTexture(GL_TEXTURE_2D, name);
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_R32F, 160, 120, 0, GL_RED, GL_FLOAT, heights_.data());
    return name;
  }

 private:
  static std::size_t place(int x, int y) { return (119 - y) * 160 + x; }

  template <class Height>
  void fill(const SDL_Rect& box, const Height& height) {
    for (int y = box.y; y < box.y + box.h; ++y) std::fill_n(&heights_[place(box.x, y)], box.w, height(y));
  }

  const Stage& stage_;
  std::vector<float> heights_ = std::vector<float>(160 * 120);
};

template <class Check>
void on_gl_and_es(const Check& check) {
  for (const Setup& setup : setups) {
    if (setup.backend != Backend::gl) continue;
    SCOPED_TRACE(setup.name);
    Rig rig(setup, {160, 120});
    check(rig);
  }
}

constexpr glm::ivec3 white_scene{255, 255, 255};

TEST(HeightSurface, LightsEachPixelWhereItIsInSpace) {
  for (bool turned : {false, true}) {
    Stage stage{.camera = {.target = {7, 3}, .zoom = 2, .rotation = turned ? 0.7F : 0, .y_up = turned},
                .settings = {.ambient = Color(0.1F)}};
    const auto at = [&](float x, float y) { return stage.camera.to_world({x, y}); };
    stage.lights = {{.position = at(20, 110),
                     .range = 110,
                     .color = {0.8F, 0.6F, 0.4F},
                     .source_radius = 5,
                     .height = 25}};
    stage.world.add_line(at(60, 90), at(60, 120), {.top = 16}).value();
    // A house's front, its flat roof, and a sprite before both that is partly in the fence's shadow.
    stage.world.add_solid({at(70, 50), at(130, 50), at(130, 70), at(70, 70)}, {.top = 15}).value();
    HeightSurface surface(stage);
    surface.stand({70, 40, 60, 30});
    surface.lay({70, 20, 60, 20}, 15);
    surface.stand({80, 50, 16, 50});

    on_gl_and_es([&](Rig& rig) {
      const Picture floor = rig.lit_scene(stage, white_scene);
      const Picture picture = rig.lit_scene(stage, white_scene, {.height = surface.upload(rig.gl())});
      LightMeter meter;
      std::vector<int> errors;
      for (int y = 0; y < 120; ++y) {
        for (int x = 0; x < 160; ++x) {
          glm::vec3 point = surface.point_at(x, y);
          if (point.z == 0) {
            ASSERT_EQ(picture.at(x, y), floor.at(x, y)) << x << ", " << y;
          } else if (x % 3 == 0) {
            // A hair in front of the wall, and above the roof.
            point += glm::vec3(at(0, 0.1F) - at(0, 0), 0.05F);
            LightSample sample;
            meter.sample(stage.world, stage.frame(), {&point, 1}, {&sample, 1}).value();
            errors.push_back(difference(picture.at(x, y), to_bytes(sample.light)));
          }
        }
      }
      std::sort(errors.begin(), errors.end());
      const double mean =
          std::accumulate(errors.begin(), errors.end(), 0.0) / static_cast<double>(errors.size());
      std::printf("mean %.2f, 99%% within %d\n", mean, errors[errors.size() * 99 / 100]);
      EXPECT_LE(mean, 1.5);
      EXPECT_LE(errors[errors.size() * 99 / 100], 16);
      EXPECT_LE(picture.at(88, 97).x, 27) << "the legs have only the ambient";
      EXPECT_GT(picture.at(88, 55).x, 150) << "the head is lit";
    });
  }
}

TEST(HeightSurface, FollowsTheDefinitionAmongAnyShapesAndBelowTheScreen) {
  on_gl_and_es([&](Rig& rig) {
    ErrorTally errors;
    for (int seed = 0; seed < seeds_to_run(20); ++seed) {
      Stage stage = height_stage(seed / 2, seed % 2 == 1);
      stage.size = {160, 120};
      stage.camera.offset = {80, 95};
      stage.settings.texel_size = seed % 3 == 0 ? 4 : 0;
      std::vector<ShapeId> solids;
      stage.world.solids_in({glm::vec2(-500), glm::vec2(500)}, solids);
      for (ShapeId solid : solids) {
        // A pixel beside a body is lit as a part of it, which the reference does not know of.
        if (stage.world.options(solid).value().material == ShapeMaterial::body)
          stage.world.remove(solid).value();
      }
      HeightSurface surface(stage);
      for (int x = 0; x < 160; x += 10)
        surface.lay({x, 0, 10, 120}, static_cast<float>(1 + (x + seed * 7) % 43));
      const Picture picture = rig.lit_scene(stage, white_scene, {.height = surface.upload(rig.gl())});
      const HeightReference reference(stage, 200);
      for (int i = 0; i < 160 * 120; i += 47) {
        const glm::vec3 point = surface.point_at(i % 160, i / 160);
        errors.add(Color(picture.at(i % 160, i / 160)) / 255.0F,
                   reference.at(glm::vec2(point), point.z + 0.625));
      }
    }
    std::printf("mean %.2f, 98%% within %.1f\n", errors.mean(), errors.within(0.98));
    EXPECT_LE(errors.mean(), 1.5);
    EXPECT_LE(errors.within(0.98), 16);
  });
}

TEST(HeightSurface, TakesGlowSightAndMemoryFromWhereAPixelStands) {
  ExploredMap explored = ExploredMap::create({{0, 0}, {160, 240}}, 2).value();
  explored.reveal_polygon(std::vector<glm::vec2>{{60, 130}, {105, 130}, {105, 200}, {60, 200}}).value();
  Stage stage{.viewers = {{.eye = {20, 190}}}, .explored = &explored};
  stage.world.add_box({10, 3}, {.transform = {{30, 175}}, .emission = Color(2)}).value();
  stage.world.add_line({0, 125}, {160, 125}).value();
  stage.world.add_line({55, 125}, {55, 300}).value();
  HeightSurface surface(stage);
  // These stand below the screen, and behind a wall from all that it shows of the floor.
  for (int x : {2, 70, 120}) surface.lay({x, 90, 10, 10}, 70);
  on_gl_and_es([&](Rig& rig) {
    const Picture picture = rig.lit_scene(stage, white_scene, {.height = surface.upload(rig.gl())});
    const glm::ivec3 glow = to_bytes(light_at(stage.world, stage.frame(), {8.5F, 165.5F}).value());
    EXPECT_GT(glow.x, 20);
    EXPECT_LE(difference(picture.at(8, 95), glow), 6);
    EXPECT_EQ(picture.at(75, 95), glm::ivec3(0x40));
    EXPECT_EQ(picture.at(125, 95), glm::ivec3(0));
    EXPECT_EQ(picture.at(8, 80), glm::ivec3(0));
  });
}

TEST(HeightSurface, TakesNightVisionFromWhereAPixelStands) {
  Stage stage{
      .lights = {{.position = {80, 200}, .range = 500, .color = {0.6F, 0.1F, 0}, .falloff = Falloff::none}},
      .viewers = {{.eye = {40, 110}, .night_vision = {0.2F, 0.4F, 0.2F}, .night_range = 50}}};
  stage.world.add_box({4, 3}, {.transform = {{65, 100}}, .top = 60, .material = ShapeMaterial::body}).value();
  HeightSurface surface(stage);
  for (int x : {30, 60, 120}) surface.stand({x, 30, 10, 70});
  on_gl_and_es([&](Rig& rig) {
    const Picture picture = rig.lit_scene(stage, white_scene, {.height = surface.upload(rig.gl())});
    for (int x : {35, 65}) EXPECT_LE(difference(picture.at(x, 35), to_bytes({0.6F, 0.4F, 0.2F})), 1) << x;
    EXPECT_EQ(picture.at(125, 35).z, 0);
  });
}

TEST(HeightSurface, ASpriteIsNeitherShadedNorHiddenByItsOwnBody) {
  Stage stage{.lights = {{.position = {20, 80}, .range = 500, .falloff = Falloff::none, .height = 20}},
              .viewers = {{.eye = {20, 80}}}};
  for (float x : {80.0F, 140.0F})
    stage.world.add_box({4, 3}, {.transform = {{x, 80}}, .top = 30, .material = ShapeMaterial::body}).value();
  stage.world.add_line({110, 0}, {110, 120}).value();
  HeightSurface surface(stage);
  surface.stand({70, 50, 20, 30});
  surface.stand({130, 50, 20, 30});
  on_gl_and_es([&](Rig& rig) {
    const Picture picture = rig.lit_scene(stage, white_scene, {.height = surface.upload(rig.gl())});
    for (int x : {70, 80, 89}) {
      EXPECT_EQ(picture.at(x, 78), white_scene) << x;
      EXPECT_EQ(picture.at(x + 60, 78), glm::ivec3(0)) << "the other is behind a wall";
    }
  });
}

/// The least and the most red in a box.
std::pair<int, int> reds_in(const Picture& picture, const SDL_Rect& box) {
  std::pair reds{255, 0};
  for (int i = 0; i < box.w * box.h; ++i) {
    const int red = picture.at(box.x + i % box.w, box.y + i / box.w).x;
    reds = {std::min(reds.first, red), std::max(reds.second, red)};
  }
  return reds;
}

TEST(HeightSurface, ABodyTakesNoPixelFromAcrossAWall) {
  on_gl_and_es([&](Rig& rig) {
    for (int variant = 0; variant < 4; ++variant) {
      Stage stage{.camera = {.y_up = variant % 2 == 1}};
      const auto at = [&](float x, float y) { return stage.camera.to_world({x, y}); };
      stage.lights = {{.position = at(30, 20), .range = 500, .falloff = Falloff::none, .height = 60}};
      // A body in the corner of a lit room, touching its front wall.
      stage.world.add_box({11, 6}, {.transform = {at(88, 84)}, .top = 40, .material = ShapeMaterial::body})
          .value();
      stage.world.add_line(at(-50, 90), at(100, 90)).value();
      if (variant < 2) stage.world.add_line(at(100, -50), at(100, 90)).value();
      if (variant >= 2) stage.world.add_box({2, 70}, {.transform = {at(102, 20)}}).value();
      HeightSurface surface(stage);
      surface.stand({60, 70, 40, 20});
      surface.stand({106, 50, 16, 35});
      const Picture picture = rig.lit_scene(stage, white_scene, {.height = surface.upload(rig.gl())});
      EXPECT_EQ(picture.at(50, 50), white_scene);
      EXPECT_EQ(reds_in(picture, {60, 70, 40, 20}).second, 0) << "the wall's front, " << variant;
      EXPECT_EQ(reds_in(picture, {106, 50, 16, 35}).second, 0) << "a sprite next door, " << variant;
    }
  });
}

TEST(HeightSurface, AFrontInStepsIsLitEvenlyAndFromItsOwnSide) {
  on_gl_and_es([&](Rig& rig) {
    for (float zoom : {1.5F, 2.0F, 3.0F, 8.0F}) {
      for (bool is_inside : {false, true}) {
        Stage stage{.camera = {.offset = {80, 96}, .zoom = zoom}};
        stage.lights = {{.position = {0, is_inside ? -15 : 15}, .range = 500, .falloff = Falloff::none}};
        stage.world.add_loop({{-60, 0}, {60, 0}, {60, -40}, {-60, -40}}).value();
        HeightSurface surface(stage);
        // The screen's edge cuts one step short, and a sprite in front cuts another.
        surface.stand_in_steps({40, 0, 80, 96});
        surface.stand_in_steps({70, 61, 10, 50});
        const Picture picture = rig.lit_scene(stage, white_scene, {.height = surface.upload(rig.gl())});
        const auto [least, most] = reds_in(picture, {40, 0, 80, 96});
        EXPECT_EQ(is_inside ? most : 255 - least, 0) << zoom << ", " << is_inside;
      }
    }
  });
}

TEST(HeightSurface, ASpriteJustBehindAWallIsUnseenHoweverTallTheWorldIs) {
  Stage stage{.settings = {.ambient = Color(0.5F)}, .viewers = {{.eye = {80, 115}}}};
  stage.world.add_loop({{10, 10}, {150, 10}, {150, 100}, {10, 100}}).value();
  stage.world.add_box({2, 2}, {.transform = {{5000, 5000}}, .top = 4000}).value();
  HeightSurface surface(stage);
  surface.stand({70, 59, 20, 40});
  surface.stand({100, 60, 20, 40});
  on_gl_and_es([&](Rig& rig) {
    const Picture picture = rig.lit_scene(stage, white_scene, {.height = surface.upload(rig.gl())});
    EXPECT_EQ(reds_in(picture, {70, 59, 20, 40}).second, 0);
    EXPECT_GE(reds_in(picture, {100, 60, 20, 40}).first, 127) << "the wall's own front is seen";
  });
}

TEST(HeightSurface, NormalsTurnASpriteTowardTheLight) {
  const Stage stage{
      .lights = {
          {.position = {-400, 80}, .range = 900, .intensity = 0.5F, .falloff = Falloff::none, .height = 15}}};
  HeightSurface surface(stage);
  surface.stand({70, 50, 20, 30});
  on_gl_and_es([&](Rig& rig) {
    const Gl& gl = rig.gl();
    const GLuint height = surface.upload(gl);
    const auto lit_with = [&](std::uint8_t red, std::uint8_t blue) {
      const std::uint8_t texel[] = {red, 128, blue, 255};
      GLuint normal = 0;
      gl.GenTextures(1, &normal);
      gl.BindTexture(GL_TEXTURE_2D, normal);
      gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, texel);
      return rig.lit_scene(stage, {200, 200, 200}, {.normal = normal, .height = height}).at(80, 65).x;
    };
    EXPECT_NEAR(lit_with(128, 255), 100, 1);
    EXPECT_NEAR(lit_with(38, 218), 171, 1);
    EXPECT_NEAR(lit_with(218, 218), 29, 1);
  });
}

TEST(HeightSurface, KeepsTheGamesPackingAndRefusesBadInput) {
  const Stage stage{.lights = {{.position = {80, 100}, .range = 90}}};
  HeightSurface surface(stage);
  surface.stand({70, 50, 20, 30});
  on_gl_and_es([&](Rig& rig) {
    const Gl& gl = rig.gl();
    const GLuint height = surface.upload(gl);
    const Picture wanted = rig.lit_scene(stage, white_scene, {.height = height});
    GLuint buffer = 0;
    gl.GenBuffers(1, &buffer);
    gl.BindBuffer(GL_PIXEL_PACK_BUFFER, buffer);
    gl.PixelStorei(GL_PACK_ROW_LENGTH, 300);
    rig.clear(white_scene);
    rig.draw(stage, {.surfaces = {.height = height}});
    EXPECT_EQ(gl.integer(GL_PIXEL_PACK_BUFFER_BINDING), static_cast<GLint>(buffer));
    EXPECT_EQ(gl.integer(GL_PACK_ROW_LENGTH), 300);
    gl.BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    gl.PixelStorei(GL_PACK_ROW_LENGTH, 0);

    const auto refusal = [&](const GlSurfaces& surfaces) {
      return rig.lighting().draw(stage.world, stage.frame(), {.surfaces = surfaces}).error().message;
    };
    EXPECT_EQ(refusal({.height = 999}), "surfaces: 999 is not a texture's name");
    EXPECT_EQ(refusal({.height = height, .height_scale = -1}),
              "surfaces.height_scale must be above 0, and at most 16777216");
    EXPECT_EQ(difference(rig.read(), wanted), 0);
  });
}

}  // namespace
}  // namespace sightline::testing
