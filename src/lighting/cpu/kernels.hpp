// The inner loops of the CPU's light map, built once for each set of vector instructions.
#pragma once

#include <cstdint>

#include "lighting/cpu/band_index.hpp"

namespace sightline::detail::lighting {

/// A band while lights are added to it, stored column by column so that one vector holds a column.
///
/// Edges and slivers write how a light's `share` changes from each column to the next. Summing those steps
/// from left to right is then one addition a column, with no shuffles and no loop over rows. The finished
/// sums are turned into rows once, however many lights there were.
struct Columns {
  float* steps;  ///< `band_rows` floats a column. All zero between lights.
  float* sums;   ///< Three times as many: red, green and blue. All zero between bands.
  int y0;        ///< The canvas row that comes first.
  int low;       ///< Steps may be other than zero from this column up to, but not including, `high`.
  int high;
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
  /// Adds a light's edges and slivers to the band's steps.
  void (*cover)(const Crossings& crossings, bool exact_sides, Columns& band);
  /// Adds the light, times the share that the steps give, to the band's sums. It clears the steps.
  void (*shade)(const PlacedLight& light, const Columns& band);
  /// Sets rows to the ambient plus the sums, and clears the sums. `stride` is a multiple of `most_lanes`.
  void (*write_light)(const Columns& band, const float* ambient, int stride, const Channels& out);
  /// Sets rows to the share that the steps give, plus the red sums if `with_sums`. It clears what it reads.
  void (*write_sight)(const Columns& band, bool with_sums, int stride, float* out);
  /// Adds an image of the whole canvas to the band that starts at row y0.
  void (*add_tiles)(const TileImage<float>& image, int y0, int stride, const Channels& out);
  /// Blends a band toward `unexplored` or `remembered` where `sight` is below 1. The window may be empty.
  /// `in_faces` is Band::known, or null. There is a path for each row.
  void (*hide)(const Channels& light, const float* sight, const float* in_faces, int stride, int count,
               const ExploredWindow& explored, const RowPath* paths, const float* unexplored,
               const float* remembered);
  /// Reads a row of pixels from texels.
  void (*resample)(const FloatGrid& texels, const RowPath& path, bool linear, int count, const Channels& row);
  /// Writes the row's light, clamped to 1, with its first channel in the lowest byte and 255 in the highest.
  void (*pack)(const Channels& row, int count, const Packing& packing, std::uint32_t* out);
  /// Writes `sqrt(light) - 1` likewise, with 0 in the highest byte. Returns whether any is above 0.
  bool (*pack_excess)(const Channels& row, int count, const Packing& packing, std::uint32_t* out);
  /// Multiplies the three lowest bytes of each pixel by the row's light.
  void (*multiply)(const Channels& row, int count, const Packing& packing, std::uint32_t* pixels);
};

/// For any processor: SSE2 on x86-64, NEON on ARM64.
const Kernels& baseline_kernels();
/// The fastest that this processor can run.
const Kernels& best_kernels();

}  // namespace sightline::detail::lighting
