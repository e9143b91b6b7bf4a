// Which of a light's edges and slivers touch each band of rows.
#pragma once

#include <vector>

#include "lighting/cpu/kernels.hpp"
#include "lighting/math/tasks.hpp"

namespace sightline::detail::lighting {

/// Each band has two lists of numbers, one of edges and one of slivers, and they all lie end to end.
class BandIndex {
 public:
  void reset(const PlacedLight& light) {
    const PixelBox& box = light.lamp.box;
    first_band_ = box.y0 / band_rows;
    bands_ = box.empty() ? 0 : (box.y1 - 1) / band_rows - first_band_ + 1;
    if (bands_ == 0) return;
    // Count how the lists' lengths change from band to band, and sum that twice to find where each starts.
    ends_.assign(2 * static_cast<std::size_t>(bands_) + 3, 0);
    for_each_item(light, [&](std::size_t first, std::size_t end, std::uint32_t /*number*/) {
      ++ends_[first];
      --ends_[end];
    });
    std::uint32_t lengths[2] = {0, 0};
    std::uint32_t total = 0;
    for (std::size_t list = 1; list < ends_.size(); ++list) {
      lengths[list % 2] += ends_[list];
      ends_[list] = total;
      total += lengths[list % 2];
    }
    grow(numbers_, total);
    for_each_item(light, [&](std::size_t first, std::size_t end, std::uint32_t number) {
      for (std::size_t list = first; list < end; list += 2) numbers_[ends_[list]++] = number;
    });
  }

  /// For the band that starts at row y0. Only one that is touched has lists.
  bool touches(int y0) const {
    return static_cast<unsigned>(y0 / band_rows - first_band_) < static_cast<unsigned>(bands_);
  }
  std::span<const std::uint32_t> edges(int y0) const { return list(list_of(y0)); }
  std::span<const std::uint32_t> slivers(int y0) const { return list(list_of(y0) + 1); }

 private:
  std::size_t list_of(int row) const {
    return 2 * static_cast<std::size_t>(std::min(row / band_rows - first_band_, bands_ - 1)) + 1;
  }
  std::span<const std::uint32_t> list(std::size_t which) const {
    return {numbers_.data() + ends_[which - 1], ends_[which] - ends_[which - 1]};
  }
  /// Calls `visit(its first list, the one after its last, its number)`.
  template <class Visit>
  void for_each_item(const PlacedLight& light, const Visit& visit) const {
    std::uint32_t number = 0;
    for (const PlacedEdge& edge : light.edges)
      visit(list_of(static_cast<int>(edge.top)), list_of(static_cast<int>(edge.bottom)) + 2, number++);
    number = 0;
    for (const PlacedSliver& sliver : light.slivers)
      visit(list_of(sliver.y0) + 1, list_of(sliver.y1 - 1) + 3, number++);
  }

  int first_band_ = 0;
  int bands_ = 0;
  std::vector<std::uint32_t> ends_;  // Of each list. List 0 is empty.
  std::vector<std::uint32_t> numbers_;
};

}  // namespace sightline::detail::lighting
