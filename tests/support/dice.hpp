// Choices that are the same on every platform: from a seed, or from a fuzzer's bytes.
#pragma once

#include <cstdint>
#include <span>

namespace sightline::testing {

class Dice {
 public:
  explicit Dice(std::uint64_t seed) : state_(seed) {}
  explicit Dice(std::span<const std::uint8_t> bytes) : bytes_(bytes) {}

  /// Whether a fuzzer's bytes remain. After them, the choices come from a fixed seed.
  bool has_bytes() const { return !bytes_.empty(); }

  /// From `low` to `high`, both included.
  int between(int low, int high) {
    const auto count = static_cast<std::uint64_t>(std::int64_t{high} - low + 1);
    std::uint64_t bits = 0;
    for (std::uint64_t covered = 1; covered < count; covered <<= 8) bits = bits << 8 | byte();
    return static_cast<int>(low + static_cast<std::int64_t>((has_bytes() ? bits : next()) % count));
  }
  bool one_in(int count) { return between(0, count - 1) == 0; }
  /// From 0 up to 1, in steps of 2^-20.
  float fraction() { return static_cast<float>(between(0, (1 << 20) - 1)) * 0x1p-20F; }

 private:
  std::uint8_t byte() {
    if (bytes_.empty()) return 0;
    const std::uint8_t first = bytes_.front();
    bytes_ = bytes_.subspan(1);
    return first;
  }

  std::uint64_t next() {
    state_ += 0x9e3779b97f4a7c15;
    std::uint64_t bits = (state_ ^ state_ >> 32) * 0xd6e8feb86659fd93;
    bits = (bits ^ bits >> 32) * 0xd6e8feb86659fd93;
    return bits ^ bits >> 32;
  }

  std::span<const std::uint8_t> bytes_;
  std::uint64_t state_ = 0;
};

}  // namespace sightline::testing
