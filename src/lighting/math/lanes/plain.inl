// Four lanes in plain loops, for any other processor. See sse2.inl.

constexpr int lanes = 4;
using RawFloats = std::array<float, lanes>;
using RawInts = std::array<std::int32_t, lanes>;
using RawMask = std::array<bool, lanes>;
inline RawFloats in_every_lane(float value) { return {value, value, value, value}; }
inline RawInts in_every_lane(std::int32_t value) { return {value, value, value, value}; }
#include "lighting/math/lanes/types.inl"

template <class Result, class Operation, class... Operands>
inline Result each(const Operation& operation, Operands... operands) {
  decltype(Result::raw) raw{};
  for (int i = 0; i < lanes; ++i) raw[i] = operation(operands.raw[i]...);
  return Result(raw);
}

inline Floats operator+(Floats a, Floats b) { return each<Floats>(std::plus(), a, b); }
inline Floats operator-(Floats a, Floats b) { return each<Floats>(std::minus(), a, b); }
inline Floats operator*(Floats a, Floats b) { return each<Floats>(std::multiplies(), a, b); }
inline Floats operator/(Floats a, Floats b) { return each<Floats>(std::divides(), a, b); }
inline Floats operator-(Floats a) { return each<Floats>(std::negate(), a); }
inline Floats lesser(Floats a, Floats b) { return each<Floats>(scalar::lesser, a, b); }
inline Floats greater(Floats a, Floats b) { return each<Floats>(scalar::greater, a, b); }
inline Floats magnitude(Floats a) { return each<Floats>(scalar::magnitude, a); }
inline Floats root(Floats a) { return each<Floats>(scalar::root, a); }
inline Floats rough_inverse_root(Floats a) { return 1 / root(a); }
inline Floats multiply_add(Floats a, Floats b, Floats c) { return a * b + c; }

inline Mask operator<(Floats a, Floats b) { return each<Mask>(std::less(), a, b); }
inline Mask operator<=(Floats a, Floats b) { return each<Mask>(std::less_equal(), a, b); }
inline Mask operator==(Floats a, Floats b) { return each<Mask>(std::equal_to(), a, b); }
inline Mask operator!=(Floats a, Floats b) { return each<Mask>(std::not_equal_to(), a, b); }
inline Mask operator&(Mask a, Mask b) { return each<Mask>(std::logical_and(), a, b); }
inline Mask operator|(Mask a, Mask b) { return each<Mask>(std::logical_or(), a, b); }
inline std::uint32_t bits(Mask mask) {
  return mask.raw[0] | mask.raw[1] << 1 | mask.raw[2] << 2 | mask.raw[3] << 3;
}
inline Floats select(Mask mask, Floats if_true, Floats if_false) {
  return each<Floats>(scalar::select, mask, if_true, if_false);
}
inline Floats masked(Mask mask, Floats a) { return select(mask, a, 0); }

inline Ints operator+(Ints a, Ints b) { return each<Ints>(std::plus(), a, b); }
inline Ints operator*(Ints a, Ints b) { return each<Ints>(std::multiplies(), a, b); }
inline Ints operator&(Ints a, Ints b) { return each<Ints>(std::bit_and(), a, b); }
inline Ints operator|(Ints a, Ints b) { return each<Ints>(std::bit_or(), a, b); }
inline Ints without_bits(Ints a, Ints b) { return a & each<Ints>(std::bit_not(), b); }
inline Mask operator==(Ints a, Ints b) { return each<Mask>(std::equal_to(), a, b); }
inline Ints operator<<(Ints a, int count) {
  return each<Ints>([=](std::int32_t one) { return one << count; }, a);
}
inline Ints operator>>(Ints a, int count) {
  return each<Ints>([=](std::int32_t one) { return one >> count; }, a);
}

inline Ints truncate(Floats a) {
  return each<Ints>([](float one) { return static_cast<std::int32_t>(one); }, a);
}
inline Floats to_floats(Ints a) {
  return each<Floats>([](std::int32_t one) { return static_cast<float>(one); }, a);
}
inline Floats whole_part(Floats a) { return to_floats(truncate(a)); }
inline Ints as_ints(Floats a) { return std::bit_cast<Ints>(a); }
inline Floats as_floats(Ints a) { return std::bit_cast<Floats>(a); }
inline Ints ints_of(int a, int b, int c, int d) { return Ints(RawInts{a, b, c, d}); }

inline Ints load_ints(const void* from) {
  RawInts raw;
  std::memcpy(raw.data(), from, sizeof raw);
  return Ints(raw);
}
inline void store(void* to, Ints a) { std::memcpy(to, a.raw.data(), sizeof a.raw); }
inline Floats load(const float* from) { return as_floats(load_ints(from)); }
inline void store(float* to, Floats a) { store(to, as_ints(a)); }
inline Floats load_bytes(const std::uint8_t* from) {
  return to_floats(ints_of(from[0], from[1], from[2], from[3]));
}
inline void store_bytes(std::uint8_t* to, const Ints* four) {
  for (int i = 0; i < 4 * lanes; ++i) to[i] = static_cast<std::uint8_t>(four[i / lanes].raw[i % lanes]);
}

inline Floats zip_low(Floats a, Floats b) {
  return Floats(RawFloats{a.raw[0], b.raw[0], a.raw[1], b.raw[1]});
}
inline Floats zip_high(Floats a, Floats b) {
  return Floats(RawFloats{a.raw[2], b.raw[2], a.raw[3], b.raw[3]});
}
#include "lighting/math/lanes/four.inl"
