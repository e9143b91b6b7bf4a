// The outline of what a viewer sees, as fine as a grid needs it.
//
// A viewer's polygon is asked for with a few long chords that all lie outside its range. That is quick, and
// does not depend on any grid. It is then cut to the true circle, with as many chords as the grid can show.
// Only +, -, *, / and sqrt are used, so the result is the same on every machine.
#pragma once

#include <span>
#include <vector>

#include "lighting/math/bounds.hpp"
#include "lighting/shadows/outline.hpp"

namespace sightline::detail::lighting {

/// The circle of a viewer's range, and how closely to follow it. All is in world units.
struct RangeCut {
  double range;
  double tolerance;  ///< How far a chord may stray from the circle. Above 0.
  Bounds shown;      ///< Outside this it may stray any distance.
};

/// Replaces `out` with the part of the outline that is within range of its eye. Each starts with the eye.
void cut_to_range(std::span<const OutlinePoint> outline, const RangeCut& cut, std::vector<OutlinePoint>& out);

}  // namespace sightline::detail::lighting
