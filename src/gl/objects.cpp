#include "gl/objects.hpp"

#include "geometry/assert.hpp"

namespace sightline::detail::lighting {
namespace {

/// Textures are filled through this unit, so that doing so disturbs no program.
constexpr GLuint spare_unit = SavedGlState::texture_units - 1;

}  // namespace

Error cannot_draw() {
  return {ErrorCode::unsupported,
          "this OpenGL driver cannot draw into a floating-point texture of the view's size"};
}

GlProgram::~GlProgram() {
  gl_.DeleteProgram(name_);
  gl_.DeleteSamplers(1, &linear_filter_);
  gl_.DeleteSamplers(1, &nearest_filter_);
}

Result<void> GlProgram::link() {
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
    const Source source = stage == GL_VERTEX_SHADER ? vertex_ : fragment_;
    std::vector parts{gl_.es ? "#version 300 es\n" : "#version 330 core\n", defines_};
    parts.insert(parts.end(), source.begin(), source.end());
    const GLuint shader = gl_.CreateShader(stage);
    gl_.ShaderSource(shader, static_cast<GLsizei>(parts.size()), parts.data(), nullptr);
    gl_.CompileShader(shader);
    note_failure(shader, GL_COMPILE_STATUS, gl_.GetShaderiv, gl_.GetShaderInfoLog);
    gl_.AttachShader(name_, shader);
    gl_.DeleteShader(shader);
  }
  gl_.LinkProgram(name_);
  if (note_failure(name_, GL_LINK_STATUS, gl_.GetProgramiv, gl_.GetProgramInfoLog)) {
    gl_.DeleteProgram(name_);
    name_ = 0;
    return Error{ErrorCode::platform, "OpenGL could not build a shader: " + log};
  }
  assign_units();
  return {};
}

void GlProgram::assign_units() {
  gl_.UseProgram(name_);
  GLint uniforms = 0;
  gl_.GetProgramiv(name_, GL_ACTIVE_UNIFORMS, &uniforms);
  for (GLint i = 0; i < uniforms; ++i) {
    char name[64] = "";
    GLint size = 0;
    GLenum type = 0;
    gl_.GetActiveUniform(name_, i, sizeof name, nullptr, &size, &type, name);
    if (type != GL_SAMPLER_2D && type != GL_UNSIGNED_INT_SAMPLER_2D) continue;
    set(name, static_cast<int>(samplers_.size()));
    samplers_.emplace_back(name);
  }
  SIGHTLINE_ASSERT(samplers_.size() <= spare_unit);
}

Result<void> GlProgram::use() {
  if (name_ == 0) {
    if (auto linked = link(); !linked) return linked;
  }
  gl_.UseProgram(name_);
  // What an earlier program read may be this one's target, and OpenGL forbids a texture to be both.
  for (const std::string& sampler : samplers_) bind(sampler.c_str(), 0, 0);
  return {};
}

void GlProgram::bind(const char* sampler, GLuint texture, GLuint filter) const {
  const auto found = std::find(samplers_.begin(), samplers_.end(), sampler);
  if (found == samplers_.end()) return;
  const auto unit = static_cast<GLuint>(found - samplers_.begin());
  gl_.ActiveTexture(GL_TEXTURE0 + unit);
  gl_.BindTexture(GL_TEXTURE_2D, texture);
  gl_.BindSampler(unit, filter);
}

void GlProgram::read(const char* sampler, const GlTexture* texture) const {
  bind(sampler, texture != nullptr ? texture->name() : 0, 0);
}

GLuint GlProgram::filter_of(GLuint& object, GLint filter) const {
  if (object != 0) return object;
  gl_.GenSamplers(1, &object);
  gl_.SamplerParameteri(object, GL_TEXTURE_MIN_FILTER, filter);
  gl_.SamplerParameteri(object, GL_TEXTURE_MAG_FILTER, filter);
  gl_.SamplerParameteri(object, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  gl_.SamplerParameteri(object, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  return object;
}

void GlProgram::read_smoothly(const char* sampler, GLuint texture) {
  bind(sampler, texture, filter_of(linear_filter_, GL_LINEAR));
}

void GlProgram::read_sharply(const char* sampler, GLuint texture) {
  bind(sampler, texture, filter_of(nearest_filter_, GL_NEAREST));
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

/// Half floats lose a little of each of many dim lights, so they are for drivers that can blend no more.
GlTexture::Format GlTexture::for_sums(const Gl& gl) {
  const bool blends_floats =
      !gl.es || (gl.has_extension("GL_EXT_color_buffer_float") && gl.has_extension("GL_EXT_float_blend"));
  return blends_floats ? floats : Format{GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT};
}

GlTexture::~GlTexture() {
  gl_.DeleteFramebuffers(1, &framebuffer_);
  gl_.DeleteTextures(1, &name_);
}

void GlTexture::set_format(Format format) {
  if (format != format_) width_ = height_ = 0;
  format_ = format;
}

void GlTexture::bind(int width, int height) {
  if (name_ == 0) gl_.GenTextures(1, &name_);
  gl_.ActiveTexture(GL_TEXTURE0 + spare_unit);
  gl_.BindTexture(GL_TEXTURE_2D, name_);
  if (width <= width_ && height <= height_) return;
  complete_ = false;
  width_ = std::max(width, width_);
  height_ = std::max(height, height_);
  gl_.TexImage2D(GL_TEXTURE_2D, 0, format_.internal, width_, height_, 0, format_.channels, format_.type,
                 nullptr);
  gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

void GlTexture::upload(int width, int height, const void* texels, int first_row) {
  bind(width, first_row + height);
  gl_.TexSubImage2D(GL_TEXTURE_2D, 0, 0, first_row, width, height, format_.channels, format_.type, texels);
}

Result<void> GlTexture::start_drawing(int width, int height) {
  bind(width, height);
  if (framebuffer_ == 0) gl_.GenFramebuffers(1, &framebuffer_);
  resume_drawing(width, height);
  if (!complete_) {
    gl_.FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, name_, 0);
    complete_ = gl_.CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
  }
  if (!complete_) {
    width_ = height_ = 0;
    return cannot_draw();
  }
  constexpr float nothing[4] = {};
  constexpr GLuint no_words[4] = {};
  format_ == words ? gl_.ClearBufferuiv(GL_COLOR, 0, no_words) : gl_.ClearBufferfv(GL_COLOR, 0, nothing);
  return {};
}

void GlTexture::resume_drawing(int width, int height) const {
  gl_.BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_);
  gl_.Viewport(0, 0, width, height);
}

GlQuads::~GlQuads() {
  gl_.DeleteVertexArrays(1, &vertex_array_);
  gl_.DeleteBuffers(1, &buffer_);
}

void GlQuads::upload(std::span<const float> values) {
  if (values.size() == values_.size() && std::memcmp(values.data(), values_.data(), values.size_bytes()) == 0)
    return;
  if (values.size() > values_.capacity()) values_.reserve(2 * values.size());
  values_.assign(values.begin(), values.end());
  if (buffer_ == 0) {
    gl_.GenVertexArrays(1, &vertex_array_);
    gl_.GenBuffers(1, &buffer_);
  }
  gl_.BindBuffer(GL_ARRAY_BUFFER, buffer_);
  gl_.BufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(values.size_bytes()), values.data(),
                 GL_STREAM_DRAW);
}

void GlQuads::draw(int first, int end) {
  gl_.BindVertexArray(vertex_array_);
  // OpenGL 3.3 can start only at the first instance, so the attributes are moved.
  for (int i = 0; i < attributes_ && first != first_; ++i) {
    const std::uintptr_t offset = std::uintptr_t{16} * (first * attributes_ + i);
    gl_.BindBuffer(GL_ARRAY_BUFFER, buffer_);
    gl_.EnableVertexAttribArray(i);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
    const auto* const place = reinterpret_cast<const void*>(offset);
    gl_.VertexAttribPointer(i, 4, GL_FLOAT, GL_FALSE, attributes_ * 16, place);
    gl_.VertexAttribDivisor(i, 1);
  }
  first_ = first;
  gl_.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, end - first);
}

}  // namespace sightline::detail::lighting
