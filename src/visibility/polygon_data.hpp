// What a VisibilityPolygon holds: the answer, and the memory that finding it needs.
#pragma once

#include <vector>

#include "sightline/polygon.hpp"
#include "visibility/envelope.hpp"
#include "visibility/mesh_walk.hpp"
#include "visibility/sectors.hpp"

namespace sightline::detail {

/// Evenly spaced directions from +x. Chords end on these, so arcs hold still as an eye moves.
struct ArcSteps {
  struct Step {
    Vec unit;
    double key;
  };

  float tolerance = 0;
  std::vector<Step> steps;

  void prepare(float arc_tolerance);
};

struct PolygonData {
  // The exact answer.
  Vec eye{0, 0};
  Range range;
  Buffer<Span> spans;
  Buffer<Piece> pieces;  ///< The wall of each span that has one.
  Crossings crossings;

  // The rounded one.
  Buffer<glm::vec2> vertices;
  Buffer<Edge> edges;

  Work work;
  Sectors sectors;
  MeshWalk walk;
  EnvelopeScratch envelope;
  ArcSteps arc;
};

/// Rounds the spans to vertices and edges, and fills in `pieces`.
void trace_outline(const WallRecord* walls, const std::optional<Cone>& cone, PolygonData& polygon);

}  // namespace sightline::detail
