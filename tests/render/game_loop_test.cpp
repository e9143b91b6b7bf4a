// Living in someone else's game loop.
#include "render/every_setup.hpp"
#include "render/falloff_textures.hpp"
#include "support/allocations.hpp"

namespace sightline::testing {
namespace {

constexpr glm::ivec3 untouched{9, 99, 199};

Stage small_stage() {
  Stage stage{.size = {80, 60}, .lights = {{.position = {20, 30}, .range = 70, .source_radius = 2}}};
  stage.add_box({40, 30}, {4, 6});
  return stage;
}

TEST(GameLoop, KnowsSdl2CompatWhenItIsLoaded) {
  if (SDL_getenv("SIGHTLINE_EXPECT_SDL2_COMPAT") == nullptr) GTEST_SKIP() << "./dev sdl2-compat runs this";
  EXPECT_TRUE(detail::lighting::is_sdl2_compat());
}

TEST(GameLoop, LeavesTheSdlStateAsItWas) {
  const Stage stage = small_stage();
  on_every_setup({160, 120}, [&](Rig& rig, const Features& /*has*/) {
    SDL_Renderer* renderer = rig.renderer();
    if (renderer == nullptr) return;
    SDL_Texture* texture =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_TARGET, 131, 77);
    for (SDL_Texture* target : {texture, static_cast<SDL_Texture*>(nullptr)}) {
      SDL_SetRenderTarget(renderer, target);
      const auto draw_and_check = [&] {
        const std::vector<double> before = state_of(renderer);
        rig.draw(stage, {});
        EXPECT_EQ(SDL_GetRenderTarget(renderer), target);
        EXPECT_EQ(state_of(renderer), before);
      };
      draw_and_check();
      SDL_RenderSetLogicalSize(renderer, 50, 45);
      SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_ADD);
      SDL_SetRenderDrawColor(renderer, 1, 2, 3, 4);
      draw_and_check();
      const SDL_Rect viewport{3, 5, 41, 33};
      const SDL_Rect clip{1, 7, 23, 11};
      SDL_RenderSetViewport(renderer, &viewport);
      SDL_RenderSetClipRect(renderer, &clip);
      draw_and_check();
      SDL_RenderSetScale(renderer, 1.3F, 0.7F);
      draw_and_check();
    }
    SDL_DestroyTexture(texture);
  });
}

TEST(GameLoop, LetterboxingAndHighDpiKeepTheGamesUnits) {
  const Stage stage = small_stage();
  Stage doubled = small_stage();
  doubled.size = {160, 120};
  doubled.camera.zoom = 2;
  on_every_setup({200, 120}, [&](Rig& rig, const Features& /*has*/) {
    const Picture wanted = rig.light_map(doubled);
    rig.clear(untouched);
    if (rig.renderer() != nullptr) {
      SDL_RenderSetLogicalSize(rig.renderer(), 80, 60);
    } else {
      rig.set_viewport({20, 0, 160, 120});
    }
    rig.draw(stage, {.pass = Pass::light, .view_size = {80, 60}});
    const Picture window = rig.read();
    EXPECT_EQ(difference(crop(window, {20, 0, 160, 120}), wanted), 0);
    EXPECT_EQ(window.at(19, 60), untouched);
    EXPECT_EQ(window.at(180, 60), untouched);
  });
}

// With sdl2-compat, a careless change of scale compounds from frame to frame, or moves the viewport.
TEST(GameLoop, LightsJustWhatTheGameWouldFillWhateverItsUnits) {
  const Stage stage{.settings = {.ambient = {0.5F, 0.25F, 1}}};
  const SDL_Rect viewport{4, 6, 40, 32};
  const SDL_Rect clip{2, 8, 24, 12};
  on_every_setup({200, 120}, [&](Rig& rig, const Features& /*has*/) {
    SDL_Renderer* renderer = rig.renderer();
    if (renderer == nullptr) return;
    for (int settings = 0; settings < 16; ++settings) {
      const auto start = [&] {
        SDL_RenderSetClipRect(renderer, nullptr);
        rig.clear({200, 160, 80});
        if ((settings & 1) != 0) SDL_RenderSetLogicalSize(renderer, 80, 60);
        if ((settings & 2) != 0) SDL_RenderSetScale(renderer, 1.5F, 0.5F);
        if ((settings & 4) != 0) SDL_RenderSetViewport(renderer, &viewport);
        if ((settings & 8) != 0) SDL_RenderSetClipRect(renderer, &clip);
      };
      start();
      const SDL_Rect everything{0, 0, 1000, 1000};
      SDL_SetRenderDrawColor(renderer, 50, 10, 80, 255);
      SDL_RenderFillRect(renderer, &everything);
      const Picture wanted = rig.read();
      start();
      rig.draw(stage, {});
      rig.draw(stage, {});
      EXPECT_LE(difference(rig.read(), wanted), 1) << "settings " << settings;
    }
  });
}

TEST(GameLoop, SplitScreenAndClipping) {
  const Stage left = small_stage();
  Stage right = small_stage();
  right.size = {70, 50};
  right.camera.target = {10, 5};
  on_every_setup({160, 120}, [&](Rig& rig, const Features& /*has*/) {
    const Picture wanted_left = rig.lit_scene(left, untouched);
    const Picture wanted_right = rig.lit_scene(right, untouched);
    rig.clear(untouched);
    rig.set_viewport({0, 30, 80, 60});
    rig.draw(left, {});
    rig.set_viewport({85, 10, 70, 50});
    if (rig.renderer() != nullptr) {
      const SDL_Rect clip{0, 0, 70, 20};
      SDL_RenderSetClipRect(rig.renderer(), &clip);
    } else {
      rig.gl().Enable(GL_SCISSOR_TEST);
      rig.gl().Scissor(85, 90, 70, 20);
    }
    rig.draw(right, {});
    const Picture window = rig.read();
    EXPECT_EQ(difference(crop(window, {0, 30, 80, 60}), wanted_left), 0);
    EXPECT_EQ(difference(crop(window, {85, 10, 70, 20}), crop(wanted_right, {0, 0, 70, 20})), 0);
    for (glm::ivec2 at : {glm::ivec2(40, 29), {80, 40}, {100, 9}, {100, 30}})
      EXPECT_EQ(window.at(at.x, at.y), untouched);
  });
}

TEST(GameLoop, ResizingAndResetsNeedNoCall) {
  Stage stage = small_stage();
  on_every_setup({160, 120}, [&](Rig& rig, const Features& /*has*/) {
    stage.size = {30, 40};
    const Picture small = rig.light_map(stage);
    stage.size = {160, 120};
    const Picture large = rig.light_map(stage);
    EXPECT_LE(difference(crop(large, {0, 0, 30, 40}), small), 4);
    EXPECT_GT(large.at(50, 55).x, 50);
    for (SDL_EventType type : {SDL_RENDER_TARGETS_RESET, SDL_RENDER_DEVICE_RESET}) {
      SDL_Event event{.type = type};
      ASSERT_EQ(SDL_PushEvent(&event), 1);
      EXPECT_EQ(difference(rig.light_map(stage), large), 0);
    }
  });
}

/// Draws, and returns the largest block that SDL asked for. On the software renderer, that shows a texture
/// being made.
std::size_t largest_block_in_drawing(Rig& rig, const Stage& stage) {
  static std::size_t largest = 0;
  static SDL_malloc_func plain_malloc = nullptr;
  SDL_calloc_func plain_calloc = nullptr;
  SDL_realloc_func plain_realloc = nullptr;
  SDL_free_func plain_free = nullptr;
  SDL_GetMemoryFunctions(&plain_malloc, &plain_calloc, &plain_realloc, &plain_free);
  const SDL_malloc_func watched = [](std::size_t size) {
    largest = std::max(largest, size);
    return plain_malloc(size);
  };
  largest = 0;
  SDL_SetMemoryFunctions(watched, plain_calloc, plain_realloc, plain_free);
  rig.draw(stage, {.pass = Pass::light});
  SDL_SetMemoryFunctions(plain_malloc, plain_calloc, plain_realloc, plain_free);
  return largest;
}

TEST(GameLoop, ADeviceResetMakesTheTexturesAnew) {
  const Stage stage{};
  for (Backend backend : {Backend::sdl, Backend::cpu}) {
    Rig rig({"", backend, Driver::software}, stage.size);
    const SDL_Rect clip{0, 0, 100, 100};  // With none, `cpu` would draw in place and use no texture.
    SDL_RenderSetClipRect(rig.renderer(), &clip);
    rig.draw(stage, {});
    for (SDL_EventType type : {SDL_RENDER_TARGETS_RESET, SDL_RENDER_DEVICE_RESET}) {
      SDL_Event event{.type = type};
      SDL_PushEvent(&event);
      EXPECT_EQ(largest_block_in_drawing(rig, stage) >= std::size_t{160} * 120 * 4,
                type == SDL_RENDER_DEVICE_RESET);
    }
  }
}

TEST(GameLoop, SdlFreesAFalloffTextureThatHasLongBeenIdle) {
  constexpr int idle_frames = detail::lighting::FalloffTextures::idle_frames;
  const Stage lit{.size = {16, 16}, .lights = {{.position = {8, 8}, .range = 10}}};
  const Stage dark{.size = lit.size};
  Rig rig({"", Backend::sdl, Driver::software}, lit.size);
  const Picture first = rig.light_map(lit);
  for (int pause : {idle_frames - 1, idle_frames - 1, idle_frames}) {
    for (int frame = 0; frame < pause; ++frame) rig.draw(dark, {});
    EXPECT_EQ(largest_block_in_drawing(rig, lit) > 1 << 22, pause == idle_frames);
    EXPECT_EQ(difference(rig.read(), first), 0);
  }
}

TEST(GameLoop, ARemovedWallsShadowIsGoneInTheNextFrame) {
  on_every_setup({80, 60}, [&](Rig& rig, const Features& /*has*/) {
    Stage stage = small_stage();
    const ShapeId door = stage.world.add_line({10, 20}, {30, 20}).value();
    EXPECT_EQ(rig.light_map(stage).at(20, 10).x, 0);
    rig.draw(stage, {});
    EXPECT_EQ(rig.lighting().stats().polygons_reused, 1);
    stage.world.remove(door).value();
    EXPECT_GT(rig.light_map(stage).at(20, 10).x, 200);
    EXPECT_EQ(rig.lighting().stats().polygons_built, 1);
  });
}

TEST(GameLoop, ASteadyFrameAllocatesNothing) {
  Stage stage = busy_stage();
  stage.size = {120, 90};
  stage.camera = Camera::fit({{0, 0}, {32, 24}}, stage.size);
  const ShapeId crate = stage.add_box({15, 15}, {1, 1});
  ExploredMap explored = ExploredMap::create({{0, 0}, {32, 24}}, 0.5F).value();
  stage.explored = &explored;
  const ParallelFor backward = [](std::size_t count, const std::function<void(std::size_t)>& task) {
    while (count > 0) task(--count);
  };
  for (const auto& setup : setups) {
    Rig rig(setup, stage.size, backward);
    LightMeter meter;
    // Counts over a round of moving lights, viewers and walls.
    const auto allocations = [&] {
      std::size_t count = 0;
      for (float step : {0.0F, 1.0F, 2.0F}) {
        stage.lights[0].position.x = 7 + step;
        stage.viewers[0].eye.y = 11 + step;
        stage.world.set_transform(crate, {{15, 15}, step}).value();
        const std::size_t before = allocation_count();
        explored.reveal(stage.world, stage.viewers[0]).value();
        rig.draw(stage, {});
        meter.light_at(stage.world, stage.frame(), {11.2F, 9}).value();
        count += allocation_count() - before;
      }
      return count;
    };
    EXPECT_GT(allocations(), 0);
    allocations();
    EXPECT_EQ(allocations(), 0) << setup.name;
  }
}

TEST(GameLoop, BadInputDrawsNothing) {
  Stage stage = small_stage();
  stage.lights[0].intensity = -1;
  on_every_setup(stage.size, [&](Rig& rig, const Features& /*has*/) {
    rig.clear(untouched);
    EXPECT_EQ(rig.lighting().draw(stage.world, stage.frame()).error().message,
              "lights[0].intensity must be from 0 to 65536");
    EXPECT_EQ(rig.read().at(20, 30), untouched);
  });
  EXPECT_EQ(LightRenderer::create(nullptr).error().code, ErrorCode::bad_argument);
  EXPECT_EQ(LightRenderer::create(nullptr, {.backend = Backend::gl}).error().code, ErrorCode::platform);
}

TEST(SdlBackEnd, AShapeIsAWallIfItReachesTheLampsHeight) {
  struct Case {
    ShapeOptions shape;
    bool blocks;
  };
  const Case cases[] = {{{.top = 19}, false},
                        {{.top = 20}, true},
                        {{.top = 21}, true},
                        {{.bottom = 10, .top = 30}, true},
                        {{.bottom = 25, .top = 30}, false},
                        {{.top = 30, .material = ShapeMaterial::body}, true},
                        {{.top = 30, .material = ShapeMaterial::glass}, false}};
  Rig rig({"", Backend::sdl, Driver::software}, {160, 120});
  for (const Case& each : cases) {
    for (float radius : {0.0F, 2.0F}) {
      Stage stage{.lights = {{.position = {20, 60},
                              .range = 200,
                              .source_radius = radius,
                              .falloff = Falloff::none,
                              .height = 20}}};
      stage.world.add_solid({{60, 40}, {70, 40}, {70, 80}, {60, 80}}, each.shape).value();
      const Picture picture = rig.light_map(stage);
      EXPECT_GT(picture.at(50, 60).x, 250);
      for (int x : {75, 150})
        EXPECT_NEAR(picture.at(x, 60).x, each.blocks ? 0 : 255, 4) << "case " << &each - cases;
    }
  }
}

}  // namespace
}  // namespace sightline::testing
