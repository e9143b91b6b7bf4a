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
