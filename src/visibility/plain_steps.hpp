// The usual step in an outline: the ray passes a corner of one wall and lands well behind it, inside the
// other.
#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "visibility/spans.hpp"

namespace sightline::detail {

/// Stored coordinates are never -0, so equal points have equal bits.
inline std::uint64_t bits_of(const glm::vec2& point) { return std::bit_cast<std::uint64_t>(point); }

struct Step {
  std::uint32_t span;    ///< The one after it. Never the first.
  std::uint32_t vertex;  ///< The first of its two.
};

/// Room that a list of steps must have past its end.
inline constexpr std::size_t step_batch = 4;

/// Writes the two vertices that Joint would give for each usual step. Moves the other steps to the front, in
/// order, and returns their number.
std::size_t solve_plain_steps(const Span* spans, std::span<Step> steps, Vec eye, glm::vec2* vertices);

}  // namespace sightline::detail
