// Cuts convex pieces into the parts that are inside an outline and those that are outside.
//
// A piece is halved along the line of an edge that passes through it, and so are its halves, until no edge
// passes through any. One point then tells which side each part is on. Places are in cells, and the work goes
// a tile at a time, so that a piece meets only the few edges of its own.
#pragma once

#include <functional>
#include <optional>

#include "lighting/fog/pieces.hpp"

namespace sightline::detail::lighting {

/// Scratch memory for one thread. Only +, -, *, / and sqrt are used, so it cuts alike on every machine.
class OutlineCutter {
 public:
  struct Corner {
    Vec at;
    EdgeKind next;  ///< Of the edge to the next corner. Only a wall is taken to stay put as a viewer moves.
    bool is_minor = false;  ///< Whether that wall is unlikely to part two rooms.
  };

  /// Takes an outline, whose inside is by the even-odd rule, and leaves out what is not in the box.
  /// `rounding` is how far its corners may be from their true places. Detail below `grain` may be passed
  /// over, but for that of walls. Returns the box round what is left.
  Bounds start(std::span<const Corner> outline, const Bounds& box, double rounding, double grain);
  /// Takes all that these pieces of one tile do not cover, in place of an outline, and chooses that tile. The
  /// pieces must last for as long as they are in use.
  void start_outside(const Pieces& pieces, double side, double rounding);
  /// Chooses a row of tiles, by its least y and its height. Returns the range of x that the outline has in
  /// it.
  Interval start_row(double y, double side);
  /// Chooses a tile of that row, by its least x. Pieces then count from its corner.
  void start_tile(double x) { origin_.x = x; }

  /// A quick test. If it is false, `subtract` would take nothing that matters.
  bool may_take_from(const Pieces& pieces) const;
  /// Appends the parts of the piece to the two lists. Returns whether any is inside.
  bool cut(Ring piece, Pieces& inside, Pieces& outside);
  /// Replaces `rest` with what is outside of the pieces, and `taken` with what is inside. A piece stays whole
  /// if a cut would add pieces for next to nothing. An edge that creeps on from frame to frame would
  /// otherwise shred it.
  void subtract(const Pieces& pieces, Pieces& rest, Pieces& taken);

  /// Takes the ends of a stretch of wall, counted as the outline's corners are.
  using WallTest = std::function<bool(Vec from, Vec to)>;
  /// The line of the wall that goes farthest through the piece, of those that count.
  std::optional<HalfPlane> wall_through(Ring piece, bool with_minor, const WallTest& counts) const;
  /// Whether the way between two places crosses no edge, and ends farther than `margin` from all.
  bool is_clear(Vec from, Vec to, double margin) const;

 private:
  struct Edge {
    Vec from;
    Vec to;
    Vec left;  // Of unit length.
    EdgeKind kind;
    bool is_minor = false;
  };
  struct RowEdge {
    const Edge* edge;
    Bounds box;    // Of its part within the row.
    Interval ys;   // Of all of it.
    double x;      // Where its line is at the row's least y,
    double slope;  // and how that changes with y.
  };

  void clip_to(const HalfPlane& side);
  bool is_inside(Vec point) const;
  bool passes_through(const Edge& edge, Ring piece) const;
  bool is_worth_cutting(const Pieces& taken, std::size_t first_taken, std::size_t first_left) const;
  bool is_tangled(const Bounds& box, std::size_t first_edge) const;
  HalfPlane choose_line(Ring piece, std::size_t first_edge);
  bool cut_top(std::size_t first_corner, std::size_t first_edge, Pieces& inside, Pieces& outside);

  double rounding_ = 0;
  double grain_ = 0;
  Vec origin_{};
  const Pieces* holes_ = nullptr;  // If set, the inside is all but these.
  bool has_cut_at_wall_ = false;   // These two are for the piece in hand.
  bool has_cut_elsewhere_ = false;
  std::vector<Corner> corners_;
  std::vector<Corner> clipped_;
  std::vector<Edge> edges_;
  std::vector<RowEdge> row_;
  // These two are stacks, with the piece in hand and its edges on top.
  std::vector<Vec> pieces_;
  std::vector<const RowEdge*> near_;
  Pieces left_;
};

}  // namespace sightline::detail::lighting
