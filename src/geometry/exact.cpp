#include "geometry/exact.hpp"

#include <cstddef>

namespace sightline::detail {

Wide::Wide(double coordinate) {
  const auto units = static_cast<std::int64_t>(coordinate * 0x1p28);
  limbs_.fill(units < 0 ? 0xffffffff : 0);
  limbs_[0] = static_cast<std::uint32_t>(units);
  limbs_[1] = static_cast<std::uint32_t>(units >> 32);
}

Wide operator+(const Wide& a, const Wide& b) {
  Wide sum;
  std::uint64_t carry = 0;
  for (std::size_t i = 0; i < sum.limbs_.size(); ++i) {
    carry += std::uint64_t{a.limbs_[i]} + b.limbs_[i];
    sum.limbs_[i] = static_cast<std::uint32_t>(carry);
    carry >>= 32;
  }
  return sum;
}

Wide operator-(const Wide& a, const Wide& b) {
  Wide difference;
  std::int64_t borrow = 0;
  for (std::size_t i = 0; i < difference.limbs_.size(); ++i) {
    borrow += std::int64_t{a.limbs_[i]} - b.limbs_[i];
    difference.limbs_[i] = static_cast<std::uint32_t>(borrow);
    borrow >>= 32;
  }
  return difference;
}

Wide operator*(const Wide& a, const Wide& b) {
  Wide product;
  for (std::size_t i = 0; i < product.limbs_.size(); ++i) {
    if (a.limbs_[i] == 0) continue;
    std::uint64_t carry = 0;
    for (std::size_t j = 0; i + j < product.limbs_.size(); ++j) {
      carry += std::uint64_t{a.limbs_[i]} * b.limbs_[j] + product.limbs_[i + j];
      product.limbs_[i + j] = static_cast<std::uint32_t>(carry);
      carry >>= 32;
    }
  }
  return product;
}

int Wide::sign() const {
  if ((limbs_.back() >> 31) != 0) return -1;
  return std::any_of(limbs_.begin(), limbs_.end(), [](std::uint32_t limb) { return limb != 0; }) ? 1 : 0;
}

double Wide::rounded() const {
  const Wide size = sign() < 0 ? Wide() - *this : *this;
  double value = 0;
  for (auto limb = size.limbs_.rbegin(); limb != size.limbs_.rend(); ++limb) value = value * 0x1p32 + *limb;
  return value * sign();
}

}  // namespace sightline::detail
