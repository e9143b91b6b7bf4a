// The `gl` back end, on a context that SDL made.
#include <SDL.h>

#include "render/painter.hpp"

namespace sightline::detail::lighting {
namespace {

class GlPainter final : public Painter {
 public:
  explicit GlPainter(GlLightRenderer renderer) : renderer_(std::move(renderer)) {}

  Result<void> draw(LightField& field, const DrawOptions& options) override {
    return renderer_.draw(field, options);
  }
  Result<void> draw_upright(LightField& /*field*/, std::span<const TexturedSprite> /*sprites*/,
                            bool /*is_list*/) override {
    return Error{ErrorCode::unsupported, "the gl back end draws no SDL_Texture: draw an UprightMesh instead"};
  }
  Backend backend() const override { return Backend::gl; }
  FrameStats stats() const override { return renderer_.stats(); }

 private:
  GlLightRenderer renderer_;
};

}  // namespace

NewPainter make_gl_painter(const ParallelFor& parallel_for) {
  if (SDL_GL_GetCurrentContext() == nullptr) {
    return Error{ErrorCode::platform, "the gl back end needs a current context from SDL_GL_CreateContext"};
  }
  auto made = GlLightRenderer::create(SDL_GL_GetProcAddress, {.parallel_for = parallel_for});
  if (!made) return made.error();
  return {std::make_unique<GlPainter>(std::move(made).value())};
}

}  // namespace sightline::detail::lighting
