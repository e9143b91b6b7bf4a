// Compares the library's answers with each other and with the brute force. A failed comparison throws.
#pragma once

#include <sightline/visibility.hpp>
#include <stdexcept>

#include "support/brute_force.hpp"
#include "support/brute_rays.hpp"

namespace sightline::testing {

inline void require(bool holds, const char* what) {
  if (!holds) throw std::runtime_error(what);
}

/// The same vertices to the bit, and edges of the same kinds on walls with the same numbers.
void require_same(const VisibilityPolygon& a, const VisibilityPolygon& b);

/// With no range, the same edges and the same vertices but for rounding. With one, the same seen spans and
/// area, and chords within their tolerance.
void judge_outline(const VisibilityPolygon& polygon, const VisibilityQuery& query, const BruteForce& truth);

/// `contains`, and `line_of_sight` if that can ask the same.
void judge_target(const World& world, const VisibilityPolygon& polygon, const VisibilityQuery& query,
                  const BruteForce& truth, glm::vec2 target);

/// Whether `target - eye` is a direction that the library follows exactly. The next two judges need one.
bool has_exact_direction(glm::vec2 eye, glm::vec2 target);
void judge_ray(const RayHit& hit, const RayQuery& query, const BruteForce::Reach& reach);
/// Here and below, `prisms` are those that a ray can hit.
void judge_all_hits(const World& world, const RayQuery& query, const std::vector<Prism>& prisms);
void judge_clear_point(const RayHit& hit, glm::vec2 eye, const std::vector<Prism>& prisms);
/// The circle touched no wall on its way, and touches the one that stopped it.
void judge_circle_cast(const RayHit& hit, const RayQuery& query, float radius,
                       const std::vector<Prism>& prisms);

}  // namespace sightline::testing
