// Paths to places that the caller does not name.
#pragma once

#include "paths/planner.hpp"

namespace sightline::detail::paths {

/// For a goal that cannot be reached. The path is left as it is if the nearest place is past the limit.
void find_nearest(Planner& planner, Vec goal, Path& out);

/// `sight` is the eye's polygon.
void find_hidden(Planner& planner, const VisibilityQuery& eye, const VisibilityPolygon& sight, Path& out);

}  // namespace sightline::detail::paths
