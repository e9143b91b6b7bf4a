// Eight 32-bit words side by side, for the mesh wave.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "geometry/simd.hpp"

#ifdef SIGHTLINE_AVX2

namespace sightline::detail::wave {

using Word = std::uint32_t;

inline constexpr std::size_t lanes = 8;
inline constexpr Word sign_bit = 0x80000000;

/// For each set of lanes, their numbers, four bits each.
inline constexpr std::array<Word, 256> lane_lists = [] {
  std::array<Word, 256> all{};
  for (Word set = 0; set < all.size(); ++set) {
    for (Word lane = lanes; lane-- > 0;) all[set] = (set >> lane & 1) != 0 ? all[set] << 4 | lane : all[set];
  }
  return all;
}();

SIGHTLINE_BEGIN_AVX2

struct Words {
  __m256i raw;

  SIGHTLINE_INLINE explicit Words(__m256i value) : raw(value) {}
  /// The same bits.
  SIGHTLINE_INLINE explicit Words(__m256 floats) : raw(_mm256_castps_si256(floats)) {}
  /// In every lane.
  SIGHTLINE_INLINE Words(Word word) : raw(_mm256_set1_epi32(static_cast<int>(word))) {}

  SIGHTLINE_INLINE __m256 as_floats() const { return _mm256_castsi256_ps(raw); }
};

SIGHTLINE_INLINE Words operator+(Words a, Words b) { return Words(_mm256_add_epi32(a.raw, b.raw)); }
SIGHTLINE_INLINE Words operator-(Words a, Words b) { return Words(_mm256_sub_epi32(a.raw, b.raw)); }
SIGHTLINE_INLINE Words operator&(Words a, Words b) { return Words(_mm256_and_si256(a.raw, b.raw)); }
SIGHTLINE_INLINE Words operator|(Words a, Words b) { return Words(_mm256_or_si256(a.raw, b.raw)); }
SIGHTLINE_INLINE Words operator^(Words a, Words b) { return Words(_mm256_xor_si256(a.raw, b.raw)); }
SIGHTLINE_INLINE Words operator<<(Words a, int count) { return Words(_mm256_slli_epi32(a.raw, count)); }
SIGHTLINE_INLINE Words operator<<(Words a, Words counts) {
  return Words(_mm256_sllv_epi32(a.raw, counts.raw));
}
SIGHTLINE_INLINE Words operator>>(Words a, Words counts) {
  return Words(_mm256_srlv_epi32(a.raw, counts.raw));
}
/// All ones in each lane that is 0.
SIGHTLINE_INLINE Words is_zero(Words a) { return Words(_mm256_cmpeq_epi32(a.raw, _mm256_setzero_si256())); }
/// 0, `step`, twice that and so on.
SIGHTLINE_INLINE Words counting_by(int step) {
  return Words(_mm256_setr_epi32(0, step, 2 * step, 3 * step, 4 * step, 5 * step, 6 * step, 7 * step));
}

SIGHTLINE_INLINE Words load(const Word* from) {
  return Words(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(from)));
}
SIGHTLINE_INLINE void store(Word* to, Words words) {
  _mm256_storeu_si256(reinterpret_cast<__m256i*>(to), words.raw);
}
/// A bit for each lane.
SIGHTLINE_INLINE Word signs(Words words) { return _mm256_movemask_ps(words.as_floats()); }
SIGHTLINE_INLINE Words by_sign(Words sign, Words if_set, Words if_clear) {
  return Words(_mm256_blendv_ps(if_clear.as_floats(), if_set.as_floats(), sign.as_floats()));
}

/// Stores the lanes in `set` one after another, then copies of the first lane up to eight.
SIGHTLINE_INLINE void store_some(Word* to, Words words, Word set) {
  const Words order = Words(lane_lists[set]) >> counting_by(4);
  store(to, Words(_mm256_permutevar8x32_epi32(words.raw, order.raw)));
}

/// The first words of some records, their second, and so on.
struct Columns {
  Words first;
  Words second;
  Words third;
  Words fourth;
};

/// Loads the eight 16-byte records that `indices` name.
SIGHTLINE_INLINE Columns load_columns(const void* records, const Word* indices) {
  const float* const floats = static_cast<const float*>(records);
  const auto at = [&](int lane) { return floats + std::size_t{4} * indices[lane]; };
  const __m256 pairs[] = {_mm256_loadu2_m128(at(4), at(0)), _mm256_loadu2_m128(at(5), at(1)),
                          _mm256_loadu2_m128(at(6), at(2)), _mm256_loadu2_m128(at(7), at(3))};
  const __m256 fronts[] = {_mm256_shuffle_ps(pairs[0], pairs[1], 0x44),
                           _mm256_shuffle_ps(pairs[2], pairs[3], 0x44)};
  const __m256 backs[] = {_mm256_shuffle_ps(pairs[0], pairs[1], 0xee),
                          _mm256_shuffle_ps(pairs[2], pairs[3], 0xee)};
  return {Words(_mm256_shuffle_ps(fronts[0], fronts[1], 0x88)),
          Words(_mm256_shuffle_ps(fronts[0], fronts[1], 0xdd)),
          Words(_mm256_shuffle_ps(backs[0], backs[1], 0x88)),
          Words(_mm256_shuffle_ps(backs[0], backs[1], 0xdd))};
}

SIGHTLINE_END_AVX2

}  // namespace sightline::detail::wave

#endif
