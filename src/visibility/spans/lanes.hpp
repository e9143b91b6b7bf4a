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
using Words = Word __attribute__((vector_size(32)));

inline constexpr std::size_t lanes = 8;
inline constexpr Word sign_bit = 0x80000000;

SIGHTLINE_AVX2 inline Words load(const Word* from) {
  return Words(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(from)));
}
SIGHTLINE_AVX2 inline void store(Word* to, Words words) {
  _mm256_storeu_si256(reinterpret_cast<__m256i*>(to), __m256i(words));
}
/// A bit for each lane.
SIGHTLINE_AVX2 inline Word signs(Words words) { return _mm256_movemask_ps(__m256(words)); }
SIGHTLINE_AVX2 inline Words by_sign(Words sign, Words if_set, Words if_clear) {
  return Words(_mm256_blendv_ps(__m256(if_clear), __m256(if_set), __m256(sign)));
}

/// For each set of lanes, their numbers, four bits each.
inline constexpr std::array<Word, 256> lane_lists = [] {
  std::array<Word, 256> all{};
  for (Word set = 0; set < all.size(); ++set) {
    for (Word lane = lanes; lane-- > 0;) all[set] = (set >> lane & 1) != 0 ? all[set] << 4 | lane : all[set];
  }
  return all;
}();

/// Stores the lanes in `set` one after another, then copies of the first lane up to eight.
SIGHTLINE_AVX2 inline void store_some(Word* to, Words words, Word set) {
  const Words order = (Words{} + lane_lists[set]) >> Words{0, 4, 8, 12, 16, 20, 24, 28};
  store(to, Words(_mm256_permutevar8x32_epi32(__m256i(words), __m256i(order))));
}

/// Loads the eight 16-byte records that `indices` name. Gives their first words, their second, and so on.
template <class Record>
SIGHTLINE_AVX2 inline std::array<Words, 4> load_columns(const Record* records, const Word* indices) {
  static_assert(sizeof(Record) == 16);
  const auto at = [&](int lane) { return reinterpret_cast<const float*>(records + indices[lane]); };
  const __m256 a = _mm256_loadu2_m128(at(4), at(0));
  const __m256 b = _mm256_loadu2_m128(at(5), at(1));
  const __m256 c = _mm256_loadu2_m128(at(6), at(2));
  const __m256 d = _mm256_loadu2_m128(at(7), at(3));
  const __m256 ab_front = _mm256_shuffle_ps(a, b, 0x44);
  const __m256 cd_front = _mm256_shuffle_ps(c, d, 0x44);
  const __m256 ab_back = _mm256_shuffle_ps(a, b, 0xee);
  const __m256 cd_back = _mm256_shuffle_ps(c, d, 0xee);
  return {Words(_mm256_shuffle_ps(ab_front, cd_front, 0x88)),
          Words(_mm256_shuffle_ps(ab_front, cd_front, 0xdd)),
          Words(_mm256_shuffle_ps(ab_back, cd_back, 0x88)), Words(_mm256_shuffle_ps(ab_back, cd_back, 0xdd))};
}

}  // namespace sightline::detail::wave

#endif
