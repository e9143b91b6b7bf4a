// The linker keeps one copy of each inline function, and a game's come first. This file makes the copies
// that any game might hold, so that under -ffast-math Sightline is linked against the careless ones.
#include <algorithm>
#include <cmath>
#include <glm/glm.hpp>
#include <numeric>

template <class T>
T use_inline_functions(T a, T b) {
  using Vec = glm::vec<2, T>;
  Vec p{a, b};
  const Vec q{b, a};
  p += (p + q) * a - (p - q) / b + a * (p * q) + -(p / q);
  p -= glm::normalize(q) + glm::mix(p, q, a) + glm::min(p, q) + glm::max(p, q) + glm::abs(p) + glm::floor(p);
  p *= glm::dot(p, q) + glm::length(p) + glm::distance(p, q);
  const bool odd = std::isnan(a) || std::isinf(a) || !std::isfinite(a) || std::signbit(a) || p == q ||
                   p != q || glm::any(glm::isnan(p)) || glm::any(glm::isinf(p));
  return odd ? std::min(a, b) + std::max(a, b) + std::clamp(a, a, b) + std::abs(a) + std::fabs(a)
             : std::sqrt(a) + std::floor(a) + std::ceil(a) + std::round(a) + std::fma(a, b, a) +
                   std::hypot(a, b) + std::lerp(a, b, a) + std::midpoint(a, b) + std::nearbyint(a);
}

template float use_inline_functions(float, float);
template double use_inline_functions(double, double);
