// One lane, for formulas that serve a single point as well as a vector of them.

constexpr int lanes = 1;
using Floats = float;

inline Floats root(Floats a) { return std::sqrt(a); }
/// Rounds toward 0, within the range of a 32-bit integer.
inline Floats whole_part(Floats a) { return static_cast<Floats>(static_cast<std::int32_t>(a)); }
/// These two give their second argument for a NaN.
inline Floats lesser(Floats a, Floats b) { return a < b ? a : b; }
inline Floats greater(Floats a, Floats b) { return a > b ? a : b; }
/// It may round once or twice.
inline Floats multiply_add(Floats a, Floats b, Floats c) { return a * b + c; }
inline Floats magnitude(Floats a) { return std::abs(a); }
inline Floats select(bool mask, Floats if_true, Floats if_false) { return mask ? if_true : if_false; }

#include "lighting/math/lanes/formulas.inl"
