#include "render/gl_objects.hpp"

#include "render/shaders.hpp"

namespace sightline::detail::lighting {

Result<void> GlProgram::link(const char* vertex, const char* fragment) {
  std::string log;
  const auto note_failure = [&](GLuint object, GLenum status, auto get_status, auto get_log) {
    GLint succeeded = GL_FALSE;
    get_status(object, status, &succeeded);
    char text[1024] = "";
    if (succeeded == GL_FALSE) get_log(object, sizeof text, nullptr, text);
    log += text;
    return succeeded == GL_FALSE;
  };
  name_ = gl_.CreateProgram();
  for (GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
    const char* const parts[] = {gl_.es ? "#version 300 es\n" : "#version 330 core\n", shaders::common_glsl,
                                 shaders::lamp_glsl, stage == GL_VERTEX_SHADER ? vertex : fragment};
    const GLuint shader = gl_.CreateShader(stage);
    gl_.ShaderSource(shader, 4, parts, nullptr);
    gl_.CompileShader(shader);
    note_failure(shader, GL_COMPILE_STATUS, gl_.GetShaderiv, gl_.GetShaderInfoLog);
    gl_.AttachShader(name_, shader);
    gl_.DeleteShader(shader);
  }
  gl_.LinkProgram(name_);
  if (note_failure(name_, GL_LINK_STATUS, gl_.GetProgramiv, gl_.GetProgramInfoLog)) {
    return Error{ErrorCode::platform, "OpenGL could not build a shader: " + log};
  }
  use();
  int unit = 0;
  for (const char* sampler :
       {"u_sums", "u_flat_sums", "u_faces", "u_lamps", "u_explored", "u_color", "u_normal", "u_emissive"}) {
    set(sampler, unit++);
  }
  return {};
}

void GlProgram::set(const char* uniform, double x, double y, double z, double w) const {
  gl_.Uniform4f(find(uniform), static_cast<float>(x), static_cast<float>(y), static_cast<float>(z),
                static_cast<float>(w));
}

void GlProgram::set(const char* uniform, const Affine& transform) const {
  const glm::vec2 x = narrow(transform.x);
  const glm::vec2 y = narrow(transform.y);
  const glm::vec2 origin = narrow(transform(Vec{0, 0}));
  const float columns[] = {x.x, x.y, y.x, y.y, origin.x, origin.y};
  gl_.UniformMatrix3x2fv(find(uniform), 1, GL_FALSE, columns);
}

GlTexture::~GlTexture() {
  gl_.DeleteFramebuffers(1, &framebuffer_);
  gl_.DeleteTextures(1, &name_);
}

void GlTexture::bind(int width, int height) {
  if (name_ == 0) gl_.GenTextures(1, &name_);
  gl_.ActiveTexture(GL_TEXTURE0 + static_cast<int>(unit_));
  gl_.BindTexture(GL_TEXTURE_2D, name_);
  if (width <= width_ && height <= height_) return;
  width_ = std::max(width, width_);
  height_ = std::max(height, height_);
  gl_.TexImage2D(GL_TEXTURE_2D, 0, format_.internal, width_, height_, 0, format_.channels, format_.type,
                 nullptr);
  gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

void GlTexture::upload(int width, int height, const void* texels) {
  bind(width, height);
  gl_.TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, format_.channels, format_.type, texels);
}

bool GlTexture::start_drawing(int width, int height) {
  const bool is_new = width > width_ || height > height_;
  bind(width, height);
  if (framebuffer_ == 0) gl_.GenFramebuffers(1, &framebuffer_);
  gl_.BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_);
  if (is_new) {
    gl_.FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, name_, 0);
    if (gl_.CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
      width_ = height_ = 0;
      return false;
    }
  }
  gl_.Viewport(0, 0, width, height);
  constexpr float nothing[4] = {};
  gl_.ClearBufferfv(GL_COLOR, 0, nothing);
  return true;
}

GlQuads::~GlQuads() {
  gl_.DeleteVertexArrays(1, &vertex_array_);
  gl_.DeleteBuffers(1, &buffer_);
}

void GlQuads::upload(const float* values, std::size_t count) {
  const GLsizei stride = attributes_ * 4 * static_cast<GLsizei>(sizeof(float));
  if (buffer_ == 0) {
    gl_.GenVertexArrays(1, &vertex_array_);
    gl_.GenBuffers(1, &buffer_);
    gl_.BindVertexArray(vertex_array_);
    gl_.BindBuffer(GL_ARRAY_BUFFER, buffer_);
    for (int i = 0; i < attributes_; ++i) {
      const std::uintptr_t offset = sizeof(float) * 4 * i;
      gl_.EnableVertexAttribArray(i);
      // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
      gl_.VertexAttribPointer(i, 4, GL_FLOAT, GL_FALSE, stride, reinterpret_cast<const void*>(offset));
      gl_.VertexAttribDivisor(i, 1);
    }
  }
  gl_.BindBuffer(GL_ARRAY_BUFFER, buffer_);
  gl_.BufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(count * sizeof(float)), values, GL_STREAM_DRAW);
  quads_ = static_cast<GLsizei>(count * sizeof(float) / stride);
}

void GlQuads::draw() const {
  gl_.BindVertexArray(vertex_array_);
  gl_.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, quads_);
}

void GlSampler::bind(Unit unit, GLuint texture) {
  if (name_ == 0) {
    gl_.GenSamplers(1, &name_);
    gl_.SamplerParameteri(name_, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl_.SamplerParameteri(name_, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl_.SamplerParameteri(name_, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  }
  gl_.ActiveTexture(GL_TEXTURE0 + static_cast<int>(unit));
  gl_.BindTexture(GL_TEXTURE_2D, texture);
  gl_.BindSampler(static_cast<GLuint>(unit), name_);
}

}  // namespace sightline::detail::lighting
