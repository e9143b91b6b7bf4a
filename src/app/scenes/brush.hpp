// Flat shapes for drawing the built-in scenes' art, and a sheet that collects such drawings as sprites.
#pragma once

#include <functional>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>

#include "app/paint/drawing.hpp"
#include "app/paint/uprights.hpp"

namespace sightline::app {

/// A colour made lighter and warmer above a `shade` of 1, or darker and cooler below it.
glm::vec4 tone(std::uint32_t hex, float shade = 1, float alpha = 1);

/// Adds to a Drawing. Everything is in world units, even the width of a line.
class Brush {
 public:
  explicit Brush(Drawing& drawing) : drawing_(drawing) {}

  /// What is drawn from now on is shifted by this much.
  void move_origin(glm::vec2 origin) { origin_ = origin; }

  void polygon(std::span<const glm::vec2> points, glm::vec4 color);
  void polygon(std::initializer_list<glm::vec2> points, glm::vec4 color) {
    polygon(std::span(points.begin(), points.size()), color);
  }
  void box(glm::vec2 low, glm::vec2 high, glm::vec4 color);
  void oval(glm::vec2 center, glm::vec2 radii, glm::vec4 color, float rotation = 0);
  void disc(glm::vec2 center, float radius, glm::vec4 color) { oval(center, glm::vec2(radius), color); }
  void line(glm::vec2 from, glm::vec2 to, float width, glm::vec4 color);
  /// A box whose top is a half circle.
  void arch(glm::vec2 low, glm::vec2 high, glm::vec4 color);
  /// Rows of stones or bricks of about `size`, with mortar between.
  void masonry(const Rect& area, glm::vec2 size, std::uint32_t color);
  /// A clump of leaves, lighter toward its top.
  void foliage(glm::vec2 center, float radius, std::uint32_t color, int seed);

  /// Around all that has been drawn.
  Rect bounds() const { return bounds_.value_or(Rect()); }

 private:
  Drawing& drawing_;
  glm::vec2 origin_{0, 0};
  std::optional<Rect> bounds_;
};

/// Named sprites in one bitmap, for Texture::cutouts.
class CutoutSheet {
 public:
  /// In texels, two to a world unit. Powers of two, so that the edges of texels are exact as fractions of it.
  explicit CutoutSheet(glm::ivec2 size) { bitmap_.reset(size); }

  /// `draw` draws it about its origin. With `inked`, it gets a darker rim and a little grain.
  void add(const std::string& name, const std::function<void(Brush&)>& draw, bool inked = true);
  /// Null if there is none of that name.
  const Cutout* find(const std::string& name) const;
  const Bitmap& bitmap() const { return bitmap_; }

 private:
  Bitmap bitmap_;
  std::map<std::string, Cutout> cutouts_;
  glm::ivec2 next_{0, 0};  // Sprites are laid in rows. This is the top left of the free part of the last row.
  int row_height_ = 0;
};

}  // namespace sightline::app
