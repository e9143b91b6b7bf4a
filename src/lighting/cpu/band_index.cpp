#include "lighting/cpu/band_index.hpp"

#include "geometry/sort.hpp"

namespace sightline::detail::lighting {
namespace {

std::size_t words_for(std::size_t items) { return (items + 63) / 64; }

}  // namespace

void BandIndex::reset(std::span<const PlacedLight> lights, const ParallelFor& parallel_for) {
  lights_ = lights;
  entries_.clear();
  std::size_t total = 0;
  for (std::size_t i = 0; i < lights.size(); ++i) {
    const PixelBox& box = lights[i].lamp.box;
    if (box.empty()) continue;
    const int first = box.y0 / band_rows;
    const int bands = (box.y1 - 1) / band_rows + 1 - first;
    const std::size_t words = 3 * words_for(lights[i].edges.size()) + words_for(lights[i].slivers.size());
    entries_.push_back({static_cast<std::uint64_t>(box.x0) << 32 | i, first, bands, words, total});
    total += words * (bands + 1);
  }
  if (bits_.size() < total) bits_.resize(total + total / 2);
  for_each_item(parallel_for, entries_.size(), [&](std::size_t i, std::size_t /*task*/) {
    // Among many lamps, the next one's lists are not in the cache.
    const PlacedLight& next = light_of(entries_[std::min(i + 1, entries_.size() - 1)]);
    for (int ahead = 0; ahead < 256; ahead += 16) scalar::prefetch(next.edges.data(), ahead);
    for (int ahead = 0; ahead < 384; ahead += 16) scalar::prefetch(next.slivers.data(), ahead);
    fill(entries_[i]);
  });
  sort_items(entries_.begin(), entries_.end(),
             [](const Entry& a, const Entry& b) { return a.order < b.order; });
}

/// Each item's bit is flipped in the band where it starts, and in the one after it ends. Carrying the flips
/// down then sets it in the bands between.
void BandIndex::fill(const Entry& entry) {
  const PlacedLight& light = light_of(entry);
  const std::size_t words = entry.words;
  std::uint64_t* const bits = bits_.data() + entry.first_word;
  std::fill_n(bits, words * (entry.bands + 1), 0);
  const auto mark = [=](std::size_t word, std::size_t item, int first_row, int last_row) {
    for (int band : {first_row / band_rows, last_row / band_rows + 1})
      bits[std::clamp(band - entry.first_band, 0, entry.bands) * words + word] ^= std::uint64_t{1}
                                                                                  << item % 64;
  };
  for (std::size_t i = 0; i < light.edges.size(); ++i) {
    const PlacedEdge& edge = light.edges[i];
    mark(i / 64 * 3 + static_cast<std::size_t>(edge.smoothing), i, static_cast<int>(edge.top),
         static_cast<int>(edge.bottom));
  }
  const std::size_t edge_words = 3 * words_for(light.edges.size());
  for (std::size_t i = 0; i < light.slivers.size(); ++i)
    mark(edge_words + i / 64, i, light.slivers[i].box.y0, light.slivers[i].box.y1 - 1);
  for (std::size_t i = words; i < words * entry.bands; ++i) bits[i] ^= bits[i - words];
}

/// Each light is written and some are kept, as no branch could tell which.
std::span<const Crossings> BandIndex::find(int y0, std::vector<Crossings>& room) const {
  grow(room, entries_.size());
  Crossings* out = room.data();
  for (const Entry& entry : entries_) {
    const auto band = static_cast<unsigned>(y0 / band_rows - entry.first_band);
    const bool touches = band < static_cast<unsigned>(entry.bands);
    *out = {&light_of(entry), bits_.data() + entry.first_word + entry.words * band * touches};
    out += touches;
  }
  return {room.data(), out};
}

void FrameIndex::reset(const PreparedFrame& frame) {
  const int height = frame.layout.canvas.height;
  lights.reset(frame.lights, *frame.threads);
  viewers.reset(frame.viewers, *frame.threads);
  const auto rows_of = [](const GlowTriangle& one) {
    return std::pair(static_cast<int>(one.corners[0].y + 0.499F),
                     static_cast<int>(one.corners[2].y + 0.501F));
  };
  glow_floor.reset(frame.glow.floor, height, rows_of);
  glow_edges.reset(frame.glow.edges, height, rows_of);
  faces.reset(frame.faces.pieces, height,
              [](const PlacedFace& one) { return std::pair(one.box.y0, one.box.y1); });
}

}  // namespace sightline::detail::lighting
