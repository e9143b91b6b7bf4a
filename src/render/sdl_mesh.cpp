#include "render/sdl_mesh.hpp"

namespace sightline::detail::lighting {

void SdlMesh::start(const PixelBox& box, const Affine& to_texture) {
  box_ = {widen(glm::vec2(box.x0, box.y0)), widen(glm::vec2(box.x1, box.y1))};
  to_texture_ = to_texture;
  color_ = {255, 255, 255, 255};
  vertices_.clear();
}

void SdlMesh::paint(SDL_Color color) {
  for (SDL_Vertex& vertex : vertices_) vertex.color = color;
}

void SdlMesh::add_vertex(Vec point) {
  if (whole_pixels_) point = {std::round(point.x), std::round(point.y)};
  const Vec uv = to_texture_(point);
  // The software renderer draws two triangles that make a rectangle as one, and loses the blend mode in doing
  // so. A part of a pixel, which it drops afterwards, keeps them apart.
  if (whole_pixels_ && vertices_.size() / 3 % 2 == 1) point.x += 0.25;
  // It also reads past the end of a texture if all of a triangle's vertices are at 1.
  const auto inside = [](double value) { return static_cast<float>(std::min(saturate(value), 1 - 0x1p-20)); };
  vertices_.push_back(
      {{static_cast<float>(point.x), static_cast<float>(point.y)}, color_, {inside(uv.x), inside(uv.y)}});
}

/// Sutherland and Hodgman's method, on `polygon_`.
void SdlMesh::clip_polygon() {
  const auto keep = [&](const auto& height) {
    clipped_.clear();
    for (std::size_t i = 0; i < polygon_.size(); ++i) {
      const Vec a = polygon_[i];
      const Vec b = polygon_[i + 1 == polygon_.size() ? 0 : i + 1];
      if (height(a) >= 0) clipped_.push_back(a);
      if ((height(a) >= 0) == (height(b) >= 0)) continue;
      // Always from the inner end, so that two triangles that share the side get the same point.
      const auto [in, out] = height(a) >= 0 ? std::pair(a, b) : std::pair(b, a);
      clipped_.push_back(in + (out - in) * (height(in) / (height(in) - height(out))));
    }
    polygon_.swap(clipped_);
  };
  if (std::all_of(polygon_.begin(), polygon_.end(), [&](Vec p) { return box_.touches({p, p}); })) return;
  keep([&](Vec p) { return p.x - box_.min.x; });
  keep([&](Vec p) { return box_.max.x - p.x; });
  keep([&](Vec p) { return p.y - box_.min.y; });
  keep([&](Vec p) { return box_.max.y - p.y; });
}

void SdlMesh::add_triangle(Vec a, Vec b, Vec c) {
  polygon_.assign({a, b, c});
  add_convex();
}

void SdlMesh::add_grown(std::span<const Vec> convex, const Affine& from_world) {
  constexpr Vec offsets[] = {{0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}, {-0.5, -0.5}};
  const std::size_t count = convex.size();
  const bool is_mirrored = perp_dot(from_world.x, from_world.y) < 0;
  const auto at = [&](std::size_t i) {
    return from_world(convex[is_mirrored ? count - 1 - i % count : i % count]);
  };
  // Each side is moved to the corner of the square that is farthest out from it.
  const auto offset_for = [](Vec along) {
    return along.y >= 0 ? (along.x > 0 ? 0 : 1) : (along.x < 0 ? 2 : 3);
  };
  polygon_.clear();
  for (std::size_t i = count; i < 2 * count; ++i) {
    int offset = offset_for(at(i) - at(i - 1));
    for (const int last = offset_for(at(i + 1) - at(i));; offset = (offset + 1) % 4) {
      polygon_.push_back(at(i) + offsets[offset] * (whole_pixels_ ? 2 : 1));
      if (offset == last) break;
    }
  }
  add_convex();
}

void SdlMesh::add_convex() {
  clip_polygon();
  for (std::size_t i = 2; i < polygon_.size(); ++i) {
    for (Vec point : {polygon_[0], polygon_[i - 1], polygon_[i]}) add_vertex(point);
  }
}

void SdlMesh::add_box() {
  polygon_.assign({box_.min, {box_.max.x, box_.min.y}, box_.max, {box_.min.x, box_.max.y}});
  if (whole_pixels_) return add_trapezoids();
  for (int corner : {0, 1, 2, 0, 2, 3}) add_vertex(polygon_[corner]);
}

void SdlMesh::add_outline(std::span<const OutlinePoint> outline, const Affine& from_world) {
  if (!whole_pixels_) return add_fan(outline, from_world);
  polygon_.clear();
  for (const OutlinePoint& vertex : outline.subspan(1)) polygon_.push_back(from_world(widen(vertex.point)));
  clip_polygon();
  add_trapezoids();
}

/// A triangle that runs past its neighbour's corner is split there, so that the two share a whole side.
void SdlMesh::add_fan(std::span<const OutlinePoint> outline, const Affine& from_world) {
  const Vec eye = from_world(widen(outline[0].point));
  const auto ring = outline.subspan(1);
  const auto at = [&](std::size_t i) { return from_world(widen(ring[i % ring.size()].point)); };
  const auto inner = [&](Vec own, Vec other) {
    return dot(other - eye, own - eye) > 0 && dot(other - eye, other - eye) < dot(own - eye, own - eye)
               ? other
               : own;
  };
  for (std::size_t i = ring.size(); i < 2 * ring.size(); ++i) {
    if (ring[i % ring.size()].shadow_follows) continue;
    const Vec a = at(i);
    const Vec b = at(i + 1);
    const Vec inner_a = ring[(i - 1) % ring.size()].shadow_follows ? inner(a, at(i - 1)) : a;
    const Vec inner_b = ring[(i + 1) % ring.size()].shadow_follows ? inner(b, at(i + 2)) : b;
    add_triangle(eye, inner_a, inner_b);
    if (inner_a != a) add_triangle(inner_a, a, b);
    if (inner_b != b) add_triangle(inner_a, b, inner_b);
  }
}

/// Fills `polygon_` by the even-odd rule. Rounding keeps the order of the sides along each cut.
void SdlMesh::add_trapezoids() {
  sides_.clear();
  cuts_.clear();
  for (std::size_t i = 0; i < polygon_.size(); ++i) {
    const Vec next = polygon_[i + 1 == polygon_.size() ? 0 : i + 1];
    const Vec a{polygon_[i].x, std::round(polygon_[i].y)};
    const Vec b{next.x, std::round(next.y)};
    cuts_.push_back(a.y);
    if (a.y != b.y) sides_.push_back(a.y < b.y ? Side{a, b} : Side{b, a});
  }
  // The software renderer multiplies a triangle's area by a texel's place in 32 bits.
  const int tallest = std::max(1, 200'000 / static_cast<int>(box_.max.x - box_.min.x + 1));
  for (int y = static_cast<int>(box_.min.y) + tallest; y < box_.max.y; y += tallest) cuts_.push_back(y);
  std::sort(cuts_.begin(), cuts_.end());
  cuts_.erase(std::unique(cuts_.begin(), cuts_.end()), cuts_.end());

  for (std::size_t cut = 1; cut < cuts_.size(); ++cut) {
    const double top = cuts_[cut - 1];
    const double bottom = cuts_[cut];
    crossings_.clear();
    for (const Side& side : sides_) {
      if (side.top.y <= top && side.bottom.y >= bottom)
        crossings_.push_back({side.x_at(top), side.x_at(bottom)});
    }
    std::sort(crossings_.begin(), crossings_.end(), [](Vec a, Vec b) { return a.x + a.y < b.x + b.y; });
    for (std::size_t i = 1; i < crossings_.size(); ++i) {
      crossings_[i] = {std::max(crossings_[i].x, crossings_[i - 1].x),
                       std::max(crossings_[i].y, crossings_[i - 1].y)};
    }
    for (std::size_t i = 1; i < crossings_.size(); i += 2) {
      const Vec left = crossings_[i - 1];
      const Vec right = crossings_[i];
      for (Vec point : {Vec{left.x, top}, Vec{right.x, top}, Vec{right.y, bottom}}) add_vertex(point);
      for (Vec point : {Vec{left.x, top}, Vec{right.y, bottom}, Vec{left.y, bottom}}) add_vertex(point);
    }
  }
}

bool SdlMesh::draw(SDL_Renderer* renderer, SDL_Texture* texture, SDL_BlendMode mode) const {
  if (vertices_.empty()) return true;
  const int set = texture != nullptr ? SDL_SetTextureBlendMode(texture, mode)
                                     : SDL_SetRenderDrawBlendMode(renderer, mode);
  return set == 0 && SDL_RenderGeometry(renderer, texture, vertices_.data(),
                                        static_cast<int>(vertices_.size()), nullptr, 0) == 0;
}

}  // namespace sightline::detail::lighting
