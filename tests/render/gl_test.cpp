// What only the `gl` back end does.
#include "render/every_setup.hpp"

namespace sightline::testing {
namespace {

template <class Check>
void on_both_profiles(const Check& check) {
  for (Driver driver : {Driver::opengl, Driver::opengl_es}) {
    Rig rig({"", Backend::gl, driver}, {160, 120});
    SCOPED_TRACE(rig.gl().es ? "OpenGL ES" : "OpenGL");
    check(rig, rig.gl());
  }
}

/// One colour in the upper half, and another in the lower.
GLuint two_color_texture(const Gl& gl, Color upper, Color lower) {
  std::vector<Color> rows(60, lower);
  rows.resize(120, upper);
  GLuint name = 0;
  gl.GenTextures(1, &name);
  gl.BindTexture(GL_TEXTURE_2D, name);
  gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGB16F, 1, 120, 0, GL_RGB, GL_FLOAT, rows.data());
  return name;
}

std::vector<GLint> gl_state_of(const Gl& gl) {
  std::vector<GLint> state;
  for (GLenum name : {GL_CURRENT_PROGRAM,
                      GL_VERTEX_ARRAY_BINDING,
                      GL_ARRAY_BUFFER_BINDING,
                      GL_PIXEL_UNPACK_BUFFER_BINDING,
                      GL_DRAW_FRAMEBUFFER_BINDING,
                      GL_READ_FRAMEBUFFER_BINDING,
                      GL_READ_BUFFER,
                      GL_DRAW_BUFFER0,
                      GL_DRAW_BUFFER0 + 1,
                      GL_ACTIVE_TEXTURE,
                      GL_VIEWPORT,
                      GL_SCISSOR_BOX,
                      GL_BLEND,
                      GL_BLEND_SRC_RGB,
                      GL_BLEND_DST_RGB,
                      GL_BLEND_SRC_ALPHA,
                      GL_BLEND_DST_ALPHA,
                      GL_BLEND_EQUATION_RGB,
                      GL_BLEND_EQUATION_ALPHA,
                      GL_DEPTH_TEST,
                      GL_STENCIL_TEST,
                      GL_CULL_FACE,
                      GL_SCISSOR_TEST,
                      GL_DITHER,
                      GL_RASTERIZER_DISCARD,
                      GL_COLOR_WRITEMASK,
                      GL_COLOR_CLEAR_VALUE,
                      GL_UNPACK_ALIGNMENT,
                      GL_UNPACK_ROW_LENGTH}) {
    GLint values[4] = {};
    gl.GetIntegerv(name, values);
    state.insert(state.end(), values, values + 4);
  }
  const GLint active = gl.integer(GL_ACTIVE_TEXTURE);
  for (int unit = 0; unit < 16; ++unit) {
    gl.ActiveTexture(GL_TEXTURE0 + unit);
    state.insert(state.end(), {gl.integer(GL_TEXTURE_BINDING_2D), gl.integer(GL_SAMPLER_BINDING)});
  }
  gl.ActiveTexture(active);
  return state;
}

TEST(Gl, NeitherDisturbsNorHeedsTheGamesState) {
  Stage stage = busy_stage();
  stage.size = {160, 120};
  stage.camera = Camera::fit({{0, 0}, {32, 24}}, stage.size);
  on_both_profiles([&](Rig& rig, const Gl& gl) {
    const GLuint glow = two_color_texture(gl, {0.1F, 0, 0}, {0, 0.1F, 0});
    const Picture wanted = rig.lit_scene(stage, {200, 200, 200}, {.emissive = glow});
    rig.clear({200, 200, 200});

    GLuint names[5] = {};
    gl.GenVertexArrays(1, names);
    gl.GenBuffers(2, names + 1);
    gl.GenSamplers(1, names + 3);
    gl.GenFramebuffers(1, names + 4);
    gl.BindVertexArray(names[0]);
    gl.BindBuffer(GL_ARRAY_BUFFER, names[1]);
    gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, names[2]);
    gl.BindFramebuffer(GL_READ_FRAMEBUFFER, names[4]);
    for (int unit = 0; unit < 16; ++unit) {
      gl.ActiveTexture(GL_TEXTURE0 + unit);
      gl.BindTexture(GL_TEXTURE_2D, glow);
      gl.BindSampler(unit, names[3]);
    }
    for (GLenum on : {GL_BLEND, GL_DEPTH_TEST, GL_STENCIL_TEST, GL_CULL_FACE, GL_RASTERIZER_DISCARD})
      gl.Enable(on);
    gl.BlendFuncSeparate(GL_ZERO, GL_SRC_COLOR, GL_DST_ALPHA, GL_ZERO);
    gl.BlendEquationSeparate(GL_FUNC_SUBTRACT, GL_MIN);
    gl.ColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_TRUE);
    gl.PixelStorei(GL_UNPACK_ROW_LENGTH, 7);
    if (!gl.es) gl.PolygonMode(GL_FRONT_AND_BACK, GL_LINE);

    const std::vector<GLint> before = gl_state_of(gl);
    LightRenderer another = LightRenderer::create(nullptr, {.backend = Backend::gl}).value();
    another.draw(stage.world, stage.frame(), {.surfaces = {.emissive = glow}}).value();
    EXPECT_EQ(gl_state_of(gl), before);
    gl.BindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    EXPECT_EQ(difference(rig.read(), wanted), 0);
  });
}

/// Lit in its top left corner, so that a picture upside down differs.
Stage lopsided_stage() {
  Stage stage{.lights = {{.position = {40, 20}, .range = 90, .source_radius = 3}}};
  stage.add_box({70, 40}, {5, 5});
  return stage;
}

TEST(Gl, IgnoresTheAlphaTestOfACompatibilityProfile) {
  const Stage stage = lopsided_stage();
  Rig rig({"", Backend::gl, Driver::opengl_compatibility}, stage.size);
  const Picture wanted = rig.lit_scene(stage, {200, 200, 200});
  ASSERT_GT(wanted.at(40, 20).x, 190);
  reinterpret_cast<void (*)(GLenum, float)>(SDL_GL_GetProcAddress("glAlphaFunc"))(GL_NEVER, 0);
  rig.gl().Enable(GL_ALPHA_TEST);
  EXPECT_EQ(difference(rig.lit_scene(stage, {200, 200, 200}), wanted), 0);
  EXPECT_EQ(rig.gl().IsEnabled(GL_ALPHA_TEST), GL_TRUE);
}

TEST(Gl, IgnoresClipControl) {
  const Stage stage = lopsided_stage();
  on_both_profiles([&](Rig& rig, const Gl& gl) {
    if (gl.ClipControl == nullptr) GTEST_SKIP() << "this driver has no glClipControl";
    const Picture wanted = rig.lit_scene(stage, {200, 200, 200});
    gl.ClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    EXPECT_EQ(difference(rig.lit_scene(stage, {200, 200, 200}), wanted), 0);
    EXPECT_EQ(gl.integer(GL_CLIP_ORIGIN), GL_UPPER_LEFT);
    EXPECT_EQ(gl.integer(GL_CLIP_DEPTH_MODE), GL_ZERO_TO_ONE);
  });
}

/// Binds a new framebuffer of 160 by 120, with a colour buffer of each format.
void bind_new_framebuffer(const Gl& gl, std::initializer_list<GLenum> formats) {
  GLuint name = 0;
  gl.GenFramebuffers(1, &name);
  gl.BindFramebuffer(GL_FRAMEBUFFER, name);
  GLenum attachment = GL_COLOR_ATTACHMENT0;
  for (GLenum format : formats) {
    gl.GenRenderbuffers(1, &name);
    gl.BindRenderbuffer(GL_RENDERBUFFER, name);
    gl.RenderbufferStorage(GL_RENDERBUFFER, format, 160, 120);
    gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, attachment++, GL_RENDERBUFFER, name);
  }
  ASSERT_EQ(gl.CheckFramebufferStatus(GL_FRAMEBUFFER), GLenum{GL_FRAMEBUFFER_COMPLETE});
}

TEST(Gl, LightsTheFirstDrawBufferWhicheverIsRead) {
  const Stage stage = lopsided_stage();
  on_both_profiles([&](Rig& rig, const Gl& gl) {
    const Picture wanted = rig.lit_scene(stage, {200, 200, 200});
    bind_new_framebuffer(gl, {GL_RGBA8, GL_RGBA8});
    const GLenum both[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
    gl.DrawBuffers(2, both);
    for (GLenum read : {GL_COLOR_ATTACHMENT1, GL_NONE}) {
      rig.clear({200, 200, 200});
      constexpr float blue[] = {0, 0, 1, 1};
      gl.ClearBufferfv(GL_COLOR, 1, blue);
      gl.ReadBuffer(read);
      const std::vector<GLint> before = gl_state_of(gl);
      rig.draw(stage, {});
      EXPECT_EQ(gl_state_of(gl), before);
      gl.ReadBuffer(GL_COLOR_ATTACHMENT0);
      EXPECT_EQ(difference(rig.read(), wanted), 0);
      gl.ReadBuffer(GL_COLOR_ATTACHMENT1);
      EXPECT_EQ(rig.read().at(100, 100), glm::ivec3(0, 0, 255));
    }
  });
}

TEST(Gl, OnEsReadsTheSceneFromEveryKindOfColourBuffer) {
  const Stage stage{.settings = {.ambient = {0.5F, 0.25F, 1}}};
  Rig rig({"", Backend::gl, Driver::opengl_es}, stage.size);
  const Gl& gl = rig.gl();
  for (const auto& [format, tolerance] : {std::pair(GL_RGB8, 1),
                                          {GL_RGBA8, 1},
                                          {GL_RGB10_A2, 1},
                                          {GL_SRGB8_ALPHA8, 1},
                                          {GL_RGB565, 8},
                                          {GL_RGB5_A1, 8},
                                          {GL_RGBA4, 16}}) {
    bind_new_framebuffer(gl, {static_cast<GLenum>(format)});
    rig.clear({102, 51, 204});
    const glm::ivec3 wanted = rig.read().at(80, 60);
    EXPECT_LE(difference(rig.lit_scene(stage, {204, 204, 204}).at(80, 60), wanted), tolerance)
        << std::hex << format;
  }
  // Bytes would cut these off at 1.
  for (GLenum format : {GL_R11F_G11F_B10F, GL_RGBA16F, GL_RGBA32F}) {
    bind_new_framebuffer(gl, {format});
    std::array<float, 4> pixel{3, 3, 3, 1};
    gl.ClearBufferfv(GL_COLOR, 0, pixel.data());
    rig.draw(stage, {});
    gl.ReadPixels(80, 60, 1, 1, GL_RGBA, GL_FLOAT, pixel.data());
    EXPECT_EQ(pixel, (std::array<float, 4>{1.5F, 0.75F, 3, 1})) << std::hex << format;
    EXPECT_EQ(gl.GetError(), GLenum{GL_NO_ERROR});
  }
  bind_new_framebuffer(gl, {GL_RG8});
  EXPECT_EQ(rig.lighting().draw(stage.world, stage.frame()).error().message,
            "a framebuffer of this format cannot be read: pass surfaces.color");
}

TEST(Gl, NormalsFaceTheLightOrTurnAway) {
  // 30 pixels from the light at a height of 30, a floor that leans 45 degrees gets all or none of it.
  Stage stage{.lights = {{.position = {80.5F, 60.5F},
                          .range = 500,
                          .intensity = 0.5F,
                          .falloff = Falloff::none,
                          .height = 30}}};
  on_both_profiles([&](Rig& rig, const Gl& gl) {
    const Color up = rgb(0x80dada);
    const GLuint leaning = two_color_texture(gl, up, up);
    const GLuint flat = two_color_texture(gl, rgb(0x8080ff), rgb(0));
    for (bool y_up : {false, true}) {
      stage.camera = {
          .target = {80.5F, 60.5F}, .offset = {80.5F, 60.5F}, .rotation = y_up ? 1.0F : 0, .y_up = y_up};
      const Picture picture = rig.lit_scene(stage, {200, 200, 200}, {.normal = leaning});
      EXPECT_NEAR(picture.at(80, 90).x, 141, 1);
      EXPECT_NEAR(picture.at(110, 60).x, 71, 1);
      EXPECT_NEAR(picture.at(80, 30).x, 0, 1);
      EXPECT_LE(difference(rig.lit_scene(stage, {200, 200, 200}, {.normal = flat}),
                           rig.lit_scene(stage, {200, 200, 200})),
                1);
    }
  });
}

TEST(Gl, EmissiveSurfacesGlowInTheDarkButOnlyInSight) {
  const Stage stage{.viewers = {{.eye = {0, 60}, .range = 80}}};
  on_both_profiles([&](Rig& rig, const Gl& gl) {
    const Picture picture =
        rig.lit_scene(stage, {200, 200, 200}, {.emissive = two_color_texture(gl, {1, 0, 0}, {0, 0.2F, 0})});
    EXPECT_EQ(picture.at(20, 30), glm::ivec3(255, 0, 0));
    EXPECT_EQ(picture.at(20, 90), glm::ivec3(0, 51, 0));
    EXPECT_EQ(picture.at(120, 30), glm::ivec3(0));
    EXPECT_EQ(rig.lighting().draw(stage.world, stage.frame(), {.surfaces = {.normal = 999}}).error().code,
              ErrorCode::bad_argument);
  });
}

TEST(Gl, APremultipliedSceneComesOutNoBrighterThanItsAlpha) {
  const Stage stage{.settings = {.ambient = {4, 1, 0.5F}}};
  on_both_profiles([&](Rig& rig, const Gl& gl) {
    bind_new_framebuffer(gl, {GL_RGBA8});
    for (bool premultiplied : {false, true}) {
      constexpr float scene[] = {0.2F, 0.2F, 0.4F, 0.4F};
      gl.ClearBufferfv(GL_COLOR, 0, scene);
      rig.draw(stage, {.premultiplied = premultiplied});
      EXPECT_EQ(rig.read().at(9, 9), glm::ivec3(premultiplied ? 102 : 204, 51, 51));
    }
  });
}

TEST(Gl, ToneMappingKeepsWhatClippingLoses) {
  Stage stage{.settings = {.ambient = Color(6), .exposure = 0.5F}};
  on_both_profiles([&](Rig& rig, const Gl& gl) {
    const GLuint scene = two_color_texture(gl, {0.25F, 1, 3}, {0, 0, 0});
    const auto lit = [&](ToneMapping mapping) {
      stage.settings.tone_mapping = mapping;
      return rig.lit_scene(stage, {1, 2, 3}, {.color = scene}).at(80, 30);
    };
    EXPECT_EQ(lit(ToneMapping::none), glm::ivec3(255));
    EXPECT_LE(difference(lit(ToneMapping::reinhard), to_bytes({3 / 7.0F, 0.75F, 0.9F})), 1);
    EXPECT_LE(difference(lit(ToneMapping::filmic), to_bytes({0.736F, 0.954F, 1})), 1);
  });
}

}  // namespace
}  // namespace sightline::testing
