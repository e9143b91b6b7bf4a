// The OpenGL functions that the `gl` back end and the app call. They are looked up in the current context, so
// no OpenGL library is linked.
#pragma once

#include <algorithm>
#include <charconv>
#include <string>
#include <string_view>

#include "opengl/constants.hpp"
#include "sightline/result.hpp"

#ifdef _WIN32
#define SIGHTLINE_GL_CALL __stdcall
#else
#define SIGHTLINE_GL_CALL
#endif

// Each is F(result, name, parameters). OpenGL 3.3 and OpenGL ES 3.0 both have all of these.
// clang-format off
#define SIGHTLINE_GL_FUNCTIONS(F) \
  F(void, ActiveTexture, GLenum) \
  F(void, AttachShader, GLuint, GLuint) \
  F(void, BindBuffer, GLenum, GLuint) \
  F(void, BindFramebuffer, GLenum, GLuint) \
  F(void, BindRenderbuffer, GLenum, GLuint) \
  F(void, BindSampler, GLuint, GLuint) \
  F(void, BindTexture, GLenum, GLuint) \
  F(void, BindVertexArray, GLuint) \
  F(void, BlendEquationSeparate, GLenum, GLenum) \
  F(void, BlendFuncSeparate, GLenum, GLenum, GLenum, GLenum) \
  F(void, BufferData, GLenum, GLsizeiptr, const void*, GLenum) \
  F(GLenum, CheckFramebufferStatus, GLenum) \
  F(void, Clear, GLuint) \
  F(void, ClearBufferfv, GLenum, GLint, const float*) \
  F(void, ClearBufferuiv, GLenum, GLint, const GLuint*) \
  F(void, ClearColor, float, float, float, float) \
  F(void, ColorMask, GLboolean, GLboolean, GLboolean, GLboolean) \
  F(void, CompileShader, GLuint) \
  F(void, CopyTexSubImage2D, GLenum, GLint, GLint, GLint, GLint, GLint, GLsizei, GLsizei) \
  F(GLuint, CreateProgram, void) \
  F(GLuint, CreateShader, GLenum) \
  F(void, DeleteBuffers, GLsizei, const GLuint*) \
  F(void, DeleteFramebuffers, GLsizei, const GLuint*) \
  F(void, DeleteProgram, GLuint) \
  F(void, DeleteSamplers, GLsizei, const GLuint*) \
  F(void, DeleteShader, GLuint) \
  F(void, DeleteTextures, GLsizei, const GLuint*) \
  F(void, DeleteVertexArrays, GLsizei, const GLuint*) \
  F(void, Disable, GLenum) \
  F(void, DrawArrays, GLenum, GLint, GLsizei) \
  F(void, DrawArraysInstanced, GLenum, GLint, GLsizei, GLsizei) \
  F(void, DrawBuffers, GLsizei, const GLenum*) \
  F(void, Enable, GLenum) \
  F(void, EnableVertexAttribArray, GLuint) \
  F(void, Finish, void) \
  F(void, FramebufferRenderbuffer, GLenum, GLenum, GLenum, GLuint) \
  F(void, FramebufferTexture2D, GLenum, GLenum, GLenum, GLuint, GLint) \
  F(void, GenBuffers, GLsizei, GLuint*) \
  F(void, GenFramebuffers, GLsizei, GLuint*) \
  F(void, GenRenderbuffers, GLsizei, GLuint*) \
  F(void, GenSamplers, GLsizei, GLuint*) \
  F(void, GenTextures, GLsizei, GLuint*) \
  F(void, GenVertexArrays, GLsizei, GLuint*) \
  F(void, GetActiveUniform, GLuint, GLuint, GLsizei, GLsizei*, GLint*, GLenum*, char*) \
  F(void, GetBooleanv, GLenum, GLboolean*) \
  F(GLenum, GetError, void) \
  F(void, GetFramebufferAttachmentParameteriv, GLenum, GLenum, GLenum, GLint*) \
  F(void, GetIntegerv, GLenum, GLint*) \
  F(void, GetProgramInfoLog, GLuint, GLsizei, GLsizei*, char*) \
  F(void, GetProgramiv, GLuint, GLenum, GLint*) \
  F(void, GetShaderInfoLog, GLuint, GLsizei, GLsizei*, char*) \
  F(void, GetShaderiv, GLuint, GLenum, GLint*) \
  F(const unsigned char*, GetString, GLenum) \
  F(const unsigned char*, GetStringi, GLenum, GLuint) \
  F(GLint, GetUniformLocation, GLuint, const char*) \
  F(GLboolean, IsEnabled, GLenum) \
  F(GLboolean, IsTexture, GLuint) \
  F(void, LinkProgram, GLuint) \
  F(void, PixelStorei, GLenum, GLint) \
  F(void, ReadBuffer, GLenum) \
  F(void, ReadPixels, GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, void*) \
  F(void, RenderbufferStorage, GLenum, GLenum, GLsizei, GLsizei) \
  F(void, SamplerParameteri, GLuint, GLenum, GLint) \
  F(void, Scissor, GLint, GLint, GLsizei, GLsizei) \
  F(void, ShaderSource, GLuint, GLsizei, const char* const*, const GLint*) \
  F(void, TexImage2D, GLenum, GLint, GLint, GLsizei, GLsizei, GLint, GLenum, GLenum, const void*) \
  F(void, TexParameteri, GLenum, GLenum, GLint) \
  F(void, TexSubImage2D, GLenum, GLint, GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, const void*) \
  F(void, Uniform1i, GLint, GLint) \
  F(void, Uniform2f, GLint, float, float) \
  F(void, Uniform4f, GLint, float, float, float, float) \
  F(void, UniformMatrix3x2fv, GLint, GLsizei, GLboolean, const float*) \
  F(void, UseProgram, GLuint) \
  F(void, VertexAttribDivisor, GLuint, GLuint) \
  F(void, VertexAttribPointer, GLuint, GLint, GLenum, GLboolean, GLsizei, const void*) \
  F(void, Viewport, GLint, GLint, GLsizei, GLsizei)

// These are null where the context lacks them.
#define SIGHTLINE_GL_OPTIONAL_FUNCTIONS(F) \
  F(void, ClipControl, GLenum, GLenum) \
  F(void, PolygonMode, GLenum, GLenum)
// clang-format on

namespace sightline::detail::opengl {

struct Gl {
  /// From the current context, which must be OpenGL 3.3 or OpenGL ES 3.0, or later.
  template <class Address>
  static Result<Gl> load(Address (*get_proc_address)(const char*));

  GLint integer(GLenum name) const {
    GLint value = 0;
    GetIntegerv(name, &value);
    return value;
  }
  void set_enabled(GLenum capability, bool enabled) const { (enabled ? Enable : Disable)(capability); }
  bool has_extension(std::string_view name) const {
    for (GLint i = integer(GL_NUM_EXTENSIONS); i-- > 0;) {
      if (name == reinterpret_cast<const char*>(GetStringi(GL_EXTENSIONS, i))) return true;
    }
    return false;
  }

  bool es = false;
  /// Whether the fixed functions of old, such as the alpha test, are still there.
  bool compatibility = false;
  int most_texture_size = 0;
  int most_draw_buffers = 0;
#define SIGHTLINE_GL_MEMBER(result, name, ...) \
  result(SIGHTLINE_GL_CALL* name)(__VA_ARGS__) = nullptr;  // NOLINT(bugprone-macro-parentheses)
  SIGHTLINE_GL_FUNCTIONS(SIGHTLINE_GL_MEMBER)
  SIGHTLINE_GL_OPTIONAL_FUNCTIONS(SIGHTLINE_GL_MEMBER)
#undef SIGHTLINE_GL_MEMBER
};

/// 33 for "3.3.0 NVIDIA", and 30 for "OpenGL ES 3.0 Mesa".
inline int version_number(std::string_view text) {
  const char* end = text.data() + text.size();
  int major = 0;
  int minor = 0;
  const char* dot =
      std::from_chars(text.data() + std::min(text.find_first_of("0123456789"), text.size()), end, major).ptr;
  if (dot != end) std::from_chars(dot + 1, end, minor);
  return major * 10 + minor;
}

template <class Address>
Result<Gl> Gl::load(Address (*get_proc_address)(const char*)) {
  Gl gl;
  bool complete = true;
  const auto find = [&]<class Function>(Function& function, const char* name) {
    function = reinterpret_cast<Function>(get_proc_address(name));
    complete = complete && function != nullptr;
  };
#define SIGHTLINE_GL_FIND(result, name, ...) find(gl.name, "gl" #name);
  SIGHTLINE_GL_FUNCTIONS(SIGHTLINE_GL_FIND)
#undef SIGHTLINE_GL_FIND

  const unsigned char* text = gl.GetString != nullptr ? gl.GetString(GL_VERSION) : nullptr;
  if (text == nullptr) return Error{ErrorCode::platform, "the gl back end needs a current OpenGL context"};
  const std::string name = reinterpret_cast<const char*>(text);
  const int version = version_number(name);
  gl.es = name.starts_with("OpenGL ES");
  if (!gl.es) find(gl.PolygonMode, "glPolygonMode");
  if (!complete || version < (gl.es ? 30 : 33)) {
    return Error{ErrorCode::unsupported,
                 "the gl back end needs OpenGL 3.3 or OpenGL ES 3.0, and this context is " + name};
  }
  // A driver may give an address for a function that the context does not have.
  if (gl.es ? gl.has_extension("GL_EXT_clip_control")
            : version >= 45 || gl.has_extension("GL_ARB_clip_control")) {
    find(gl.ClipControl, gl.es ? "glClipControlEXT" : "glClipControl");
  }
  gl.compatibility = !gl.es && (gl.integer(GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_CORE_PROFILE_BIT) == 0 &&
                     (gl.integer(GL_CONTEXT_FLAGS) & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT) == 0;
  gl.most_texture_size = gl.integer(GL_MAX_TEXTURE_SIZE);
  gl.most_draw_buffers = gl.integer(GL_MAX_DRAW_BUFFERS);
  return gl;
}

}  // namespace sightline::detail::opengl
