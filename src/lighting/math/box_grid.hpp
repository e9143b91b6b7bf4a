// Finds which of many boxes touch a given one.
#pragma once

#include "lighting/math/canvas.hpp"

namespace sightline::detail::lighting {

/// Lists each box in the squares of a grid that it touches. Any number of threads may search it.
class BoxGrid {
 public:
  /// Call this after changing `boxes`. It makes about one square for each, and at most 16 entries.
  void index() {
    Bounds area;
    for (const Bounds& box : boxes) area.add(box.centre());
    area_ = boxes.empty() ? around({0, 0}, 1) : area.grown(0x1p-20);
    const Vec size = area_.max - area_.min;
    std::size_t count = ~std::size_t{0};
    for (scale_ = 4 * std::sqrt(static_cast<double>(boxes.size() + 1)) / (size.x + size.y);
         count > 16 * boxes.size();) {
      scale_ /= 2;
      last_ = glm::ivec2(narrow(size * scale_));
      count = 0;
      squares_.clear();
      for (const Bounds& box : boxes) {
        const auto [x0, y0, x1, y1] = squares_.emplace_back(squares_of(box));
        count += static_cast<std::size_t>(x1 - x0) * (y1 - y0);
      }
    }
    // Each square's number is first its end, and comes down to its start as it is filled.
    starts_.assign(static_cast<std::size_t>(last_.x + 1) * (last_.y + 1) + 1, 0);
    for (const PixelBox& own : squares_) for_each_square(own, [&](int, int, auto at) { ++starts_[at]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    entries_.resize(count);
    for (auto i = static_cast<std::uint32_t>(boxes.size()); i-- > 0;)
      for_each_square(squares_[i], [&](int, int, std::size_t at) { entries_[--starts_[at]] = i; });
  }

  /// Calls `visit(number)` once for each box that touches this one.
  template <class Visit>
  void for_each(const Bounds& box, const Visit& visit) const {
    if (boxes.empty()) return;
    const PixelBox wanted = squares_of(box);
    for_each_square(wanted, [&](int x, int y, std::size_t at) {
      for (std::uint32_t number : std::span(entries_).first(starts_[at + 1]).subspan(starts_[at])) {
        // Of the squares that the two share, only the first counts. No branch could predict either test.
        const Bounds& own = boxes[number];
        const int passed =
            x - std::max(squares_[number].x0, wanted.x0) + y - std::max(squares_[number].y0, wanted.y0);
        if ((passed | static_cast<int>(gap_between(own, box) > 0)) == 0) visit(number);
      }
    });
  }

  std::vector<Bounds> boxes;

 private:
  PixelBox squares_of(const Bounds& box) const {
    const auto fit = [&](double offset, double last) {
      return static_cast<int>(std::min(std::max(offset * scale_, 0.0), last));
    };
    return {fit(box.min.x - area_.min.x, last_.x), fit(box.min.y - area_.min.y, last_.y),
            fit(box.max.x - area_.min.x, last_.x) + 1, fit(box.max.y - area_.min.y, last_.y) + 1};
  }
  template <class Visit>
  void for_each_square(const PixelBox& squares, const Visit& visit) const {
    for (int y = squares.y0; y < squares.y1; ++y) {
      for (int x = squares.x0; x < squares.x1; ++x) visit(x, y, y * (last_.x + 1) + x);
    }
  }

  Bounds area_;
  double scale_ = 1;
  glm::ivec2 last_{0, 0};
  std::vector<PixelBox> squares_;      // For each box.
  std::vector<std::uint32_t> starts_;  // Where each square's entries start.
  std::vector<std::uint32_t> entries_;
};

}  // namespace sightline::detail::lighting
