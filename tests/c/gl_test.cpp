// The OpenGL back end through the C interface, on the context that the render tests use.
#include "sightline/gl.hpp"
#include "c/support.hpp"
#include "render/rig.hpp"

namespace sightline::testing {
namespace {

using CGl = LitTwins;

TEST_F(CGl, DrawsWhatCppDraws) {
  Rig rig({"Gl", Backend::gl, Driver::opengl}, {64, 48});
  const Gl& api = rig.gl();
  const auto picture_of = [&](const auto& draw) {
    rig.clear({200, 180, 160});
    draw();
    std::vector<std::uint8_t> pixels(64 * 48 * 4);
    api.ReadPixels(0, 0, 64, 48, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    return pixels;
  };
  sl_gl c_gl{};
  const sl_gl_loader loader = [](const char* name) {
    return reinterpret_cast<sl_gl_function>(SDL_GL_GetProcAddress(name));
  };
  ASSERT_OK(sl_gl_create(loader, nullptr, &c_gl));
  GlLightRenderer gl = GlLightRenderer::create(SDL_GL_GetProcAddress).value();

  c_settings.tone_mapping = SL_TONE_FILMIC;
  frame.settings.tone_mapping = ToneMapping::filmic;
  c_settings.exposure = frame.settings.exposure = 2;
  c_settings.overbright = frame.settings.overbright = false;
  const auto lit = picture_of([&] { EXPECT_OK(sl_gl_draw(c_gl, c_world, &c_frame, nullptr)); });
  EXPECT_EQ(lit, picture_of([&] { gl.draw(world, frame).value(); }));
  EXPECT_NE(lit, picture_of([] {}));

  sl_draw_options options = sl_default_draw_options();
  options.pass = SL_PASS_LIGHT;
  options.view_size = {32, 24};
  EXPECT_EQ(picture_of([&] { EXPECT_OK(sl_gl_draw(c_gl, c_world, &c_frame, &options)); }), picture_of([&] {
              gl.draw(world, frame, {.pass = Pass::light, .view_size = {32, 24}}).value();
            }));
  sl_stats stats = sl_default_stats();
  EXPECT_OK(sl_gl_stats(c_gl, &stats));
  EXPECT_EQ(stats.lights_drawn, int(gl.stats().lights_drawn));
  for (auto texture : {&sl_draw_options::normal_texture, &sl_draw_options::height_texture}) {
    sl_draw_options stale = options;
    stale.*texture = 12345;
    EXPECT_EQ(sl_gl_draw(c_gl, c_world, &c_frame, &stale), SL_BAD_ARGUMENT);
  }
  EXPECT_OK(sl_gl_destroy(c_gl));
}

}  // namespace
}  // namespace sightline::testing
