// Draws upright sprites through an SDL_Renderer, for the `sdl` and `cpu` back ends.
#pragma once

#include <vector>

#include "render/sdl_support.hpp"
#include "sightline/upright.hpp"

namespace sightline::detail::lighting {

class SpritePainter {
 public:
  /// Light above `brightest` counts as that.
  SpritePainter(SDL_Renderer* renderer, float brightest)
      : renderer_(renderer), software_(is_software(renderer)), brightest_(brightest) {}

  Result<void> draw(LightField& field, SDL_Texture* texture, const SDL_Rect* source,
                    const UprightSprite& sprite);

 private:
  bool may_show(const Camera& camera, const UprightSprite& sprite) const;

  // Each of these returns false if SDL fails.
  bool draw_triangles(SDL_Texture* texture, glm::ivec2 texture_size, const SDL_Rect& source);
  bool draw_lit_copy(SDL_Texture* texture, const SDL_Rect& source);
  bool read_texels(SDL_Texture* texture, const SDL_Rect& source, const SDL_Rect& copy);
  void light_texels(glm::ivec2 size);

  SDL_Renderer* renderer_;
  bool software_;
  float brightest_;
  UprightMesh mesh_;
  std::vector<SDL_Vertex> vertices_;
  // For the software renderer, whose textures are never lost.
  SdlTexture unlit_{SDL_TEXTUREACCESS_TARGET};
  SdlTexture lit_{SDL_TEXTUREACCESS_STREAMING};
  std::vector<std::uint32_t> texels_;
  std::vector<Color> row_;
};

}  // namespace sightline::detail::lighting
