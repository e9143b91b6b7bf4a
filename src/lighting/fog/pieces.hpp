// Convex polygons, as the explored map keeps its unseen ground.
#pragma once

#include "lighting/casters/prisms.hpp"

namespace sightline::detail::lighting {

/// A list of convex polygons, each with its inside on its left.
struct Pieces {
  std::vector<Vec> corners;
  std::vector<std::uint32_t> ends;  ///< Where in `corners` each one ends.

  std::size_t size() const { return ends.size(); }
  Ring operator[](std::size_t i) const {
    return Ring(corners).first(ends[i]).subspan(i == 0 ? 0 : ends[i - 1]);
  }
  /// The ring must not be one of these.
  void add(Ring ring) {
    corners.insert(corners.end(), ring.begin(), ring.end());
    close();
  }
  void add(const Bounds& box) { add(corners_of(box)); }
  /// Makes a piece of the corners that follow the last one.
  void close() { ends.push_back(static_cast<std::uint32_t>(corners.size())); }
  void keep_first(std::size_t count) {
    ends.resize(count);
    corners.resize(count == 0 ? 0 : ends.back());
  }
  void remove(std::size_t i);
  void clear() { keep_first(0); }
  double area() const;
  /// Whether any holds the point, or would if its sides were moved out by about `margin`.
  bool holds(Vec point, double margin = 0) const;
};

double area_of(Ring ring);
/// Its centre of mass.
Vec middle_of(Ring ring);
/// The outline counts, and so does what rounding may have left between two pieces that share a side.
bool piece_holds(Ring ring, Vec point, double margin = 0);

/// Whether a ring goes once round its own hull, with the inside on its left, to well within what could be
/// seen.
bool is_convex(Ring ring, std::vector<Vec>& scratch);

/// One side of a line.
struct HalfPlane {
  Vec through;
  Vec inward;  ///< Of unit length.

  static std::array<HalfPlane, 4> round(const Bounds& box) {
    return {{{box.min, {1, 0}}, {box.min, {0, 1}}, {box.max, {-1, 0}}, {box.max, {0, -1}}}};
  }
  double depth(Vec point) const { return dot(inward, point - through); }
  /// The least and the most of a ring's corners' depths and 0.
  Interval depths_of(Ring ring) const {
    Interval depths{0, 0};
    for (const Vec corner : ring)
      depths = {std::min(depths.low, depth(corner)), std::max(depths.high, depth(corner))};
    return depths;
  }
  HalfPlane other() const { return {through, inward * -1}; }
};

/// Appends to `list` the part that is in the half plane of the ring from `first` up to `end` in that same
/// list. A corner within `slack` of the line counts as on it. The two halves of a ring meet exactly.
void append_part(std::vector<Vec>& list, std::size_t first, std::size_t end, const HalfPlane& side,
                 double slack);

/// Joins the last piece with any other for as long as the two are convex together, to within a strip of width
/// `slack`. What is covered never shrinks. `scratch` is just that.
void join_last(Pieces& pieces, double slack, std::vector<Vec>& scratch);

/// Appends to `out` the part of the ring that is at least `margin` inside the other, if there is any.
void add_within(Ring ring, Ring other, double margin, Pieces& out);

}  // namespace sightline::detail::lighting
