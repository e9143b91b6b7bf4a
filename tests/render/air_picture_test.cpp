// Air, tone mapping and surfaces, through each renderer.
#include <glm/common.hpp>

#include "lighting/height_reference.hpp"
#include "render/every_setup.hpp"

namespace sightline::testing {
namespace {

TEST(AirPicture, IsAddedToTheLitSceneInOnePassOrTwo) {
  constexpr glm::ivec3 scene{90, 120, 60};
  on_every_setup({128, 96}, [&](Rig& rig, const Features& has) {
    for (const float depth : {0.0F, 24.0F}) {
      Stage stage = storey_stage(4, false);
      stage.settings.haze_height = depth;
      const Picture air = light_map_of(stage, MapKind::air);
      const Picture at_once = rig.lit_scene(stage, scene);
      rig.clear(scene);
      rig.draw(stage, {.air = false});
      const Picture without = rig.read();
      rig.draw(stage, {.pass = Pass::air});
      EXPECT_LE(difference(rig.read(), at_once), 2) << depth;
      ErrorTally errors;
      for (int i = 0; i < 128 * 96; ++i) {
        const glm::ivec3 added = has.air ? air.at(i % 128, i / 128) : glm::ivec3(0);
        errors.add(Color(at_once.at(i % 128, i / 128)) / 255.0F,
                   Color(without.at(i % 128, i / 128) + added) / 255.0F);
      }
      EXPECT_LE(errors.within(0.95), 2.01) << depth;
      EXPECT_EQ(difference(at_once, without) > 20, has.air) << depth;
    }
  });
}

TEST(ToneMapping, IsTheSameOnEachBackEndThatHasIt) {
  on_every_setup({16, 16}, [&](Rig& rig, const Features& has) {
    for (const ToneMapping mapping : {ToneMapping::reinhard, ToneMapping::filmic, ToneMapping::keep_hue}) {
      if (!has.tone_mapping) continue;
      Stage stage{.size = {16, 16},
                  .settings = {.ambient = {6, 3, 1}, .tone_mapping = mapping, .exposure = 0.8F}};
      EXPECT_EQ(rig.light_map(stage).at(8, 8), glm::ivec3(255));
      const Picture lit = rig.lit_scene(stage, glm::ivec3(51));
      stage.settings.ambient *= 0.2F;
      EXPECT_LE(difference(lit, light_map_of(stage)), 1);
    }
  });
}

TEST(SquashedPicture, TexelsLieWhereTheyDoOnTheCpu) {
  Stage stage{.lights = {{.range = 300, .falloff = Falloff::none}},
              .camera = {.offset = {80, 60}, .rotation = full_turn / 8, .squash = 0.5F},
              .settings = {.texel_size = 2}};
  stage.world.add_loop({{-32, -32}, {32, -32}, {32, 32}, {-32, 32}}).value();
  const Picture wanted = light_map_of(stage);
  on_every_setup(stage.size, [&](Rig& rig, const Features& /*has*/) {
    const Picture picture = rig.light_map(stage);
    int wrong = 0;
    for (int i = 0; i < 160 * 120; ++i)
      wrong += difference(picture.at(i % 160, i / 160), wanted.at(i % 160, i / 160)) > 128 ? 1 : 0;
    // The outline is 200 pixels long, and the room holds 2,048.
    EXPECT_LT(wrong, 200);
  });
}

TEST(SurfacePicture, IsDrawnWhereItLiesAndLitThere) {
  Stage stage{.camera = {.offset = {80, 80}, .zoom = 2, .rotation = -full_turn / 8, .squash = 0.5F},
              .settings = {.ambient = Color(0.2F)},
              .suns = {{.direction = full_turn / 2, .elevation = 0.5F, .intensity = 0.5F}}};
  const ShapeId box = stage.world.add_box({14, 14}, {.top = 20}).value();
  std::vector<Surface> surfaces;
  surfaces_of(stage.world, box, stage.camera, surfaces).value();
  on_every_setup(stage.size, [&](Rig& rig, const Features& has) {
    if (!has.upright_sprites) return;
    SDL_Texture* texture =
        SDL_CreateTexture(rig.renderer(), SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STATIC, 2, 1);
    const std::uint32_t texels[] = {0xff0000, 0x00ff00};
    SDL_UpdateTexture(texture, nullptr, texels, sizeof texels);
    std::vector<TexturedSprite> list(surfaces.size(), {texture});
    for (std::size_t i = 0; i < list.size(); ++i) {
      surfaces[i].shading = 1;
      list[i].surface = &surfaces[i];
    }
    LightField field;
    field.update(stage.world, stage.frame()).value();
    rig.clear({0, 0, 99});
    rig.lighting().draw_upright(field, list).value();
    const Picture picture = rig.read();
    const auto at = [&](glm::vec3 point) {
      const glm::ivec2 pixel = stage.camera.to_screen(point, point.z);
      return picture.at(pixel.x, pixel.y);
    };
    const float sunny = 0.2F + (has.suns ? 0.5F * std::cos(0.5F) : 0);
    EXPECT_LE(difference(at({14, 9, 10}), to_bytes({sunny, 0, 0})), 3);
    EXPECT_LE(difference(at({14, -9, 10}), to_bytes({0, sunny, 0})), 3);
    EXPECT_LE(difference(at({-9, 14, 10}), to_bytes({0.2F, 0, 0})), 3);
    EXPECT_EQ(at({18, 18, 0}), glm::ivec3(0, 0, 99));
  });
}

}  // namespace
}  // namespace sightline::testing
