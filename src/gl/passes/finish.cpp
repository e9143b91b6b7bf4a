#include "gl/passes/finish.hpp"

namespace sightline::detail::lighting {
namespace {

/// What OpenGL tells of a colour buffer, and the texture format that is the same.
struct BufferFormat {
  GLint type;
  GLint encoding;
  GLint green_bits;
  GLint alpha_bits;
  GlTexture::Format format;
};

constexpr BufferFormat buffer_formats[] = {
    {GL_UNSIGNED_NORMALIZED, GL_LINEAR, 8, 8, GlTexture::bytes},
    {GL_UNSIGNED_NORMALIZED, GL_LINEAR, 8, 0, {GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE}},
    {GL_UNSIGNED_NORMALIZED, GL_LINEAR, 6, 0, {GL_RGB565, GL_RGB, GL_UNSIGNED_BYTE}},
    {GL_UNSIGNED_NORMALIZED, GL_LINEAR, 5, 1, {GL_RGB5_A1, GL_RGBA, GL_UNSIGNED_BYTE}},
    {GL_UNSIGNED_NORMALIZED, GL_LINEAR, 4, 4, {GL_RGBA4, GL_RGBA, GL_UNSIGNED_BYTE}},
    {GL_UNSIGNED_NORMALIZED, GL_LINEAR, 10, 2, {GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV}},
    {GL_UNSIGNED_NORMALIZED, GL_SRGB, 8, 8, {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE}},
    {GL_UNSIGNED_NORMALIZED, GL_SRGB, 8, 0, {GL_SRGB8, GL_RGB, GL_UNSIGNED_BYTE}},
    {GL_FLOAT, GL_LINEAR, 11, 0, {GL_R11F_G11F_B10F, GL_RGB, GL_FLOAT}},
    {GL_FLOAT, GL_LINEAR, 16, 0, {GL_RGB16F, GL_RGB, GL_FLOAT}},
    {GL_FLOAT, GL_LINEAR, 16, 16, {GL_RGBA16F, GL_RGBA, GL_FLOAT}},
    {GL_FLOAT, GL_LINEAR, 32, 32, GlTexture::floats}};

/// The format of a texture that the game's scene may be copied into. OpenGL converts any colours to bytes.
/// OpenGL ES does not convert between depths, between sRGB and linear, or between floats and the rest.
Result<GlTexture::Format> format_for_copy(const Gl& gl, GLenum buffer) {
  if (!gl.es) return GlTexture::bytes;
  const auto ask = [&](GLenum name) {
    GLint value = 0;
    gl.GetFramebufferAttachmentParameteriv(GL_READ_FRAMEBUFFER, buffer, name, &value);
    return value;
  };
  const GLint type = ask(GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE);
  const GLint encoding = ask(GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING);
  const GLint green_bits = ask(GL_FRAMEBUFFER_ATTACHMENT_GREEN_SIZE);
  const GLint alpha_bits = ask(GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE);
  const bool has_blue = ask(GL_FRAMEBUFFER_ATTACHMENT_BLUE_SIZE) > 0;
  for (const BufferFormat& known : buffer_formats) {
    if (has_blue && known.type == type && known.encoding == encoding && known.green_bits == green_bits &&
        known.alpha_bits == alpha_bits) {
      return known.format;
    }
  }
  return Error{ErrorCode::unsupported, "a framebuffer of this format cannot be read: pass surfaces.color"};
}

}  // namespace

Result<void> GlFinish::give_air(const GlFrame& frame) {
  const AirImage& image = frame.prepared.air;
  const int columns = image.box.x1 - image.box.x0;
  if (3 * image.rows > gl_.most_texture_size) return cannot_draw();
  if (!image.box.empty()) air_.upload(3 * image.rows, columns, image.values);
  program_.read("u_air", image.box.empty() ? frame.lights : &air_);
  program_.set("u_air_kind", frame.prepared.has_level_air ? 2 : image.box.empty() ? 0 : 1);
  program_.set("u_air_image", image.box.x0, image.first_row, image.spacing, image.rows);
  program_.set("u_air_columns", columns);
  return {};
}

Result<void> GlFinish::draw(const GlFrame& frame) {
  const GlSurfaces& surfaces = frame.options.surfaces;
  const LightingSettings& settings = frame.prepared.settings;
  const ScreenLayout& layout = frame.prepared.layout;
  const auto [left, bottom, width, height] = frame.game.viewport();
  const bool final = frame.options.pass == Pass::final;

  const bool only_air = frame.options.pass == Pass::air;
  if (only_air && !frame.prepared.has_air()) return {};
  if (auto used = frame.use(program_); !used) return used;
  if (auto given = give_air(frame); !given) return given;
  gl_.Disable(GL_BLEND);
  frame.game.return_to_game_target();
  if (final && surfaces.color == 0) {
    const auto format = format_for_copy(gl_, frame.game.color_buffer());
    if (!format) return format.error();
    scene_.set_format(format.value());
    scene_.bind(width, height);
    gl_.CopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, left, bottom, width, height);
    program_.read("u_color", &scene_);
    gl_.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_FALSE);
  } else if (final) {
    program_.read_smoothly("u_color", surfaces.color);
    if (frame.game.was_enabled(GL_FRAMEBUFFER_SRGB)) gl_.Enable(GL_FRAMEBUFFER_SRGB);
  } else if (only_air) {
    frame.blend(GL_FUNC_ADD);
    gl_.BlendFuncSeparate(frame.options.premultiplied ? GL_DST_ALPHA : GL_ONE, GL_ONE, GL_ZERO, GL_ONE);
  }

  program_.read("u_sums", frame.sums);
  program_.read("u_faces", frame.face_light);
  program_.read("u_face_memory", frame.face_memory);
  program_.read("u_walls", frame.wall_light);
  program_.read("u_uprights", frame.upright_light);
  program_.read_smoothly("u_emissive", surfaces.emissive);
  program_.set("u_viewport", left, bottom, width, height);
  program_.set("u_screen_to_canvas", layout.screen_to_canvas);
  program_.set("u_scene", only_air ? 3 : !final ? 0 : surfaces.color == 0 ? 1 : 2);
  program_.set("u_has_faces", static_cast<int>(frame.face_light != nullptr));
  program_.set("u_has_face_memory", static_cast<int>(frame.face_memory != nullptr));
  program_.set("u_has_walls", static_cast<int>(frame.wall_light != nullptr));
  program_.set("u_has_uprights", static_cast<int>(frame.upright_light != nullptr));
  program_.set("u_has_emissive", static_cast<int>(surfaces.emissive != 0));
  program_.set("u_linear", static_cast<int>(layout.texels && settings.texel_filter == TexelFilter::linear));
  program_.set("u_dither", static_cast<int>(settings.dither));
  program_.set("u_tone_mapping", static_cast<int>(settings.tone_mapping));
  program_.set("u_levels", settings.exposure, settings.overbright ? 1e30 : 1);
  program_.set("u_premultiplied", static_cast<int>(frame.options.premultiplied));
  frame.whole_target.draw();
  return {};
}

}  // namespace sightline::detail::lighting
