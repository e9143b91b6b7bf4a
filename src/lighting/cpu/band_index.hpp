// A light's edges and slivers, laid out so that a kernel finds where eight of them cross a band at once.
#pragma once

#include <vector>

#include "lighting/frame/prepared_frame.hpp"

namespace sightline::detail::lighting {

/// How an edge is smoothed. Each is a float, since a kernel compares it with others.
namespace edge_kind {
/// It is upright, or out of the light's range and so may as well be.
inline constexpr float upright = 0;
/// By the exact area that it covers of each pixel.
inline constexpr float exact = 1;
/// With a ramp a pixel wide. Where penumbras start from an edge, it must be smoothed as their slivers' sides
/// are, or it would show through as a dotted line.
inline constexpr float ramp = 2;
}  // namespace edge_kind

/// The fields of PlacedEdge. A lane to spare has its bottom at 0.
struct EdgeBlock {
  using Lanes = float[most_lanes];
  Lanes x, top, bottom, slope, left, right, sign, kind;
};

/// What bounds some PlacedSlivers. A lane to spare has its bottom at 0.
struct SliverBlock {
  using Lanes = float[most_lanes];
  Lanes top, bottom, left, right;
  Lanes origin_x, origin_y;
  /// The two sides as RowBounds, moved out as far as they are smoothed.
  Lanes slope[2], at_origin[2], side[2];
  /// Negative in the pixels that the end cuts, and never so if the end is out of range.
  Lanes end_x, end_y, end_at_origin;
  Lanes apex_y;  ///< Far away if the apex is off the canvas.
};

class BandIndex {
 public:
  /// With `exact_sides`, no side of a penumbra is smoothed with a ramp. That is slower, and is for pixel art,
  /// in which each texel is large enough to show the difference.
  void reset(const PlacedLight& light, bool exact_sides);

  /// Whether the light may have anything to draw in these rows.
  bool touches(int y0, int y1) const { return std::max(y0, y0_) < std::min(y1, y1_); }
  bool exact_sides() const { return exact_sides_; }
  std::span<const EdgeBlock> edges() const { return edges_; }
  std::span<const SliverBlock> slivers() const { return slivers_; }

 private:
  int y0_ = 0;
  int y1_ = 0;
  bool exact_sides_ = false;
  std::vector<EdgeBlock> edges_;
  std::vector<SliverBlock> slivers_;
};

}  // namespace sightline::detail::lighting
