// Keeps a slice of air to its own side of each thin wall, though its texels are several pixels wide.
//
// A texel that a wall touches holds the light of both sides, so it takes that of its neighbours on the side
// where its centre is. And where a wall passes between two texels of a row, they are not blended: each pixel
// takes the one on its own side.
#pragma once

#include "lighting/frame/wall_pixels.hpp"

namespace sightline::detail::lighting {

/// Column by column. Each is its red rows, then its green, and then its blue.
struct AirTexels {
  int width = 0;
  std::ptrdiff_t stride = 0;  ///< The rows that a channel has room for.
  std::vector<float> values;

  void resize(int columns, int rows) {
    width = columns;
    stride = rows;
    values.resize(std::size_t{3} * columns * rows);
  }
  float* column(std::ptrdiff_t x) { return values.data() + 3 * x * stride; }
  Color at(int x, int y) { return {column(x)[y], column(x)[stride + y], column(x)[2 * stride + y]}; }
};

struct Rows {
  int first;
  int end;
};

/// Where walls pass between a texel's centre and that of the next in its row.
struct AirCut {
  int column;
  int row;
  glm::vec2 between;           ///< The parts of the way at which the first and the last of them do.
  std::array<Color, 2> sides;  ///< The light of the two.
};

class WallCuts {
 public:
  /// Finds the opaque walls, of any height, that the texels of a canvas may reach across. `lights` shine on
  /// it.
  void find(const Field& field, std::span<const std::size_t> lights, const Canvas& canvas);
  /// Mends some rows of the slice at that height, and appends their cuts.
  void keep_apart(float height, Rows rows, AirTexels& slice, std::vector<AirCut>& out);

 private:
  enum Flag : std::uint8_t { touched = 1, walled_right = 2, walled_below = 4 };

  struct PlacedWall {
    Vec from;  // In texels from the first one's centre.
    Vec to;
    float bottom;
    float top;
  };

  void mark_walls(float height);
  void mark(const PlacedWall& wall);
  void raise(int x, int y, Flag flag);
  std::size_t index(int x, int y) const { return static_cast<std::size_t>(x) * size_.y + y; }

  glm::ivec2 size_{0, 0};
  std::vector<Wall> found_;
  std::vector<ShapeId> solids_;
  std::vector<ShapeId> holders_;
  std::vector<PlacedWall> walls_;
  Interval marked_heights_{0, 0};    // The flags are right from the first of these up to the second.
  std::vector<std::uint8_t> flags_;  // For each texel, like the next.
  std::vector<glm::vec2> between_;
  std::vector<glm::ivec2> flagged_;
  std::vector<std::uint8_t> ranks_;  // 0 for a texel that no wall touches, and else when it has been mended.
};

}  // namespace sightline::detail::lighting
