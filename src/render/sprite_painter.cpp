#include "render/sprite_painter.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <string>

#include "lighting/frame/back_end.hpp"

namespace sightline::detail::lighting {
namespace {

/// True for a bad size too, so that it is reported.
bool may_show(const Camera& camera, const SDL_Rect& viewport, const UprightSprite& sprite) {
  const glm::vec2 size = sprite.size;
  if (!within_limit(size) || size.x < 0 || size.y < 0) return true;
  const glm::vec2 pivot{sprite.flip ? 1 - sprite.pivot.x : sprite.pivot.x, sprite.pivot.y};
  const glm::vec2 low =
      camera.to_screen(sprite.feet) - (pivot * size + glm::vec2(0, sprite.lift)) * camera.zoom;
  const glm::vec2 high = low + size * camera.zoom;
  // SDL rounds the viewport down to the game's units.
  return high.x > 0 && high.y > 0 && low.x < static_cast<float>(viewport.w + 1) &&
         low.y < static_cast<float>(viewport.h + 1);
}

Result<SDL_Rect> source_rect_of(const TexturedSprite& sprite) {
  SDL_Rect whole{};
  if (SDL_QueryTexture(sprite.texture, nullptr, nullptr, &whole.w, &whole.h) != 0)
    return Error{ErrorCode::bad_argument, "texture must be a texture of this SDL_Renderer"};
  const SDL_Rect part = sprite.source != nullptr ? *sprite.source : whole;
  if (part.x < 0 || part.y < 0 || part.w <= 0 || part.h <= 0 || part.w > whole.w - part.x ||
      part.h > whole.h - part.y) {
    return Error{ErrorCode::bad_argument, "source must have an area, and lie within the texture"};
  }
  return part;
}

}  // namespace

Result<void> SpritePainter::draw(LightField& field, std::span<const TexturedSprite> sprites, bool is_list) {
  const Camera& camera = source_of(field).value().frame->camera;
  SDL_Rect viewport{};
  SDL_RenderGetViewport(renderer_, &viewport);
  shown_.clear();
  sources_.clear();
  for (const TexturedSprite& each : sprites) {
    const Result<SDL_Rect> source = source_rect_of(each);
    if (!source) {
      const std::string place = is_list ? "sprites[" + std::to_string(shown_.size()) + "]." : "";
      return Error{source.error().code, place + source.error().message};
    }
    sources_.push_back(source.value());
    // A sprite that is off screen is checked like any other, but not lit.
    shown_.push_back(each.sprite);
    if (!may_show(camera, viewport, each.sprite)) shown_.back().size = {0, 0};
  }
  if (auto built = is_list ? mesh_.build(field, shown_) : mesh_.build(field, shown_[0]); !built) return built;

  const std::span<const UprightPart> parts = mesh_.parts();
  for (std::size_t first = 0; first < sprites.size();) {
    SDL_Texture* const texture = sprites[first].texture;
    std::size_t last = first + 1;
    if (parts[first].vertex_count > 0) {
      while (!software_ && last < sprites.size() &&
             (sprites[last].texture == texture || parts[last].vertex_count == 0))
        ++last;
      if (!(software_ ? draw_lit_copy(texture, sources_[first], parts[first])
                      : draw_triangles(texture, first, last)))
        return sdl_error("draw the sprite");
    }
    first = last;
  }
  return {};
}

/// A vertex's colour stops at 1, so each further unit of light draws the sprite again, added to itself. That
/// takes another blend mode, and so another call, which is put off until a later sprite would lie over it.
bool SpritePainter::draw_triangles(SDL_Texture* texture, std::size_t first, std::size_t last) {
  constexpr std::size_t most_brights = 64;
  // SDL_RenderGeometry ignores the texture's own tint.
  SDL_Color tint{};
  SDL_BlendMode mode = SDL_BLENDMODE_NONE;
  glm::ivec2 size{0, 0};
  SDL_GetTextureColorMod(texture, &tint.r, &tint.g, &tint.b);
  SDL_GetTextureAlphaMod(texture, &tint.a);
  SDL_GetTextureBlendMode(texture, &mode);
  SDL_QueryTexture(texture, nullptr, nullptr, &size.x, &size.y);
  const bool can_add = mode != SDL_BLENDMODE_MOD && mode != SDL_BLENDMODE_MUL;

  for (std::size_t i = first; i < last; ++i) {
    const UprightPart& part = mesh_.parts()[i];
    if (part.vertex_count == 0) continue;
    const auto corners = mesh_.vertices().subspan(part.first_vertex, part.vertex_count);
    const Rect box{glm::min(corners.front().position, corners.back().position),
                   glm::max(corners.front().position, corners.back().position)};
    const bool covers_bright = std::any_of(brights_.begin(), brights_.end(),
                                           [&](const Rect& bright) { return touches(bright, box); });
    if ((covers_bright || brights_.size() == most_brights) && !flush(texture, mode)) return false;

    const SDL_Rect& source = sources_[i];
    bool more = true;
    for (int pass = 0; more; ++pass) {
      more = false;
      Batch& batch = pass == 0 ? blended_ : added_;
      if (pass == 1) brights_.push_back(box);
      const int shift = static_cast<int>(batch.vertices.size()) - static_cast<int>(part.first_vertex);
      for (int index : mesh_.indices().subspan(part.first_index, part.index_count))
        batch.indices.push_back(index + shift);
      for (const UprightVertex& vertex : corners) {
        const Color left = glm::min(vertex.light, brightest_) * Color(tint.r, tint.g, tint.b) - 255.0F * pass;
        more = more || (can_add && std::max({left.x, left.y, left.z}) > 255.5F);
        const glm::vec<3, Uint8> color(glm::clamp(left, 0.0F, 255.0F) + 0.5F);
        const glm::vec2 uv =
            (glm::vec2(source.x, source.y) + vertex.uv * glm::vec2(source.w, source.h)) / glm::vec2(size);
        batch.vertices.push_back(
            {{vertex.position.x, vertex.position.y}, {color.x, color.y, color.z, tint.a}, {uv.x, uv.y}});
      }
    }
  }
  return flush(texture, mode);
}

/// Draws and empties both batches. `mode` is the texture's own.
bool SpritePainter::flush(SDL_Texture* texture, SDL_BlendMode mode) {
  bool ok = true;
  for (Batch* batch : {&blended_, &added_}) {
    if (batch->vertices.empty()) continue;
    if (batch == &added_) SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_ADD);
    ok = ok && SDL_RenderGeometry(renderer_, texture, batch->vertices.data(),
                                  static_cast<int>(batch->vertices.size()), batch->indices.data(),
                                  static_cast<int>(batch->indices.size())) == 0;
    batch->vertices.clear();
    batch->indices.clear();
  }
  SDL_SetTextureBlendMode(texture, mode);
  brights_.clear();
  return ok;
}

/// The software renderer rounds each corner of a triangle to whole pixels and texels, which would tear the
/// picture along the grid. So this lights a copy of the texels, and draws that as the game would have.
bool SpritePainter::draw_lit_copy(SDL_Texture* texture, const SDL_Rect& source, const UprightPart& part) {
  // A picture of very few texels is enlarged, to have room for its light.
  const glm::ivec2 texels{source.w, source.h};
  const glm::ivec2 size = texels * glm::max(2 * part.cells / texels, 1);
  const SDL_Rect copy{0, 0, size.x, size.y};
  if (!read_texels(texture, source, copy)) return false;
  light_texels(size, part);

  SDL_BlendMode mode = SDL_BLENDMODE_NONE;
  SDL_ScaleMode filter = SDL_ScaleModeNearest;
  SDL_GetTextureBlendMode(texture, &mode);
  SDL_GetTextureScaleMode(texture, &filter);
  const glm::vec2 first = mesh_.vertices()[part.first_vertex].position;
  const glm::vec2 last = mesh_.vertices()[part.first_vertex + part.vertex_count - 1].position;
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

void SpritePainter::light_texels(glm::ivec2 size, const UprightPart& part) {
  const glm::ivec2 cells = part.cells;
  const glm::vec2 step = glm::vec2(cells) / glm::vec2(size);
  row_.resize(cells.x + 1);
  std::uint32_t* texel = texels_.data();
  for (int y = 0; y < size.y; ++y) {
    const float down = (static_cast<float>(y) + 0.5F) * step.y;
    const int cell_y = std::min(static_cast<int>(down), cells.y - 1);
    const UprightVertex* above = &mesh_.vertices()[part.first_vertex + cell_y * row_.size()];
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
