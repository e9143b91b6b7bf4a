// Where a world's latest edits were.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "sightline/world.hpp"

namespace sightline::detail {

/// A ring of boxes. Each carries a fingerprint of the whole history up to it, which tells a revision of this
/// world from one of another without any global counter.
class ChangeLog {
 public:
  static constexpr std::uint64_t capacity = 16384;

  std::uint64_t count() const { return count_; }
  std::uint64_t fingerprint() const { return fingerprint_; }

  /// Folds what an edit does into the fingerprint. Call `record` after it.
  void mix(std::uint64_t bits) {
    fingerprint_ = (fingerprint_ + bits + 1) * 0x9e3779b97f4a7c15;
    fingerprint_ ^= fingerprint_ >> 29;
  }
  void mix(glm::vec2 point) {
    mix(std::uint64_t{std::bit_cast<std::uint32_t>(point.x)} << 32 | std::bit_cast<std::uint32_t>(point.y));
  }

  void record(const Rect& box, bool structural) {
    mix(box.min);
    mix(box.max);
    if (ring_.size() < capacity) ring_.emplace_back();
    ring_[count_++ % capacity] = {{box, structural}, fingerprint_};
  }

  bool changed_since(std::uint64_t count, std::uint64_t fingerprint, const Rect& area) const {
    if (!knows(count, fingerprint)) return true;
    for (; count < count_; ++count) {
      if (touches(ring_[count % capacity].change.area, area)) return true;
    }
    return false;
  }

  bool changes_since(std::uint64_t count, std::uint64_t fingerprint, std::vector<WorldChange>& out) const {
    out.clear();
    if (!knows(count, fingerprint)) return false;
    for (; count < count_; ++count) out.push_back(ring_[count % capacity].change);
    return true;
  }

 private:
  bool knows(std::uint64_t count, std::uint64_t fingerprint) const {
    if (count > count_ || count_ - count >= capacity) return false;
    return count == 0 || ring_[(count - 1) % capacity].fingerprint == fingerprint;
  }

  struct Entry {
    WorldChange change;
    std::uint64_t fingerprint = 0;
  };

  std::vector<Entry> ring_;
  std::uint64_t count_ = 0;
  std::uint64_t fingerprint_ = 0;
};

}  // namespace sightline::detail
