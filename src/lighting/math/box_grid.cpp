#include "lighting/math/box_grid.hpp"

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
    squares_.clear();
    for (const Bounds& box : boxes_) {
      const auto [x0, y0, x1, y1] = squares_.emplace_back(squares_of(box));
      count += static_cast<std::size_t>(x1 - x0 + 1) * (y1 - y0 + 1);
    }
    if (count <= 16 * boxes_.size()) break;
  }
  const auto for_each_square = [&](const Squares& own, const auto& visit) {
    for (int y = own.y0; y <= own.y1; ++y) {
      for (int x = own.x0; x <= own.x1; ++x)
        visit(starts_[static_cast<std::size_t>(y) * columns_ + x],
              (x > own.x0 ? has_column_before : 0) | (y > own.y0 ? has_row_before : 0));
    }
  };
  // Each square's number is first its end, and comes down to its start as it is filled.
  starts_.assign(static_cast<std::size_t>(columns_) * rows_ + 1, 0);
  for (const Squares& own : squares_)
    for_each_square(own, [](std::uint32_t& entries, std::uint32_t /*bits*/) { ++entries; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  entries_.resize(count);
  for (auto i = static_cast<std::uint32_t>(boxes_.size()); i-- > 0;)
    for_each_square(squares_[i], [&](std::uint32_t& end, std::uint32_t bits) { entries_[--end] = i | bits; });
}

}  // namespace sightline::detail::lighting
