#include "gl/saved_state.hpp"

#include <algorithm>
#include <span>

namespace sightline::detail::lighting {
namespace {

constexpr GLenum capabilities[] = {GL_BLEND, GL_SCISSOR_TEST, GL_DEPTH_TEST, GL_STENCIL_TEST, GL_CULL_FACE,
                                   GL_DITHER, GL_RASTERIZER_DISCARD, GL_SAMPLE_ALPHA_TO_COVERAGE,
                                   GL_SAMPLE_COVERAGE,
                                   // The rest are not in OpenGL ES.
                                   GL_FRAMEBUFFER_SRGB, GL_COLOR_LOGIC_OP, GL_POLYGON_SMOOTH,
                                   GL_CLIP_DISTANCE0, GL_CLIP_DISTANCE1, GL_CLIP_DISTANCE2, GL_CLIP_DISTANCE3,
                                   GL_CLIP_DISTANCE4, GL_CLIP_DISTANCE5, GL_CLIP_DISTANCE6, GL_CLIP_DISTANCE7,
                                   // The rest are only in a compatibility profile.
                                   GL_ALPHA_TEST, GL_POLYGON_STIPPLE};
constexpr GLenum blending_names[] = {GL_BLEND_SRC_RGB,   GL_BLEND_DST_RGB,      GL_BLEND_SRC_ALPHA,
                                     GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};
constexpr GLenum packing_names[] = {GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS,
                                    GL_UNPACK_SKIP_PIXELS};

std::span<const GLenum> capabilities_of(const Gl& gl) {
  if (gl.compatibility) return capabilities;
  const GLenum first_missing = gl.es ? GL_FRAMEBUFFER_SRGB : GL_ALPHA_TEST;
  return {capabilities, std::find(capabilities, std::end(capabilities), first_missing)};
}

}  // namespace

SavedGlState::SavedGlState(const Gl& gl)
    : gl_(gl),
      program_(gl.integer(GL_CURRENT_PROGRAM)),
      vertex_array_(gl.integer(GL_VERTEX_ARRAY_BINDING)),
      array_buffer_(gl.integer(GL_ARRAY_BUFFER_BINDING)),
      unpack_buffer_(gl.integer(GL_PIXEL_UNPACK_BUFFER_BINDING)),
      draw_framebuffer_(gl.integer(GL_DRAW_FRAMEBUFFER_BINDING)),
      read_framebuffer_(gl.integer(GL_READ_FRAMEBUFFER_BINDING)),
      active_texture_(gl.integer(GL_ACTIVE_TEXTURE)) {
  for (std::size_t i = 0; i < capabilities_of(gl).size(); ++i) {
    if (gl.IsEnabled(capabilities[i]) == GL_TRUE) enabled_ |= 1U << i;
    gl.Disable(capabilities[i]);
  }
  gl.GetIntegerv(GL_VIEWPORT, viewport_.data());
  for (std::size_t i = 0; i < blending_.size(); ++i) blending_[i] = gl.integer(blending_names[i]);
  for (std::size_t i = 0; i < packing_.size(); ++i) {
    packing_[i] = gl.integer(packing_names[i]);
    gl.PixelStorei(packing_names[i], packing_names[i] == GL_UNPACK_ALIGNMENT ? 1 : 0);
  }
  gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
  if (!gl.es) {
    gl.GetIntegerv(GL_POLYGON_MODE, polygon_mode_.data());
    gl.PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
  }
  gl.GetBooleanv(GL_COLOR_WRITEMASK, color_mask_.data());
  gl.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  for (int unit = 0; unit < texture_units; ++unit) {
    gl.ActiveTexture(GL_TEXTURE0 + unit);
    textures_[unit] = gl.integer(GL_TEXTURE_BINDING_2D);
    samplers_[unit] = gl.integer(GL_SAMPLER_BINDING);
    gl.BindTexture(GL_TEXTURE_2D, 0);
    gl.BindSampler(unit, 0);
  }
  if (gl.ClipControl != nullptr) {
    clip_control_ = {gl.integer(GL_CLIP_ORIGIN), gl.integer(GL_CLIP_DEPTH_MODE)};
    gl.ClipControl(GL_LOWER_LEFT, clip_control_[1]);
  }
  choose_buffers();
}

/// The scene is read from the buffer that it will be drawn to. A shader with one output leaves any further
/// draw buffers undefined, so they are switched off. Both choices are kept in the framebuffer itself.
void SavedGlState::choose_buffers() {
  const int most = draws_to_window() ? 1 : std::min<int>(gl_.most_draw_buffers, draw_buffers_.size());
  for (int i = 0; i < most; ++i) {
    draw_buffers_[i] = gl_.integer(GL_DRAW_BUFFER0 + i);
    if (draw_buffers_[i] != GL_NONE) draw_buffer_count_ = i + 1;
  }
  if (draw_buffer_count_ > 1) gl_.DrawBuffers(1, draw_buffers_.data());
  gl_.BindFramebuffer(GL_READ_FRAMEBUFFER, draw_framebuffer_);
  read_buffer_ = gl_.integer(GL_READ_BUFFER);
  if (read_buffer_ != color_buffer()) gl_.ReadBuffer(color_buffer());
}

SavedGlState::~SavedGlState() {
  return_to_game_target();
  if (draw_buffer_count_ > 1) gl_.DrawBuffers(draw_buffer_count_, draw_buffers_.data());
  if (read_buffer_ != color_buffer()) gl_.ReadBuffer(read_buffer_);
  if (gl_.ClipControl != nullptr) gl_.ClipControl(clip_control_[0], clip_control_[1]);
  gl_.BindFramebuffer(GL_READ_FRAMEBUFFER, read_framebuffer_);
  for (GLenum capability : capabilities_of(gl_)) gl_.set_enabled(capability, was_enabled(capability));
  gl_.UseProgram(program_);
  gl_.BindVertexArray(vertex_array_);
  gl_.BindBuffer(GL_ARRAY_BUFFER, array_buffer_);
  gl_.BindBuffer(GL_PIXEL_UNPACK_BUFFER, unpack_buffer_);
  gl_.BlendFuncSeparate(blending_[0], blending_[1], blending_[2], blending_[3]);
  gl_.BlendEquationSeparate(blending_[4], blending_[5]);
  for (std::size_t i = 0; i < packing_.size(); ++i) gl_.PixelStorei(packing_names[i], packing_[i]);
  if (!gl_.es) gl_.PolygonMode(GL_FRONT_AND_BACK, polygon_mode_[0]);
  gl_.ColorMask(color_mask_[0], color_mask_[1], color_mask_[2], color_mask_[3]);
  for (int unit = 0; unit < texture_units; ++unit) {
    gl_.ActiveTexture(GL_TEXTURE0 + unit);
    gl_.BindTexture(GL_TEXTURE_2D, textures_[unit]);
    gl_.BindSampler(unit, samplers_[unit]);
  }
  gl_.ActiveTexture(active_texture_);
}

void SavedGlState::return_to_game_target() const {
  gl_.BindFramebuffer(GL_FRAMEBUFFER, draw_framebuffer_);
  gl_.Viewport(viewport_[0], viewport_[1], viewport_[2], viewport_[3]);
  gl_.set_enabled(GL_SCISSOR_TEST, was_enabled(GL_SCISSOR_TEST));
}

bool SavedGlState::was_enabled(GLenum capability) const {
  return (enabled_ >> (std::find(capabilities, std::end(capabilities), capability) - capabilities) & 1) != 0;
}

}  // namespace sightline::detail::lighting
