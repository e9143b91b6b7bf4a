// Finds which of many boxes touch a given one.
#pragma once

#include <cstdint>
#include <vector>

#include "lighting/math/bounds.hpp"

namespace sightline::detail::lighting {

/// Lists each box in the squares of a grid that it touches. Any number of threads may search it.
class BoxGrid {
 public:
  /// Starts again, for boxes that lie within `area`, which is not empty.
  void reset(const Bounds& area);
  /// Boxes are numbered from 0.
  void add(const Bounds& box) { boxes_.push_back({box, {}}); }
  /// Call it after the last `add`. It makes about one square for each box, and at most 16 entries for each.
  void finish();

  /// The side of a square.
  double spacing() const { return 1 / scale_; }

  /// Calls `visit(number)` once for each box that touches this one.
  template <class Visit>
  void for_each(const Bounds& box, const Visit& visit) const {
    const Squares wanted = squares_of(box);
    for (int y = wanted.y0; y <= wanted.y1; ++y) {
      for (int x = wanted.x0; x <= wanted.x1; ++x) {
        const std::size_t square = static_cast<std::size_t>(y) * columns_ + x;
        for (std::uint32_t i = starts_[square]; i < starts_[square + 1]; ++i) {
          const Item& item = boxes_[entries_[i]];
          // Of the squares that the two boxes share, only the first counts.
          const bool first =
              std::max(item.squares.x0, wanted.x0) == x && std::max(item.squares.y0, wanted.y0) == y;
          if (first && item.box.touches(box)) visit(entries_[i]);
        }
      }
    }
  }

 private:
  /// Both ends count.
  struct Squares {
    int x0;
    int y0;
    int x1;
    int y1;
  };
  struct Item {
    Bounds box;
    Squares squares;
  };

  Squares squares_of(const Bounds& box) const {
    const auto fit = [&](double offset, int count) {
      return static_cast<int>(std::min(std::max(offset * scale_, 0.0), count - 1.0));
    };
    return {fit(box.min.x - area_.min.x, columns_), fit(box.min.y - area_.min.y, rows_),
            fit(box.max.x - area_.min.x, columns_), fit(box.max.y - area_.min.y, rows_)};
  }

  Bounds area_;
  double scale_ = 1;
  int columns_ = 1;
  int rows_ = 1;
  std::vector<Item> boxes_;
  std::vector<std::uint32_t> starts_;  // Where each square's entries start.
  std::vector<std::uint32_t> entries_;
};

}  // namespace sightline::detail::lighting
