// The operations on vectors that follow from those of each set of instructions.

SIGHTLINE_INLINE Mask operator>(Floats a, Floats b) { return b < a; }
SIGHTLINE_INLINE Mask operator>=(Floats a, Floats b) { return b <= a; }
SIGHTLINE_INLINE void operator+=(Floats& a, Floats b) { a = a + b; }
SIGHTLINE_INLINE void operator*=(Floats& a, Floats b) { a = a * b; }
SIGHTLINE_INLINE void operator/=(Floats& a, Floats b) { a = a / b; }
SIGHTLINE_INLINE void operator|=(Ints& a, Ints b) { a = a | b; }
SIGHTLINE_INLINE void operator&=(Ints& a, Ints b) { a = a & b; }

#include "lighting/math/lanes/formulas.inl"

struct FloatPair {
  Floats low;
  Floats high;
};

/// A smaller `To` takes the first lanes, or bytes.
template <class To, class From>
SIGHTLINE_INLINE To same_bits(const From& from) {
  static_assert(sizeof(To) <= sizeof(From));
  To to;
  std::memcpy(static_cast<void*>(&to), &from, sizeof to);
  return to;
}

/// 0, 1, 2 and so on.
SIGHTLINE_INLINE Floats lane_numbers() {
  static constexpr float numbers[most_lanes] = {0, 1, 2, 3, 4, 5, 6, 7};
  return load(numbers);
}

/// The opposite of `bits`: true in each lane whose bit is set.
SIGHTLINE_INLINE Mask lanes_in(std::uint64_t set) {
  static constexpr std::int32_t powers[most_lanes] = {1, 2, 4, 8, 16, 32, 64, 128};
  return (load_ints(powers) & static_cast<std::int32_t>(set & 0xff)) == load_ints(powers);
}

/// A bit for each lane that is not 0.
SIGHTLINE_INLINE std::uint32_t bits(Ints a) { return bits(a == 0) ^ ((1U << lanes) - 1); }

/// Writes a byte for each of `count` values, a multiple of four vectors. `value(first)` gives a vector of
/// them, from 0 to 255.
template <class Value>
inline void store_rounded(std::uint8_t* to, int count, const Value& value) {
  for (int i = 0; i < count; i += 4 * lanes) {
    Ints four[4];
    for (int v = 0; v < 4; ++v) four[v] = truncate(value(i + v * lanes) + 0.5F);
    store_bytes(to + i, four);
  }
}

template <class Cell, std::size_t... lane>
SIGHTLINE_INLINE Ints gather_words(const void* cells, Ints numbers, std::index_sequence<lane...> /*lanes*/) {
  std::int32_t each[lanes];
  store(each, numbers);
  Cell values[lanes];
  (std::memcpy(values + lane, static_cast<const char*>(cells) + std::ptrdiff_t{each[lane]} * sizeof(Cell),
               sizeof(Cell)),
   ...);
  return ints_of(values[lane]...);
}
/// The 32-bit words with these numbers.
SIGHTLINE_INLINE Ints gather_words(const void* words, Ints numbers) {
  return gather_words<std::int32_t>(words, numbers, std::make_index_sequence<lanes>());
}
/// Likewise for floats, and for bytes.
SIGHTLINE_INLINE Floats gather(const float* cells, Ints numbers) {
  return as_floats(gather_words(cells, numbers));
}
SIGHTLINE_INLINE Floats gather(const std::uint8_t* cells, Ints numbers) {
  return to_floats(gather_words<std::uint8_t>(cells, numbers, std::make_index_sequence<lanes>()));
}

/// As `gather`, where neighbouring numbers differ by 1 at most. It may read `most_lanes` floats to each side.
template <class Numbers>
SIGHTLINE_INLINE Floats gather_near(const float* cells, Numbers numbers) {
  return gather(cells, numbers);
}
