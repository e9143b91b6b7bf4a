// What touches each band of rows: which lights, with which of their edges and slivers, and which glow and
// faces.
#pragma once

#include <bit>
#include <vector>

#include "lighting/cpu/band.hpp"
#include "lighting/frame/prepared_frame.hpp"

namespace sightline::detail::lighting {

/// One light in one band.
struct Crossings {
  const PlacedLight* light;
  /// A bit is set for each item that crosses the band. For each 64 edges there are three words, one for each
  /// kind of Smoothing. Then there is a word for each 64 slivers.
  const std::uint64_t* bits;
};

/// Among many small lights, waiting for each one's data would take as long as drawing it. GCC would drop a
/// call to this, as it has no result.
[[gnu::always_inline]] inline void fetch_ahead(const Crossings& next, const Crossings& after_next) {
  using scalar::prefetch;
  for (int ahead : {0, 16, 32, 48}) prefetch(after_next.light, ahead);
  prefetch(after_next.bits, 0);
  const PlacedLight& light = *next.light;
  if (light.edges.empty() || light.edges.size() > 64 || light.slivers.empty()) return;
  for (std::uint64_t left = next.bits[0] | next.bits[1] | next.bits[2]; left != 0; left &= left - 1)
    prefetch(&light.edges[std::countr_zero(left)], 0);
  for (std::uint64_t left = next.bits[3]; left != 0; left &= left - 1) {
    for (int ahead : {0, 16, 32}) prefetch(&light.slivers[std::countr_zero(left)], ahead);
  }
}

class BandIndex {
 public:
  /// The lights must last until they have been drawn.
  void reset(std::span<const PlacedLight> lights, const ParallelFor& parallel_for);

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
  std::vector<Entry> entries_;
  std::vector<std::uint64_t> bits_;
};

struct FrameIndex {
  /// The frame must last until it has been drawn.
  void reset(const PreparedFrame& frame);

  BandIndex lights;
  BandIndex viewers;
  BandLists<GlowTriangle> glow_floor;
  BandLists<GlowTriangle> glow_edges;
  BandLists<PlacedFace> faces;
};

}  // namespace sightline::detail::lighting
