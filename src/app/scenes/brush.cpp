#include "app/scenes/brush.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>

#include "app/common/thread_pool.hpp"
#include "app/paint/bake.hpp"

namespace sightline::app {
namespace {

constexpr float sheet_texels_per_unit = 2;

/// The texel, with grain, and darker if it is near the rim of the picture.
Pixel inked_texel(const Bitmap& picture, int x, int y) {
  const Pixel texel = picture.at(x, y);
  if (texel.a == 0) return texel;
  const float solid = float(std::min({picture.at(x - 1, y).a, picture.at(x + 1, y).a, picture.at(x, y - 1).a,
                                      picture.at(x, y + 1).a})) /
                      255;
  const float shade = (0.7F + 0.3F * solid) * (0.95F + 0.07F * noise(glm::vec2(x, y), 4));
  return {glm::min(glm::vec3(texel) * shade, 255.0F), texel.a};
}

}  // namespace

glm::vec4 tone(std::uint32_t hex, float shade, float alpha) {
  return {glm::min(rgb(hex) * (1.0F + (shade - 1) * Color(1.15F, 1, 0.7F)), 1.0F), alpha};
}

void Brush::polygon(std::span<const glm::vec2> points, glm::vec4 color) {
  std::vector<Segment> sides = sides_of(points);
  for (Segment& side : sides) side = {side.from + origin_, side.to + origin_};
  bounds_ = bounds_ ? enclose(*bounds_, box_of(sides)) : box_of(sides);
  drawing_.fill(sides, color);
}

void Brush::box(glm::vec2 low, glm::vec2 high, glm::vec4 color) {
  polygon({low, {high.x, low.y}, high, {low.x, high.y}}, color);
}

void Brush::oval(glm::vec2 center, glm::vec2 radii, glm::vec4 color, float rotation) {
  std::vector<glm::vec2> points = regular_polygon({0, 0}, 1, std::clamp(int(radii.x + radii.y) + 8, 8, 48));
  const glm::vec2 across = heading(rotation);
  for (glm::vec2& point : points)
    point = center + across * (point.x * radii.x) + glm::vec2(-across.y, across.x) * (point.y * radii.y);
  polygon(points, color);
}

void Brush::line(glm::vec2 from, glm::vec2 to, float width, glm::vec4 color) {
  if (from == to) return;
  const glm::vec2 side = glm::normalize(glm::vec2(from.y - to.y, to.x - from.x)) * (width / 2);
  polygon({from - side, to - side, to + side, from + side}, color);
}

void Brush::arch(glm::vec2 low, glm::vec2 high, glm::vec4 color) {
  const float radius = (high.x - low.x) / 2;
  std::vector<glm::vec2> points{high, {low.x, high.y}};
  for (int i = 12; i <= 24; ++i) points.push_back(low + radius + radius * heading(full_turn * float(i) / 24));
  polygon(points, color);
}

void Brush::masonry(const Rect& area, glm::vec2 size, std::uint32_t color) {
  box(area.min, area.max, tone(color, 0.74F));
  const glm::ivec2 count = glm::ceil((area.max - area.min) / size);
  for (int row = 0; row < count.y; ++row) {
    for (int column = 0; column <= count.x; ++column) {
      const glm::vec2 corner = area.min + size * glm::vec2(float(column) - 0.5F * float(row % 2), row);
      const glm::vec2 low = glm::max(corner, area.min);
      const glm::vec2 high = glm::min(corner + size - 0.5F, area.max);
      if (low.x >= high.x || low.y >= high.y) continue;
      const float shade = 0.88F + 0.18F * chance(row, column, int(area.min.x));
      box(low, high, tone(color, shade));
      box(low, {high.x, low.y + 0.5F}, tone(color, shade + 0.08F));
    }
  }
}

void Brush::foliage(glm::vec2 center, float radius, std::uint32_t color, int seed) {
  disc(center, radius * 0.92F, tone(color, 0.7F));
  const int leaves = int(radius * radius * 0.9F) + 10;
  for (int i = 0; i < leaves; ++i) {
    const glm::vec2 at = heading(float(i) * 2.4F) * std::sqrt(1 - float(i) / float(leaves));
    const float light = std::round(2.2F * (chance(i, seed) * 0.55F - at.y * 0.85F)) / 2.2F;
    oval(center + at * (radius - 0.6F), {2.1F, 1.3F}, tone(color, 0.86F + 0.27F * light),
         at.x * 0.8F + chance(i, seed, 1) - 0.5F);
  }
}

void CutoutSheet::add(const std::string& name, const std::function<void(Brush&)>& draw, bool inked) {
  Drawing drawing;
  Brush brush(drawing);
  draw(brush);
  // A clear margin keeps a sprite from blending with its neighbours.
  const glm::vec2 extent =
      glm::ceil((brush.bounds().max - brush.bounds().min + 3.0F) / cutout_step) * cutout_step;
  const glm::vec2 corner = glm::round(center_of(brush.bounds()) - extent / 2.0F);
  const Rect box(corner, corner + extent);
  const glm::ivec2 size((box.max - box.min) * sheet_texels_per_unit);
  Swatch picture;
  picture.color.reset(size);
  ThreadPool alone(1);
  drawing.paint({center_of(box), sheet_texels_per_unit, size}, alone, picture);

  if (next_.x + size.x > bitmap_.size.x) next_ = {0, next_.y + std::exchange(row_height_, 0)};
  assert(size.x <= bitmap_.size.x && next_.y + size.y <= bitmap_.size.y);
  for (int y = 1; y < size.y - 1; ++y) {
    for (int x = 1; x < size.x - 1; ++x)
      bitmap_.at(next_.x + x, next_.y + y) =
          inked ? inked_texel(picture.color, x, y) : picture.color.at(x, y);
  }
  const glm::vec2 whole(bitmap_.size);
  cutouts_[name] = {{glm::vec2(next_) / whole, glm::vec2(next_ + size) / whole}, box};
  next_.x += size.x;
  row_height_ = std::max(row_height_, size.y);
}

const Cutout* CutoutSheet::find(const std::string& name) const {
  const auto found = cutouts_.find(name);
  return found == cutouts_.end() ? nullptr : &found->second;
}

}  // namespace sightline::app
