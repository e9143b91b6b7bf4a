// The view round an eye, as a list of angular spans that each show one wall. All is relative to the eye.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "geometry/crossing.hpp"
#include "visibility/wall_record.hpp"

namespace sightline::detail {

/// In place of a face: directions that show nothing, outside the cone or into a solid.
inline constexpr Face dark = 0xffffffff;
/// In place of a face: directions in which no wall has been met within range.
inline constexpr Face open = 0xfffffffe;

inline bool is_face(Face face) { return face < open; }

/// Runs from its ray, turning left, to the next span's. A list starts at +x and covers a full turn.
struct Span {
  Vec ray;                 ///< Exact, unless it goes through a crossing.
  std::uint32_t crossing;  ///< An index into the query's crossings, or none.
  Face face;
};

inline constexpr Vec plus_x{1, 0};

/// A number from 0 to 4 that grows with the angle from +x.
inline double angle_key(Vec ray) {
  const double slant = ray.x / (std::abs(ray.x) + std::abs(ray.y));
  return ray.y < 0 ? 3 + slant : 1 - slant;
}

/// Keys further apart than this are in the order of their exact rays, crossings' included.
inline constexpr double key_error = 0x1p-27;

/// The order of two exact rays by angle from +x.
inline bool comes_before(Vec a, Vec b) {
  const auto is_lower = [](Vec ray) { return ray.y < 0 || (ray.y == 0 && ray.x < 0); };
  return is_lower(a) == is_lower(b) ? cross_sign(a, b) > 0 : is_lower(b);
}

/// The crossings that a query's rays go through.
class Crossings {
 public:
  void clear() { list_.clear(); }

  /// The start of a span where `crossing.second` comes in front of `crossing.first`. Its `ray` is rounded,
  /// but has the exact sign of y.
  Span add(const Crossing& crossing, Face face);

  /// The exact sign of the cross product of two spans' rays.
  int turn(const Span& a, const Span& b) const {
    if ((a.crossing & b.crossing) != none) [[unlikely]]
      return crossing_turn(a, b);
    return a.ray == b.ray ? 0 : cross_sign(a.ray, b.ray);
  }
  int turn(const Span& a, Vec b) const { return turn(a, {b, none, open}); }

  /// The exact order by angle from +x, given each one's key: negative if `a` comes first.
  int compare(const Span& a, double a_key, const Span& b, double b_key) const {
    return std::abs(a_key - b_key) > key_error ? (a_key < b_key ? -1 : 1) : -turn(a, b);
  }

 private:
  int crossing_turn(const Span& a, const Span& b) const;

  std::vector<Crossing> list_;
};

/// A vector that keeps its memory and never clears it, for loops that write through a pointer.
template <class Item>
class Buffer {
 public:
  std::size_t size() const { return size_; }
  Item* begin() { return items_.data(); }
  Item* end() { return items_.data() + size_; }
  const Item* begin() const { return items_.data(); }
  const Item* end() const { return items_.data() + size_; }
  const Item& operator[](std::size_t i) const { return items_[i]; }

  /// Keeps the items that it had room for; the rest hold anything.
  void resize(std::size_t size) {
    if (size > items_.size()) [[unlikely]]
      items_.resize(2 * size);
    size_ = size;
  }
  void push_back(const Item& item) {
    resize(size_ + 1);
    items_[size_ - 1] = item;
  }

 private:
  std::vector<Item> items_;
  std::size_t size_ = 0;
};

}  // namespace sightline::detail
