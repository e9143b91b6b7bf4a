// The inner loops of the CPU's light map, built once for each set of vector instructions.
#pragma once

#include <cstdint>

#include "lighting/frame/prepared_frame.hpp"

namespace sightline::detail::lighting {

/// The picture is made a band of rows at a time, so that its floats stay in the cache.
inline constexpr int band_rows = 16;

/// One light's `share` over a band. All zero between lights.
struct ShareBand {
  // The share is the running sum of `steps` along a row, plus `values`. Each has a spare row at the end.
  float* steps;
  float* values;  ///< Null if the light has no slivers.
  int stride;
  int y0;                ///< The canvas row that comes first.
  float low[band_rows];  ///< For each row, the columns that may not be zero.
  float high[band_rows];
};

/// The first rows of some planes of floats with one stride.
struct Channels {
  float* red;
  float* green;
  float* blue;
};

/// A whole canvas of light, with a spare row at the end.
struct FloatGrid {
  Channels channels;
  int stride;
  int width;
  int height;
};

/// Where a row of pixels falls on a grid: pixel i's centre is at `start + i * step`.
struct RowPath {
  float start_x;
  float start_y;
  float step_x;
  float step_y;
};

/// How a row of light becomes 32-bit pixels.
struct Packing {
  const float* thresholds;  ///< Eight values from 0 to 1, used in turn. All 0.5 rounds to the nearest.
  float most;               ///< The brightest light that counts.
};

struct Kernels {
  /// Adds the sliver to the band's values, within columns x0 to x1.
  void (*cover)(const PlacedSliver& sliver, int x0, int x1, ShareBand& band);
  /// Adds the edge to the band's steps.
  void (*cover_edge)(const PlacedEdge& edge, ShareBand& band);
  /// Adds the lamp's light to the band's planes, and clears the share. With no green, only red is written.
  void (*shade)(const PlacedLight& light, ShareBand& band, const Channels& out);
  /// Adds an image of the whole canvas to the band that starts at row y0.
  void (*add_tiles)(const TileImage<float>& image, int y0, int stride, const Channels& out);
  /// Blends a row toward `unexplored` or `remembered` where `sight` is below 1. The window may be empty.
  /// `in_faces` is Band::known, or null.
  void (*hide)(const Channels& row, const float* sight, const float* in_faces, int count,
               const ExploredWindow& explored, const RowPath& path, const float* unexplored,
               const float* remembered);
  /// Reads a row of pixels from texels.
  void (*resample)(const FloatGrid& texels, const RowPath& path, bool linear, int count, const Channels& row);
  /// Writes the row's light, clamped to 1, with its first channel in the lowest byte and 255 in the highest.
  void (*pack)(const Channels& row, int count, const Packing& packing, std::uint32_t* out);
  /// Writes `sqrt(light) - 1` likewise, with 0 in the highest byte. Returns whether any is above 0.
  bool (*pack_excess)(const Channels& row, int count, const Packing& packing, std::uint32_t* out);
  /// Multiplies the three lowest bytes of each pixel by the row's light.
  void (*multiply)(const Channels& row, int count, const Packing& packing, std::uint32_t* pixels);
  /// `count` is a multiple of `most_lanes`.
  void (*fill)(float* to, int count, float value);
};

/// For any processor: SSE2 on x86-64, NEON on ARM64.
const Kernels& baseline_kernels();
/// The fastest that this processor can run.
const Kernels& best_kernels();

}  // namespace sightline::detail::lighting
