// The `cpu` back end: the rasterizer's picture, through a streaming texture.
#include "lighting/frame/back_end.hpp"
#include "render/painter.hpp"
#include "render/sdl_support.hpp"
#include "render/sprite_painter.hpp"

namespace sightline::detail::lighting {
namespace {

constexpr float brightest = 4;

class CpuPainter final : public Painter {
 public:
  CpuPainter(SDL_Renderer* renderer, const ParallelFor& parallel_for)
      : renderer_(renderer), software_(is_software(renderer)), preparer_(ShadowForm::edges, parallel_for) {}

  Backend backend() const override { return Backend::cpu; }
  FrameStats stats() const override { return preparer_.stats(); }

  Result<void> draw_upright(LightField& field, std::span<const TexturedSprite> sprites,
                            bool is_list) override {
    return sprites_.draw(field, sprites, is_list);
  }

  Result<void> draw(LightField& field, const DrawOptions& options) override {
    const PixelUnits units(renderer_);
    const Frame& frame = *source_of(field).value().frame;
    auto layout = lay_out(frame, units.viewport_size(), units.scale());
    if (!layout) return layout.error();
    const SDL_Rect all{0, 0, layout.value().width, layout.value().height};
    if (SDL_RectEmpty(&all) == SDL_TRUE) return {};
    const bool only_air = options.pass == Pass::air;
    layout.value().wanted = {!only_air, only_air || (options.pass == Pass::final && options.air)};
    const auto prepared = preparer_.prepare(field, layout.value());
    if (!prepared) return prepared.error();
    if (only_air && !prepared.value()->has_air()) return {};
    const bool final = options.pass == Pass::final;
    const bool tones = final && frame.settings.tone_mapping != ToneMapping::none;
    const float most = !frame.settings.overbright ? 1 : tones ? 1e30F : brightest;
    if (const Output window = units.exact() ? window_pixels() : Output(); window.pixels != nullptr) {
      rasterizer_.draw(*prepared.value(), {.pixels = window.pixels,
                                           .stride = window.stride,
                                           .blue_lowest = true,
                                           .multiply = final || only_air,
                                           .most = most,
                                           .tones = tones});
      return {};
    }

    if (resets_.take()) {
      light_.release();
      excess_.release();
      air_.release();
    }
    void* pixels = nullptr;
    int pitch = 0;
    if (!light_.reserve(renderer_, all.w, all.h) ||
        SDL_LockTexture(light_.get(), &all, &pixels, &pitch) != 0) {
      return sdl_error("make the light map's texture");
    }

    Output output{.pixels = static_cast<std::uint32_t*>(pixels),
                  .stride = static_cast<std::size_t>(pitch) / 4,
                  .blue_lowest = true,
                  .most = most,
                  .tones = tones};
    // The software renderer blends a pixel at a time. Reading the scene and multiplying it here is faster.
    // Tone mapping needs the scene's colours on any renderer.
    output.multiply = options.pass != Pass::light && (software_ || tones) && units.exact() &&
                      SDL_RenderReadPixels(renderer_, nullptr, SDL_PIXELFORMAT_ARGB8888, pixels, pitch) == 0;
    if (final && !output.multiply && frame.settings.overbright) {
      grow(excess_pixels_, output.stride * all.h);
      output.excess = excess_pixels_.data();
    }
    if (final && !output.multiply && prepared.value()->has_air()) {
      grow(air_pixels_, output.stride * all.h);
      output.air = air_pixels_.data();
    }
    const bool any_excess = rasterizer_.draw(*prepared.value(), output);
    SDL_UnlockTexture(light_.get());

    const SDL_BlendMode mode = output.multiply || options.pass == Pass::light ? SDL_BLENDMODE_NONE
                               : final                                        ? SDL_BLENDMODE_MOD
                                                                              : SDL_BLENDMODE_ADD;
    if (!units.cover(light_, mode) || (any_excess && !brighten(units, all, pitch)) ||
        (output.air != nullptr && !add_air(units, all, pitch))) {
      return sdl_error("draw the light map");
    }
    return {};
  }

 private:
  /// The viewport's first pixel in the window's own memory, if the software renderer is drawing there with no
  /// clip. Lighting it in place saves two copies, which threads cannot share.
  Output window_pixels() const {
#if SDL_VERSION_ATLEAST(2, 0, 22)
    SDL_Window* window = software_ ? SDL_RenderGetWindow(renderer_) : nullptr;
    if (window == nullptr || SDL_GetRenderTarget(renderer_) != nullptr ||
        SDL_RenderIsClipEnabled(renderer_) == SDL_TRUE || SDL_RenderFlush(renderer_) != 0) {
      return {};
    }
    const SDL_Surface* surface = SDL_GetWindowSurface(window);
    SDL_Rect viewport{};
    SDL_RenderGetViewport(renderer_, &viewport);
    if (surface != nullptr && !SDL_MUSTLOCK(surface) && surface->format->format == SDL_PIXELFORMAT_RGB888 &&
        viewport.x >= 0 && viewport.y >= 0 && viewport.x + viewport.w <= surface->w &&
        viewport.y + viewport.h <= surface->h) {
      const std::size_t stride = surface->pitch / 4;
      return {static_cast<std::uint32_t*>(surface->pixels) + viewport.y * stride + viewport.x, stride};
    }
#endif
    return {};
  }

  /// With no alpha, SDL_BLENDMODE_MUL scales the scene by 1 + the texture. Twice over, that reaches 4.
  bool brighten(const PixelUnits& units, const SDL_Rect& all, int pitch) {
    return excess_.reserve(renderer_, all.w, all.h) &&
           SDL_UpdateTexture(excess_.get(), &all, excess_pixels_.data(), pitch) == 0 &&
           units.cover(excess_, SDL_BLENDMODE_MUL) && units.cover(excess_, SDL_BLENDMODE_MUL);
  }

  bool add_air(const PixelUnits& units, const SDL_Rect& all, int pitch) {
    return air_.reserve(renderer_, all.w, all.h) &&
           SDL_UpdateTexture(air_.get(), &all, air_pixels_.data(), pitch) == 0 &&
           units.cover(air_, SDL_BLENDMODE_ADD);
  }

  SDL_Renderer* renderer_;
  bool software_;
  ResetWatch resets_;
  FramePreparer preparer_;
  Rasterizer rasterizer_;
  SpritePainter sprites_{renderer_, Backend::cpu};
  SdlTexture light_{SDL_TEXTUREACCESS_STREAMING};
  SdlTexture excess_{SDL_TEXTUREACCESS_STREAMING};
  SdlTexture air_{SDL_TEXTUREACCESS_STREAMING};
  std::vector<std::uint32_t> excess_pixels_;
  std::vector<std::uint32_t> air_pixels_;
};

}  // namespace

NewPainter make_cpu_painter(SDL_Renderer* renderer, const ParallelFor& parallel_for) {
  return {std::make_unique<CpuPainter>(renderer, parallel_for)};
}

}  // namespace sightline::detail::lighting
