// A render target on OpenGL 3.3 or OpenGL ES 3.0, for the gl back end.
#include <algorithm>
#include <string_view>
#include <utility>

#include "app/common/sdl.hpp"
#include "app/target/gl_sheet.hpp"
#include "app/target/render_target.hpp"

namespace sightline::app {
namespace {

using namespace detail::opengl;

bool is_emulated(std::string_view renderer) {
  constexpr std::array emulators{"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"};
  return std::any_of(emulators.begin(), emulators.end(),
                     [&](const char* name) { return renderer.find(name) != std::string_view::npos; });
}

/// Keeps SDL's video running for a render target in memory, with no display unless that is the only way.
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

class GlTarget final : public RenderTarget {
 public:
  Result<void> start(const TargetOptions& options) {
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
    const Result<GlSheet> sheet = GlSheet::create(gl_);
    if (!sheet) return sheet.error();
    sheet_ = sheet.value();
    Result<LightRenderer> lighting = LightRenderer::create(nullptr, {.backend = Backend::gl});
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

  Result<void> upload(Texture texture, const Bitmap& bitmap) override {
    return sheet_.upload(texture, bitmap);
  }
  void cover(Texture texture, Blend blend) override { sheet_.cover(size(), texture, blend); }
  void draw(Texture texture, Blend blend, std::span<const Vertex> triangles, const Rect& clip) override {
    sheet_.draw(size(), texture, blend, triangles, clip);
  }
  Result<void> light(LightField& field, Pass pass) override {
    return lighting_->draw(field, sheet_.ready_for_light(size(), pass));
  }

  void finish() override { gl_.Finish(); }
  void present() override { SDL_GL_SwapWindow(window_.get()); }

 private:
  bool create_context(const TargetOptions& options, SDL_GLprofile profile, int minor) {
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

  Result<void> read_into(Bitmap& bitmap) override {
    gl_.ReadPixels(0, 0, bitmap.size.x, bitmap.size.y, GL_RGBA, GL_UNSIGNED_BYTE, bitmap.pixels.data());
    flip_rows(bitmap);
    if (gl_.GetError() != GL_NO_ERROR) return Error{ErrorCode::platform, "cannot read the picture"};
    return {};
  }

  std::optional<HiddenVideo> video_;
  Owned<SDL_Window> window_;
  Owned<void> context_;  // All of the target's OpenGL objects go with it.
  Gl gl_;
  std::unique_ptr<LightRenderer> lighting_;
  glm::ivec2 memory_size_{0, 0};
  GlSheet sheet_;
};

}  // namespace

Result<std::unique_ptr<RenderTarget>> RenderTarget::open_gl(const TargetOptions& options) {
  auto target = std::make_unique<GlTarget>();
  if (const Result<void> started = target->start(options); !started) return started.error();
  return std::unique_ptr<RenderTarget>(std::move(target));
}

}  // namespace sightline::app
