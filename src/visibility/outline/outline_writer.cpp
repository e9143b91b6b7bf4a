#include "visibility/outline/outline_writer.hpp"

#include <algorithm>

#include "visibility/outline/handover.hpp"

namespace sightline::detail {

/// Writes the two vertices of any step, and notes one that turns out not to be needed.
void OutlineWriter::solve_step(PolygonData& polygon, const Span& before, const Span& after,
                               std::uint32_t vertex) {
  const Vec eye = polygon.eye;
  const Handover handover(before, after, eye, polygon.crossings);
  glm::vec2* const vertices = polygon.vertices.begin() + vertex;
  vertices[0] = narrow(before.wall_side == dark ? eye : eye + handover.end());
  if (after.wall_side == dark) return polygon.spare.push_back(vertex + 1);
  vertices[1] = narrow(eye + handover.start());
  if (handover.kind != Handover::Kind::step) polygon.spare.push_back(vertex);
}

void OutlineWriter::finish(PolygonData& polygon, std::uint32_t count, Step* steps_end) {
  const Span* const spans = polygon.spans.begin();
  glm::vec2* const vertices = polygon.vertices.begin();
  Edge* const edges = polygon.edges.begin();
  const std::span<Step> steps(polygon.steps.begin(), steps_end);
  for (const Step step : steps) edges[step.vertex] = shadow_edge;
  for (const Step step : steps.first(solve_plain_steps(spans, steps, polygon.eye, vertices))) {
    solve_step(polygon, spans[step.span - 1], spans[step.span], step.vertex);
  }

  const Buffer<std::uint32_t>& spare = polygon.spare;
  for (std::size_t i = 0; i < spare.size(); ++i) {
    const std::uint32_t end = i + 1 == spare.size() ? count : spare[i + 1];
    std::copy(vertices + spare[i] + 1, vertices + end, vertices + spare[i] - i);
    std::copy(edges + spare[i] + 1, edges + end, edges + spare[i] - i);
  }
  polygon.vertices.resize(count - spare.size());
  polygon.edges.resize(count - spare.size());
}

}  // namespace sightline::detail
