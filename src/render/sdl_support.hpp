// Textures and saved state for the two back ends that draw through SDL_Renderer.
#pragma once

#include <SDL.h>

#include <atomic>
#include <memory>

#include "lighting/frame/back_end.hpp"

namespace sightline::detail::lighting {

/// With SDL's own account of the failure.
Error sdl_error(const char* failed_to);

/// An SDL_PIXELFORMAT_ARGB8888 texture that only grows, so that split screen does not make it anew.
class SdlTexture {
 public:
  explicit SdlTexture(SDL_TextureAccess access) : access_(access) {}

  /// False if SDL fails.
  bool reserve(SDL_Renderer* renderer, int width, int height);
  void release() { texture_.reset(); }
  SDL_Texture* get() const { return texture_.get(); }
  /// For the next copy of it. False if SDL fails.
  bool set_style(SDL_BlendMode mode, SDL_Color tint = {255, 255, 255, 255}) const;

 private:
  SDL_TextureAccess access_;
  std::unique_ptr<SDL_Texture, decltype(&SDL_DestroyTexture)> texture_{nullptr, SDL_DestroyTexture};
  int width_ = 0;
  int height_ = 0;
};

/// Notices SDL_RENDER_DEVICE_RESET, after which all textures must be made again. SDL_RENDER_TARGETS_RESET
/// needs nothing, because no render target is kept from one frame to the next.
class ResetWatch {
 public:
  ResetWatch() { SDL_AddEventWatch(notice, this); }
  ResetWatch(const ResetWatch&) = delete;
  ResetWatch& operator=(const ResetWatch&) = delete;
  ~ResetWatch() { SDL_DelEventWatch(notice, this); }

  /// Whether there has been one since the last call.
  bool take() { return happened_.exchange(false); }

 private:
  static int SDLCALL notice(void* watch, SDL_Event* event);

  std::atomic<bool> happened_ = false;
};

/// Whether this SDL2 is sdl2-compat, which runs on SDL3. SDL2 keeps the viewport and the clip in pixels, and
/// has one scale, which a logical size sets. SDL3 keeps them in the game's units, so a change of scale moves
/// them, and it multiplies that scale by the logical size's.
bool is_sdl2_compat();

/// Lets the game's viewport be measured and covered in pixels, whatever its units are. With SDL2 the
/// renderer's unit is the pixel while this lives. With sdl2-compat, whose state could not be put back,
/// nothing changes.
class PixelUnits {
 public:
  explicit PixelUnits(SDL_Renderer* renderer);
  PixelUnits(const PixelUnits&) = delete;
  PixelUnits& operator=(const PixelUnits&) = delete;
  ~PixelUnits();

  /// Whether SDL now counts in pixels. If not, `viewport_size` may be up to a unit too large.
  bool exact() const { return exact_; }
  glm::ivec2 viewport_size() const { return viewport_size_; }
  /// Pixels for each of the game's units.
  Vec scale() const { return widen(scale_); }
  /// Draws a texture over the viewport, a texel to a pixel. False if SDL fails.
  bool cover(const SdlTexture& texture, SDL_BlendMode mode) const;

 private:
  SDL_Renderer* renderer_;
  glm::vec2 scale_{1, 1};
  glm::ivec2 viewport_size_{0, 0};
  bool exact_ = true;
};

/// Puts back the render target, and all that changing it or drawing on another one disturbs.
class SavedTarget {
 public:
  /// Made and destroyed while a PixelUnits lives.
  SavedTarget(SDL_Renderer* renderer, Vec game_scale);
  SavedTarget(const SavedTarget&) = delete;
  SavedTarget& operator=(const SavedTarget&) = delete;
  ~SavedTarget();

 private:
  /// SDL2 holds these rectangles as fractions of pixels, and tells them only rounded down in the current
  /// unit.
  struct Rectangle {
    SDL_Rect in_fine_units;
    SDL_Rect in_game_units;
  };
  using Getter = void(SDLCALL*)(SDL_Renderer*, SDL_Rect*);
  using Setter = int(SDLCALL*)(SDL_Renderer*, const SDL_Rect*);

  Rectangle read(Getter get) const;
  void write(const Rectangle& rectangle, Getter get, Setter set) const;
  void restore_on_sdl2_compat() const;

  SDL_Renderer* renderer_;
  glm::vec2 game_scale_;
  SDL_Texture* target_;
  Rectangle viewport_;
  Rectangle clip_;
  bool clipped_;
  SDL_Point logical_size_{};
  SDL_BlendMode blend_mode_ = SDL_BLENDMODE_NONE;
  SDL_Color color_{};
};

bool is_software(SDL_Renderer* renderer);

}  // namespace sightline::detail::lighting
