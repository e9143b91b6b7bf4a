// Where a world's latest edits were.
//
// Every still light asks, every frame, whether anything near it has changed. Going through all the changes
// for each would cost lights times movers. So each change is also filed under a cell of a grid, and a
// question looks only at the cells that it touches. There is a grid for each size of change, and all share
// one hash table.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "sightline/world.hpp"

namespace sightline::detail {

/// A ring of changes, numbered from 1. Each carries a fingerprint of the whole history up to it, which tells
/// a revision of this world from one of another without any global counter.
class ChangeLog {
 public:
  /// A point in the history: the number of changes so far, and their fingerprint.
  struct Moment {
    std::uint64_t count = 0;
    std::uint64_t fingerprint = 0;
  };

  /// At 42 bytes a change, the longest log takes 21 MiB.
  static constexpr std::size_t least_memory = 16384;
  static constexpr std::size_t most_memory = 524288;

  Moment now() const { return now_; }

  /// Makes the log remember enough for that many shapes to move four times each, within the limits above.
  void allow_for(std::size_t shapes);

  /// Folds what an edit does into the fingerprint. Call `record` after it.
  void mix(std::uint64_t bits) {
    now_.fingerprint = (now_.fingerprint + bits + 1) * 0x9e3779b97f4a7c15;
    now_.fingerprint ^= now_.fingerprint >> 29;
  }
  void mix(glm::vec2 point) {
    mix(std::uint64_t{std::bit_cast<std::uint32_t>(point.x)} << 32 | std::bit_cast<std::uint32_t>(point.y));
  }
  void record(ShapeId shape, const Rect& box, ChangeKind kind);

  struct Finding {
    bool changed = false;
    std::size_t steps = 0;  ///< Changes and cells looked at, so that a test can check the cost.
  };
  Finding changed_since(Moment moment, const Rect& area, ChangeKind least = ChangeKind::looks) const;
  bool changes_since(Moment moment, std::vector<WorldChange>& out) const;

  /// Asserts that every change that is held can be found from its cell and from its grid.
  void validate() const;

 private:
  static constexpr int grid_count = 19;

  /// Each list runs from newer changes to older, by how many numbers back the next one is. A link that leads
  /// to a change that has been overwritten is never followed, since no known moment is that old.
  struct Entry {
    Rect box;
    ShapeId shape;
    std::uint64_t fingerprint = 0;
    std::uint32_t back_in_bucket = 0;
    std::uint32_t back_in_grid : 30 = 0;
    std::uint32_t kind : 2 = 0;
  };

  const Entry& entry(std::uint64_t number) const { return ring_[number & (ring_.size() - 1)]; }
  bool knows(Moment moment) const;
  std::size_t bucket_of(int grid, std::int64_t x, std::int64_t y) const;
  std::size_t bucket_of(int grid, const Rect& box) const;
  /// Stores a change and puts it at the head of its two lists.
  void file(std::uint64_t number, Entry change);
  void grow();
  bool search_grid(int grid, std::uint64_t since, const Rect& area, ChangeKind least,
                   std::size_t& steps) const;

  std::vector<Entry> ring_;             ///< Its size is a power of two, and doubles up to `memory_`.
  std::vector<std::uint64_t> buckets_;  ///< The newest change in each, or 0.
  std::array<std::uint64_t, grid_count> newest_in_grid_{};
  std::size_t memory_ = least_memory;
  std::uint64_t forgotten_ = 0;  ///< The changes up to this number are no longer held.
  Moment now_;
};

}  // namespace sightline::detail
