// The nearest wall in every direction, as a list of spans that more walls can be cut into.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "visibility/spans/viewpoint.hpp"

namespace sightline::detail {

/// A box as the eye sees it.
struct SeenBox {
  Vec low;
  Vec high;
  double near_square;
  double from_key;  ///< Of the corner seen furthest to the right, unless the eye is in the box.
  double to_key;    ///< Likewise, to the left.

  /// Chooses the corners from a table, since no branch could be predicted.
  static SeenBox of(const Rect& box, Vec eye) {
    const Vec low = widen(box.min) - eye;
    const Vec high = widen(box.max) - eye;
    const Vec nearest{std::max(low.x, std::min(high.x, 0.0)), std::max(low.y, std::min(high.y, 0.0))};
    const double near_square = dot(nearest, nearest);
    if (near_square == 0) return {low, high, 0, 0, 4};
    // By where the box lies, row by row from low x and y: the sides that give the right corner, then the
    // left.
    static constexpr std::array<std::array<std::uint8_t, 4>, 9> corners{{{0, 3, 2, 1},
                                                                         {0, 3, 2, 3},
                                                                         {0, 1, 2, 3},
                                                                         {2, 3, 2, 1},
                                                                         {0, 0, 0, 0},
                                                                         {0, 1, 0, 3},
                                                                         {2, 3, 0, 1},
                                                                         {2, 1, 0, 1},
                                                                         {2, 1, 0, 3}}};
    const auto place = [](double from, double to) {
      return static_cast<int>(from > 0) + static_cast<int>(to >= 0);
    };
    const std::array<double, 4> sides{low.x, low.y, high.x, high.y};
    const auto& at = corners[3 * place(low.y, high.y) + place(low.x, high.x)];
    return {low, high, near_square, angle_key({sides[at[0]], sides[at[1]]}),
            angle_key({sides[at[2]], sides[at[3]]})};
  }
};

/// A wall side as the horizon holds it.
struct Blocker {
  Piece piece;
  double far_square;  ///< Anything further from the eye than this is behind it.
  WallSide wall_side;

  static Blocker of(const Piece& piece, WallSide wall_side) {
    return {piece, std::max(dot(piece.a, piece.a), dot(piece.b, piece.b)) * (1 + 0x1p-20), wall_side};
  }
};

/// With the keys of its two ends.
struct KeyedWall {
  Blocker blocker;
  double from_key;
  double to_key;
};

class Horizon {
 public:
  /// The node that starts at +x.
  static constexpr std::uint32_t first = 1;

  /// The arguments must outlive the calls that follow, up to `store`.
  void load(const Viewpoint& viewpoint, const Buffer<Span>& spans, Crossings& crossings);
  void store(Buffer<Span>& spans) const;

  /// Looks for a gap through which the box might be seen. Returns `none` only if the whole box is strictly
  /// behind the horizon, and otherwise the first node that may not hide it. The search starts from `gap`,
  /// which is the answer for a box that holds this one, or `first`.
  std::uint32_t find_gap(const SeenBox& box, std::uint32_t gap);
  /// Shows each wall wherever it is the nearest. One that starts where the last ended needs no search.
  void cut(std::span<const KeyedWall> walls);

 private:
  /// A span in a linked list. A node that has been merged away has `none` as its `next`. Fingers may still
  /// point at it, so following its `previous` leads back to the list.
  struct Node {
    double key;
    std::uint32_t next;
    std::uint32_t previous;
    Blocker blocker;
  };
  static_assert(sizeof(Node) == 64);

  struct KeyedRay {
    Ray ray;
    double key;
  };

  /// Where a ray lies.
  struct Place {
    std::uint32_t node;
    bool is_within;  ///< Rather than at the node's start.
  };

  enum class Verdict : std::uint8_t { loses, wins, wins_before_crossing, wins_after_crossing };

  /// The node a full turn after the first. It shows nothing.
  static constexpr std::uint32_t closing = 0;
  static constexpr std::uint32_t few_spans = 4;
  static constexpr int fingers_per_quarter = 32;

  std::uint32_t find(double key);
  int compare(std::uint32_t node, const KeyedRay& ray) const;
  std::uint32_t scan(const SeenBox& box, std::uint32_t node, double to_key) const;
  Verdict contest(const Blocker& wall, const Blocker& holder) const;
  Place place_of(const KeyedRay& ray);
  Place cut(const Blocker& wall, Place place, const KeyedRay& from, const KeyedRay& to);
  Place cut_across_x(const Blocker& wall, Place place, const KeyedRay& from, const KeyedRay& to);
  std::uint32_t insert_after(std::uint32_t node, const KeyedRay& ray, const Blocker& blocker);
  std::uint32_t repaint(std::uint32_t node, const Blocker& blocker);

  const Viewpoint* viewpoint_ = nullptr;
  Crossings* crossings_ = nullptr;
  Buffer<Node> nodes_;
  Buffer<Ray> rays_;  ///< Where each node starts. Apart, since most comparisons need only the keys.
  /// For each slice of the turn, the node last found there. Searches start from it.
  std::array<std::uint32_t, 4 * fingers_per_quarter + 1> fingers_{};
  std::uint32_t last_found_ = first;
};

}  // namespace sightline::detail
