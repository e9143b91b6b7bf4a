// Reading a swatch's texels for a Drawing.
#pragma once

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat2x2.hpp>
#include <glm/matrix.hpp>

#include "app/paint/drawing.hpp"

namespace sightline::app {

inline int floor_within(double value, int low, int high) {
  return static_cast<int>(std::clamp<double>(std::floor(value), low, high));
}

/// Reads a swatch at screen positions.
class Sampler {
 public:
  Sampler(const Swatch& swatch, const Rect& source, const Placement& place, const Framing& view, bool repeat)
      : low_(source.min), size_(source.max - source.min), repeat_(repeat) {
    const glm::dmat2 sides(view.screen_step(place.across), view.screen_step(place.down));
    to_texel_ = glm::inverse(glm::dmat2(sides[0] / double(size_.x), sides[1] / double(size_.y)));
    origin_ = view.to_screen(place.origin);
    const auto way = [&](int side) {
      return glm::vec2(glm::normalize(sides[side] / glm::dvec2(1, view.tilt.camera.squash)));
    };
    turn_ = glm::mat2(way(0) * glm::vec2(1, -1), way(1) * glm::vec2(-1, 1));
    const double texels = std::max(glm::length(to_texel_[0]), glm::length(to_texel_[1]));
    taps_ = floor_within(texels + 0.7, 1, 4);
    blend_ = swatch.smooth && taps_ == 1;
  }

  /// Where the centre of a pixel falls in the source.
  glm::vec2 locate(int x, int y) const { return to_texel_ * (glm::dvec2(x + 0.5, y + 0.5) - origin_); }

  /// The margin closes seams between neighbours whose shared side runs through pixel centres.
  bool covers(glm::vec2 at) const {
    constexpr float margin = 1e-3F;
    return at.x >= -margin && at.y >= -margin && at.x <= float(size_.x) + margin &&
           at.y <= float(size_.y) + margin;
  }

  /// 0 to 255, weighted by alpha so that clear texels lend no colour.
  glm::vec4 read(const Bitmap& bitmap, glm::vec2 at) const {
    glm::vec4 sum(0);
    const auto add = [&](glm::ivec2 cell, float weight) {
      const glm::vec4 texel(bitmap.at(low_.x + fold(cell.x, size_.x), low_.y + fold(cell.y, size_.y)));
      sum += glm::vec4(texel.r, texel.g, texel.b, 1) * (texel.a * weight);
    };
    if (blend_) {
      const glm::ivec2 cell = cell_of(at - 0.5F);
      const glm::vec2 part = at - 0.5F - glm::vec2(cell);
      add(cell, (1 - part.x) * (1 - part.y));
      add({cell.x + 1, cell.y}, part.x * (1 - part.y));
      add({cell.x, cell.y + 1}, (1 - part.x) * part.y);
      add(cell + 1, part.x * part.y);
    } else {
      const float step = 1.0F / float(taps_);
      for (int y = 0; y < taps_; ++y) {
        for (int x = 0; x < taps_; ++x) {
          add(cell_of(at + glm::mat2(to_texel_) * ((glm::vec2(x, y) + 0.5F) * step - 0.5F)), step * step);
        }
      }
    }
    return sum.a > 0 ? glm::vec4(glm::vec3(sum) / sum.a, sum.a) : sum;
  }

  /// A normal of the swatch, as it points on screen.
  glm::vec3 turn(glm::vec3 normal) const { return {turn_ * (glm::vec2(normal) - 128.0F) + 128.0F, normal.z}; }

 private:
  static glm::ivec2 cell_of(glm::vec2 at) {
    const glm::ivec2 cut(glm::clamp(at, -1e9F, 1e9F));
    return {cut.x - int(at.x < float(cut.x)), cut.y - int(at.y < float(cut.y))};
  }
  int fold(int cell, int size) const {
    if (cell >= 0 && cell < size) return cell;
    if (!repeat_) return std::clamp(cell, 0, size - 1);
    cell %= size;
    return cell < 0 ? cell + size : cell;
  }

  glm::ivec2 low_;
  glm::ivec2 size_;
  bool repeat_;
  glm::dmat2 to_texel_;
  glm::dvec2 origin_;
  glm::mat2 turn_;
  int taps_;
  bool blend_;
};

}  // namespace sightline::app
