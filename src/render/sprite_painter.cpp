#include "render/sprite_painter.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <string>

#include "lighting/frame/back_end.hpp"

namespace sightline::detail::lighting {
namespace {

/// True for a bad size too, so that it is reported.
bool may_show(const Camera& camera, float floor, const SDL_Rect& viewport, const UprightSprite& sprite) {
  const glm::vec2 size = sprite.size;
  if (!within_limit(size) || size.x < 0 || size.y < 0) return true;
  const glm::vec2 pivot{sprite.flip ? 1 - sprite.pivot.x : sprite.pivot.x, sprite.pivot.y};
  const glm::vec2 low = camera.to_screen(sprite.feet, sprite.lift - floor) - pivot * size * camera.zoom;
  const glm::vec2 high = low + size * camera.zoom;
  // SDL rounds the viewport down to the game's units.
  return high.x > 0 && high.y > 0 && low.x < static_cast<float>(viewport.w + 1) &&
         low.y < static_cast<float>(viewport.h + 1);
}

/// True for a NaN too.
bool may_show(const Camera& camera, float floor, const SDL_Rect& viewport, const Surface& surface) {
  unsigned all_past = 15;  // A bit for each side of the viewport.
  for (const glm::vec3 step : {glm::vec3(0), surface.across, surface.down, surface.across + surface.down}) {
    const glm::vec2 at = camera.to_screen(surface.corner + step, surface.corner.z + step.z - floor);
    all_past &= (at.x < 0 ? 1U : 0) | (at.y < 0 ? 2U : 0) |
                (at.x > static_cast<float>(viewport.w + 1) ? 4U : 0) |
                (at.y > static_cast<float>(viewport.h + 1) ? 8U : 0);
  }
  return all_past == 0;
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

Color SpritePainter::shown(Color unlit, Color light) const {
  if (is_plain_ || settings_.tone_mapping == ToneMapping::none)
    return unlit * glm::min(light, is_plain_ ? 1.0F : 4.0F);
  return tone_mapped(settings_, unlit * light);
}

/// What is off screen is checked like the rest, but hardly lit: a sprite has no size, and a surface one cell.
Result<void> SpritePainter::light(LightField& field, std::span<const TexturedSprite> sprites, bool is_list) {
  const Frame& frame = *source_of(field).value().frame;
  settings_ = frame.settings;
  SDL_Rect viewport{};
  SDL_RenderGetViewport(renderer_, &viewport);
  items_.clear();
  sprites_.clear();
  surfaces_.clear();
  for (const TexturedSprite& each : sprites) {
    const Result<SDL_Rect> source = source_rect_of(each);
    if (!source) {
      const std::string place = is_list ? "sprites[" + std::to_string(items_.size()) + "]." : "";
      return Error{source.error().code, place + source.error().message};
    }
    sprites_.push_back(each.surface == nullptr ? each.sprite : UprightSprite());
    if (!may_show(frame.camera, settings_.floor, viewport, sprites_.back())) sprites_.back().size = {0, 0};
    items_.push_back(
        {source.value(), each.surface, each.surface == nullptr ? items_.size() : surfaces_.size()});
    if (each.surface == nullptr) continue;
    Surface& surface = surfaces_.emplace_back(*each.surface);
    if (may_show(frame.camera, settings_.floor, viewport, surface)) continue;
    surface.cells = {1, 1};
    surface.receiver = 0;
  }
  if (!surface_mesh_.build(field, surfaces_)) {
    // The error counts only the surfaces, so this finds the bad one's place in the list.
    for (std::size_t i = 0; i < sprites.size(); ++i) {
      if (sprites[i].surface == nullptr) continue;
      const Result<void> alone = surface_mesh_.build(field, std::span(sprites[i].surface, 1));
      const std::size_t dot = alone ? std::string::npos : alone.error().message.find('.');
      if (dot != std::string::npos)
        return Error{alone.error().code,
                     "sprites[" + std::to_string(i) + "].surface" + alone.error().message.substr(dot)};
    }
    return surface_mesh_.build(field, surfaces_);
  }
  return is_list ? sprite_mesh_.build(field, sprites_) : sprite_mesh_.build(field, sprites_[0]);
}

Result<void> SpritePainter::draw(LightField& field, std::span<const TexturedSprite> sprites, bool is_list) {
  if (auto lit = light(field, sprites, is_list); !lit) return lit;
  for (std::size_t first = 0; first < sprites.size();) {
    SDL_Texture* const texture = sprites[first].texture;
    std::size_t last = first + 1;
    if (part_of(items_[first]).vertex_count > 0) {
      while (!software_ && last < sprites.size() &&
             (sprites[last].texture == texture || part_of(items_[last]).vertex_count == 0))
        ++last;
      if (!(software_ ? draw_lit_copy(texture, items_[first]) : draw_triangles(texture, first, last)))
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
    const UprightPart& part = part_of(items_[i]);
    if (part.vertex_count == 0) continue;
    const auto corners = corners_of(items_[i]);
    const auto around_ends = [&](std::size_t one, std::size_t other) {
      return Rect{glm::min(corners[one].position, corners[other].position),
                  glm::max(corners[one].position, corners[other].position)};
    };
    const Rect box = enclose(around_ends(0, corners.size() - 1),
                             around_ends(part.cells.x, corners.size() - 1 - part.cells.x));
    const bool covers_bright = std::any_of(brights_.begin(), brights_.end(),
                                           [&](const Rect& bright) { return touches(bright, box); });
    if ((covers_bright || brights_.size() == most_brights) && !flush(texture, mode)) return false;

    const SDL_Rect& source = items_[i].source;
    bool more = true;
    for (int pass = 0; more; ++pass) {
      more = false;
      Batch& batch = pass == 0 ? blended_ : added_;
      if (pass == 1) brights_.push_back(box);
      const int shift = static_cast<int>(batch.vertices.size()) - static_cast<int>(part.first_vertex);
      for (int index : mesh_of(items_[i]).indices().subspan(part.first_index, part.index_count))
        batch.indices.push_back(index + shift);
      for (const UprightVertex& vertex : corners) {
        // Tone mapping depends on each texel's colour, which is taken to be a middle grey.
        const Color left =
            shown(Color(0.5F), vertex.light) * 2.0F * Color(tint.r, tint.g, tint.b) - 255.0F * pass;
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
bool SpritePainter::draw_lit_copy(SDL_Texture* texture, const Lit& lit) {
  const SDL_Rect& source = lit.source;
  // A picture of very few texels is enlarged, to have room for its light.
  const glm::ivec2 texels{source.w, source.h};
  const glm::ivec2 size = texels * glm::max(2 * part_of(lit).cells / texels, 1);
  const SDL_Rect copy{0, 0, size.x, size.y};
  if (!read_texels(texture, source, copy)) return false;
  light_texels(size, lit);

  SDL_BlendMode mode = SDL_BLENDMODE_NONE;
  SDL_ScaleMode filter = SDL_ScaleModeNearest;
  SDL_GetTextureBlendMode(texture, &mode);
  SDL_GetTextureScaleMode(texture, &filter);
  const glm::vec2 first = corners_of(lit).front().position;
  const glm::vec2 last = corners_of(lit).back().position;
  const SDL_FRect place{std::min(first.x, last.x), first.y, std::abs(last.x - first.x), last.y - first.y};
  if (lit.surface == nullptr && last.x < first.x) {
    for (auto row = texels_.begin(); row != texels_.end(); row += size.x) std::reverse(row, row + size.x);
  }
  return lit_.reserve(renderer_, size.x, size.y) &&
         SDL_UpdateTexture(lit_.get(), &copy, texels_.data(), size.x * 4) == 0 &&
         SDL_SetTextureBlendMode(lit_.get(), mode) == 0 && SDL_SetTextureScaleMode(lit_.get(), filter) == 0 &&
         (lit.surface != nullptr ? draw_slanted_copy(lit, size)
                                 : SDL_RenderCopyF(renderer_, lit_.get(), &copy, &place) == 0);
}

/// As one triangle or two.
bool SpritePainter::draw_slanted_copy(const Lit& lit, glm::ivec2 size) {
  glm::ivec2 room{0, 0};
  SDL_QueryTexture(lit_.get(), nullptr, nullptr, &room.x, &room.y);
  const std::span<const UprightVertex> corners = corners_of(lit);
  const auto corner = [&](std::size_t number) {
    const glm::vec2 uv = corners[number].uv * glm::vec2(size) / glm::vec2(room);
    const glm::vec2 at = glm::floor(corners[number].position + 0.5F);
    return SDL_Vertex{{at.x, at.y}, {255, 255, 255, 255}, {uv.x, uv.y}};
  };
  const std::size_t columns = part_of(lit).cells.x;
  const SDL_Vertex ends[] = {corner(0), corner(columns), corner(corners.size() - 1 - columns),
                             corner(corners.size() - 1)};
  constexpr int order[] = {0, 1, 2, 2, 1, 3};
  return SDL_RenderGeometry(renderer_, lit_.get(), ends, 4, order, lit.surface->triangle ? 3 : 6) == 0;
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

void SpritePainter::light_texels(glm::ivec2 size, const Lit& lit) {
  const glm::ivec2 cells = part_of(lit).cells;
  const glm::vec2 step = glm::vec2(cells) / glm::vec2(size);
  row_.resize(cells.x + 1);
  std::uint32_t* texel = texels_.data();
  for (int y = 0; y < size.y; ++y) {
    const float down = (static_cast<float>(y) + 0.5F) * step.y;
    const int cell_y = std::min(static_cast<int>(down), cells.y - 1);
    const UprightVertex* above = &corners_of(lit)[cell_y * row_.size()];
    // A triangle's columns close up toward its tip.
    const float narrowing =
        lit.surface != nullptr && lit.surface->triangle ? 1 - down / static_cast<float>(cells.y) : 1;
    for (std::size_t x = 0; x < row_.size(); ++x) {
      row_[x] = glm::mix(above[x].light, above[x + row_.size()].light, down - static_cast<float>(cell_y));
    }
    for (int x = 0; x < size.x; ++x, ++texel) {
      const float across =
          std::min((static_cast<float>(x) + 0.5F) * step.x / narrowing, static_cast<float>(cells.x));
      const int cell_x = std::min(static_cast<int>(across), cells.x - 1);
      const Color light = glm::mix(row_[cell_x], row_[cell_x + 1], across - static_cast<float>(cell_x));
      const Color unlit(*texel >> 16 & 0xff, *texel >> 8 & 0xff, *texel & 0xff);
      const glm::uvec3 color(glm::min(shown(unlit / 255.0F, light) * 255.0F + 0.5F, 255.0F));
      *texel = (*texel & 0xff000000) | color.x << 16 | color.y << 8 | color.z;
    }
  }
}

}  // namespace sightline::detail::lighting
