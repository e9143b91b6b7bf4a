#include "lighting/faces/box_grid.hpp"

#include <numeric>

namespace sightline::detail::lighting {

void BoxGrid::reset(const Bounds& area) {
  area_ = area;
  boxes_.clear();
}

void BoxGrid::finish() {
  const Vec size = area_.max - area_.min;
  scale_ = 2 * std::sqrt(static_cast<double>(boxes_.size() + 1)) / (size.x + size.y);
  std::size_t count = 0;
  for (;; scale_ /= 2) {
    columns_ = static_cast<int>(size.x * scale_) + 1;
    rows_ = static_cast<int>(size.y * scale_) + 1;
    count = 0;
    for (Item& item : boxes_) {
      const auto [x0, y0, x1, y1] = item.squares = squares_of(item.box);
      count += static_cast<std::size_t>(x1 - x0 + 1) * (y1 - y0 + 1);
    }
    if (count <= 16 * boxes_.size()) break;
  }
  const auto for_each_square = [&](const Item& item, const auto& visit) {
    for (int y = item.squares.y0; y <= item.squares.y1; ++y) {
      for (int x = item.squares.x0; x <= item.squares.x1; ++x)
        visit(starts_[static_cast<std::size_t>(y) * columns_ + x]);
    }
  };
  // Each square's number is first its end, and comes down to its start as it is filled.
  starts_.assign(static_cast<std::size_t>(columns_) * rows_ + 1, 0);
  for (const Item& item : boxes_) for_each_square(item, [](std::uint32_t& entries) { ++entries; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  entries_.resize(count);
  for (auto i = static_cast<std::uint32_t>(boxes_.size()); i-- > 0;)
    for_each_square(boxes_[i], [&](std::uint32_t& end) { entries_[--end] = i; });
}

}  // namespace sightline::detail::lighting
