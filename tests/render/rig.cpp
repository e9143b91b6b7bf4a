#include "render/rig.hpp"

#include <algorithm>
#include <stdexcept>

#include "render/sdl_support.hpp"

namespace sightline::testing {
namespace {

void require(bool succeeded) {
  if (!succeeded) throw std::runtime_error(SDL_GetError());
}

}  // namespace

Rig::Rig(const Setup& setup, glm::ivec2 size, const ParallelFor& parallel_for) : size_(size) {
  SDL_setenv("SDL_VIDEODRIVER", "offscreen", 1);
  SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
  require(SDL_Init(SDL_INIT_VIDEO) == 0);
  SDL_GL_ResetAttributes();
  // Never unloaded. What the driver keeps for the life of the process would otherwise look like a leak.
  static const int opengl_loaded = SDL_GL_LoadLibrary(nullptr);
  require(opengl_loaded == 0);
  const bool es = setup.driver == Driver::opengl_es;
  if (setup.backend == Backend::gl) {
    const int desktop =
        setup.driver == Driver::opengl ? SDL_GL_CONTEXT_PROFILE_CORE : SDL_GL_CONTEXT_PROFILE_COMPATIBILITY;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, es ? SDL_GL_CONTEXT_PROFILE_ES : desktop);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, es ? 0 : 3);
  }
  for (SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE})
    SDL_GL_SetAttribute(channel, 8);
  window_ =
      SDL_CreateWindow("", 0, 0, size.x, size.y, setup.driver == Driver::software ? 0 : SDL_WINDOW_OPENGL);
  require(window_ != nullptr);
  if (setup.backend == Backend::gl) {
    context_ = SDL_GL_CreateContext(window_);
    require(context_ != nullptr);
    gl_ = Gl::load(SDL_GL_GetProcAddress).value();
    require(gl_.es == es);
  } else {
    renderer_ = SDL_CreateRenderer(
        window_, -1, setup.driver == Driver::software ? SDL_RENDERER_SOFTWARE : SDL_RENDERER_ACCELERATED);
    require(renderer_ != nullptr);
  }
  auto made = LightRenderer::create(renderer_, {setup.backend, parallel_for});
  if (!made) throw std::runtime_error(made.error().message);
  lighting_ = std::move(made).value();
}

Rig::~Rig() {
  lighting_.reset();
  if (renderer_ != nullptr) SDL_DestroyRenderer(renderer_);
  if (context_ != nullptr) SDL_GL_DeleteContext(context_);
  SDL_DestroyWindow(window_);
}

void Rig::clear(glm::ivec3 color) {
  if (renderer_ != nullptr) {
    SDL_SetRenderDrawColor(renderer_, color.x, color.y, color.z, 255);
    SDL_RenderClear(renderer_);
  } else {
    const Color unit = Color(color) / 255.0F;
    gl_.ClearColor(unit.x, unit.y, unit.z, 1);
    gl_.Clear(GL_COLOR_BUFFER_BIT);
  }
}

void Rig::set_viewport(const SDL_Rect& viewport) {
  if (renderer_ != nullptr) {
    SDL_RenderSetViewport(renderer_, &viewport);
  } else {
    gl_.Viewport(viewport.x, size_.y - viewport.y - viewport.h, viewport.w, viewport.h);
  }
}

void Rig::draw(const Stage& stage, const DrawOptions& options) {
  const auto drawn = lighting_->draw(stage.world, stage.frame(), options);
  if (!drawn) throw std::runtime_error(drawn.error().message);
}

void Rig::finish() {
  if (renderer_ == nullptr) return gl_.Finish();
  const SDL_Rect corner{0, 0, 1, 1};
  std::uint32_t pixel = 0;
  SDL_RenderReadPixels(renderer_, &corner, SDL_PIXELFORMAT_RGBA32, &pixel, 4);
}

Picture Rig::read() {
  Picture picture{size_, std::vector<std::uint8_t>(static_cast<std::size_t>(size_.x) * size_.y * 4)};
  if (renderer_ != nullptr) {
    SDL_RenderSetLogicalSize(renderer_, 0, 0);
    SDL_RenderSetScale(renderer_, 1, 1);
    SDL_RenderSetViewport(renderer_, nullptr);
    require(SDL_RenderReadPixels(renderer_, nullptr, SDL_PIXELFORMAT_RGBA32, picture.bytes.data(),
                                 size_.x * 4) == 0);
    return picture;
  }
  for (int y = 0; y < size_.y; ++y) {
    gl_.ReadPixels(0, size_.y - 1 - y, size_.x, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                   &picture.bytes[y * size_.x * 4]);
  }
  if (const GLenum error = gl_.GetError(); error != GL_NO_ERROR) {
    throw std::runtime_error("OpenGL error " + std::to_string(error));
  }
  return picture;
}

Picture Rig::picture_of(const Stage& stage, glm::ivec3 scene, const DrawOptions& options) {
  const SDL_Rect viewport{0, 0, stage.size.x, stage.size.y};
  clear(scene);
  set_viewport(viewport);
  draw(stage, options);
  return crop(read(), viewport);
}

Picture Rig::light_map(const Stage& stage, Pass pass) {
  return picture_of(stage, pass == Pass::air ? glm::ivec3(0) : glm::ivec3(200, 10, 200), {.pass = pass});
}

Picture Rig::lit_scene(const Stage& stage, glm::ivec3 scene, const GlSurfaces& surfaces) {
  return picture_of(stage, scene, {.surfaces = surfaces});
}

std::vector<double> state_of(SDL_Renderer* renderer) {
  float scale_x = 0;
  float scale_y = 0;
  SDL_RenderGetScale(renderer, &scale_x, &scale_y);
  SDL_Point logical{};
  SDL_RenderGetLogicalSize(renderer, &logical.x, &logical.y);
  SDL_BlendMode blend = SDL_BLENDMODE_INVALID;
  SDL_GetRenderDrawBlendMode(renderer, &blend);
  SDL_Color color{};
  SDL_GetRenderDrawColor(renderer, &color.r, &color.g, &color.b, &color.a);
  std::vector<double> state{scale_x, scale_y};
  for (int value : {logical.x, logical.y, int{blend}, int{color.r}, int{color.a},
                    int{SDL_RenderIsClipEnabled(renderer)}}) {
    state.push_back(value);
  }
  for (glm::vec2 scale : {glm::vec2(1), glm::vec2(scale_x, scale_y)}) {
    if (!detail::lighting::is_sdl2_compat()) SDL_RenderSetScale(renderer, scale.x, scale.y);
    for (auto get : {SDL_RenderGetViewport, SDL_RenderGetClipRect}) {
      SDL_Rect rect{};
      get(renderer, &rect);
      for (int value : {rect.x, rect.y, rect.w, rect.h}) state.push_back(value);
    }
  }
  return state;
}

Picture crop(const Picture& picture, const SDL_Rect& part) {
  Picture cropped{{part.w, part.h}};
  for (int y = part.y; y < part.y + part.h; ++y) {
    const auto row = picture.bytes.begin() + (y * picture.size.x + part.x) * 4;
    cropped.bytes.insert(cropped.bytes.end(), row, row + part.w * 4);
  }
  return cropped;
}

}  // namespace sightline::testing
