// Which of a light's edges and slivers touch each band of rows.
#pragma once

#include <bit>
#include <vector>

#include "lighting/cpu/kernels.hpp"

namespace sightline::detail::lighting {

/// Items are numbered with the edges first, and then the slivers.
class BandIndex {
 public:
  void reset(const PlacedLight& light) {
    const PixelBox& box = light.lamp.box;
    first_band_ = box.y0 / band_rows;
    words_ = (light.edges.size() + light.slivers.size()) / 64 + 1;
    bits_.assign((box.y1 / band_rows - first_band_ + 1) * words_, 0);
    std::size_t item = 0;
    for (const PlacedEdge& edge : light.edges)
      add(item++, static_cast<int>(edge.top), static_cast<int>(edge.bottom));
    for (const PlacedSliver& sliver : light.slivers) add(item++, sliver.y0, sliver.y1 - 1);
  }
  /// The band starts at row y0, and touches the box.
  template <class Visit>
  void for_each(int y0, const Visit& visit) const {
    for (std::size_t word = 0; word < words_; ++word) {
      for (std::uint64_t bits = bits_[(y0 / band_rows - first_band_) * words_ + word]; bits != 0;
           bits &= bits - 1) {
        visit(word * 64 + std::countr_zero(bits));
      }
    }
  }

 private:
  void add(std::size_t item, int first_row, int last_row) {
    for (int band = first_row / band_rows; band <= last_row / band_rows; ++band) {
      bits_[(band - first_band_) * words_ + item / 64] |= std::uint64_t{1} << item % 64;
    }
  }

  int first_band_ = 0;
  std::size_t words_ = 0;
  std::vector<std::uint64_t> bits_;
};

}  // namespace sightline::detail::lighting
