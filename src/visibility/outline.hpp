// From exact spans to the rounded outline.
#pragma once

#include "visibility/polygon_data.hpp"

namespace sightline::detail {

inline constexpr Edge shadow_edge{{}, 0, EdgeKind::shadow};

inline Edge edge_of(const WallRecord* walls, Face face) {
  const WallRecord& wall = walls[wall_of(face)];
  return {wall.shape, wall.number, is_limit(face) ? EdgeKind::limit : EdgeKind::wall};
}

/// Each fills in the polygon's vertices and edges from its spans, starting at +x, with the eye as a vertex
/// wherever darkness ends.
void trace_unlimited(const WallRecord* walls, PolygonData& polygon);
void trace_in_range(const WallRecord* walls, PolygonData& polygon);

/// Turns a traced outline so that it starts at the eye, before the cone's first edge.
void start_at_cone(const Cone& cone, PolygonData& polygon);

}  // namespace sightline::detail
