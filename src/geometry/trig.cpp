#include "geometry/trig.hpp"

#include <cstdint>

namespace sightline::detail {

namespace {

/// Taylor series, good to the last bit or two within an eighth of a turn.
Vec unit_near_zero(double angle) {
  const double square = angle * angle;
  double cosine = 1;
  double sine = 1;
  for (int n = 16; n > 0; n -= 2) {
    cosine = 1 - cosine * (square / ((n - 1) * n));
    sine = 1 - sine * (square / (n * (n + 1)));
  }
  return {cosine, sine * angle};
}

/// For a slope from 0 to 1: halves the angle twice, then sums the series.
double angle_of_slope(double slope) {
  for (int i = 0; i < 2; ++i) slope /= 1 + std::sqrt(1 + slope * slope);
  double sum = 0;
  for (int n = 21; n > 0; n -= 2) sum = 1.0 / n - sum * (slope * slope);
  return 4 * slope * sum;
}

}  // namespace

Vec unit_at(double angle) {
  if (angle == 0) return {1, 0};
  if (std::abs(angle) > 1024) angle = std::fmod(angle, 2 * pi);  // fmod is exact everywhere.
  const double quarters = std::floor(angle / (pi / 2) + 0.5);
  const double whole = quarters * (pi / 2);
  const Vec unit = unit_near_zero(static_cast<float>(whole) == static_cast<float>(angle) ? 0 : angle - whole);
  switch (static_cast<std::int64_t>(quarters) & 3) {
    case 0:
      return unit;
    case 1:
      return {0 - unit.y, unit.x};
    case 2:
      return {0 - unit.x, 0 - unit.y};
    default:
      return {unit.y, 0 - unit.x};
  }
}

double angle_of(Vec direction) {
  const double x = std::abs(direction.x);
  const double y = std::abs(direction.y);
  if (x == 0 && y == 0) return 0;
  double angle = y <= x ? angle_of_slope(y / x) : pi / 2 - angle_of_slope(x / y);
  if (direction.x < 0) angle = pi - angle;
  return direction.y < 0 ? -angle : angle;
}

double power_of(double base, double exponent) {
  if (base == 0) return exponent == 0 ? 1 : 0;
  constexpr double log_of_2 = 0.693147180559945309;
  // The logarithm of a number from 1 to 2 is twice the inverse hyperbolic tangent of `ratio`.
  int twos = 0;
  const double rest = 2 * std::frexp(base, &twos);
  const double ratio = (rest - 1) / (rest + 1);
  double sum = 0;
  for (int n = 31; n > 0; n -= 2) sum = 1.0 / n + sum * (ratio * ratio);
  const double halvings = std::min((1 - twos - 2 * ratio * sum / log_of_2) * exponent, 1000.0);
  const double whole = std::floor(halvings);
  double power = 1;
  for (int n = 16; n > 0; --n) power = 1 + power * ((whole - halvings) * log_of_2 / n);
  return std::ldexp(power, -static_cast<int>(whole));
}

}  // namespace sightline::detail
