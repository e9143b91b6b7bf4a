#include "gl/passes/finish.hpp"

namespace sightline::detail::lighting {

Result<void> GlFinish::draw(const GlFrame& frame) {
  const GlSurfaces& surfaces = frame.options.surfaces;
  const LightingSettings& settings = frame.prepared.settings;
  const ScreenLayout& layout = frame.prepared.layout;
  const auto [left, bottom, width, height] = frame.game.viewport();
  const bool final = frame.options.pass == Pass::final;

  if (auto used = frame.use(program_); !used) return used;
  gl_.Disable(GL_BLEND);
  frame.game.return_to_game_target();
  if (final && surfaces.color == 0) {
    // OpenGL ES cannot copy alpha from a framebuffer that has none.
    if (gl_.es) scene_.set_format({GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE});
    scene_.bind(width, height);
    gl_.CopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, left, bottom, width, height);
    program_.read("u_color", &scene_);
    gl_.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_FALSE);
  } else if (final) {
    program_.read_smoothly("u_color", surfaces.color);
    if (frame.game.was_enabled(GL_FRAMEBUFFER_SRGB)) gl_.Enable(GL_FRAMEBUFFER_SRGB);
  }

  program_.read("u_sums", frame.sums);
  program_.read("u_faces", frame.face_light);
  program_.read("u_face_memory", frame.face_memory);
  program_.read_smoothly("u_emissive", surfaces.emissive);
  program_.set("u_viewport", left, bottom, width, height);
  program_.set("u_screen_to_canvas", layout.screen_to_canvas);
  program_.set("u_scene", !final ? 0 : surfaces.color == 0 ? 1 : 2);
  program_.set("u_has_faces", static_cast<int>(frame.face_light != nullptr));
  program_.set("u_has_face_memory", static_cast<int>(frame.face_memory != nullptr));
  program_.set("u_has_emissive", static_cast<int>(surfaces.emissive != 0));
  program_.set("u_linear", static_cast<int>(layout.texels && settings.texel_filter == TexelFilter::linear));
  program_.set("u_dither", static_cast<int>(settings.dither));
  program_.set("u_tone_mapping", static_cast<int>(settings.tone_mapping));
  program_.set("u_levels", settings.exposure, settings.overbright ? 1e30 : 1);
  frame.whole_target.draw();
  return {};
}

}  // namespace sightline::detail::lighting
