// The OpenGL functions that the `gl` back end calls. SDL finds them, so no OpenGL library is linked.
#pragma once

#ifndef GL_GLEXT_PROTOTYPES
#define GL_GLEXT_PROTOTYPES  // Only for the functions' types.
#endif
#include <SDL_opengl.h>

#include <array>

#include "sightline/result.hpp"

// clang-format off
#define SIGHTLINE_GL_FUNCTIONS(F) \
  F(ActiveTexture) F(AttachShader) F(BindBuffer) F(BindFramebuffer) F(BindSampler) F(BindTexture) \
  F(BindVertexArray) F(BlendEquationSeparate) F(BlendFuncSeparate) F(BufferData) F(CheckFramebufferStatus) \
  F(ClearBufferfv) F(ColorMask) F(CompileShader) F(CopyTexSubImage2D) F(CreateProgram) F(CreateShader) \
  F(DeleteBuffers) F(DeleteFramebuffers) F(DeleteProgram) F(DeleteSamplers) F(DeleteShader) F(DeleteTextures) \
  F(DeleteVertexArrays) F(Disable) F(DrawArraysInstanced) F(Enable) F(EnableVertexAttribArray) \
  F(FramebufferTexture2D) F(GenBuffers) F(GenFramebuffers) F(GenSamplers) F(GenTextures) F(GenVertexArrays) \
  F(GetBooleanv) F(GetIntegerv) F(GetProgramInfoLog) F(GetProgramiv) F(GetShaderInfoLog) F(GetShaderiv) \
  F(GetString) F(GetUniformLocation) F(IsEnabled) F(IsTexture) F(LinkProgram) F(PixelStorei) F(SamplerParameteri) \
  F(ShaderSource) F(TexImage2D) F(TexParameteri) F(TexSubImage2D) F(Uniform1i) F(Uniform4f) \
  F(UniformMatrix3x2fv) F(UseProgram) F(VertexAttribDivisor) F(VertexAttribPointer) F(Viewport)
// clang-format on

namespace sightline::detail::lighting {

struct Gl {
  /// From the current context, which must be OpenGL 3.3 or OpenGL ES 3.0, or later.
  static Result<Gl> load();

  GLint integer(GLenum name) const {
    GLint value = 0;
    GetIntegerv(name, &value);
    return value;
  }
  void set_enabled(GLenum capability, bool enabled) const { (enabled ? Enable : Disable)(capability); }

  bool es = false;
#define SIGHTLINE_GL_MEMBER(name) decltype(&gl##name) name = nullptr;  // NOLINT(bugprone-macro-parentheses)
  SIGHTLINE_GL_FUNCTIONS(SIGHTLINE_GL_MEMBER)
  SIGHTLINE_GL_MEMBER(PolygonMode)  // Not in OpenGL ES.
#undef SIGHTLINE_GL_MEMBER
};

/// Saves the game's state, sets all that could disturb drawing to neutral, and puts it back at the end.
class GlState {
 public:
  static constexpr int texture_units = 8;

  explicit GlState(const Gl& gl);
  GlState(const GlState&) = delete;
  GlState& operator=(const GlState&) = delete;
  ~GlState();

  /// Binds the game's framebuffer, for reading too, with its viewport and scissor.
  void return_to_game_target() const;
  bool was_enabled(GLenum capability) const;
  const std::array<GLint, 4>& viewport() const { return viewport_; }
  bool draws_to_window() const { return draw_framebuffer_ == 0; }

 private:
  const Gl& gl_;
  std::uint32_t enabled_ = 0;  // A bit for each capability.
  GLint program_;
  GLint vertex_array_;
  GLint array_buffer_;
  GLint unpack_buffer_;
  GLint draw_framebuffer_;
  GLint read_framebuffer_;
  GLint active_texture_;
  std::array<GLint, 4> viewport_{};
  std::array<GLint, 6> blending_{};
  std::array<GLint, 4> unpacking_{};
  std::array<GLint, 2> polygon_mode_{};
  std::array<GLboolean, 4> color_mask_{};
  std::array<GLint, texture_units> textures_{};
  std::array<GLint, texture_units> samplers_{};
};

}  // namespace sightline::detail::lighting
