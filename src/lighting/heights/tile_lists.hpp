// Which pieces of shadow touch each tile of a canvas, and how much light they take from its pixels.
//
// Most tiles are wholly inside a piece or touch none, and cost nothing more. The rest list their pieces, each
// with just the bounds that cross the tile.
#pragma once

#include "lighting/heights/disc_masks.hpp"
#include "lighting/heights/pieces.hpp"

namespace sightline::detail::lighting {

struct TileEntry {
  std::uint32_t next;
  std::uint32_t piece;
  std::uint32_t crossing;  ///< A bit for each of the piece's bounds that may not hold throughout the tile.
};

struct AddedPiece {
  const PieceBound* bounds;
  std::uint32_t crossing;
  int masks;  ///< One for each bound that crosses the tile, and perhaps one more for a footprint.
};

/// Scratch memory for one thread, and one surface at a time.
struct TileLists {
  // A tile's head is one of these, or the number of its latest entry.
  static constexpr std::uint32_t clear = 0;
  static constexpr std::uint32_t dark = 1;
  static constexpr std::uint32_t unwanted = 2;

  /// `usable` has the points of the disc that shine. All tiles start clear.
  void start(const PixelBox& tiles, DiscMask usable_points);
  std::uint32_t& head(int x, int y) { return heads[(y - box.y0) * (box.x1 - box.x0) + (x - box.x0)]; }
  std::uint32_t head(int x, int y) const { return heads[(y - box.y0) * (box.x1 - box.x0) + (x - box.x0)]; }

  /// Lists the pieces that have been added since the last call. Those that stop light must come first, and
  /// those that are flat last. Returns false once every tile is dark.
  bool add_new(const PieceList& list);
  /// Draws `live` in round the tiles that have entries. Returns whether any has.
  bool shrink_to_listed();
  /// Takes from the image what the pieces stop, times `weight` if that is given. It holds all the tiles.
  void subtract(const PieceList& list, const ByteTiles* weight, bool is_floor, ByteTiles& image);

  PixelBox box;
  PixelBox live;  ///< Holds the tiles that may still be lit.
  DiscMask usable{};
  std::vector<std::uint32_t> heads;
  std::vector<TileEntry> entries;
  // For the tile in hand, under a soft light: each bound's masks, and the pieces that they belong to.
  std::vector<std::array<std::int32_t, tile_area>> mask_numbers;
  std::vector<AddedPiece> added;
  std::array<float, tile_area> open_if_flat{};  ///< The part of the disc that flat shapes alone would leave.
  std::size_t listed = 0;                       ///< Of the pieces.
  std::size_t next_review = 0;   ///< With so many entries, tiles that have gone dark are looked for.
  std::size_t tiles_worked = 0;  ///< How many have ever been worked out pixel by pixel.
};

}  // namespace sightline::detail::lighting
