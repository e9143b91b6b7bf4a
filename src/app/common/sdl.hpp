// Ownership of SDL's objects, and its errors as values.
#pragma once

#include <SDL.h>

#include <memory>
#include <string>

#include "sightline/result.hpp"

namespace sightline::app {

struct SdlRelease {
  void operator()(SDL_Window* window) const { SDL_DestroyWindow(window); }
  void operator()(SDL_Renderer* renderer) const { SDL_DestroyRenderer(renderer); }
  void operator()(SDL_Texture* texture) const { SDL_DestroyTexture(texture); }
  void operator()(SDL_Surface* surface) const { SDL_FreeSurface(surface); }
  void operator()(SDL_RWops* stream) const { SDL_RWclose(stream); }
  void operator()(SDL_GLContext context) const { SDL_GL_DeleteContext(context); }
};

template <class T>
using Owned = std::unique_ptr<T, SdlRelease>;

inline Error sdl_error(const std::string& what) {
  return {ErrorCode::platform, what + ": " + SDL_GetError()};
}

}  // namespace sightline::app
