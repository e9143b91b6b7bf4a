// A step is a shadow edge of the outline, where one span's wall is nearer than the next one's. In nearly all
// of them the ray passes a corner of the near wall and lands well inside the far one. These plain steps are
// solved here in bulk. The rest, where the ray meets two corners or a crossing, are left to Handover.
#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "visibility/spans/spans.hpp"

namespace sightline::detail {

/// Stored coordinates are never -0, so equal points have equal bits.
inline std::uint64_t bits_of(const glm::vec2& point) { return std::bit_cast<std::uint64_t>(point); }

/// A step that is yet to be solved.
struct Step {
  std::uint32_t span;    ///< The index of the span that begins at the step. It is never 0.
  std::uint32_t vertex;  ///< The step's two ends go in the outline at this index and the next.
};

/// Steps are solved this many at a time, so a list of them needs this much room past its end.
inline constexpr std::size_t step_batch = 4;

/// Writes the two vertices that Handover would give for each plain step. Moves the other steps to the front,
/// in order, and returns their number.
std::size_t solve_plain_steps(const Span* spans, std::span<Step> steps, Vec eye, glm::vec2* vertices);

}  // namespace sightline::detail
