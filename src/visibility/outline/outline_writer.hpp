// Turns spans into vertices and edges. Most spans begin at the corner where the last one ended, so their
// vertex is simply copied. The rest begin with a step: a shadow edge from one depth to another, whose far end
// has to be solved. The processor cannot predict which spans those are, so the writer does not branch on it.
// It leaves room for each step, lists it, and solves them all together at the end.
#pragma once

#include "visibility/outline/polygon_data.hpp"

namespace sightline::detail {

inline constexpr Edge shadow_edge{{}, 0, EdgeKind::shadow};

/// Writes a polygon's vertices and edges, in order.
class OutlineWriter {
 public:
  /// With room for `most` vertices.
  OutlineWriter(const WallRecord* walls, PolygonData& polygon, std::size_t most)
      : walls_(walls), polygon_(polygon) {
    polygon.vertices.resize(most);
    polygon.edges.resize(most);
    polygon.steps.resize(polygon.spans.size() + step_batch);
    polygon.spare.resize(0);
    spans_ = polygon.spans.begin();
    vertices_ = polygon.vertices.begin();
    edges_ = polygon.edges.begin();
    step_ = polygon.steps.begin();
  }

  /// The label of an edge that runs along this wall side. A dark span has no edge, but `join` labels every
  /// span rather than branch; `finish` then drops that vertex, so its label does not matter.
  Edge edge_of(WallSide wall_side) const {
    if (is_limit(wall_side) || !is_wall_side(wall_side)) [[unlikely]]
      return {{}, 0, EdgeKind::limit};
    const WallRecord& wall = walls_[wall_of(wall_side)];
    return {wall.shape, wall.number, EdgeKind::wall};
  }

  /// Adds a vertex and the edge that leaves it.
  void add(glm::vec2 vertex, const Edge& edge) {
    vertices_[count_] = vertex;
    edges_[count_++] = edge;
  }

  /// Adds the start of any span but the first, where neither it nor the one before is out of range.
  void join(std::uint32_t index) {
    const Span* const span = spans_ + index;
    const auto is_step = static_cast<std::uint32_t>(bits_of(span->ends.from) != bits_of(span[-1].ends.to));
    *step_ = {index, count_};
    step_ += is_step;
    count_ += is_step;
    add(span->ends.from, edge_of(span->wall_side));
  }

  /// Likewise for the first span, before anything else is added.
  void join_across_x() {
    const Span& last = polygon_.spans.end()[-1];
    if (spans_[0].wall_side == last.wall_side) return;
    add({}, shadow_edge);
    add({}, edge_of(spans_[0].wall_side));
    solve_step(polygon_, last, spans_[0], 0);
  }

  void finish() const { finish(polygon_, count_, step_); }

 private:
  // Static, so that a writer can live in registers.
  static void solve_step(PolygonData& polygon, const Span& before, const Span& after, std::uint32_t vertex);
  static void finish(PolygonData& polygon, std::uint32_t count, Step* steps_end);

  const WallRecord* walls_;
  PolygonData& polygon_;
  const Span* spans_;
  glm::vec2* vertices_;
  Edge* edges_;
  Step* step_;
  std::uint32_t count_ = 0;
};

}  // namespace sightline::detail
