// What a VisibilityPolygon holds: the answer, and the memory that finding it needs.
#pragma once

#include <vector>

#include "sightline/polygon.hpp"
#include "visibility/outline/plain_steps.hpp"
#include "visibility/spans/loose_walls.hpp"
#include "visibility/spans/mesh_walk.hpp"
#include "visibility/spans/sectors.hpp"

namespace sightline::detail {

/// Evenly spaced directions from +x. Chords end on these, so arcs hold still as an eye moves.
struct ArcMarks {
  struct Mark {
    Vec unit;
    double key;
  };

  float tolerance = 0;
  std::vector<Mark> marks;

  void prepare(float arc_tolerance);
};

struct PolygonData {
  // The exact answer.
  Vec eye{0, 0};
  Range range;
  Buffer<Span> spans;
  Crossings crossings;

  // The rounded one.
  Buffer<glm::vec2> vertices;
  Buffer<Edge> edges;

  Work work;
  Sectors sectors;
  MeshWalk walk;
  LooseWalls loose;
  ArcMarks arc;
  Buffer<Step> steps;
  Buffer<std::uint32_t> spare;  ///< Vertices that were given room but are not needed, in order.
};

Result<void> check_query(const VisibilityQuery& query);

}  // namespace sightline::detail
