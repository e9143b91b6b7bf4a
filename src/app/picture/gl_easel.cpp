// An easel on OpenGL 3.3 or OpenGL ES 3.0, for the gl back end.
#include <algorithm>
#include <cstddef>
#include <string_view>
#include <utility>

#include "app/picture/easel.hpp"
#include "app/picture/sdl.hpp"
#include "opengl/api.hpp"

namespace sightline::app {
namespace {

using namespace detail::opengl;

// Textures are held bottom row first, as the light wants its normals.
constexpr const char* easel_vertex_shader = R"(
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

constexpr const char* easel_fragment_shader = R"(
uniform sampler2D picture;
in vec2 texel;
in vec4 tint;
out vec4 result;
void main() { result = texture(picture, texel) * tint; })";

void flip_rows(Bitmap& bitmap) {
  for (int y = 0; y < bitmap.size.y / 2; ++y) {
    std::swap_ranges(&bitmap.at(0, y), &bitmap.at(0, y) + bitmap.size.x,
                     &bitmap.at(0, bitmap.size.y - 1 - y));
  }
}

bool is_emulated(std::string_view renderer) {
  constexpr std::array emulators{"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"};
  return std::any_of(emulators.begin(), emulators.end(),
                     [&](const char* name) { return renderer.find(name) != std::string_view::npos; });
}

/// Keeps SDL's video running for an easel in memory, with no display unless that is the only way.
class HiddenVideo {
 public:
  HiddenVideo() : started_(SDL_VideoInit("offscreen") == 0 && SDL_GL_LoadLibrary(nullptr) == 0) {
    if (!started_) SDL_VideoInit(nullptr);
  }
  HiddenVideo(const HiddenVideo&) = delete;
  HiddenVideo& operator=(const HiddenVideo&) = delete;
  ~HiddenVideo() {
    if (started_) SDL_GL_UnloadLibrary();
    SDL_VideoQuit();
  }

 private:
  bool started_;
};

class GlEasel final : public Easel {
 public:
  Result<void> start(const EaselOptions& options) {
    if (!options.window) {
      video_.emplace();
      memory_size_ = options.size;
    }
    const bool desktop = create_context(options, SDL_GL_CONTEXT_PROFILE_CORE, 3);
    if (!desktop && !create_context(options, SDL_GL_CONTEXT_PROFILE_ES, 0)) {
      return sdl_error("cannot start OpenGL 3.3 or OpenGL ES 3.0");
    }
    const Result<Gl> loaded = Gl::load(SDL_GL_GetProcAddress);
    if (!loaded) return loaded.error();
    gl_ = loaded.value();
    if (options.needs_gpu && is_emulated(reinterpret_cast<const char*>(gl_.GetString(GL_RENDERER)))) {
      return Error{ErrorCode::unsupported, "there is no GPU"};
    }
    if (options.window) SDL_GL_SetSwapInterval(1);
    if (!options.window && !create_framebuffer()) {
      return Error{ErrorCode::too_large, "OpenGL cannot make a picture of this size"};
    }
    if (!create_program(desktop ? "#version 330 core\n" : "#version 300 es\nprecision highp float;\n")) {
      return Error{ErrorCode::platform, "cannot compile a shader"};
    }
    create_vertex_array();
    gl_.GenTextures(GLsizei(textures_.size()), textures_.data());
    Result<LightRenderer> lighting =
        LightRenderer::create(nullptr, {.backend = Backend::gl, .parallel_for = options.parallel_for});
    if (!lighting) return lighting.error();
    lighting_ = std::make_unique<LightRenderer>(std::move(lighting).value());
    return {};
  }

  SDL_Window* window() const override { return video_ ? nullptr : window_.get(); }
  const LightRenderer& lighting() const override { return *lighting_; }

  glm::ivec2 size() const override {
    glm::ivec2 pixels = memory_size_;
    if (!video_) SDL_GL_GetDrawableSize(window_.get(), &pixels.x, &pixels.y);
    return pixels;
  }

  Result<void> upload(Texture use, const Bitmap& bitmap) override {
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

  void cover(Texture texture, Blend blend) override {
    const glm::vec2 corner(size());
    std::vector<Vertex> triangles;
    add_quad(triangles, {{{0, 0}, {corner.x, 0}, corner, {0, corner.y}}}, {{0, 0}, {1, 1}}, Pixel(255));
    draw(texture, blend, triangles, {{0, 0}, corner});
  }

  void draw(Texture texture, Blend blend, std::span<const Vertex> triangles, const Rect& clip) override {
    if (triangles.empty()) return;
    const glm::ivec2 pixels = size();
    const glm::ivec2 low(clip.min);
    const glm::ivec2 high(clip.max);
    gl_.Viewport(0, 0, pixels.x, pixels.y);
    gl_.Uniform2f(size_uniform_, float(pixels.x), float(pixels.y));
    gl_.Enable(GL_SCISSOR_TEST);
    gl_.Scissor(low.x, pixels.y - high.y, high.x - low.x, high.y - low.y);
    if (blend != Blend::replace) gl_.Enable(GL_BLEND);
    gl_.BlendFuncSeparate(GL_SRC_ALPHA, blend == Blend::add ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA, GL_ZERO,
                          GL_ONE);
    gl_.BindTexture(GL_TEXTURE_2D, textures_[static_cast<std::size_t>(texture)]);
    gl_.BufferData(GL_ARRAY_BUFFER, GLsizeiptr(triangles.size_bytes()), triangles.data(), GL_STREAM_DRAW);
    gl_.DrawArrays(GL_TRIANGLES, 0, GLsizei(triangles.size()));
    gl_.Disable(GL_BLEND);
    gl_.Disable(GL_SCISSOR_TEST);
  }

  Result<void> light(const World& world, const Frame& frame, Pass pass) override {
    gl_.Viewport(0, 0, size().x, size().y);
    return lighting_->draw(world, frame,
                           {.pass = pass, .surfaces = pass == Pass::final ? surfaces_ : GlSurfaces()});
  }

  void finish() override { gl_.Finish(); }
  void present() override { SDL_GL_SwapWindow(window_.get()); }

 private:
  bool create_context(const EaselOptions& options, SDL_GLprofile profile, int minor) {
    window_.reset();
    SDL_GL_ResetAttributes();
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, profile);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, minor);
    for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE})
      SDL_GL_SetAttribute(channel, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    window_.reset(create_window(options, SDL_WINDOW_OPENGL));
    if (window_) context_.reset(SDL_GL_CreateContext(window_.get()));
    return context_ != nullptr;
  }

  bool create_framebuffer() {
    GLuint framebuffer = 0;
    GLuint pixels = 0;
    gl_.GenRenderbuffers(1, &pixels);
    gl_.BindRenderbuffer(GL_RENDERBUFFER, pixels);
    gl_.RenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, memory_size_.x, memory_size_.y);
    gl_.GenFramebuffers(1, &framebuffer);
    gl_.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl_.FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixels);
    return gl_.CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
  }

  /// The program and the vertex array stay bound for good: the light puts back whatever it changes.
  bool create_program(const char* version) {
    const GLuint program = gl_.CreateProgram();
    for (const GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
      const GLuint shader = gl_.CreateShader(stage);
      std::array source{version, stage == GL_VERTEX_SHADER ? easel_vertex_shader : easel_fragment_shader};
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

  void create_vertex_array() {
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

  Result<void> read_into(Bitmap& bitmap) override {
    gl_.ReadPixels(0, 0, bitmap.size.x, bitmap.size.y, GL_RGBA, GL_UNSIGNED_BYTE, bitmap.pixels.data());
    flip_rows(bitmap);
    if (gl_.GetError() != GL_NO_ERROR) return Error{ErrorCode::platform, "cannot read the picture"};
    return {};
  }

  std::optional<HiddenVideo> video_;
  Owned<SDL_Window> window_;
  Owned<void> context_;  // All of the easel's OpenGL objects go with it.
  Gl gl_;
  std::unique_ptr<LightRenderer> lighting_;
  glm::ivec2 memory_size_{0, 0};
  GLint size_uniform_ = 0;
  std::array<GLuint, texture_count> textures_{};
  GlSurfaces surfaces_;
};

}  // namespace

Result<std::unique_ptr<Easel>> Easel::open_gl(const EaselOptions& options) {
  auto easel = std::make_unique<GlEasel>();
  if (const Result<void> started = easel->start(options); !started) return started.error();
  return std::unique_ptr<Easel>(std::move(easel));
}

}  // namespace sightline::app
