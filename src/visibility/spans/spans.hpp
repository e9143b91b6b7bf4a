// What an eye sees, as a list of angular spans that each show one wall. All is relative to the eye.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

#include "geometry/crossing.hpp"
#include "sightline/query.hpp"
#include "visibility/mesh/wall_record.hpp"

namespace sightline::detail {

/// In place of a wall side: directions that show nothing, outside the cone or into a solid.
inline constexpr WallSide dark = 0xffffffff;
/// In place of a wall side: directions in which no wall has been met within range.
inline constexpr WallSide open = 0xfffffffe;

inline bool is_wall_side(WallSide wall_side) { return wall_side < open; }

struct Ray {
  Vec direction;                  ///< Exact, unless it goes through a crossing.
  std::uint32_t crossing = none;  ///< An index into the query's crossings.
};

/// Runs from its ray, turning left, to the next span's. A list starts at +x and covers a full turn, and no
/// two neighbours in it have the same wall side, unless they are its first and last.
struct Span {
  Ray ray;
  WallSide wall_side;
  /// The wall side's ends in world coordinates, in the order that they are seen, so that a polygon needs no
  /// world. With no wall side, one point outside the world, which no corner matches and no ray lands on.
  Segment ends{{unlimited_range, 0}, {unlimited_range, 0}};

  void show(WallSide shown, const WallRecord* walls) {
    wall_side = shown;
    if (is_wall_side(shown)) [[likely]] {
      std::memcpy(&ends.from, &walls[wall_of(shown)].ends[shown & 1], sizeof(glm::vec2));
      std::memcpy(&ends.to, &walls[wall_of(shown)].ends[~shown & 1], sizeof(glm::vec2));
    } else {
      ends = Span{}.ends;
    }
  }
  Piece piece(Vec eye) const { return {widen(ends.from) - eye, widen(ends.to) - eye}; }
};

inline constexpr Vec plus_x{1, 0};

/// A number from 0 to 4 that grows with the angle from +x.
inline double angle_key(Vec ray) {
  const double slant = ray.x / (std::abs(ray.x) + std::abs(ray.y));
  return 2 - std::copysign(1 + slant, ray.y + 0.0);  // Adding zero turns -0 into +0.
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

  /// The ray where `crossing.second` comes in front of `crossing.first`. Its direction is rounded, but has
  /// the exact sign of y.
  Ray add(const Crossing& crossing);

  /// The exact sign of the cross product.
  int turn(const Ray& a, const Ray& b) const {
    if ((a.crossing & b.crossing) != none) [[unlikely]]
      return crossing_turn(a, b);
    return a.direction == b.direction ? 0 : cross_sign(a.direction, b.direction);
  }

  /// Likewise toward a crossing that is not in the list, whose second wall turns left from its first.
  int turn_to(const Ray& a, const Crossing& b) const;

  /// The exact order by angle from +x, given each one's key: negative if `a` comes first.
  int compare(const Ray& a, double a_key, const Ray& b, double b_key) const {
    return std::abs(a_key - b_key) > key_error ? (a_key < b_key ? -1 : 1) : -turn(a, b);
  }

 private:
  template <class Number>
  Pair<Number> exact_direction(const Ray& ray) const {
    return ray.crossing == none ? Pair<Number>(ray.direction) : list_[ray.crossing].direction<Number>();
  }
  int crossing_turn(const Ray& a, const Ray& b) const;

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
  /// For a loop that has filled the buffer up to `next`: makes room, and returns where `next` now is.
  SIGHTLINE_NO_INLINE Item* grow(Item* next) {
    const auto used = static_cast<std::size_t>(next - begin());
    items_.resize(2 * used + 16);
    return begin() + used;
  }
  Item* room_end() { return items_.data() + items_.size(); }

  /// Takes no more room than the items need.
  void copy(const Buffer& other) {
    items_.assign(other.begin(), other.end());
    size_ = other.size_;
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
