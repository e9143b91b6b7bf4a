// A picture over part of a canvas that is mostly plain, kept as square tiles that share their values.
#pragma once

#include "lighting/math/canvas.hpp"

namespace sightline::detail::lighting {

inline constexpr int tile_side = 8;
inline constexpr int tile_area = tile_side * tile_side;

/// The tiles that hold these pixels. Tile (0, 0) starts at the canvas's first pixel.
inline PixelBox tiles_of(const PixelBox& pixels) {
  const auto up = [](int end) { return (end + tile_side - 1) / tile_side; };
  return pixels.empty() ? PixelBox{} : PixelBox{pixels.x0 / 8, pixels.y0 / 8, up(pixels.x1), up(pixels.y1)};
}

inline Bounds pixels_of(const PixelBox& tiles) {
  return {tiles.bounds().min * tile_side, tiles.bounds().max * tile_side};
}

/// Each tile is a code: twice the number of a block of `tile_area` values, column by column. If the code is
/// odd, that block is red and the next two are green and blue. If it is even, the one block serves all three.
template <class Value>
struct TileImage {
  static constexpr std::uint32_t zero = 0;  ///< The code of the first block, which is all 0.
  static constexpr std::uint32_t full = 2;  ///< Of the second, which is all `one`.
  static constexpr Value one = sizeof(Value) == 1 ? 255 : 1;

  PixelBox box;  ///< In tiles.
  std::vector<std::uint32_t> codes;
  std::vector<Value> values;  ///< It may be longer than the blocks in use.
  std::uint32_t blocks = 0;

  void reset(const PixelBox& tiles, std::uint32_t code) {
    box = tiles;
    codes.assign(static_cast<std::size_t>(columns()) * (box.y1 - box.y0), code);
    if (values.empty()) values.resize(tile_area);
    if (values.size() == tile_area) values.resize(2 * tile_area, one);
    blocks = 2;
  }
  void add_blocks(std::uint32_t more) {
    blocks += more;
    if (values.size() / tile_area < blocks) values.resize(blocks * std::size_t{tile_area} * 3 / 2);
  }
  /// Makes room for one block, or for three, and returns their code. It moves the others in memory.
  std::uint32_t add(bool in_color) {
    const std::uint32_t code = 2 * blocks + (in_color ? 1 : 0);
    add_blocks(in_color ? 3 : 1);
    return code;
  }

  /// Adds an image with the same columns, which starts where this one ends.
  void append_rows(const TileImage& below) {
    const std::uint32_t shift = 2 * (blocks - 2);
    for (std::uint32_t own : below.codes) codes.push_back(own > full ? own + shift : own);
    const std::size_t end = blocks * std::size_t{tile_area};
    add_blocks(below.blocks - 2);
    std::copy_n(below.values.begin() + 2 * tile_area, (below.blocks - 2) * tile_area, values.begin() + end);
    box.y1 = below.box.y1;
  }

  int columns() const { return box.x1 - box.x0; }
  std::size_t index(int x, int y) const { return (y - box.y0) * columns() + (x - box.x0); }
  std::uint32_t& code(int x, int y) { return codes[index(x, y)]; }
  std::uint32_t code(int x, int y) const { return codes[index(x, y)]; }
  Value* block(std::uint32_t of, std::uint32_t channel = 0) {
    return &values[(of / 2 + of % 2 * channel) * std::size_t{tile_area}];
  }
  const Value* block(std::uint32_t of, std::uint32_t channel = 0) const {
    return &values[(of / 2 + of % 2 * channel) * std::size_t{tile_area}];
  }
};

/// Fractions from 0 to 255.
using ByteTiles = TileImage<std::uint8_t>;

/// The code of a tile with these columns. It adds a block unless the tile is all dark or all lit.
inline std::uint32_t add_grey(ByteTiles& image, const std::uint64_t (&columns)[tile_side]) {
  std::uint64_t any = 0;
  std::uint64_t every = ~any;
  for (std::uint64_t column : columns) {
    any |= column;
    every &= column;
  }
  if (any == 0 || ~every == 0) return any == 0 ? ByteTiles::zero : ByteTiles::full;
  const std::uint32_t code = image.add(false);
  std::memcpy(image.block(code), columns, sizeof columns);
  return code;
}

}  // namespace sightline::detail::lighting
