// Shortest paths by trying every pair of places against every wall. It shares no code with the library.
#pragma once

#include <optional>
#include <sightline/visibility.hpp>
#include <vector>

namespace sightline::testing {

/// For a point, with exact signs. Each wall's end is split into the wedges between the walls that touch it,
/// and a path leaves an end by the wedge that it came in by.
std::optional<double> shortest_for_point(const std::vector<Segment>& walls, glm::vec2 from, glm::vec2 to);

/// For a circle, which goes round each wall's end on a polygon of 48 sides. That is at most 0.15% longer.
std::optional<double> shortest_for_circle(const std::vector<Segment>& walls, glm::vec2 from, glm::vec2 to,
                                          double radius);

/// The least distance from any wall to the line between two points.
double clearance(const std::vector<Segment>& walls, glm::dvec2 from, glm::dvec2 to);

}  // namespace sightline::testing
