// From exact spans to the rounded outline.
#pragma once

#include <cstring>

#include "visibility/polygon_data.hpp"

namespace sightline::detail {

inline constexpr Edge shadow_edge{{}, 0, EdgeKind::shadow};

inline Edge edge_of(const WallRecord* walls, Face face) {
  const WallRecord& wall = walls[wall_of(face)];
  return {wall.shape, wall.number, is_limit(face) ? EdgeKind::limit : EdgeKind::wall};
}

/// Copies a span's wall into it, so that the polygon no longer needs the world.
inline void attach_ends(const WallRecord* walls, Span& span) {
  const Face face = span.face;
  if (is_face(face)) [[likely]] {
    std::memcpy(&span.ends.from, &walls[wall_of(face)].ends[face & 1], sizeof(glm::vec2));
    std::memcpy(&span.ends.to, &walls[wall_of(face)].ends[~face & 1], sizeof(glm::vec2));
  } else {
    span.ends = {{unlimited_range, 0}, {-unlimited_range, 0}};  // Outside the world, so they match no others.
  }
}

/// Each attaches the spans' ends and fills in the vertices and edges, starting at +x, with the eye as a
/// vertex wherever darkness ends.
void trace_unlimited(const WallRecord* walls, PolygonData& polygon);
void trace_in_range(const WallRecord* walls, PolygonData& polygon);

/// Turns a traced outline so that it starts at the eye, before the cone's first edge.
void start_at_cone(const Cone& cone, PolygonData& polygon);

}  // namespace sightline::detail
