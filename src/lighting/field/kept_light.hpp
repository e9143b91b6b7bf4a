// What still lamps gave still groups of points, such as a sprite's corners, in earlier frames. It changes no
// result: a lamp's light is used again only if nothing that it depends on has changed.
#pragma once

#include "lighting/direct/direct_light.hpp"

namespace sightline::detail::lighting {

class KeptLight {
 public:
  /// It takes 4 MB, which holds some thousands of sprites. When that is full it starts again.
  static constexpr std::size_t most_floats = std::size_t{1} << 20;

  /// One lamp on one group. Only one thread may use it.
  struct Entry {
    std::uint64_t key = 0;
    std::uint64_t call = 0;     ///< The latest to use it.
    std::uint64_t version = 0;  ///< Of the lamp that the values are for, or 0.
    float* values = nullptr;    ///< One for each spot.
    bool is_lit = false;

    /// As DirectLight::shine, for all of the group's spots.
    bool shine(const DirectLight& direct, std::size_t lamp, const SpotBlock& spots, BlockLight& out,
               LightScratch& scratch) {
      const bool is_good = direct.is_as_it_was(lamp, version, spots.cells.box);
      out.colored = false;
      if (!is_good) is_lit = direct.shine(lamp, spots, out, scratch);
      if (is_lit && is_good) std::copy_n(values, whole_lanes(spots.count), out.channels[0]);
      if (is_lit && !is_good) std::copy_n(out.channels[0], whole_lanes(spots.count), values);
      version = out.colored ? 0 : direct.version(lamp);
      return is_lit;
    }
  };

  /// Starts a call. The entries of the last one must not be used again.
  void start() {
    ++calls_;
    if (used_ + SpotBlock::most <= most_floats) return;
    std::fill(entries_.begin(), entries_.end(), Entry());
    used_ = 0;
  }

  /// The entry for a key that tells apart lamps and groups of spots. There is none until the key has come
  /// twice, so groups that move take no memory.
  Entry* find(std::uint64_t key, std::size_t spots) {
    if (spots < 16 || spots > SpotBlock::most) return nullptr;
    if (!memory_) memory_.reset(new float[most_floats]);  // `make_unique` would touch every page.
    entries_.resize(8192);
    // A key may be in either of two places, and a new one takes the place that has been idle longer.
    Entry* const pair = &entries_[key % entries_.size() / 2 * 2];
    Entry& entry = pair[pair[0].key != key && (pair[1].key == key || pair[1].call < pair[0].call) ? 1 : 0];
    if (std::exchange(entry.call, calls_) == calls_) return nullptr;
    if (entry.key != key) {
      entry = {key, calls_};
    } else if (entry.values == nullptr && used_ + SpotBlock::most <= most_floats) {
      entry.values = &memory_[std::exchange(used_, used_ + whole_lanes(static_cast<int>(spots)))];
    }
    return entry.values != nullptr ? &entry : nullptr;
  }

 private:
  std::vector<Entry> entries_;
  std::unique_ptr<float[]> memory_;
  std::size_t used_ = 0;
  std::uint64_t calls_ = 0;
};

}  // namespace sightline::detail::lighting
