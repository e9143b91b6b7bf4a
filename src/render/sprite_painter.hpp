// Draws upright sprites and surfaces through an SDL_Renderer, for the `sdl` and `cpu` back ends.
#pragma once

#include <vector>

#include "render/sdl_support.hpp"
#include "sightline/render.hpp"

namespace sightline::detail::lighting {

class SpritePainter {
 public:
  SpritePainter(SDL_Renderer* renderer, Backend backend)
      : renderer_(renderer), software_(is_software(renderer)), is_plain_(backend == Backend::sdl) {}

  /// `is_list` says how an error is to name a sprite.
  Result<void> draw(LightField& field, std::span<const TexturedSprite> sprites, bool is_list);

 private:
  /// Triangles that wait to be drawn in one call.
  struct Batch {
    std::vector<SDL_Vertex> vertices;
    std::vector<int> indices;
  };

  /// An item of the list, once it is lit.
  struct Lit {
    SDL_Rect source;
    const Surface* surface;
    std::size_t number;  // In the mesh of its kind.
  };

  Result<void> light(LightField& field, std::span<const TexturedSprite> sprites, bool is_list);
  const UprightMesh& mesh_of(const Lit& lit) const {
    return lit.surface != nullptr ? surface_mesh_ : sprite_mesh_;
  }
  const UprightPart& part_of(const Lit& lit) const { return mesh_of(lit).parts()[lit.number]; }
  std::span<const UprightVertex> corners_of(const Lit& lit) const {
    return mesh_of(lit).vertices().subspan(part_of(lit).first_vertex, part_of(lit).vertex_count);
  }
  /// A colour from 0 to 1 under some light.
  Color shown(Color unlit, Color light) const;

  // Each of these returns false if SDL fails.
  bool draw_triangles(SDL_Texture* texture, std::size_t first, std::size_t last);
  bool flush(SDL_Texture* texture, SDL_BlendMode mode);
  bool draw_lit_copy(SDL_Texture* texture, const Lit& lit);
  bool draw_slanted_copy(const Lit& lit, glm::ivec2 size);
  bool read_texels(SDL_Texture* texture, const SDL_Rect& source, const SDL_Rect& copy);
  void light_texels(glm::ivec2 size, const Lit& lit);

  SDL_Renderer* renderer_;
  bool software_;
  bool is_plain_;  // Whether it has no light above 1, and no tone mapping.
  LightingSettings settings_;
  UprightMesh sprite_mesh_;
  UprightMesh surface_mesh_;
  std::vector<Lit> items_;
  std::vector<UprightSprite> sprites_;  // One for each item, so that errors have the right numbers.
  std::vector<Surface> surfaces_;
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
