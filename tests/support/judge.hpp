// Compares the library's answers with each other and with the brute force. A failed comparison throws.
#pragma once

#include <sightline/visibility.hpp>
#include <stdexcept>

#include "support/brute_force.hpp"

namespace sightline::testing {

inline void require(bool holds, const char* what) {
  if (!holds) throw std::runtime_error(what);
}

/// The same vertices to the bit, and edges of the same kinds on walls with the same numbers.
void require_same(const VisibilityPolygon& a, const VisibilityPolygon& b);

/// With no range, the same edges and the same vertices but for rounding. With one, the same seen spans and
/// area, and chords within their tolerance.
void judge_outline(const VisibilityPolygon& polygon, const VisibilityQuery& query, const BruteForce& truth);

/// `contains`, and if the query has no cone, `line_of_sight` and `raycast`.
void judge_target(const World& world, const VisibilityPolygon& polygon, const VisibilityQuery& query,
                  const BruteForce& truth, glm::vec2 target);

}  // namespace sightline::testing
