// Hard shadows on the CPU, as a font rasteriser fills a glyph: each edge of the polygon adds to each row how
// the covered area changes from one pixel to the next, and a running sum along the row gives the exact
// coverage.
#pragma once

#include <bit>
#include <span>
#include <vector>

#include "lighting/canvas.hpp"
#include "sightline/polygon.hpp"

namespace sightline::detail::lighting {

/// The picture is made a band of rows at a time, so that its floats stay in the cache.
inline constexpr int band_rows = 16;

struct OutlinePoint {
  glm::vec2 point;
  bool shadow_follows;  ///< Whether the edge to the next vertex is in line with the eye.
};

/// An edge on a canvas.
struct PlacedEdge {
  float x;  ///< At its top.
  float top;
  float bottom;
  float slope;  ///< Of x against y.
  float left;
  float right;
  float sign;   ///< 1 if the polygon is to its right, -1 if to its left.
  bool shadow;  ///< Whether it is in line with the eye.
};

/// Appends the eye, and then the vertices.
void append_outline(const VisibilityPolygon& polygon, std::vector<OutlinePoint>& out);

/// Replaces `out` with the edges of one outline, or of none, pressed into `box`.
void place(std::span<const OutlinePoint> outline, const Canvas& canvas, const PixelBox& box,
           std::vector<PlacedEdge>& out);

/// Which of a light's edges or slivers touch each band.
class BandIndex {
 public:
  void reset(const PixelBox& box, std::size_t items) {
    first_band_ = box.y0 / band_rows;
    words_ = items / 64 + 1;
    bits_.assign((box.y1 / band_rows - first_band_ + 1) * words_, 0);
  }
  /// The rows are in the box.
  void add(std::size_t item, int first_row, int last_row) {
    for (int band = first_row / band_rows; band <= last_row / band_rows; ++band) {
      bits_[(band - first_band_) * words_ + item / 64] |= std::uint64_t{1} << item % 64;
    }
  }
  /// The band starts at row y0, and touches the box.
  template <class Visit>
  void for_each(int y0, const Visit& visit) const {
    for (std::size_t word = 0; word < words_; ++word) {
      for (std::uint64_t bits = bits_[(y0 / band_rows - first_band_) * words_ + word]; bits != 0;
           bits &= bits - 1) {
        visit(word * 64 + std::countr_zero(bits));
      }
    }
  }

 private:
  int first_band_ = 0;
  std::size_t words_ = 0;
  std::vector<std::uint64_t> bits_;
};

}  // namespace sightline::detail::lighting
