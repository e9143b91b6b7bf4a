// The nearest wall in every direction, as a list of spans that more walls can be cut into.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "visibility/view.hpp"

namespace sightline::detail {

/// A box as the eye sees it.
struct SeenBox {
  Vec low;
  Vec high;
  double near_square;
  double from_key;  ///< Of the corner seen furthest to the right, unless the eye is in the box.
  double to_key;    ///< Likewise, to the left.

  /// Chooses the corners by masks, since no branch could be predicted.
  static SeenBox of(const Rect& box, Vec eye) {
    const Vec low = widen(box.min) - eye;
    const Vec high = widen(box.max) - eye;
    const Vec nearest{std::max(low.x, std::min(high.x, 0.0)), std::max(low.y, std::min(high.y, 0.0))};
    const auto pick = [](double sign, double if_positive, double if_negative, double if_zero) {
      const auto bits = [](double value, bool is_taken) {
        return std::bit_cast<std::uint64_t>(value) & (0 - static_cast<std::uint64_t>(is_taken));
      };
      return std::bit_cast<double>(bits(if_positive, sign > 0) | bits(if_negative, sign < 0) |
                                   bits(if_zero, !(std::abs(sign) > 0)));
    };
    const Vec right{pick(nearest.y, high.x, low.x, nearest.x), pick(nearest.x, low.y, high.y, nearest.y)};
    const Vec left{pick(nearest.y, low.x, high.x, nearest.x), pick(nearest.x, high.y, low.y, nearest.y)};
    const double near_square = dot(nearest, nearest);
    if (near_square == 0) return {low, high, 0, 0, 0};
    return {low, high, near_square, angle_key(right), angle_key(left)};
  }
};

/// A face as the envelope holds it.
struct Blocker {
  Piece piece;
  double far_square;  ///< Anything further from the eye than this is behind it.
  Face face;

  static Blocker of(const Piece& piece, Face face) {
    return {piece, std::max(dot(piece.a, piece.a), dot(piece.b, piece.b)) * (1 + 0x1p-20), face};
  }
};

class Envelope {
 public:
  /// The arguments must outlive the calls that follow, up to `store`.
  void load(const Viewpoint& view, const Buffer<Span>& spans, Crossings& crossings);
  void store(Buffer<Span>& spans) const;

  /// True only if all of the box is strictly behind what is already seen in its directions.
  bool hides(const SeenBox& box);
  /// Shows the wall wherever it is the nearest. The keys are those of its two ends.
  void cut(const Blocker& wall, double from_key, double to_key);

 private:
  /// A span in a linked list. One that has been taken out has no `next`, and its `previous` leads back in.
  struct Node {
    double key;
    std::uint32_t next;
    std::uint32_t previous;
    Blocker blocker;
    Ray ray;
  };

  struct KeyedRay {
    Ray ray;
    double key;
  };

  enum class Verdict : std::uint8_t { loses, wins, wins_before_crossing, wins_after_crossing };

  /// The first node starts at +x and the closing one, which shows nothing, a full turn later.
  static constexpr std::uint32_t closing = 0;
  static constexpr std::uint32_t first = 1;
  static constexpr int fingers_per_quarter = 64;

  std::uint32_t find(double key);
  int compare(std::uint32_t node, const KeyedRay& ray) const;
  bool hides(const SeenBox& box, double from_key, double to_key);
  Verdict contest(const Blocker& wall, const Blocker& holder) const;
  void cut(const Blocker& wall, const KeyedRay& from, const KeyedRay& to);
  std::uint32_t insert_after(std::uint32_t node, const KeyedRay& ray, const Blocker& blocker);
  std::uint32_t repaint(std::uint32_t node, const Blocker& blocker);

  const Viewpoint* view_ = nullptr;
  Crossings* crossings_ = nullptr;
  Buffer<Node> nodes_;
  /// For each slice of the turn, the node last found there. Searches start from it.
  std::array<std::uint32_t, 4 * fingers_per_quarter + 1> fingers_{};
  std::uint32_t last_found_ = first;
};

}  // namespace sightline::detail
