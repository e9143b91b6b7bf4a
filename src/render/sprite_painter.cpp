#include "render/sprite_painter.hpp"

#include <glm/common.hpp>

#include "lighting/frame/back_end.hpp"

namespace sightline::detail::lighting {

Result<void> SpritePainter::draw(LightField& field, SDL_Texture* texture, const SDL_Rect* source,
                                 const UprightSprite& sprite) {
  SDL_Rect whole{};
  if (SDL_QueryTexture(texture, nullptr, nullptr, &whole.w, &whole.h) != 0)
    return Error{ErrorCode::bad_argument, "texture must be a texture of this SDL_Renderer"};
  const SDL_Rect part = source != nullptr ? *source : whole;
  if (part.x < 0 || part.y < 0 || part.w <= 0 || part.h <= 0 || part.w > whole.w - part.x ||
      part.h > whole.h - part.y) {
    return Error{ErrorCode::bad_argument, "source must have an area, and lie within the texture"};
  }
  // A sprite that is off screen is checked like any other, but not lit.
  UprightSprite shown = sprite;
  if (!may_show(source_of(field).value().frame->camera, sprite)) shown.size = {0, 0};
  if (auto built = mesh_.build(field, shown); !built) return built;
  if (mesh_.vertices().empty()) return {};
  if (software_ ? draw_lit_copy(texture, part) : draw_triangles(texture, {whole.w, whole.h}, part)) return {};
  return sdl_error("draw the sprite");
}

/// True for a bad size too, so that it is reported.
bool SpritePainter::may_show(const Camera& camera, const UprightSprite& sprite) const {
  const glm::vec2 size = sprite.size;
  if (!within_limit(size) || size.x < 0 || size.y < 0) return true;
  SDL_Rect viewport{};
  SDL_RenderGetViewport(renderer_, &viewport);
  const glm::vec2 pivot{sprite.flip ? 1 - sprite.pivot.x : sprite.pivot.x, sprite.pivot.y};
  const glm::vec2 low =
      camera.to_screen(sprite.feet) - (pivot * size + glm::vec2(0, sprite.lift)) * camera.zoom;
  const glm::vec2 high = low + size * camera.zoom;
  // SDL rounds the viewport down to the game's units.
  return high.x > 0 && high.y > 0 && low.x < static_cast<float>(viewport.w + 1) &&
         low.y < static_cast<float>(viewport.h + 1);
}

/// A vertex's colour stops at 1, so each further unit of light draws the sprite again, added to itself.
bool SpritePainter::draw_triangles(SDL_Texture* texture, glm::ivec2 texture_size, const SDL_Rect& source) {
  // SDL_RenderGeometry ignores the texture's own tint.
  SDL_Color tint{};
  SDL_BlendMode mode = SDL_BLENDMODE_NONE;
  SDL_GetTextureColorMod(texture, &tint.r, &tint.g, &tint.b);
  SDL_GetTextureAlphaMod(texture, &tint.a);
  SDL_GetTextureBlendMode(texture, &mode);
  const bool can_add = mode != SDL_BLENDMODE_MOD && mode != SDL_BLENDMODE_MUL;
  const std::span<const int> indices = mesh_.indices();

  bool ok = true;
  bool more = true;
  for (int pass = 0; ok && more; ++pass) {
    more = false;
    vertices_.clear();
    for (const UprightVertex& vertex : mesh_.vertices()) {
      const Color left = glm::min(vertex.light, brightest_) * Color(tint.r, tint.g, tint.b) - 255.0F * pass;
      more = more || (can_add && std::max({left.x, left.y, left.z}) > 255.5F);
      const glm::vec<3, Uint8> color(glm::clamp(left, 0.0F, 255.0F) + 0.5F);
      const glm::vec2 uv = (glm::vec2(source.x, source.y) + vertex.uv * glm::vec2(source.w, source.h)) /
                           glm::vec2(texture_size);
      vertices_.push_back(
          {{vertex.position.x, vertex.position.y}, {color.x, color.y, color.z, tint.a}, {uv.x, uv.y}});
    }
    if (pass == 1) SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_ADD);
    ok = SDL_RenderGeometry(renderer_, texture, vertices_.data(), static_cast<int>(vertices_.size()),
                            indices.data(), static_cast<int>(indices.size())) == 0;
  }
  SDL_SetTextureBlendMode(texture, mode);
  return ok;
}

/// The software renderer rounds each corner of a triangle to whole pixels and texels, which would tear the
/// picture along the grid. So this lights a copy of the texels, and draws that as the game would have.
bool SpritePainter::draw_lit_copy(SDL_Texture* texture, const SDL_Rect& source) {
  // A picture of very few texels is enlarged, to have room for its light.
  const glm::ivec2 texels{source.w, source.h};
  const glm::ivec2 size = texels * glm::max(2 * mesh_.cells() / texels, 1);
  const SDL_Rect copy{0, 0, size.x, size.y};
  if (!read_texels(texture, source, copy)) return false;
  light_texels(size);

  SDL_BlendMode mode = SDL_BLENDMODE_NONE;
  SDL_ScaleMode filter = SDL_ScaleModeNearest;
  SDL_GetTextureBlendMode(texture, &mode);
  SDL_GetTextureScaleMode(texture, &filter);
  const glm::vec2 first = mesh_.vertices().front().position;
  const glm::vec2 last = mesh_.vertices().back().position;
  const SDL_FRect place{std::min(first.x, last.x), first.y, std::abs(last.x - first.x), last.y - first.y};
  if (last.x < first.x) {
    for (auto row = texels_.begin(); row != texels_.end(); row += size.x) std::reverse(row, row + size.x);
  }
  return lit_.reserve(renderer_, size.x, size.y) &&
         SDL_UpdateTexture(lit_.get(), &copy, texels_.data(), size.x * 4) == 0 &&
         SDL_SetTextureBlendMode(lit_.get(), mode) == 0 && SDL_SetTextureScaleMode(lit_.get(), filter) == 0 &&
         SDL_RenderCopyF(renderer_, lit_.get(), &copy, &place) == 0;
}

/// SDL can read only a render target. The copy takes the texture's tint with it.
bool SpritePainter::read_texels(SDL_Texture* texture, const SDL_Rect& source, const SDL_Rect& copy) {
  const PixelUnits units(renderer_);
  const SavedTarget saved(renderer_, units.scale());
  texels_.resize(static_cast<std::size_t>(copy.w) * copy.h);
  SDL_BlendMode mode = SDL_BLENDMODE_NONE;
  SDL_GetTextureBlendMode(texture, &mode);
  SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_NONE);
  const bool ok =
      unlit_.reserve(renderer_, copy.w, copy.h) && SDL_SetRenderTarget(renderer_, unlit_.get()) == 0 &&
      SDL_RenderCopy(renderer_, texture, &source, &copy) == 0 &&
      SDL_RenderReadPixels(renderer_, &copy, SDL_PIXELFORMAT_ARGB8888, texels_.data(), copy.w * 4) == 0;
  SDL_SetTextureBlendMode(texture, mode);
  return ok;
}

void SpritePainter::light_texels(glm::ivec2 size) {
  const glm::ivec2 cells = mesh_.cells();
  const glm::vec2 step = glm::vec2(cells) / glm::vec2(size);
  row_.resize(cells.x + 1);
  std::uint32_t* texel = texels_.data();
  for (int y = 0; y < size.y; ++y) {
    const float down = (static_cast<float>(y) + 0.5F) * step.y;
    const int cell_y = std::min(static_cast<int>(down), cells.y - 1);
    const UprightVertex* above = &mesh_.vertices()[cell_y * row_.size()];
    for (std::size_t x = 0; x < row_.size(); ++x) {
      row_[x] =
          glm::mix(glm::min(above[x].light, brightest_), glm::min(above[x + row_.size()].light, brightest_),
                   down - static_cast<float>(cell_y));
    }
    for (int x = 0; x < size.x; ++x, ++texel) {
      const float across = (static_cast<float>(x) + 0.5F) * step.x;
      const int cell_x = std::min(static_cast<int>(across), cells.x - 1);
      const Color light = glm::mix(row_[cell_x], row_[cell_x + 1], across - static_cast<float>(cell_x));
      const Color unlit(*texel >> 16 & 0xff, *texel >> 8 & 0xff, *texel & 0xff);
      const glm::uvec3 lit(glm::min(unlit * light + 0.5F, 255.0F));
      *texel = (*texel & 0xff000000) | lit.x << 16 | lit.y << 8 | lit.z;
    }
  }
}

}  // namespace sightline::detail::lighting
