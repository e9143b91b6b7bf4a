// Pictures of a light's falloff, with which the `sdl` back end textures its polygon.
#pragma once

#include <map>

#include "render/sdl_support.hpp"

namespace sightline::detail::lighting {

/// Each takes 4 MiB, or 16 on the software renderer, and is made when a light first needs it. It is freed
/// once `idle_frames` have not used it: not sooner, or a flickering light would have it made again and again.
class FalloffTextures {
 public:
  /// From the middle of a texture to its side, in ranges. It holds a polygon's coarse arcs, rounded to
  /// pixels.
  static constexpr double reach = 1.15;
  static constexpr int idle_frames = 120;

  explicit FalloffTextures(SDL_Renderer* renderer) : renderer_(renderer), software_(is_software(renderer)) {}

  /// In texels. The software renderer does not filter a triangle's texture, and so needs more.
  int side() const { return software_ ? 2048 : 1024; }
  void start_frame();
  void clear() { entries_.clear(); }
  /// The falloff times 2^doublings, clamped to 1. Null if SDL fails.
  SDL_Texture* get(const Shading& shading, int doublings);

 private:
  struct Entry {
    SdlTexture texture{SDL_TEXTUREACCESS_STATIC};
    int idle = 0;  // Frames since it was used.
  };

  std::vector<std::uint32_t> paint(Shading shading, int doublings) const;

  SDL_Renderer* renderer_;
  bool software_;
  std::map<std::pair<Falloff, int>, Entry> entries_;
};

}  // namespace sightline::detail::lighting
