// Which lights touch each band of rows, and which of their edges and slivers cross it.
#pragma once

#include <vector>

#include "lighting/frame/prepared_frame.hpp"
#include "sightline/frame.hpp"

namespace sightline::detail::lighting {

/// The picture is made a band of rows at a time, so that its floats stay in the cache.
inline constexpr int band_rows = 8;

/// How an edge is smoothed.
enum class Smoothing : std::uint8_t {
  upright,  ///< It is upright, or out of the light's range and so may as well be.
  exact,    ///< By the exact area that it covers of each pixel.
  /// With a ramp a pixel wide. Where penumbras start from an edge, it must be smoothed as their slivers'
  /// sides are, or it would show through as a dotted line.
  ramp,
};

/// One light in one band.
struct Crossings {
  const PlacedLight* light;
  /// A bit is set for each item that crosses the band. For each 64 edges there are three words, one for each
  /// kind of Smoothing. Then there is a word for each 64 slivers.
  const std::uint64_t* bits;
};

class BandIndex {
 public:
  /// The lights must last until they have been drawn. With `exact_sides`, no side of a penumbra is smoothed
  /// with a ramp. That is slower, and is for pixel art, in which each texel is large enough to show the
  /// difference.
  void reset(std::span<const PlacedLight> lights, bool exact_sides, const ParallelFor& parallel_for);

  bool exact_sides() const { return exact_sides_; }
  /// Lists the lights of the band that starts at row y0 in `room`. They come from left to right, so that the
  /// columns that one light adds to are mostly still in the cache from the last.
  std::span<const Crossings> find(int y0, std::vector<Crossings>& room) const;

 private:
  struct Entry {
    std::uint64_t order;  // The first column in the high half, and the light's number in the low.
    int first_band;
    int bands;
    std::size_t words;  // For each band.
    std::size_t first_word;
  };

  const PlacedLight& light_of(const Entry& entry) const { return lights_[entry.order & 0xffffffff]; }
  void fill(const Entry& entry);

  std::span<const PlacedLight> lights_;
  bool exact_sides_ = false;
  std::vector<Entry> entries_;
  std::vector<std::uint64_t> bits_;
};

}  // namespace sightline::detail::lighting
