// A person who walks, for the scenes that have people. It is about 24 units tall, with its feet at the
// origin.
#pragma once

#include <cstdint>

#include "app/scenes/brush.hpp"

namespace sightline::app {

struct Look {
  std::uint32_t coat;
  std::uint32_t hair;
  std::uint32_t skin;
  bool skirt;
  bool hat;
};

enum class Facing : std::uint8_t { right, toward, away };

inline constexpr int stride_frames = 6;
/// The frame to show after walking so far.
inline int stride_frame(float distance) { return int(distance / 2.4F + 1) % stride_frames; }

void draw_person(Brush& brush, const Look& look, Facing facing, int frame);

}  // namespace sightline::app
