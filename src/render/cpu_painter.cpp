// The `cpu` back end: the rasterizer's picture, through a streaming texture.
#include "lighting/rasterizer.hpp"
#include "render/painter.hpp"
#include "render/sdl_support.hpp"

namespace sightline::detail::lighting {
namespace {

class CpuPainter final : public Painter {
 public:
  CpuPainter(SDL_Renderer* renderer, const ParallelFor& parallel_for)
      : renderer_(renderer), software_(is_software(renderer)), rasterizer_(parallel_for) {}

  Backend backend() const override { return Backend::cpu; }
  FrameStats stats() const override { return rasterizer_.stats(); }

  Result<void> draw(const World& world, const Frame& frame, const DrawOptions& options) override {
    const PixelUnits units(renderer_);
    const auto view = make_view(frame, units.viewport_size(), units.scale(), true);
    if (!view) return view.error();
    const SDL_Rect all{0, 0, view.value().width, view.value().height};
    if (SDL_RectEmpty(&all) == SDL_TRUE) return {};
    if (resets_.take()) {
      light_.release();
      excess_.release();
    }
    const Uint32 format = texture_format();
    void* pixels = nullptr;
    int pitch = 0;
    if (!light_.reserve(renderer_, all.w, all.h, format) ||
        SDL_LockTexture(light_.get(), &all, &pixels, &pitch) != 0) {
      return sdl_error("make the light map's texture");
    }

    const bool final = options.pass == Pass::final;
    Output output{.pixels = static_cast<std::uint32_t*>(pixels),
                  .stride = static_cast<std::size_t>(pitch) / 4,
                  .blue_lowest = true,
                  .most = frame.settings.overbright ? 4.0F : 1.0F};
    // The software renderer blends a pixel at a time. Reading the scene and multiplying it here is faster.
    output.multiply =
        final && software_ && SDL_RenderReadPixels(renderer_, nullptr, format, pixels, pitch) == 0;
    if (final && !output.multiply && frame.settings.overbright) {
      grow(excess_pixels_, output.stride * all.h);
      output.excess = excess_pixels_.data();
    }
    const bool any_excess = rasterizer_.draw(world, frame, view.value(), output);
    SDL_UnlockTexture(light_.get());

    const SDL_BlendMode mode = final && !output.multiply ? SDL_BLENDMODE_MOD : SDL_BLENDMODE_NONE;
    if (!light_.copy(renderer_, all, mode) || (any_excess && !brighten(all, pitch))) {
      return sdl_error("draw the light map");
    }
    return {};
  }

 private:
  /// The software renderer copies a texture fastest to and from a target of the same format, and a
  /// window usually has no alpha.
  Uint32 texture_format() const {
#if SDL_VERSION_ATLEAST(2, 0, 22)
    if (software_ && SDL_GetRenderTarget(renderer_) == nullptr && SDL_RenderGetWindow(renderer_) != nullptr) {
      return SDL_PIXELFORMAT_RGB888;
    }
#endif
    return SDL_PIXELFORMAT_ARGB8888;
  }

  /// With no alpha, SDL_BLENDMODE_MUL scales the scene by 1 + the texture. Twice over, that reaches 4.
  bool brighten(const SDL_Rect& all, int pitch) {
    return excess_.reserve(renderer_, all.w, all.h) &&
           SDL_UpdateTexture(excess_.get(), &all, excess_pixels_.data(), pitch) == 0 &&
           excess_.copy(renderer_, all, SDL_BLENDMODE_MUL) && excess_.copy(renderer_, all, SDL_BLENDMODE_MUL);
  }

  SDL_Renderer* renderer_;
  bool software_;
  ResetWatch resets_;
  Rasterizer rasterizer_;
  SdlTexture light_{SDL_TEXTUREACCESS_STREAMING};
  SdlTexture excess_{SDL_TEXTUREACCESS_STREAMING};
  std::vector<std::uint32_t> excess_pixels_;
};

}  // namespace

NewPainter make_cpu_painter(SDL_Renderer* renderer, const ParallelFor& parallel_for) {
  return {std::make_unique<CpuPainter>(renderer, parallel_for)};
}

}  // namespace sightline::detail::lighting
