#include "app/target/gl_sheet.hpp"

#include <algorithm>
#include <cstddef>

namespace sightline::app {
namespace {

using namespace detail::opengl;

// Textures are held bottom row first, as the light wants its normals.
constexpr const char* sheet_vertex_shader = R"(
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 color;
uniform vec2 size;
out vec2 texel;
out vec4 tint;
void main() {
  texel = vec2(uv.x, 1.0 - uv.y);
  tint = color;
  gl_Position = vec4((position / size - 0.5) * vec2(2.0, -2.0), 0.0, 1.0);
})";

constexpr const char* sheet_fragment_shader = R"(
uniform sampler2D picture;
in vec2 texel;
in vec4 tint;
out vec4 result;
void main() { result = texture(picture, texel) * tint; })";

}  // namespace

void flip_rows(Bitmap& bitmap) {
  for (int y = 0; y < bitmap.size.y / 2; ++y) {
    std::swap_ranges(&bitmap.at(0, y), &bitmap.at(0, y) + bitmap.size.x,
                     &bitmap.at(0, bitmap.size.y - 1 - y));
  }
}

Result<GlSheet> GlSheet::create(const Gl& gl) {
  GlSheet sheet;
  sheet.gl_ = gl;
  if (!sheet.create_program(gl.es ? "#version 300 es\nprecision highp float;\n" : "#version 330 core\n"))
    return Error{ErrorCode::platform, "cannot compile a shader"};
  sheet.create_vertex_array();
  gl.GenTextures(GLsizei(sheet.textures_.size()), sheet.textures_.data());
  return sheet;
}

Result<void> GlSheet::upload(Texture use, const Bitmap& bitmap) {
  const GLuint texture = textures_[static_cast<std::size_t>(use)];
  if (use == Texture::normal) surfaces_.normal = bitmap.empty() ? 0 : texture;
  if (use == Texture::emissive) surfaces_.emissive = bitmap.empty() ? 0 : texture;
  if (bitmap.empty()) return {};
  Bitmap flipped = bitmap;
  flip_rows(flipped);
  gl_.BindTexture(GL_TEXTURE_2D, texture);
  const auto set = gl_.TexParameteri;
  set(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, is_smooth(use) ? GL_LINEAR : GL_NEAREST);
  set(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, is_smooth(use) ? GL_LINEAR : GL_NEAREST);
  gl_.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, bitmap.size.x, bitmap.size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 flipped.pixels.data());
  if (gl_.GetError() != GL_NO_ERROR) return Error{ErrorCode::platform, "cannot make a texture"};
  return {};
}

void GlSheet::cover(glm::ivec2 pixels, Texture texture, Blend blend) {
  const glm::vec2 corner(pixels);
  std::vector<Vertex> triangles;
  add_quad(triangles, {{{0, 0}, {corner.x, 0}, corner, {0, corner.y}}}, {{0, 0}, {1, 1}}, Pixel(255));
  draw(pixels, texture, blend, triangles, {{0, 0}, corner});
}

void GlSheet::draw(glm::ivec2 pixels, Texture texture, Blend blend, std::span<const Vertex> triangles,
                   const Rect& clip) {
  if (triangles.empty()) return;
  const glm::ivec2 low(clip.min);
  const glm::ivec2 high(clip.max);
  gl_.Viewport(0, 0, pixels.x, pixels.y);
  gl_.Uniform2f(size_uniform_, float(pixels.x), float(pixels.y));
  gl_.Enable(GL_SCISSOR_TEST);
  gl_.Scissor(low.x, pixels.y - high.y, high.x - low.x, high.y - low.y);
  if (blend != Blend::replace) gl_.Enable(GL_BLEND);
  gl_.BlendFuncSeparate(GL_SRC_ALPHA, blend == Blend::add ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  gl_.BindTexture(GL_TEXTURE_2D, textures_[static_cast<std::size_t>(texture)]);
  gl_.BufferData(GL_ARRAY_BUFFER, GLsizeiptr(triangles.size_bytes()), triangles.data(), GL_STREAM_DRAW);
  gl_.DrawArrays(GL_TRIANGLES, 0, GLsizei(triangles.size()));
  gl_.Disable(GL_BLEND);
  gl_.Disable(GL_SCISSOR_TEST);
}

DrawOptions GlSheet::ready_for_light(glm::ivec2 pixels, Pass pass) const {
  gl_.Viewport(0, 0, pixels.x, pixels.y);
  return {.pass = pass, .surfaces = pass == Pass::final ? surfaces_ : GlSurfaces(), .air = false};
}

bool GlSheet::create_program(const char* version) {
  const GLuint program = gl_.CreateProgram();
  for (const GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
    const GLuint shader = gl_.CreateShader(stage);
    std::array source{version, stage == GL_VERTEX_SHADER ? sheet_vertex_shader : sheet_fragment_shader};
    gl_.ShaderSource(shader, 2, source.data(), nullptr);
    gl_.CompileShader(shader);
    gl_.AttachShader(program, shader);
  }
  GLint linked = 0;
  gl_.LinkProgram(program);
  gl_.GetProgramiv(program, GL_LINK_STATUS, &linked);
  gl_.UseProgram(program);
  size_uniform_ = gl_.GetUniformLocation(program, "size");
  return linked != 0;
}

void GlSheet::create_vertex_array() {
  GLuint array = 0;
  GLuint buffer = 0;
  gl_.GenVertexArrays(1, &array);
  gl_.BindVertexArray(array);
  gl_.GenBuffers(1, &buffer);
  gl_.BindBuffer(GL_ARRAY_BUFFER, buffer);
  const auto describe = [&](GLuint index, GLint count, GLenum type, std::size_t offset) {
    gl_.EnableVertexAttribArray(index);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
    const auto* start = reinterpret_cast<const void*>(offset);
    gl_.VertexAttribPointer(index, count, type, type != GL_FLOAT, sizeof(Vertex), start);
  };
  describe(0, 2, GL_FLOAT, offsetof(Vertex, position));
  describe(1, 2, GL_FLOAT, offsetof(Vertex, uv));
  describe(2, 4, GL_UNSIGNED_BYTE, offsetof(Vertex, color));
}

}  // namespace sightline::app
