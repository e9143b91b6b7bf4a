// The moved shapes that one query has found in its way.
//
// Shapes that move would spoil a graph in each frame, so it leaves them out. If a path through that graph
// meets none of them it is the shortest. Any that it does meet are laid over the graph, and it is searched
// again. Their corners, and those that they crowd, take the graph's spare places for the query.
#pragma once

#include "paths/graph.hpp"

namespace sightline::detail::paths {

class Overlay {
 public:
  void clear();
  /// Adds the moved shapes that a path meets, but for those to ignore. Returns whether there were any.
  bool take_in_what_meets(const Graph& graph, std::span<const Stop> stops, const ShapeSet& ignore);
  /// Sets up the graph's spare corners. Returns false if there are too few.
  bool lay_on(Graph& graph);

  std::span<const Segment> walls() const { return walls_; }
  /// The graph's first corners, up to this number, are the overlay's.
  std::uint32_t corner_count() const { return static_cast<std::uint32_t>(places_.size()); }
  /// Whether it has a corner of its own in place of the graph's there.
  bool replaces(Vec corner) const;
  /// For an edge that is clear in the graph.
  bool lets_pass(Stop first, Stop last, double radius) const;

 private:
  std::vector<ShapeId> shapes_;
  std::vector<Rect> boxes_;  // For each of those: where a corner or a leg between corners may be near it.
  std::vector<Segment> walls_;
  std::vector<glm::vec2> places_;
};

}  // namespace sightline::detail::paths
