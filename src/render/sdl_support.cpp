#include "render/sdl_support.hpp"

#include <glm/common.hpp>

namespace sightline::detail::lighting {

namespace {

/// In pixels. An int of them still spans the largest texture.
constexpr float fine_unit = 0x1p-16F;

}  // namespace

Error sdl_error(const char* failed_to) {
  return {ErrorCode::platform, std::string("SDL could not ") + failed_to + ": " + SDL_GetError()};
}

bool is_software(SDL_Renderer* renderer) {
  SDL_RendererInfo info{};
  return SDL_GetRendererInfo(renderer, &info) == 0 && (info.flags & SDL_RENDERER_SOFTWARE) != 0;
}

bool SdlTexture::reserve(SDL_Renderer* renderer, int width, int height) {
  if (texture_ && width <= width_ && height <= height_) return true;
  width = std::max(width, width_);
  height = std::max(height, height_);
  texture_.reset(SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, access_, width, height));
  width_ = texture_ ? width : 0;
  height_ = texture_ ? height : 0;
  return texture_ != nullptr;
}

bool SdlTexture::set_style(SDL_BlendMode mode, SDL_Color tint) const {
  SDL_SetTextureScaleMode(get(), SDL_ScaleModeNearest);
  SDL_SetTextureColorMod(get(), tint.r, tint.g, tint.b);
  return SDL_SetTextureBlendMode(get(), mode) == 0;
}

int SDLCALL ResetWatch::notice(void* watch, SDL_Event* event) {
  if (event->type == SDL_RENDER_DEVICE_RESET) static_cast<ResetWatch*>(watch)->happened_ = true;
  return 0;
}

/// Its releases are numbered from 2.30.50 and 2.32.50, far past any patch release of SDL2's.
bool is_sdl2_compat() {
  SDL_version version{};
  SDL_GetVersion(&version);
  return version.patch >= 50;
}

PixelUnits::PixelUnits(SDL_Renderer* renderer) : renderer_(renderer) {
  SDL_RenderGetScale(renderer, &scale_.x, &scale_.y);
  if (is_sdl2_compat()) {
    int logical_width = 0;
    SDL_RenderGetLogicalSize(renderer, &logical_width, nullptr);
    exact_ = logical_width == 0 && scale_ == glm::vec2(1);
  } else {
    SDL_RenderSetScale(renderer, 1, 1);
  }
  SDL_Rect viewport{};
  SDL_RenderGetViewport(renderer, &viewport);
  const glm::vec2 size = glm::ceil(glm::vec2(viewport.w, viewport.h) * (exact_ ? glm::vec2(1) : scale_));
  viewport_size_ = glm::clamp(size, 0.0F, 0x1p30F);
}

PixelUnits::~PixelUnits() {
  if (!is_sdl2_compat()) SDL_RenderSetScale(renderer_, scale_.x, scale_.y);
}

bool PixelUnits::cover(const SdlTexture& texture, SDL_BlendMode mode) const {
  const SDL_Rect texels{0, 0, viewport_size_.x, viewport_size_.y};
  // The software renderer multiplies by the scale again and rounds down, which must not lose a pixel.
  const glm::vec2 size = exact_ ? glm::vec2(viewport_size_) : (glm::vec2(viewport_size_) + 0.01F) / scale_;
  const SDL_FRect place{0, 0, size.x, size.y};
  return texture.set_style(mode) && SDL_RenderCopyF(renderer_, texture.get(), &texels, &place) == 0;
}

SavedTarget::SavedTarget(SDL_Renderer* renderer, Vec game_scale)
    : renderer_(renderer),
      game_scale_(narrow(game_scale)),
      target_(SDL_GetRenderTarget(renderer)),
      viewport_(read(SDL_RenderGetViewport)),
      clip_(read(SDL_RenderGetClipRect)),
      clipped_(SDL_RenderIsClipEnabled(renderer) == SDL_TRUE) {
  SDL_RenderGetLogicalSize(renderer, &logical_size_.x, &logical_size_.y);
  SDL_GetRenderDrawBlendMode(renderer, &blend_mode_);
  SDL_GetRenderDrawColor(renderer, &color_.r, &color_.g, &color_.b, &color_.a);
}

SavedTarget::~SavedTarget() {
  SDL_SetRenderDrawBlendMode(renderer_, blend_mode_);
  SDL_SetRenderDrawColor(renderer_, color_.r, color_.g, color_.b, color_.a);
  SDL_SetRenderTarget(renderer_, target_);
  if (target_ == nullptr) return;  // SDL keeps the window's own state.
  if (is_sdl2_compat()) {
    restore_on_sdl2_compat();
    return;
  }
  SDL_RenderSetLogicalSize(renderer_, logical_size_.x, logical_size_.y);
  write(viewport_, SDL_RenderGetViewport, SDL_RenderSetViewport);
  if (clipped_) write(clip_, SDL_RenderGetClipRect, SDL_RenderSetClipRect);
}

void SavedTarget::restore_on_sdl2_compat() const {
  SDL_RenderSetLogicalSize(renderer_, logical_size_.x, logical_size_.y);
  // SDL tells only the product of the logical size's scale and the game's own, and is given only the latter.
  glm::vec2 logical(1);
  SDL_RenderGetScale(renderer_, &logical.x, &logical.y);
  const glm::vec2 own = game_scale_ / logical;
  SDL_RenderSetScale(renderer_, own.x, own.y);
  SDL_RenderSetViewport(renderer_, &viewport_.in_game_units);
  if (clipped_) SDL_RenderSetClipRect(renderer_, &clip_.in_game_units);
}

SavedTarget::Rectangle SavedTarget::read(Getter get) const {
  Rectangle rectangle{};
  if (is_sdl2_compat()) {
    get(renderer_, &rectangle.in_game_units);
    return rectangle;
  }
  SDL_RenderSetScale(renderer_, game_scale_.x, game_scale_.y);
  get(renderer_, &rectangle.in_game_units);
  SDL_RenderSetScale(renderer_, fine_unit, fine_unit);
  get(renderer_, &rectangle.in_fine_units);
  SDL_RenderSetScale(renderer_, 1, 1);
  return rectangle;
}

/// If the game set it in its present units, they give it back exactly.
void SavedTarget::write(const Rectangle& rectangle, Getter get, Setter set) const {
  SDL_RenderSetScale(renderer_, game_scale_.x, game_scale_.y);
  set(renderer_, &rectangle.in_game_units);
  const Rectangle now = read(get);
  if (SDL_RectEquals(&now.in_fine_units, &rectangle.in_fine_units) == SDL_TRUE) return;
  SDL_RenderSetScale(renderer_, fine_unit, fine_unit);
  set(renderer_, &rectangle.in_fine_units);
  SDL_RenderSetScale(renderer_, 1, 1);
}

}  // namespace sightline::detail::lighting
