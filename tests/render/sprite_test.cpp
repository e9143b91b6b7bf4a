// LightRenderer::draw_upright. What the light itself should be is tested in tests/lighting/upright_test.cpp.
#include <functional>

#include "render/every_setup.hpp"
#include "support/allocations.hpp"

#ifdef __linux__
#include <dlfcn.h>

namespace {
int geometry_calls = 0;
}

/// Stands in front of SDL's own, to count the calls.
int SDL_RenderGeometry(SDL_Renderer* renderer, SDL_Texture* texture, const SDL_Vertex* vertices,
                       int num_vertices, const int* indices, int num_indices) {
  static const auto next =
      reinterpret_cast<decltype(&SDL_RenderGeometry)>(dlsym(RTLD_NEXT, "SDL_RenderGeometry"));
  ++geometry_calls;
  return next(renderer, texture, vertices, num_vertices, indices, num_indices);
}
#endif

namespace sightline::testing {
namespace {

constexpr glm::ivec3 sprite_backdrop{10, 60, 110};

/// Calls `check(rig, features, sheet)` on each SDL_Renderer. The sheet is 48 by 24: a grey picture of 16 by
/// 24 on the left, a clear one, and one in which no texel is like its neighbours.
template <class Check>
void with_a_sprite_sheet(const Check& check) {
  std::vector<std::uint32_t> texels;
  for (std::uint32_t y = 0; y < 24; ++y) {
    for (std::uint32_t x = 0; x < 48; ++x) {
      const std::uint32_t noise = (x + y) % 7 == 0 ? 0 : 0xff000000 | (x * 48 + y) * 0x9e3779;
      texels.push_back(x < 16 ? 0xff404040 : x < 32 ? 0x00ffffff : noise);
    }
  }
  for (const Setup& setup : setups) {
    if (setup.backend == Backend::gl) continue;
    SCOPED_TRACE(setup.name);
    Rig rig(setup, {160, 120});
    SDL_Texture* sheet =
        SDL_CreateTexture(rig.renderer(), SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, 48, 24);
    SDL_UpdateTexture(sheet, nullptr, texels.data(), 48 * 4);
    SDL_SetTextureBlendMode(sheet, SDL_BLENDMODE_BLEND);
    rig.clear(sprite_backdrop);
    check(rig, features(setup.backend), sheet);
  }
}

constexpr SDL_Rect grey_picture{0, 0, 16, 24};
constexpr SDL_Rect busy_picture{32, 0, 16, 24};

TEST(Sprite, InWhiteLightIsWhatSdlWouldDraw) {
  const Stage stage{.camera = {.target = {100, 100}, .offset = {30, 50}, .zoom = 2},
                    .settings = {.ambient = Color(1)}};
  with_a_sprite_sheet([&](Rig& rig, const Features& /*has*/, SDL_Texture* sheet) {
    SDL_SetTextureColorMod(sheet, 255, 128, 200);
    for (bool flip : {false, true}) {
      rig.clear(sprite_backdrop);
      const SDL_Rect place{flip ? 26 : 42, 18, 32, 48};
      SDL_RenderCopyEx(rig.renderer(), sheet, &busy_picture, &place, 0, nullptr,
                       flip ? SDL_FLIP_HORIZONTAL : SDL_FLIP_NONE);
      const Picture wanted = rig.read();
      rig.clear(sprite_backdrop);
      const UprightSprite sprite{
          .feet = {110, 105}, .size = {16, 24}, .pivot = {0.25F, 0.75F}, .flip = flip, .lift = 3};
      rig.lighting().draw_upright(stage.world, stage.frame(), sheet, &busy_picture, sprite).value();
      EXPECT_LE(difference(rig.read(), wanted), 1) << "flip " << flip;
    }
  });
}

TEST(Sprite, IsMultipliedByTheLightWhereItStands) {
  const Stage stage{.lights = {{.position = {20, 100}, .range = 100, .color = {3, 1, 0.5F}}}};
  with_a_sprite_sheet([&](Rig& rig, const Features& has, SDL_Texture* sheet) {
    const UprightSprite sprite{.feet = {80, 100}, .size = {64, 48}, .cells = {16, 4}};
    rig.lighting().draw_upright(stage.world, stage.frame(), sheet, &grey_picture, sprite).value();
    const Picture picture = rig.read();
    for (int x : {51, 67, 83, 99}) {
      Color light = light_at(stage.world, stage.frame(), {x + 0.5F, 100}).value();
      if (!has.overbright) light.x = std::min(light.x, 1.0F);
      EXPECT_LE(difference(picture.at(x, 60), to_bytes(light * (64 / 255.0F))), 2) << x;
    }
    EXPECT_EQ(picture.at(80, 100), sprite_backdrop);
  });
}

TEST(Sprite, KeepsTheTexturesFadeAndTheRenderersState) {
  const Stage stage{.settings = {.ambient = Color(2)}};
  with_a_sprite_sheet([&](Rig& rig, const Features& has, SDL_Texture* sheet) {
    SDL_SetTextureAlphaMod(sheet, 128);
    SDL_RenderSetLogicalSize(rig.renderer(), 60, 60);
    const SDL_Rect clip{0, 0, 30, 60};
    SDL_RenderSetClipRect(rig.renderer(), &clip);
    const std::vector<double> before = state_of(rig.renderer());
    const UprightSprite sprite{.feet = {30, 40}, .size = {16, 24}};
    rig.lighting().draw_upright(stage.world, stage.frame(), sheet, &grey_picture, sprite).value();
    EXPECT_EQ(state_of(rig.renderer()), before);
    SDL_BlendMode mode = SDL_BLENDMODE_INVALID;
    SDL_GetTextureBlendMode(sheet, &mode);
    EXPECT_EQ(mode, SDL_BLENDMODE_BLEND);

    const Picture picture = rig.read();
    EXPECT_LE(difference(picture.at(70, 60), (sprite_backdrop + (has.overbright ? 128 : 64)) / 2), 2);
    EXPECT_EQ(picture.at(90, 60), sprite_backdrop);
  });
}

TEST(Sprite, ACrowdAllocatesNothing) {
  Stage stage = busy_stage();
  stage.camera = Camera::fit({{0, 0}, {32, 24}}, {160, 120});
  with_a_sprite_sheet([&](Rig& rig, const Features& /*has*/, SDL_Texture* sheet) {
    const auto allocations = [&] {
      const std::size_t before = allocation_count();
      for (int i = 0; i < 100; ++i) {
        const UprightSprite sprite{.feet = glm::ivec2(i % 10 * 4, i / 10 * 3), .size = {2, 3}};
        rig.lighting().draw_upright(stage.world, stage.frame(), sheet, &busy_picture, sprite).value();
      }
      return allocation_count() - before;
    };
    EXPECT_GT(allocations(), 0);
    allocations();
    EXPECT_EQ(allocations(), 0);
  });
}

TEST(Sprite, AListIsDrawnAsItsSpritesAreOneByOne) {
  Stage stage{.lights = {{.position = {50, 90}, .range = 110, .color = {3.5F, 1, 0.5F}}},
              .settings = {.ambient = Color(0.3F)}};
  stage.add_box({80, 70}, {4, 9});
  int most_tasks = 0;
  LightField field([&](std::size_t count, const std::function<void(std::size_t)>& task) {
    most_tasks = std::max(most_tasks, static_cast<int>(count));
    while (count > 0) task(--count);
  });
  field.update(stage.world, stage.frame()).value();
  with_a_sprite_sheet([&](Rig& rig, const Features& /*has*/, SDL_Texture* sheet) {
    const std::uint32_t green = 0xc0208040;
    SDL_Texture* plain =
        SDL_CreateTexture(rig.renderer(), SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, 1, 1);
    SDL_UpdateTexture(plain, nullptr, &green, 4);
    SDL_SetTextureBlendMode(plain, SDL_BLENDMODE_BLEND);
    // They overlap, some are brighter than white, and some are off screen.
    std::vector<TexturedSprite> sprites;
    for (int i = 0; i < 90; ++i) {
      const UprightSprite sprite{
          .feet = glm::ivec2(i * 37 % 200 - 20, 20 + i), .size = {16, 24}, .flip = i % 3 == 0};
      sprites.push_back({i % 11 == 0 ? plain : sheet, sprite, i % 2 == 0 ? &busy_picture : &grey_picture});
      if (sprites.back().texture == plain) sprites.back().source = nullptr;
    }
    for (const TexturedSprite& each : sprites)
      rig.lighting().draw_upright(field, each.texture, each.source, each.sprite).value();
    const Picture wanted = rig.read();
    rig.clear(sprite_backdrop);
    EXPECT_GT(difference(rig.read(), wanted), 100);
    rig.lighting().draw_upright(field, sprites).value();
    EXPECT_EQ(difference(rig.read(), wanted), 0);

    const std::size_t before = allocation_count();
    rig.lighting().draw_upright(field, sprites).value();
    EXPECT_EQ(allocation_count(), before);
  });
  EXPECT_GT(most_tasks, 1);
}

#ifdef __linux__
TEST(Sprite, NeighboursThatShareATextureShareACall) {
  Rig rig({"", Backend::cpu, Driver::accelerated}, {160, 120});
  const auto texture = [&] {
    return SDL_CreateTexture(rig.renderer(), SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, 4, 4);
  };
  SDL_Texture* const sheets[] = {texture(), texture()};
  std::vector<TexturedSprite> sprites;
  sprites.reserve(40);
  for (int i = 0; i < 40; ++i)
    sprites.push_back(
        {sheets[i / 30], {.feet = glm::ivec2(i % 10 * 15 + 8, i / 10 * 25 + 25), .size = {10, 20}}});
  sprites[5] = {sheets[1], {.feet = {-100, 0}, .size = {10, 20}}};  // Off screen, it parts nothing.
  const World world;
  const auto calls_in = [&](float ambient) {
    LightField field;
    field.update(world, {.settings = {.ambient = Color(ambient)}}).value();
    geometry_calls = 0;
    rig.lighting().draw_upright(field, sprites).value();
    return geometry_calls;
  };
  EXPECT_EQ(calls_in(1), 2);
  EXPECT_EQ(calls_in(3), 4);
}
#endif

TEST(Sprite, OneBadSpriteInAListIsNamedAndNoneIsDrawn) {
  const World world;
  with_a_sprite_sheet([&](Rig& rig, const Features& /*has*/, SDL_Texture* sheet) {
    const TexturedSprite good{sheet, {.feet = {80, 60}, .size = {16, 24}}, &grey_picture};
    LightField field;
    EXPECT_FALSE(rig.lighting().draw_upright(field, {&good, 1}));
    field.update(world, {}).value();
    EXPECT_TRUE(rig.lighting().draw_upright(field, {}));
    const auto refusal = [&](const TexturedSprite& bad) {
      return rig.lighting().draw_upright(field, std::array{good, bad}).error().message;
    };
    EXPECT_EQ(refusal({}), "sprites[1].texture must be a texture of this SDL_Renderer");
    EXPECT_EQ(refusal({sheet, {.size = {-1, 1}}}), "sprites[1].size must be from 0 to 16777216");
    EXPECT_EQ(rig.read().at(80, 50), sprite_backdrop);
  });
}

TEST(Sprite, BadInputDrawsNothing) {
  const Stage stage;
  with_a_sprite_sheet([&](Rig& rig, const Features& /*has*/, SDL_Texture* sheet) {
    const auto refusal = [&](SDL_Texture* texture, const SDL_Rect& source, const UprightSprite& sprite) {
      return rig.lighting()
          .draw_upright(stage.world, stage.frame(), texture, &source, sprite)
          .error()
          .message;
    };
    const UprightSprite sprite{.feet = {80, 60}, .size = {16, 24}};
    EXPECT_EQ(refusal(nullptr, grey_picture, sprite), "texture must be a texture of this SDL_Renderer");
    EXPECT_EQ(refusal(sheet, {40, 0, 16, 24}, sprite),
              "source must have an area, and lie within the texture");
    EXPECT_EQ(refusal(sheet, grey_picture, {.feet = {-500, 0}, .size = {-1, 1}}),
              "sprite.size must be from 0 to 16777216");
    EXPECT_EQ(rig.read().at(80, 50), sprite_backdrop);
  });
  Rig rig({"", Backend::gl, Driver::opengl}, {16, 16});
  EXPECT_EQ(rig.lighting().draw_upright(stage.world, {}, nullptr, nullptr, {}).error().code,
            ErrorCode::unsupported);
}

}  // namespace
}  // namespace sightline::testing
