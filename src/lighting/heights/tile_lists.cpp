#include "lighting/heights/tile_lists.hpp"

#include <utility>

#include "lighting/math/tasks.hpp"

#define SIGHTLINE_KERNELS "lighting/heights/tile_kernels.inl"
#include "lighting/math/compile_kernels.inl"

namespace sightline::detail::lighting {

void TileLists::start(const PixelBox& tiles, DiscMask usable_points) {
  box = live = tiles;
  usable = usable_points;
  heads.assign(static_cast<std::size_t>(box.x1 - box.x0) * (box.y1 - box.y0), clear);
  entries.resize(unwanted + 1);
  listed = 0;
  next_review = 4 * heads.size() + 64;
}

bool TileLists::add_new(const PieceList& list) {
  const auto list_piece = SIGHTLINE_FASTEST(list_piece);
  for (; listed < list.pieces().size() && !live.empty(); ++listed) {
    list_piece(list, static_cast<std::uint32_t>(listed), *this);
    // Among many walls, most shadows fall on tiles that several others have darkened between them.
    if (entries.size() > next_review && list.pieces()[listed].kind == PieceKind::stops) {
      SIGHTLINE_FASTEST(find_dark_tiles)(list, *this);
      next_review = entries.size() * 3 / 2;
    }
  }
  return !live.empty();
}

bool TileLists::shrink_to_listed() {
  PixelBox found{box.x1, box.y1, 0, 0};
  for (int y = live.y0; y < live.y1; ++y) {
    for (int x = live.x0; x < live.x1; ++x) {
      if (head(x, y) > unwanted) found.add(x, y);
    }
  }
  live = found;
  return !live.empty();
}

void TileLists::subtract(const PieceList& list, const ByteTiles* weight, bool is_floor, ByteTiles& image) {
  SIGHTLINE_FASTEST(subtract_tiles)(list, *this, weight, is_floor, image);
}

}  // namespace sightline::detail::lighting
