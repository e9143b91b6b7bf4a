// Integers of up to 640 bits for the brute force, sharing nothing with the library's own.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace sightline::testing {

class BigInt {
 public:
  BigInt(std::int64_t value = 0) : size_(value == 0 ? 0 : 1), negative_(value < 0) {
    words_[0] = static_cast<std::uint64_t>(negative_ ? -value : value);
  }

  int sign() const { return size_ == 0 ? 0 : negative_ ? -1 : 1; }

  long double real() const {
    long double value = 0;
    for (int i = size_ - 1; i >= 0; --i) value = value * 0x1p64L + static_cast<long double>(words_[i]);
    return negative_ ? -value : value;
  }

  friend BigInt operator-(BigInt a) {
    a.negative_ = !a.negative_;
    return a;
  }
  friend BigInt operator-(const BigInt& a, const BigInt& b) { return a + -b; }

  friend BigInt operator+(const BigInt& a, const BigInt& b) {
    const bool a_leads = !a.is_smaller_than(b);
    BigInt sum = a_leads ? a : b;
    const BigInt& other = a_leads ? b : a;
    __int128 carry = 0;
    for (int i = 0; i <= sum.size_; ++i) {
      carry += sum.words_[i];
      carry += a.negative_ == b.negative_ ? __int128{other.words_[i]} : -__int128{other.words_[i]};
      sum.words_[i] = static_cast<std::uint64_t>(carry);
      carry >>= 64;
    }
    sum.trim(sum.size_ + 1);
    return sum;
  }

  friend BigInt operator*(const BigInt& a, const BigInt& b) {
    BigInt product;
    for (int i = 0; i < a.size_; ++i) {
      unsigned __int128 carry = 0;
      for (int j = 0; j < b.size_; ++j) {
        carry += static_cast<unsigned __int128>(a.words_[i]) * b.words_[j] + product.words_[i + j];
        product.words_[i + j] = static_cast<std::uint64_t>(carry);
        carry >>= 64;
      }
      product.words_[i + b.size_] = static_cast<std::uint64_t>(carry);
    }
    product.negative_ = a.negative_ != b.negative_;
    product.trim(a.size_ + b.size_);
    return product;
  }

 private:
  bool is_smaller_than(const BigInt& other) const {
    int i = std::max(size_, other.size_);
    while (i > 0 && words_[i] == other.words_[i]) --i;
    return words_[i] < other.words_[i];
  }

  void trim(int size) {
    for (size_ = size; size_ > 0 && words_[size_ - 1] == 0;) --size_;
  }

  std::array<std::uint64_t, 11> words_{};
  int size_;
  bool negative_;
};

}  // namespace sightline::testing
