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
  void add(const Bounds& box) { boxes_.push_back(box); }
  /// Call it after the last `add`. It makes about one square for each box, and at most 16 entries for each.
  void finish();

  /// The side of a square.
  double spacing() const { return 1 / scale_; }

  /// Calls `visit(number)` once for each box that touches this one.
  template <class Visit>
  void for_each(const Bounds& box, const Visit& visit) const {
    const Squares wanted = squares_of(box);
    for (int y = wanted.y0; y <= wanted.y1; ++y) {
      const std::uint32_t* const row = &starts_[static_cast<std::size_t>(y) * columns_];
      const std::uint32_t second_square = row[wanted.x0 + 1];
      const std::uint32_t end = row[wanted.x1 + 1];
      // Of the squares that the two boxes share, only the first counts.
      const std::uint32_t seen_above = y == wanted.y0 ? 0 : has_row_before;
      for (std::uint32_t i = row[wanted.x0]; i < end; ++i) {
        const std::uint32_t seen = seen_above | (i < second_square ? 0 : has_column_before);
        const std::uint32_t number = entries_[i] & (has_column_before - 1);
        const Bounds& own = boxes_[number];
        // One branch serves for all five tests, as none can be predicted.
        const double gap = std::max(std::max(own.min.x - box.max.x, box.min.x - own.max.x),
                                    std::max(own.min.y - box.max.y, box.min.y - own.max.y));
        if (((entries_[i] & seen) | static_cast<std::uint32_t>(gap > 0)) == 0) visit(number);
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
  /// An entry is a box's number, with these bits if the box is in earlier squares too.
  static constexpr std::uint32_t has_column_before = 1U << 30;
  static constexpr std::uint32_t has_row_before = 1U << 31;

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
  std::vector<Bounds> boxes_;
  std::vector<Squares> squares_;       // For each box.
  std::vector<std::uint32_t> starts_;  // Where each square's entries start.
  std::vector<std::uint32_t> entries_;
};

}  // namespace sightline::detail::lighting
