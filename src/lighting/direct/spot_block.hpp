// Points in space, laid out for the kernels.
#pragma once

#include "lighting/casters/occlusion.hpp"

namespace sightline::detail::lighting {

/// A point in space.
struct Spot {
  Vec at;
  double height;
};

/// Some spots that follow each other and lie together. Those that follow each other over one point of the
/// floor, as a sprite's columns do, share a *place*, and whatever depends only on that is worked out once.
struct SpotBlock {
  static constexpr int most = 16 * cell_points;

  /// Takes spots from the start of a list that is not empty, for as long as they keep within `spread` of the
  /// first. Each is to stand for a pixel of the given size. Returns how many it took.
  /// With `on_grid` they keep to one square of a fixed grid, so none is rounded by which came first.
  std::size_t take(std::span<const Spot> spots, double spread, double pixel_size, bool on_grid = false);

  CellPoints points_of(int cell) const {
    const int first = cell * cell_points;
    return {x + first, y + first, z + first, {0, 0}, std::min(count - first, cell_points), false};
  }

  int count;
  int place_count;
  double pixel;
  const float* known_shares;  ///< Null, or the lamp's share among flat shapes at each spot.
  CellBlock cells;
  // From the cells' origin, and filled up to a multiple of `most_lanes`.
  alignas(32) float x[most];
  alignas(32) float y[most];
  alignas(32) float z[most];
  Vec places[most];
  std::uint16_t place_of[most];
};

/// The part of one light that reaches each spot of a block.
struct BlockLight {
  alignas(32) float channels[3][SpotBlock::most];
  bool colored;  ///< If not, only the first channel is set, and serves for all three.

  void make_colored(int count) {
    if (std::exchange(colored, true)) return;
    for (int c = 1; c < 3; ++c) std::copy_n(channels[0], whole_lanes(count), channels[c]);
  }
};

}  // namespace sightline::detail::lighting
