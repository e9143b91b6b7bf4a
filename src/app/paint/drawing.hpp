// A list of things to paint, in world units. The program paints its backdrops and overlays on the CPU, so
// that they are the same on every back end, and keeps the result until the view or the list changes.
#pragma once

#include <array>
#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <span>
#include <vector>

#include "app/common/shapes.hpp"
#include "app/paint/bitmap.hpp"
#include "app/paint/framing.hpp"
#include "sightline/light.hpp"

namespace sightline::app {

class ThreadPool;

/// What a surface is made of. `normal` and `emissive` are empty, or as large as `color`.
struct Swatch {
  Bitmap color;
  Bitmap normal;  ///< 128 is level; red grows toward the bitmap's right, and green toward its top.
  Bitmap emissive;
  bool smooth = true;  ///< Enlarged by blending texels, rather than as squares.
};

/// A parallelogram: the bitmap's top left corner, and its top and left sides.
struct Placement {
  glm::vec2 origin{0, 0};
  glm::vec2 across{1, 0};
  glm::vec2 down{0, 1};

  /// An upright square.
  static Placement around(glm::vec2 center, float radius) {
    return {center - radius, {2 * radius, 0}, {0, 2 * radius}};
  }
};

struct Pen {
  glm::vec4 color{1, 1, 1, 1};
  float pixels = 1;  ///< The line is this wide on screen, plus `width`, plus `fade` to each side.
  float fade = 0;    ///< The distance, in world units, over which it fades out.
  float width = 0;   ///< In world units.
};

/// Swatches are held by address, and must outlive the drawing.
class Drawing {
 public:
  bool empty() const { return marks_.empty(); }
  /// Whether any of its swatches has normals or an emissive bitmap.
  bool has_relief() const;

  /// Fills by the even-odd rule. `edges` form closed rings.
  void fill(std::span<const Segment> edges, glm::vec4 color);
  /// Likewise with a swatch that repeats; one copy of it lies at `tile`.
  void fill(std::span<const Segment> edges, const Swatch& swatch, const Placement& tile,
            glm::vec4 tint = glm::vec4(1));
  /// Lines with round ends. Where they overlap they are no stronger. A segment of no length is a dot.
  void stroke(std::span<const Segment> segments, const Pen& pen);
  void dot(glm::vec2 point, const Pen& pen) { stroke(std::array{Segment{point, point}}, pen); }
  /// One copy of a swatch, or of the texels in `source`. Stamps that share a side leave no seam.
  void stamp(const Swatch& swatch, const Placement& place, glm::vec4 tint = glm::vec4(1));
  void stamp(const Swatch& swatch, const Rect& source, const Placement& place, glm::vec4 tint);

  /// Paints over `out`, whose bitmaps are each empty or of the view's size.
  void paint(const Framing& view, ThreadPool& threads, Swatch& out) const;

 private:
  class Strip;
  enum class Kind : std::uint8_t { fill, stroke, stamp };
  struct Mark {
    Kind kind = Kind::fill;
    Rect box{};
    std::uint32_t first = 0;  // In `segments_`.
    std::uint32_t count = 0;
    Pen pen{};  // Its colour tints the swatch, if there is one.
    const Swatch* swatch = nullptr;
    Rect source{};
    Placement place{};
  };

  void add(Mark mark, std::span<const Segment> segments);

  std::vector<Mark> marks_;
  std::vector<Segment> segments_;
};

inline glm::vec4 rgba(std::uint32_t hex, float alpha = 1) { return {rgb(hex), alpha}; }

}  // namespace sightline::app
