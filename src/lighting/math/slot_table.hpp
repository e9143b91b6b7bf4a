// A hash table from keys to places in a list. It allocates only as it grows, and is emptied all at once.
#pragma once

#include "lighting/math/vectors.hpp"

namespace sightline::detail::lighting {

inline constexpr std::uint32_t no_slot = 0xffffffff;

/// Adds an item to the end of a list, and returns its slot.
template <class List>
std::uint32_t add_slot(List& list) {
  return list.emplace_back(), static_cast<std::uint32_t>(list.size() - 1);
}

class SlotTable {
 public:
  static constexpr std::size_t bytes_for_key = 48;  ///< On the whole, as the table is kept over half empty.

  /// A key's slot, until the next call. It is `no_slot` for a new key, which the caller must set.
  std::uint32_t& at(std::uint64_t major, std::uint32_t minor = 0) {
    if (2 * count_ >= entries_.size()) {
      const std::size_t size = std::max<std::size_t>(2 * entries_.size(), 64);
      for (const Entry& entry : std::exchange(entries_, std::vector<Entry>(size))) {
        if (entry.slot != no_slot) entries_[place_of(entry.major, entry.minor)] = entry;
      }
    }
    Entry& entry = entries_[place_of(major, minor)];
    count_ += entry.slot == no_slot ? 1 : 0;
    entry = {major, minor, entry.slot};
    return entry.slot;
  }

  /// A key's slot, or `no_slot`. Any number of threads may ask.
  std::uint32_t find(std::uint64_t major, std::uint32_t minor) const {
    return entries_.empty() ? no_slot : entries_[place_of(major, minor)].slot;
  }

  void clear() {
    std::fill(entries_.begin(), entries_.end(), Entry());
    count_ = 0;
  }

 private:
  struct Entry {
    std::uint64_t major = 0;
    std::uint32_t minor = 0;
    std::uint32_t slot = no_slot;
  };

  std::size_t place_of(std::uint64_t major, std::uint32_t minor) const {
    constexpr std::uint64_t scatter = 0x9e3779b97f4a7c15;
    const std::uint64_t mixed = major * scatter;
    for (auto i = static_cast<std::size_t>(((mixed ^ mixed >> 32) + minor) * scatter >> 32);; ++i) {
      const Entry& entry = entries_[i & (entries_.size() - 1)];
      if (entry.slot == no_slot || (entry.major == major && entry.minor == minor))
        return i & (entries_.size() - 1);
    }
  }

  std::vector<Entry> entries_;
  std::size_t count_ = 0;
};

/// A key for some numbers. Two lists share one by chance about once in 2^64.
inline std::uint64_t hash_of(std::initializer_list<double> numbers, std::uint64_t hash = 0) {
  for (double number : numbers) {
    hash = (hash ^ std::bit_cast<std::uint64_t>(number)) * 0x9e3779b97f4a7c15;
    hash = (hash ^ hash >> 32) * 0xd6e8feb86659fd93;
  }
  return hash ^ hash >> 32;
}

}  // namespace sightline::detail::lighting
