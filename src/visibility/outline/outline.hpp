// From exact spans to the rounded outline.
#pragma once

#include "visibility/outline/polygon_data.hpp"

namespace sightline::detail {

/// Each fills in the vertices and edges, starting at +x, with the eye as a
/// vertex wherever darkness ends.
void trace_unlimited(const WallRecord* walls, PolygonData& polygon);
void trace_in_range(const WallRecord* walls, PolygonData& polygon);

/// Turns a traced outline so that it starts at the eye, before the cone's first edge.
void start_at_cone(const Cone& cone, PolygonData& polygon);

}  // namespace sightline::detail
