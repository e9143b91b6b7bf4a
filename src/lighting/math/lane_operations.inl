// Operations that are the same for every width of vector. lanes.hpp includes this once for each.

struct FloatPair {
  Floats low;
  Floats high;
};

inline Floats all(float value) { return value - Floats{}; }
template <class Vector = Floats>
inline Vector load(const void* from) {
  Vector value;
  std::memcpy(&value, from, sizeof value);
  return value;
}
inline void store(float* to, Floats value) { std::memcpy(to, &value, sizeof value); }
/// A smaller `To` takes the first lane.
template <class To, class From>
inline To same_bits(From from) {
  return load<To>(&from);
}
inline Floats clamped(Floats a, float low, float high) { return lesser(greater(a, all(low)), all(high)); }
/// Rounds toward 0, within the range of Ints. In WebAssembly, the way through Ints takes many instructions.
inline Floats whole_part(Floats a) {
#ifdef __wasm_simd128__
  return __builtin_elementwise_trunc(a);
#else
  return to_floats(truncate(a));
#endif
}
inline Floats magnitude(Floats a) { return greater(a, -a); }
inline Floats blend(Floats from, Floats to, Floats t) { return multiply_add(to - from, t, from); }
/// Starts loading what lies so many four-byte items ahead, which need not exist.
inline void prefetch([[maybe_unused]] const void* from, [[maybe_unused]] int ahead) {
#ifdef __GNUC__
  const std::uintptr_t address = reinterpret_cast<std::uintptr_t>(from) + 4 * std::uintptr_t(ahead);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): a pointer may not be moved past its array
  __builtin_prefetch(reinterpret_cast<const void*>(address));
#endif
}
/// 0, 1, 2 and so on.
inline Floats lane_numbers() {
  constexpr float numbers[most_lanes] = {0, 1, 2, 3, 4, 5, 6, 7};
  return load(numbers);
}

/// The opposite of `bits`: true in each lane whose bit is set.
inline auto lanes_in(std::uint64_t set) {
  constexpr std::int32_t powers[most_lanes] = {1, 2, 4, 8, 16, 32, 64, 128};
  return (load<Ints>(powers) & static_cast<std::int32_t>(set & 0xff)) != 0;
}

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

inline Floats height_over(const Plane& plane, Floats x, Floats y) {
  return multiply_add(x, all(plane.x), multiply_add(y, all(plane.y), all(plane.at_origin)));
}

/// The 32-bit words with these numbers.
inline Ints gather_words(const std::uint8_t* bytes, Ints numbers) {
  std::int32_t words[lanes];
  std::memcpy(words, &numbers, sizeof words);
  for (std::int32_t& word : words) std::memcpy(&word, bytes + std::ptrdiff_t{4} * word, 4);
  return load<Ints>(words);
}

template <class Cell, std::size_t... lane>
inline Floats gather(const Cell* cells, const std::int32_t* numbers, std::index_sequence<lane...> /*lanes*/) {
  if constexpr (std::is_same_v<Cell, float>) return Floats{cells[numbers[lane]]...};
  if constexpr (!std::is_same_v<Cell, float>) return to_floats(Ints{cells[numbers[lane]]...});
}
/// The floats or bytes with these numbers.
template <class Cell>
inline Floats gather(const Cell* cells, Ints numbers) {
  const auto each = same_bits<std::array<std::int32_t, lanes>>(numbers);
  return gather(cells, each.data(), std::make_index_sequence<lanes>());
}

/// `atan2(|y|, x)`, as `quick_angle` finds it.
inline Floats angle_from_x(Floats x, Floats y) {
  const Floats across = magnitude(y);
  const Floats along = magnitude(x);
  const Floats ratio = lesser(across, along) / greater(greater(across, along), all(1e-30F));
  Floats sum = all(0);
  for (float term : arctangent_terms) sum = multiply_add(sum, ratio * ratio, all(term));
  const Floats acute = across > along ? static_cast<float>(pi / 2) - sum * ratio : sum * ratio;
  return x < 0 ? static_cast<float>(pi) - acute : acute;
}
