// Draws upright sprites through an SDL_Renderer, for the `sdl` and `cpu` back ends.
#pragma once

#include <vector>

#include "render/sdl_support.hpp"
#include "sightline/render.hpp"

namespace sightline::detail::lighting {

class SpritePainter {
 public:
  /// Light above `brightest` counts as that.
  SpritePainter(SDL_Renderer* renderer, float brightest)
      : renderer_(renderer), software_(is_software(renderer)), brightest_(brightest) {}

  /// `is_list` says how an error is to name a sprite.
  Result<void> draw(LightField& field, std::span<const TexturedSprite> sprites, bool is_list);

 private:
  /// Triangles that wait to be drawn in one call.
  struct Batch {
    std::vector<SDL_Vertex> vertices;
    std::vector<int> indices;
  };

  // Each of these returns false if SDL fails.
  bool draw_triangles(SDL_Texture* texture, std::size_t first, std::size_t last);
  bool flush(SDL_Texture* texture, SDL_BlendMode mode);
  bool draw_lit_copy(SDL_Texture* texture, const SDL_Rect& source, const UprightPart& part);
  bool read_texels(SDL_Texture* texture, const SDL_Rect& source, const SDL_Rect& copy);
  void light_texels(glm::ivec2 size, const UprightPart& part);

  SDL_Renderer* renderer_;
  bool software_;
  float brightest_;
  UprightMesh mesh_;
  std::vector<UprightSprite> shown_;  // One for each sprite, like the sources.
  std::vector<SDL_Rect> sources_;
  Batch blended_;
  Batch added_;                // The light above 1,
  std::vector<Rect> brights_;  // and the boxes of the sprites that have any.
  // For the software renderer, whose textures are never lost.
  SdlTexture unlit_{SDL_TEXTUREACCESS_TARGET};
  SdlTexture lit_{SDL_TEXTUREACCESS_STREAMING};
  std::vector<std::uint32_t> texels_;
  std::vector<Color> row_;
};

}  // namespace sightline::detail::lighting
