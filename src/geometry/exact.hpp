// Exact signs of polynomials in coordinates, up to degree six: a floating-point filter, then wide integers.
#pragma once

#include <array>
#include <cstdint>

#include "geometry/vec.hpp"

namespace sightline::detail {

/// A rounded value, and the same expression with every term made positive, which bounds its error.
struct Estimate {
  double value;
  double magnitude;

  Estimate(double exact) : value(exact), magnitude(std::abs(exact)) {}
  Estimate(double rounded, double bound) : value(rounded), magnitude(bound) {}

  friend Estimate operator+(Estimate a, Estimate b) { return {a.value + b.value, a.magnitude + b.magnitude}; }
  friend Estimate operator-(Estimate a, Estimate b) { return {a.value - b.value, a.magnitude + b.magnitude}; }
  friend Estimate operator*(Estimate a, Estimate b) { return {a.value * b.value, a.magnitude * b.magnitude}; }

  /// Holds while no term has been through more than 32 roundings.
  bool sign_is_certain() const { return std::abs(value) >= 0x1p-47 * magnitude; }
};

/// A 384-bit integer in two's complement. A coordinate counts in units of 2^-28 and takes 55 bits at most.
class Wide {
 public:
  /// `coordinate` is a multiple of 2^-28 within ±2^26.
  Wide(double coordinate);

  friend Wide operator+(const Wide& a, const Wide& b);
  friend Wide operator-(const Wide& a, const Wide& b);
  friend Wide operator*(const Wide& a, const Wide& b);

  int sign() const;
  /// The integer itself, to within a few units in the last place.
  double rounded() const;

 private:
  Wide() = default;
  std::array<std::uint32_t, 12> limbs_{};
};

/// A vector of Estimate or Wide.
template <class Number>
struct Pair {
  Number x;
  Number y;

  Pair(Vec v) : x(v.x), y(v.y) {}
  Pair(const Number& first, const Number& second) : x(first), y(second) {}

  friend Number cross(const Pair& a, const Pair& b) { return a.x * b.y - a.y * b.x; }
  friend Number dot(const Pair& a, const Pair& b) { return a.x * b.x + a.y * b.y; }
};

template <class Polynomial>
SIGHTLINE_NO_INLINE int wide_sign(const Polynomial& polynomial) {
  return polynomial.template operator()<Wide>().sign();
}

/// The sign of `polynomial`, a lambda templated on its number type. All its terms must have one degree.
template <class Polynomial>
int exact_sign(const Polynomial& polynomial) {
  const Estimate estimate = polynomial.template operator()<Estimate>();
  return estimate.sign_is_certain() ? sign_of(estimate.value) : wide_sign(polynomial);
}

}  // namespace sightline::detail
