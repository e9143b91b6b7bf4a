// The picture is made a band of rows at a time, so that its floats stay in the cache.
#pragma once

#include "lighting/frame/prepared_frame.hpp"

namespace sightline::detail::lighting {

inline constexpr int band_rows = tile_side;

/// A band is stored column by column, so that one vector holds a column. Edges and slivers write how a
/// light's `share` changes from each column to the next. Summing those steps from left to right is then one
/// addition a column, with no shuffles and no loop over rows. Only finished pixels are turned into rows.
struct Band {
  /// The columns that are kept for so many pixels: whole tiles, and one more that edges spill into.
  static std::ptrdiff_t columns_for(int width) { return (width + 2 * tile_side - 1) / tile_side * tile_side; }

  float* steps;  ///< `band_rows` floats a column. All zero between lights.
  float* sums;   ///< Three times as many: red, green and blue, without the ambient. All zero between bands.
  float* sight;  ///< The sum of the viewers', which may be above 1.
  float* known;  ///< How much of each pixel the wall faces see or remember. All zero between bands.
  float* spare;  ///< Like the sums, for what must be drawn by itself. All zero between uses.
  /// Like the sums: the air, or the ways to the lights times their brightness. All zero between bands.
  float* extra;
  int width;
  int y0;       ///< The row that comes first.
  int low = 0;  ///< Steps may be other than zero from this column up to, but not including, `high`.
  int high = 0;

  /// The same band, with other memory for its sums.
  Band into(float* other) const {
    Band copy = *this;
    copy.sums = other;
    return copy;
  }
  std::ptrdiff_t sum_count() const { return 3 * columns_for(width) * band_rows; }
  float* sum(std::ptrdiff_t column, std::ptrdiff_t channel = 0) const {
    return sums + (3 * column + channel) * band_rows;
  }
};

// An item's first row, and the one after its last.
inline std::pair<int, int> rows_of(const PlacedLight& one) { return {one.lamp.box.y0, one.lamp.box.y1}; }
inline std::pair<int, int> rows_of(const PlacedFace& one) { return {one.box.y0, one.box.y1}; }
inline std::pair<int, int> rows_of(const GlowTriangle& one) {
  return {static_cast<int>(one.corners[0].y + 0.499F), static_cast<int>(one.corners[2].y + 0.501F)};
}

/// For each band, the items of a list that touch it.
template <class Item>
class BandLists {
 public:
  /// The items must outlast their use here.
  void reset(std::span<const Item> items, int height) {
    grow(lists_, static_cast<std::size_t>(height) / band_rows + 1);
    for (std::vector<const Item*>& list : lists_) {
      list.clear();
      // So that items may move between bands with no allocation.
      if (list.capacity() < items.size() / 16) list.reserve(items.size() / 4);
    }
    for (const Item& item : items) {
      const auto [first, end] = rows_of(item);
      for (int y = std::max(first, 0); y < std::min(end, height); y = (y | (band_rows - 1)) + 1)
        lists_[y / band_rows].push_back(&item);
    }
  }
  std::span<const Item* const> in(const Band& band) const { return lists_[band.y0 / band_rows]; }

 private:
  std::vector<std::vector<const Item*>> lists_;
};

struct FrameIndex {
  BandLists<PlacedLight> lights;
  BandLists<PlacedLight> viewers;
  BandLists<GlowTriangle> glow_floor;
  BandLists<GlowTriangle> glow_edges;
  BandLists<PlacedFace> faces;
  BandLists<GlowTriangle> wall_pixels;
  BandLists<GlowTriangle> wall_texels;
  BandLists<PlacedLight> night_sights;
};

}  // namespace sightline::detail::lighting
