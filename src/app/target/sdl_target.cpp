// A render target on SDL_Renderer, for the sdl and cpu back ends.
#include <utility>

#include "app/common/sdl.hpp"
#include "app/target/render_target.hpp"

namespace sightline::app {
namespace {

class SdlTarget final : public RenderTarget {
 public:
  SdlTarget(Owned<SDL_Window> window, Owned<SDL_Surface> memory, Owned<SDL_Renderer> renderer,
            LightRenderer lighting)
      : window_(std::move(window)),
        memory_(std::move(memory)),
        renderer_(std::move(renderer)),
        lighting_(std::move(lighting)) {}

  SDL_Window* window() const override { return window_.get(); }
  const LightRenderer& lighting() const override { return lighting_; }

  glm::ivec2 size() const override {
    glm::ivec2 pixels(0);
    SDL_GetRendererOutputSize(renderer_.get(), &pixels.x, &pixels.y);
    return pixels;
  }

  Result<void> upload(Texture use, const Bitmap& bitmap) override {
    if (bitmap.empty()) return {};
    Owned<SDL_Texture>& texture = textures_[static_cast<std::size_t>(use)];
    glm::ivec2 held(0);
    if (texture) SDL_QueryTexture(texture.get(), nullptr, nullptr, &held.x, &held.y);
    // SDL's software renderer has fast paths for these formats.
    const Uint32 format = use == Texture::backdrop ? SDL_PIXELFORMAT_RGB888 : SDL_PIXELFORMAT_ARGB8888;
    if (held != bitmap.size) {
      texture.reset(SDL_CreateTexture(renderer_.get(), format, SDL_TEXTUREACCESS_STREAMING, bitmap.size.x,
                                      bitmap.size.y));
    }
    void* pixels = nullptr;
    int pitch = 0;
    if (!texture || SDL_LockTexture(texture.get(), nullptr, &pixels, &pitch) != 0) {
      return sdl_error("cannot make a texture");
    }
    SDL_ConvertPixels(bitmap.size.x, bitmap.size.y, SDL_PIXELFORMAT_RGBA32, bitmap.pixels.data(),
                      bitmap.pitch(), format, pixels, pitch);
    SDL_UnlockTexture(texture.get());
    if (is_smooth(use)) SDL_SetTextureScaleMode(texture.get(), SDL_ScaleModeLinear);
    return {};
  }

  void cover(Texture texture, Blend blend) override {
    SDL_RenderCopy(renderer_.get(), prepared(texture, blend), nullptr, nullptr);
  }

  void draw(Texture texture, Blend blend, std::span<const Vertex> triangles, const Rect& clip) override {
    const glm::ivec2 extent(clip.max - clip.min);
    if (triangles.empty() || extent.x <= 0 || extent.y <= 0) return;
    vertices_.clear();
    for (const auto& [position, uv, color] : triangles) {
      vertices_.push_back({{position.x, position.y}, {color.r, color.g, color.b, color.a}, {uv.x, uv.y}});
    }
    const SDL_Rect area{int(clip.min.x), int(clip.min.y), extent.x, extent.y};
    SDL_RenderSetClipRect(renderer_.get(), &area);
    SDL_RenderGeometry(renderer_.get(), prepared(texture, blend), vertices_.data(), int(vertices_.size()),
                       nullptr, 0);
    SDL_RenderSetClipRect(renderer_.get(), nullptr);
  }

  Result<void> light(LightField& field, Pass pass) override {
    return lighting_.draw(field, {.pass = pass, .air = false});
  }

  void finish() override { SDL_RenderFlush(renderer_.get()); }
  void present() override { SDL_RenderPresent(renderer_.get()); }

 private:
  Result<void> read_into(Bitmap& bitmap) override {
    if (SDL_RenderReadPixels(renderer_.get(), nullptr, SDL_PIXELFORMAT_RGBA32, bitmap.pixels.data(),
                             bitmap.pitch()) != 0) {
      return sdl_error("cannot read the picture");
    }
    return {};
  }

  SDL_Texture* prepared(Texture use, Blend blend) {
    constexpr std::array modes{SDL_BLENDMODE_NONE, SDL_BLENDMODE_BLEND, SDL_BLENDMODE_ADD};
    SDL_Texture* texture = textures_[static_cast<std::size_t>(use)].get();
    SDL_SetTextureBlendMode(texture, modes[static_cast<std::size_t>(blend)]);
    return texture;
  }

  Owned<SDL_Window> window_;
  Owned<SDL_Surface> memory_;
  Owned<SDL_Renderer> renderer_;
  LightRenderer lighting_;
  std::array<Owned<SDL_Texture>, texture_count> textures_;
  std::vector<SDL_Vertex> vertices_;
};

}  // namespace

Result<std::unique_ptr<RenderTarget>> RenderTarget::open_sdl(const TargetOptions& options) {
  Owned<SDL_Window> window;
  Owned<SDL_Surface> memory;
  Owned<SDL_Renderer> renderer;
  if (options.window) {
    SDL_GL_ResetAttributes();
    window.reset(create_window(options, 0));
    if (window) renderer.reset(SDL_CreateRenderer(window.get(), -1, SDL_RENDERER_PRESENTVSYNC));
  } else {
    memory.reset(
        SDL_CreateRGBSurfaceWithFormat(0, options.size.x, options.size.y, 32, SDL_PIXELFORMAT_RGB888));
    if (memory) renderer.reset(SDL_CreateSoftwareRenderer(memory.get()));
  }
  if (!renderer) return sdl_error("cannot make a renderer");
  Result<LightRenderer> lighting = LightRenderer::create(renderer.get(), {.backend = options.backend});
  if (!lighting) return lighting.error();
  return std::unique_ptr<RenderTarget>(std::make_unique<SdlTarget>(
      std::move(window), std::move(memory), std::move(renderer), std::move(lighting).value()));
}

}  // namespace sightline::app
